"""What is hidden stays hidden: in hints, and in the odds of a random level."""

from dataclasses import replace

from mapkit.core.parts import editing_of
from mapkit.games import BUILT_IN
from mapkit.games.copa.tiles import CUP
from mapkit.play.controller import Controller
from mapkit.play.hints import Hints
from mapkit.play.playthrough import Playthrough
from mapkit.tasks.generate import Recipe
from mapkit.tasks.load import Loader
from tests.support import level_of, wait_until


def hint(play):
    hints = Hints(play)
    hints.hint()
    wait_until(lambda: play.state.messages != ("Thinking...",), hints.tick)
    return play.state.messages[0]


def field(*rows):
    return level_of("/".join([*rows, *["." * 10] * (10 - len(rows))]), "labirinto")


def copa(*rows):
    inner = [f"#{row.ljust(13, '#')}#" for row in [*rows, *[""] * (13 - len(rows))]]
    return level_of("/".join(["#" * 15, *inner, "#" * 15]), "copa")


def test_the_hint_is_the_same_wherever_the_covered_treasure_lies():
    rows = ["G.........", ".........G", "....G....."]
    hints = {hint(Playthrough(field("1........2", row), 0)) for row in rows}
    assert len(hints) == 1
    assert "to explore" in hints.pop()


def test_a_treasure_that_shows_is_hinted_at():
    play = Playthrough(field("1F.......2", ".G........"), 0)
    play.press("d")
    assert hint(play) == "Hint: down (s), 1 move from a win."


def test_the_hint_leads_to_the_sphinx_until_the_cup_shows():
    play = Playthrough(copa("F.J.C", "", "G."), 0)
    assert hint(play) == "Hint: left (a), 2 moves from the sphinx, who shows the cup."
    play.state = replace(play.state, life=15)
    assert hint(play) == "Hint: right (d), 2 moves from a win."


def test_with_the_sphinx_out_of_reach_there_is_no_direction():
    assert "out of reach" in hint(Playthrough(copa("F#J.C", "", "G."), 0))


def test_a_random_treasure_of_play_may_lie_in_any_column():
    game = BUILT_IN.named("labirinto")
    recipe, played = Recipe(game, game.configure()), set()
    for seed in range(100):
        controller = Controller(Loader(), seed)
        controller.begin_random(recipe)
        played.add(controller.play.level.grid.cells.find(b"G") % 10)
    assert played == set(range(10))
    assert {recipe.generate(seed).grid.cells.find(b"G") % 10 for seed in range(30)} <= {3, 4, 5, 6}


def test_the_editor_shades_the_rivals_path_up_to_the_cup():
    def shaded(level):
        return [list(each.cells) for each in editing_of(level.game).shadings(level)]

    level = copa("G.C..")
    assert shaded(level) == [[16, 17, level.grid.cells.find(CUP.code)]]
    assert shaded(copa("G........")) == [[16, 17, 18, 19, 20]]
    assert shaded(copa("....")) == []
