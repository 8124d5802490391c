"""Paint a grid. Each distinct cell is drawn once into an atlas, and numpy copies it into place."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from mapkit.core.art import Joins
from mapkit.core.grid import Grid, Rect
from mapkit.render.overlays import Marks, Stack
from mapkit.render.skin import Skin, quarters

Bytes = NDArray[np.uint8]
Slots = NDArray[np.int32]

WALL_KEYS = 256
"""A cell's key is its tile code, or for a joined wall this plus its `Joins`."""
_KEYS = 512
_STRIP_PIXELS = 1 << 19
_SMALLEST_GRID = 4


def as_array(grid: Grid) -> Bytes:
    return np.frombuffer(grid.cells, np.uint8).reshape(grid.height, grid.width)


def cell_keys(codes: Bytes, rect: Rect, skin: Skin, size: int, stride: int = 1) -> Slots:
    """The key of each cell in `rect`, or of every `stride`-th."""
    inside = codes[rect.slices][::stride, ::stride]
    if stride > 1 or not skin.joins_walls(size):
        return inside.astype(np.int32)
    wall = np.ones((rect.height + 2, rect.width + 2), np.uint8)
    known = rect.grown(1).clipped(Rect(0, 0, *codes.shape))
    wall[known.within(rect.grown(1)).slices] = codes[known.slices] == skin.wall.code
    north, south, west, east = wall[:-2, 1:-1], wall[2:, 1:-1], wall[1:-1, :-2], wall[1:-1, 2:]
    sides = (
        (north, Joins.N),
        (east, Joins.E),
        (south, Joins.S),
        (west, Joins.W),
        # A diagonal changes the picture only between two joined sides.
        (north & east & wall[:-2, 2:], Joins.NE),
        (south & east & wall[2:, 2:], Joins.SE),
        (south & west & wall[2:, :-2], Joins.SW),
        (north & west & wall[:-2, :-2], Joins.NW),
    )
    joins = np.zeros(inside.shape, np.uint8)
    for joined, bit in sides:
        joins |= joined * np.uint8(bit)
    return np.where(wall[1:-1, 1:-1], joins + np.int32(WALL_KEYS), inside)


def split_key(key: int, skin: Skin) -> tuple[int, int]:
    """The tile code and the joins in a key."""
    return (key, 0) if key < WALL_KEYS else (skin.wall.code, key - WALL_KEYS)


class Painter:
    """Paints with one skin at one tile size. Its atlas has a *slot* for each distinct cell."""

    def __init__(self, skin: Skin, size: int, grid_lines: bool = False) -> None:
        self.skin = skin
        self.size = size
        self._grid_lines = grid_lines and size >= _SMALLEST_GRID
        self._atlas: Bytes = np.empty((8, size, size, 3), np.uint8)
        self._slots: dict[tuple[int, Stack], int] = {}
        self._walls: dict[int, Bytes] = {}
        """A cache of the symmetric walls, from whose quarters every other wall is assembled."""
        self._marks: Marks | None = None
        self._lookup: Slots = np.full(_KEYS, -1, np.int32)

    @property
    def atlas(self) -> Bytes:
        return self._atlas[: len(self._slots)]

    def slots(self, codes: Bytes, rect: Rect, marks: Marks | None = None, stride: int = 1) -> Slots:
        """The atlas slot of each cell in `rect`. Cells that the atlas lacks are drawn into it."""
        keys = cell_keys(codes, rect, self.skin, self.size, stride)
        stacks = marks.stacks if marks else [()]
        if marks is not self._marks or len(self._lookup) != _KEYS * len(stacks):
            self._marks, self._lookup = marks, np.full(_KEYS * len(stacks), -1, np.int32)
        if marks:
            keys += marks.layer[rect.slices][::stride, ::stride] * np.int32(_KEYS)
        found = self._lookup.take(keys)
        if found.size and found.min() < 0:
            for key in np.flatnonzero(np.bincount(keys[found < 0])).tolist():
                self._lookup[key] = self._slot(key % _KEYS, stacks[key // _KEYS])
            found = self._lookup.take(keys)
        return found

    def _slot(self, key: int, above: Stack) -> int:
        if (key, above) not in self._slots:
            slot = len(self._slots)
            if slot == len(self._atlas):
                self._atlas = np.concatenate([self._atlas, np.empty_like(self._atlas)])
            code, joins = split_key(key, self.skin)
            if key >= WALL_KEYS and not above:
                self._copy_wall(joins, self._atlas[slot])
            else:
                self._atlas[slot] = np.asarray(self.skin.cell(code, self.size, joins, above))
            if self._grid_lines:
                for edge in (self._atlas[slot, -1], self._atlas[slot, :-1, -1]):
                    edge[:] = edge * 0.72
            self._slots[key, above] = slot
        return self._slots[key, above]

    def _copy_wall(self, joins: int, cell: Bytes) -> None:
        for (left, top, right, bottom), symmetric in quarters(self.size, joins):
            if symmetric not in self._walls:
                picture = self.skin.cell(self.skin.wall.code, self.size, symmetric)
                self._walls[symmetric] = np.asarray(picture)
            cell[top:bottom, left:right] = self._walls[symmetric][top:bottom, left:right]

    def pixels(self, slots: Slots) -> Bytes:
        return assemble(self.atlas, slots)


def assemble(atlas: Bytes, slots: Slots) -> Bytes:
    """Build a picture by copying each cell's slot from the atlas, in RGB or in palette indexes."""
    count, size, _, *channels = atlas.shape
    rows, columns = slots.shape
    lines = atlas.reshape(count * size, -1)
    wanted: NDArray[np.integer] = slots
    if size > 1:
        wanted = (slots.astype(np.intp) * size)[:, None, :] + np.arange(size)[:, None]
    pixels: Bytes = lines.take(wanted, axis=0)
    return pixels.reshape(rows * size, columns * size, *channels)


def strips(bounds: Rect, size: int) -> Iterator[Rect]:
    """Split `bounds` into bands of rows that are small enough for the processor's cache."""
    rows = max(1, _STRIP_PIXELS // (bounds.width * size * size))
    for top in range(0, bounds.height, rows):
        yield Rect(top, 0, min(rows, bounds.height - top), bounds.width)
