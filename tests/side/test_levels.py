"""The example levels and the random ones can be won by play."""

from itertools import product

import pytest

from mapkit.check.checker import check
from mapkit.core.errors import MapkitError
from mapkit.tasks.generate import Recipe
from mapkit.tasks.load import Loader
from tests.declared.tables import game_from, played, toml
from tests.side.levels import table, winning_keys
from tests.support import EXAMPLES


def generated(text, seed, size=None):
    game = game_from(text)
    return Recipe(game, game.configure(), size).generate(seed)


@pytest.mark.parametrize("name", ["1-meadow", "2-tower", "3-vault"])
def test_an_example_can_be_won(name):
    level = Loader().load(str(EXAMPLES / "platformer" / f"{name}.hop")).level
    assert played(level, winning_keys(level)).outcome == "won"


@pytest.mark.parametrize(
    ("jump", "keys"), list(product([(0, 0), (1, 2), (3, 4), (6, 1)], ["", 'enclosed = "border"']))
)
def test_a_random_level_can_be_won(jump, keys):
    assert winning_keys(generated(table(*jump, keys=keys), 1, (30, 11)))


@pytest.mark.parametrize("size", [None, (4, 4), (9, 5), (12, 40), (300, 30)], ids=str)
def test_random_levels_have_no_findings_at_any_size(size):
    for seed, jump in enumerate(product((0, 2, 30), repeat=2)):
        level = generated(
            table(*jump, keys=("", 'enclosed = "reach"')[seed % 2], pieces=">^"), seed, size
        )
        assert check(level) == []


def test_random_levels_use_the_games_tiles_and_keep_their_counts():
    text = table().replace('is = "deadly"', 'is = "deadly", count = "6.."')
    levels = [generated(text, seed).grid.cells for seed in range(5)]
    assert set(b"".join(levels)) == set(b"#.@$>kD^-H")
    assert all(cells.count(b"^") >= 6 for cells in levels)


def test_a_game_with_nothing_to_stand_on_is_refused():
    text = toml(keys="jump = { up = 3, across = 4 }").replace('is = "solid"', 'is = "deadly"')
    with pytest.raises(MapkitError, match="needs ground"):
        generated(text, 1)
