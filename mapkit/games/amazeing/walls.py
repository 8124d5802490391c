"""The walls of a whole maze at once.

A *plane* is one integer with a byte for each cell. Shifting it moves every cell onto a neighbour,
so a million cells are compared in milliseconds, with no library to load.
"""

from collections.abc import Iterator
from functools import cached_property

from mapkit.core.grid import Grid, find_all, mask_of
from mapkit.core.level import Level, per_level
from mapkit.games.amazeing.tiles import DIGITS, EAST, NORTH, OPPOSITE, SIDES, SOLID, SOUTH, WEST

Wall = tuple[int, int]
"""A cell and one of its sides."""

_WALLS_OF_CODE = bytes(max(0, DIGITS.find(chr(code))) for code in range(256))
_CODE_OF_WALLS = DIGITS.encode() * 16
_SIDE_COUNT = bytes(sides.bit_count() for sides in range(256))
_ANY = bytes(map(bool, range(256)))


def offsets(width: int) -> dict[int, int]:
    """What to add to a cell to cross each side."""
    return {NORTH: -width, EAST: 1, SOUTH: width, WEST: -1}


def cells_in(sides: bytes) -> Iterator[int]:
    """The cells whose byte is not zero."""
    return find_all(sides.translate(_ANY), 1)


def walls_in(sides: bytes) -> Iterator[Wall]:
    return ((cell, side) for cell in cells_in(sides) for side in SIDES if sides[cell] & side)


def count_sides(sides: bytes) -> int:
    return _plane(sides).bit_count()


def _plane(cells: bytes | bytearray) -> int:
    return int.from_bytes(cells, "little")


class Walls:
    """Facts about a grid's walls. Each is a `bytes` with a value, usually sides, for each cell."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.written = grid.cells.translate(_WALLS_OF_CODE)
        """The walls that each cell's own digit gives it. An unknown tile has none."""
        self._ones = _plane(b"\1" * len(grid.cells))
        self._border = _plane(self.border)
        self._written = _plane(self.written)
        self._echoed = self._from_behind(self._written)

    @cached_property
    def border(self) -> bytes:
        width, height = self.grid.width, self.grid.height
        if not self.grid.cells:
            return b""
        row = bytearray(width)
        row[0] |= WEST
        row[-1] |= EAST
        cells = row * height
        cells[:width] = bytes(sides | NORTH for sides in cells[:width])
        cells[-width:] = bytes(sides | SOUTH for sides in cells[-width:])
        return bytes(cells)

    @cached_property
    def closed(self) -> bytes:
        """The sides that stop a walker: the border, and each wall that either of its cells has."""
        return self._bytes(self._written | self._echoed | self._border)

    @cached_property
    def one_sided(self) -> bytes:
        """The walls that two neighbours disagree about, marked in both cells."""
        return self._bytes((self._written & ~self._border) ^ self._echoed)

    @cached_property
    def border_gaps(self) -> bytes:
        return self._bytes(self._border & ~self._written)

    @cached_property
    def solid(self) -> bytes:
        """1 for a solid cell."""
        return mask_of(self.written, bytes([SOLID]))

    def ways(self) -> bytes:
        """0 for a solid cell, and else 1 more than the number of its open sides."""
        closed = _plane(self.closed.translate(_SIDE_COUNT))
        return self._bytes(self._ones * 5 - closed - _plane(self.solid))

    def open_areas(self) -> bytes:
        """1 at the top left of each 3 x 3 block with no inner wall."""
        gaps, row = ~_plane(self.closed), 8 * self.grid.width
        east, south = gaps >> 1 & self._ones, gaps >> 2 & self._ones
        across, down = east & east >> 8, south & south >> row
        return self._bytes(
            across & across >> row & across >> 2 * row & down & down >> 8 & down >> 16
        )

    def spread_over_areas(self, corners: bytes) -> bytes:
        """1 in every cell of the blocks that `open_areas` gave."""
        plane, row = _plane(corners), 8 * self.grid.width
        plane |= plane << 8 | plane << 16
        return self._bytes(plane | plane << row | plane << 2 * row)

    def dead_ends(self) -> bytes:
        """Not zero where a cell has one way out, and a wall that could be opened for another."""
        walkable = (self._ones ^ _plane(self.solid)) * SOLID
        ends = _plane(mask_of(self.closed.translate(_SIDE_COUNT), b"\3")) * SOLID
        return self._bytes(ends & _plane(self.closed) & self._from_behind(walkable))

    def passages_besides(self, sides: bytes) -> bytes:
        """The open sides, less those in `sides` as seen from either of their cells."""
        known = _plane(sides) | self._from_behind(_plane(sides))
        return self._bytes(self._ones * SOLID & ~(_plane(self.closed) | known))

    def closed_since(self, earlier: "Walls") -> bytes:
        """The sides that are closed, and were open in an earlier maze of the same size."""
        return self._bytes(_plane(self.closed) & ~_plane(earlier.closed))

    def with_closed(self, sides: bytes) -> Grid:
        return self.grid.with_cells(
            self._bytes(self._written | _plane(sides)).translate(_CODE_OF_WALLS)
        )

    def _from_behind(self, plane: int) -> int:
        """Each inner side in the plane, as the cell on its other side has it."""
        inner, ones, row = plane & ~self._border, self._ones, 8 * self.grid.width
        return (
            (inner & ones * NORTH) >> row << 2
            | (inner & ones * SOUTH) << row >> 2
            | (inner & ones * EAST) << 8 << 2
            | (inner & ones * WEST) >> 8 >> 2
        )

    def _bytes(self, plane: int) -> bytes:
        return plane.to_bytes(len(self.written), "little")


@per_level
def walls_of(level: Level) -> Walls:
    return Walls(level.grid)


class Draft:
    """A maze whose walls are being changed, each on both of its sides."""

    def __init__(self, grid: Grid) -> None:
        self._before = Walls(grid)
        self.width, self.height = grid.width, grid.height
        self.walls = bytearray(self._before.written)
        self._border = self._before.border
        self._offsets = offsets(grid.width)

    def behind(self, cell: int, side: int) -> int | None:
        """The neighbour across a side, or None beyond the border."""
        return None if self._border[cell] & side else cell + self._offsets[side]

    def around(self, cell: int) -> list[Wall]:
        """Each neighbour, and the side of `cell` that it lies on."""
        border = self._border[cell]
        return [(cell + step, side) for side, step in self._offsets.items() if not border & side]

    def open(self, cell: int, side: int) -> None:
        self.walls[cell] &= ~side
        if (other := self.behind(cell, side)) is not None:
            self.walls[other] &= ~OPPOSITE[side]

    def close(self, cell: int, side: int) -> None:
        self.walls[cell] |= side
        if (other := self.behind(cell, side)) is not None:
            self.walls[other] |= OPPOSITE[side]

    def is_open_area(self, corner: int) -> bool:
        """Whether the 3 x 3 block with this top left cell has no inner wall."""
        row, column = divmod(corner, self.width)
        if not (0 <= row < self.height - 2 and column < self.width - 2):
            return False
        return not any(
            self.walls[corner + along * self.width + inner] & EAST
            or self.walls[corner + inner * self.width + along] & SOUTH
            for along in range(3)
            for inner in range(2)
        )

    def grid(self) -> Grid:
        """The edited grid. An unknown tile is kept, unless it was given a wall."""
        before = self._before.grid
        cells = self.walls.translate(_CODE_OF_WALLS)
        for code in set(before.cells.translate(None, _CODE_OF_WALLS)):
            for cell in before.find(code):
                cells[cell] = cells[cell] if self.walls[cell] else code
        return before.with_cells(cells)
