"""Generated scenes are closed, joined up and irregular."""

import pytest

from mapkit.check.checker import check
from mapkit.core.errors import MapkitError
from mapkit.core.parts import generator_of
from mapkit.formats.level_io import as_saved
from mapkit.games.cub3d.tiles import START, ground_codes
from mapkit.search.flood import flood
from mapkit.tasks.generate import Recipe
from tests.cub3d.scenes import GAME

every_style = pytest.mark.parametrize("style", generator_of(GAME).styles)


@every_style
@pytest.mark.parametrize("size", [(3, 3), (4, 9), (7, 7), (8, 7), (40, 7), (31, 17), (60, 40)])
def test_all_the_floor_is_enclosed_and_can_be_reached(style, size):
    for seed in range(8):
        scene = as_saved(Recipe(GAME, GAME.configure(), size, style).generate(seed))
        grid, ground = scene.grid, ground_codes(scene.tiles)
        assert check(scene) == []
        assert grid.width <= size[0]
        assert grid.height <= size[1]
        start = max(map(grid.cells.find, START.codes))
        assert b"0" not in flood(grid, ground, [start])
        assert min(size) < 17 or b" " in grid.cells


@every_style
def test_doors_and_objects_are_placed(style):
    options = GAME.configure({"doors": "D", "subject": "old"})
    scenes = [Recipe(GAME, options, (60, 40), style).generate(seed) for seed in range(3)]
    assert set(b"D2") <= {code for scene in scenes for code in scene.grid.cells}


def test_a_size_with_no_inside_is_refused():
    with pytest.raises(MapkitError, match="at least 3x3"):
        Recipe(GAME, GAME.configure(), (2, 9)).generate(1)
