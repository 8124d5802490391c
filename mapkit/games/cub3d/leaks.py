"""Find where ground meets the outside. For speed, a row is an integer with a bit for each cell."""

from collections.abc import Iterator
from typing import NamedTuple

from mapkit.core.grid import Grid, find_all
from mapkit.games.cub3d.tiles import OUTSIDE

Step = tuple[int, int]
SIDES: tuple[Step, ...] = ((-1, 0), (0, -1), (0, 1), (1, 0))
CORNERS: tuple[Step, ...] = ((-1, -1), (-1, 1), (1, -1), (1, 1))


class CellSet(NamedTuple):
    """A set of cells, as a bit mask for each row that has any."""

    width: int
    rows: dict[int, int]

    @property
    def total(self) -> int:
        return sum(bits.bit_count() for bits in self.rows.values())

    def cells(self) -> Iterator[int]:
        for row, bits in self.rows.items():
            for column in find_all(f"{bits >> 1:0{self.width}b}".encode(), ord("1")):
                yield row * self.width + column


class Leaks(NamedTuple):
    beside: CellSet
    """Ground with outside above, below, left or right of it."""
    at_corner: CellSet
    """Ground that touches outside only at a corner."""
    blank_rows: frozenset[int]
    """Rows inside the map that hold only outside. Another rule reports them, so none is a leak."""


def _digits(codes: bytes) -> bytes:
    return bytes(ord("1" if code in codes else "0") for code in range(256))


def find_leaks(grid: Grid, ground: bytes) -> Leaks:
    width, is_ground, is_outside = grid.width, _digits(ground), _digits(bytes([OUTSIDE.code]))
    everywhere, margins = (4 << width) - 1, 2 << width | 1  # a spare bit at each end of a row
    rows = [grid.row(row) for row in grid.bounds.rows] if width else []
    outside = [
        int(row.translate(is_outside), 2) << 1 | margins if OUTSIDE.code in row else margins
        for row in rows
    ]
    drawn = [row for row, bits in enumerate(outside) if bits != everywhere]
    blank = frozenset(range(drawn[0], drawn[-1])).difference(drawn) if drawn else frozenset()
    for row in blank:
        outside[row] = 0
    outside.append(everywhere)  # below the last row, and by negative indexing above the first
    beside, at_corner = {}, {}
    for row in drawn:
        cells = int(rows[row].translate(is_ground), 2) << 1
        level, upright = outside[row], outside[row - 1] | outside[row + 1]
        if leaking := cells & (upright | level << 1 | level >> 1):
            beside[row] = leaking
        if cornered := cells & (upright << 1 | upright >> 1) & ~leaking:
            at_corner[row] = cornered
    return Leaks(CellSet(width, beside), CellSet(width, at_corner), blank)


def gaps_around(grid: Grid, cell: int, steps: tuple[Step, ...]) -> Iterator[tuple[int, int]]:
    """The row and column of each neighbour that is outside. It may lie off the grid."""
    row, column = divmod(cell, grid.width)
    for down, right in steps:
        near_row, near_column = row + down, column + right
        on_grid = 0 <= near_row < grid.height and 0 <= near_column < grid.width
        if not on_grid or grid.cells[near_row * grid.width + near_column] == OUTSIDE.code:
            yield near_row, near_column
