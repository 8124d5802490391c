"""What makes a zoom cheap must not change a picture."""

import numpy as np
import pytest

from mapkit.core.grid import Rect
from mapkit.render.painter import Painter, cell_keys, split_key
from mapkit.render.pen import Drawing, draw_sprite
from mapkit.render.skin import Skin
from tests.editing.support import ROOM
from tests.support import level_of


@pytest.mark.parametrize(("asks_for_a_pixel", "times_drawn"), [(False, 1), (True, 3)])
def test_sizes_share_a_drawing_unless_it_depends_on_the_pixel(asks_for_a_pixel, times_drawn):
    calls = []

    def draw(pen):
        calls.append(pen)
        inner = pen.within((0, 0, 50, 50))
        inner.box((inner.pixel if asks_for_a_pixel else 9, 0, 100, 100), "#ff000080")

    drawing, sizes = Drawing(draw), (8, 32, 64)
    pictures = [drawing.at(size).tobytes() for size in sizes]
    assert len(calls) == times_drawn
    assert pictures == [draw_sprite(draw, size).tobytes() for size in sizes]


@pytest.mark.parametrize("size", [9, 32])
def test_a_wall_copied_from_quarters_is_the_one_that_the_skin_draws(size):
    skin, rect = Skin(level_of(ROOM)), Rect(0, 0, 40, 40)
    codes = np.random.default_rng(1).choice(np.frombuffer(b"110", np.uint8), (40, 40))
    painter = Painter(skin, size)
    slots, keys = painter.slots(codes, rect), cell_keys(codes, rect, skin, size)
    for key, slot in set(zip(keys.flat, slots.flat, strict=True)):
        code, joins = split_key(int(key), skin)
        assert painter.atlas[slot].tobytes() == skin.cell(code, size, joins).tobytes()
