"""What the editor's forms and headings say, with no window."""

import pytest

from mapkit.core.errors import MapkitError
from mapkit.core.parts import all_rules
from mapkit.core.rule import Rule
from mapkit.games import BUILT_IN
from mapkit.play.menus import Field, answers
from mapkit.tasks.generate import Recipe, recipe_form, recipe_from_form

SO_LONG = BUILT_IN.find("so_long")


def generated(**typed):
    texts = answers([Field.of(option) for option in recipe_form(SO_LONG)])
    typed = {name.replace("_", "-"): text for name, text in typed.items()}
    return recipe_from_form(SO_LONG, SO_LONG.configure(), texts | typed).generate(7)


@pytest.mark.parametrize("game", list(BUILT_IN), ids=lambda game: game.name)
def test_every_rule_has_a_title_in_words(game):
    assert [rule.name for rule in all_rules(game) if not rule.title[:1].isupper()] == []


def test_a_rule_with_no_title_is_headed_by_its_name_in_words():
    assert Rule("no-way-out", "", list).heading == "No way out"


def test_auto_in_a_form_gives_the_level_that_zero_gives_as_a_flag():
    texts = answers([Field.of(option) for option in recipe_form(SO_LONG)])
    assert texts["collectibles"] == texts["enemy-count"] == "Auto"
    flags = SO_LONG.configure().updated({"enemies": "X", "enemy-count": 0, "collectibles": 0})
    level = generated(enemies="X")
    assert level.grid == Recipe(SO_LONG, flags).generate(7).grid
    assert b"X" in level.grid.cells


@pytest.mark.parametrize("count", [0, 2])
def test_a_form_gives_as_many_enemies_as_were_typed(count):
    level = generated(enemies="X", enemy_count=str(count))
    assert level.grid.cells.count(b"X") == count
    assert level.options["enemies"] == "X"


def test_a_form_refuses_a_level_with_no_collectibles():
    with pytest.raises(MapkitError, match="needs collectibles: type 1 or more, or Auto"):
        generated(collectibles="0")
