"""A route, played move by move, as an animated GIF."""

from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mapkit.core.engine import State
from mapkit.core.errors import MapkitError
from mapkit.core.parts import engine_of
from mapkit.core.solver import Route
from mapkit.render.overlays import Marks
from mapkit.render.painter import Painter, as_array, assemble
from mapkit.render.picture import indexed, with_rulers

SIDE = 1200
"""The default tile size keeps an animation's longer side within this many pixels."""

_MAX_FRAMES = 400
_MAX_PIXELS = 200_000_000
_MILLISECONDS = (700, 110, 2000)  # the first frame, each move, and the last


def write_animation(
    stream: BinaryIO, first: State, route: Route, painter: Painter, rulers: bool
) -> None:
    """Write the GIF. A long route shows several moves a frame, to bound the file and the memory."""
    level, engine = first.level, engine_of(first.level.game)
    bounds = level.grid.bounds
    frame_count = min(_MAX_FRAMES, _MAX_PIXELS // (len(level.grid.cells) * painter.size**2))
    if frame_count < 10 or max(bounds) * painter.size > 60_000:
        raise MapkitError("the picture is too large to animate; use a smaller tile size, or PNG")
    every = -(-len(route.steps) // (frame_count - 1))

    boards, state = [], first
    for moves, key in enumerate([*route.keys, ""]):
        if moves % every == 0 or not key:
            view, marks = engine.view(state, bounds), Marks(level.grid)
            marks.add_route(route, moves)
            marks.add_each(view.above)
            boards.append(painter.slots(as_array(view.grid), bounds, marks).astype(np.uint16))
        state = engine.step(state, key)

    # One palette for all frames keeps colours from flickering, and lets each frame store only what
    # changed.
    atlas, palette = indexed(painter.atlas)

    def frame(slots: NDArray[np.uint16]) -> Image.Image:
        image = Image.fromarray(assemble(atlas, slots.astype(np.int32)))
        image.putpalette(palette)
        if not rulers:
            return image
        ruled = with_rulers(image, painter.size, range(1, bounds.height + 1))
        return ruled.quantize(palette=image, dither=Image.Dither.NONE)

    opening, move, ending = _MILLISECONDS
    frame(boards[0]).save(
        stream,
        "GIF",
        save_all=True,
        append_images=map(frame, boards[1:]),
        duration=[opening, *[move] * (len(boards) - 2), ending],
        loop=0,
        optimize=False,
    )
