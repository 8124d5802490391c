"""Redo, walking by a click, what glides, and the mouse in real time, all on the controller."""

import math
import re
from dataclasses import replace
from pathlib import Path

import pytest

from mapkit.core.engine import Controls
from mapkit.core.grid import DIRECTIONS, Rect
from mapkit.games import BUILT_IN
from mapkit.games.so_long.engine import ENGINE
from mapkit.play import saves
from mapkit.play.camera import Placement
from mapkit.play.controller import Controller
from mapkit.play.demonstration import Demonstration
from mapkit.play.playthrough import Playthrough
from mapkit.play.terminal.screen import Screen
from mapkit.tasks.load import Loader
from tests.cub3d import scenes
from tests.declared.tables import level_from, toml
from tests.playing.test_campaign import use
from tests.playing.test_controller import texts
from tests.playing.toy_games import toy
from tests.support import good_level, level_of

EXAMPLES = Path(__file__).parents[2] / "examples"
ROOM = "1111111/1P0C001/10110E1/1000001/1111111"
NO_WAY = ("You see no safe way there.",)


def playing(level):
    """A controller whose clock gains a second whenever it is read."""
    controller = Controller(Loader())
    controller.begin(Playthrough(level, 1, clock=iter(range(10**6)).__next__))
    return controller


def click(controller, row, column, window=None):
    grid = controller.play.level.grid
    window = window or grid.bounds
    controller.click(column, row, Placement(grid, window, window.left, window.top, 1, 1))


def walk(controller, row, column, window=None):
    """The keys that a click on a cell presses."""
    before = len(controller.play.keys)
    click(controller, row, column, window)
    for _ in range(60):
        controller.tick()
    return "".join(controller.play.keys[before:])


@pytest.fixture
def dungeon(write):
    def load(rows):
        write("mapkit.toml", (EXAMPLES / "dungeon/mapkit.toml").read_bytes())
        return playing(Loader().load(str(write("a.dun", rows))).level)

    return load


def copa(*rows):
    """Copa on a few rows, with the rival shut in below them."""
    rows = ["#" * 9, *rows, "#" * 9, "#G#######", "#" * 9]
    return playing(level_of("/".join(rows), "copa"))


def labirinto(first_row, **options):
    rows = [first_row, *["." * 10] * 4, "....G.....", *["." * 10] * 3, ".........2"]
    return playing(level_of("/".join(rows), "labirinto", **options))


def test_redo_repeats_what_was_undone_until_another_move_is_made():
    controller = use(playing(level_of(ROOM)), "ddduuuwrr")
    assert controller.play.keys == ["d", "d"]
    assert use(controller, "ar").play.keys == ["d", "d", "a"]
    assert controller.play.state.messages == ("There is no move to redo.",)
    assert use(controller, "um", "Restart", "r").play.keys == []


def test_redo_wins_again_and_brings_back_the_same_chance():
    assert use(playing(level_of(ROOM)), "ddddsur").menu.title == "Victory!"
    controller = use(playing(good_level(BUILT_IN.named("2048"))), "asd")
    state = controller.play.state
    assert use(controller, "uuurrr").play.state == state


def test_r_keeps_its_meaning_in_a_script_and_in_a_game_that_uses_it(cli, write):
    assert "Moves: 1" in cli("play", write("a.ber", ROOM), "--moves", "ddur").out

    class Running(type(ENGINE)):
        def _move(self, state, key):
            return super()._move(state, "d" if key == "r" else key)

        def controls(self, level):
            return [Controls("Run", "r")]

    controller = playing(replace(level_of(ROOM), game=toy("running", engine=Running)))
    assert use(controller, "r").play.keys == ["r"]
    assert ("r", "Redo") not in controller.legend()


def test_a_walk_is_shortest_and_is_saved_as_plain_keys():
    controller = playing(level_of(ROOM))
    assert walk(controller, 3, 3) == "ssdd"
    assert saves.resume(saves.save(controller.play), BUILT_IN).state == controller.play.state


@pytest.mark.parametrize("cell", [(0, 0), (2, 2)])
def test_a_click_on_a_wall_says_so(cell):
    controller = playing(level_of(ROOM))
    assert (walk(controller, *cell), controller.play.state.messages) == ("", NO_WAY)


@pytest.mark.parametrize("key", "wum?")
def test_any_key_stops_a_walk(key):
    controller = playing(level_of(ROOM))
    click(controller, 3, 5)
    controller.tick()
    use(controller, key, "Resume" if key == "m" else "")
    keys = list(controller.play.keys)
    controller.tick()
    assert controller.play.keys == keys


def test_a_walk_ends_the_game_only_on_the_cell_that_was_clicked():
    controller = use(playing(level_of("111111/1PCE01/100001/111111")), "d")
    assert walk(controller, 1, 4) == "sddw"
    assert controller.menu is None
    assert (walk(controller, 1, 3), controller.menu.title) == ("a", "Victory!")


def test_a_walk_never_pushes_a_box():
    controller = playing(level_of("#######/#@$ . #/#     #/#######", "sokoban"))
    assert walk(controller, 1, 2) == ""
    assert walk(controller, 1, 3) == "sddw"


def test_a_walk_goes_round_spikes_and_never_onto_them(dungeon):
    controller = dungeon("######/#@^.$#/#...>#/######")
    assert walk(controller, 1, 2) == ""
    assert walk(controller, 1, 3) == "sddw"


def test_a_walk_steps_back_and_forth_to_let_a_patrol_pass(dungeon):
    controller = dungeon("#########/#.@######/##.######/#b......#/####.####/#>$..####/#########")
    assert len(walk(controller, 5, 4)) == 8
    assert (controller.play.state.player, controller.play.over) == (5 * 9 + 4, False)


def test_a_walk_keeps_to_the_screen_and_stops_for_a_patrol_from_beyond_it(dungeon):
    controller = dungeon("#########/#@#.$..>#/#.#.#####/#...#####/#########")
    assert walk(controller, 1, 3, Rect(0, 0, 3, 9)) == ""
    controller = dungeon("###########/#@.......b#/#$>########/###########")
    assert walk(controller, 1, 7, Rect(0, 0, 4, 8)) == "ddd"
    assert controller.play.state.messages == ("The walk stops here.",)


def test_copas_hidden_cup_changes_no_walk():
    on_the_way, aside = copa("#J C    #", "#       #"), copa("#J      #", "#      C#")
    assert walk(aside, 1, 5) == "dddd"
    assert walk(on_the_way, 1, 5) == "dd"  # the same way, on which the player happens to win
    assert on_the_way.play.state.outcome == "won"


def test_a_walk_avoids_a_monster_unless_a_spell_drives_it_away():
    assert walk(copa("#J E   C#", "#       #"), 1, 4).count("s") == 1
    assert walk(copa("#JIE   C#", "#       #"), 1, 4) == "ddd"


def test_a_walk_does_not_run_life_out():
    controller = copa("#J     C#")
    controller.play.state = replace(controller.play.state, life=9)
    assert (walk(controller, 1, 4), walk(controller, 1, 3)) == ("", "dd")


@pytest.mark.parametrize("hidden", ".TF")
def test_a_walk_may_end_on_a_covered_cell_but_crosses_none(hidden):
    controller = labirinto(f"1{hidden}........")
    assert (walk(controller, 0, 2), controller.play.state.messages) == ("", NO_WAY)
    assert walk(controller, 0, 1) == "d"


def test_a_walk_avoids_a_trap_that_a_torch_shows():
    controller = use(labirinto("1FT.......", simultaneous=True), "d8")
    assert walk(controller, 0, 2) == ""
    assert walk(controller, 0, 0) == "a"


def test_a_walk_ends_with_the_players_turn():
    controller = labirinto("1.........")
    play = controller.play
    play.state = replace(play.state, uncovered=frozenset(range(10)), steps_left=2)
    assert (walk(controller, 0, 8), play.state.turn) == ("dd", 1)
    assert walk(controller, 8, 9) == "8"


def test_a_walk_follows_moves_of_several_cells_that_wrap_around():
    class Leaping(type(ENGINE)):
        def _move(self, state, key):
            grid, (down, right) = state.level.grid, DIRECTIONS[key]
            row, column = divmod(state.player, grid.width)
            cell = (row + down) % grid.height * grid.width + (column + 3 * right) % grid.width
            return replace(state, player=cell, moves=state.moves + 1)

    controller = playing(replace(level_of("P0000CE"), game=toy("leaping", engine=Leaping)))
    assert walk(controller, 0, 1) == "aa"


def test_a_maze_is_walked_and_2048_is_not():
    maze = playing(good_level(BUILT_IN.named("amazeing")))
    walk(maze, *divmod(maze.play.state.exit, maze.play.level.grid.width))
    assert maze.play.state.outcome == "won"
    tiles = playing(good_level(BUILT_IN.named("2048"), idle_seconds=0))
    assert (walk(tiles, 0, 1), tiles.play.state) == ("", tiles.play.first)
    assert ("Click", "Walk") not in tiles.legend()


def motions(controller, key):
    before = controller.play.state
    moved = use(controller, key).play.motions_since(before)
    return [(look.symbol, *cells) for look, cells in moved]


def test_what_glides(dungeon):
    boxes = playing(level_of("######/#@$ .#/######", "sokoban"))
    assert motions(boxes, "d") == [("$", 8, 9), ("@", 7, 8)]
    assert motions(boxes, "w") == motions(boxes, "u") == []
    assert [move[1:] for move in motions(dungeon("#####/#@$>#/#b..#/#####"), "d")] == [
        (6, 7),
        (11, 12),
    ]
    tiles = playing(level_of("2 . 2 4/. . . ./. . . ./. . . .", "2048"))
    assert motions(tiles, "a") == [("2", 2, 1, 0), ("4", 3, 2, 1)]
    assert motions(labirinto("1........."), "s") == [("1", 0, 10)]
    assert motions(copa("#J     C#"), "d") == [("J", 10, 11)]


RINK = "#########/#@......#/#>......#/#########"


def test_a_click_on_ice_walks_only_to_where_a_slide_ends_and_waits_for_each():
    now, controller = 0.0, Controller(Loader())
    controller.begin(Playthrough(level_from(toml(">", "slide = true"), RINK), 1, clock=lambda: now))
    click(controller, 1, 4)
    assert controller.play.state.messages == ("You see no safe way to stop there.",)
    click(controller, 2, 7)
    for keys in ("d", "d", "ds"):
        now += 0.2
        controller.tick()
        assert "".join(controller.play.keys) == keys


def test_a_watched_solution_waits_for_a_slide():
    now, play = 0.0, Playthrough(level_from(toml(">", "slide = true"), RINK), 1)
    shown = Demonstration(play, "dsa", lambda: now)
    for keys in ("d", "d", "dsa"):
        now += 0.5
        shown.tick()
        assert "".join(play.keys) == keys


def test_life_is_a_bar_and_what_is_held_is_icons(dungeon):
    controller = use(copa("#JI    C#"), "d")
    life, spells = controller.play.figures()
    assert (life.value, life.bar) == (47, 0.94)
    assert [(look.sprite, name) for look, name in spells.icons] == [("impedimenta", "Impedimenta")]
    assert "Spells I Impedimenta" in "".join(texts(Screen(controller).lines(80, 24, 0)))
    keys = use(dungeon("######/#@k$>#/######"), "d").play.figures()[-1]
    assert [(look.symbol, name) for look, name in keys.icons] == [("k", "brass key")]


def test_a_terminals_bar_shows_a_small_loss_and_gives_way_to_the_board():
    screen = Screen(use(copa("#J     C#"), "d"))
    assert re.search(r"Life 47/50 (████░|####-)", "".join(texts(screen.lines(80, 24, 0))))
    assert "Life 47/50  Spells" in "".join(texts(screen.lines(36, 12, 0)))


def test_the_header_has_a_levels_own_title():
    controller = Controller(Loader())
    controller.open(str(EXAMPLES / "sokoban/warehouse.xsb"))
    assert controller.title == "Sokoban: First push (1 of 5)"
    assert use(controller, "m", "Levels").menu.entries[1].label == "level 2: Round the back"


def test_cells_are_counted_from_1_on_screen_and_as_before_in_json():
    play = playing(scenes.level(scenes.text("1111/10N1/1111"))).play
    assert [stat.text for stat in play.figures()] == ["Row 2, column 3", "north"]
    assert [stat.value for stat in play.engine.status(play.state)] == [1, 2, "N"]


@pytest.mark.parametrize(
    "free",
    [
        lambda controller: controller.key("escape"),
        lambda controller: controller.key("m"),
        lambda controller: controller.release(None),
        lambda controller: controller.click(0, 0, None),
    ],
    ids=["escape", "menu", "focus lost", "click"],
)
def test_the_mouse_turns_the_view_until_the_pointer_is_freed(free):
    controller = playing(scenes.level(scenes.text("111/1N1/111")))
    controller.can_hold_pointer = True
    controller.turn(50)
    controller.click(0, 0, None)
    controller.turn(-100)
    assert ("Esc", "Free the pointer") in controller.legend()
    free(controller)
    controller.turn(50)
    assert controller.play.state.pose.angle == pytest.approx(math.tau - 0.4)
    assert not controller.finished
