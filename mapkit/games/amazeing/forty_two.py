"""The "42" of solid cells, and the cells that it must leave open."""

from collections.abc import Collection
from itertools import product

from mapkit.core.grid import Grid

_SHAPE = (
    "#...###",
    "#.....#",
    "###.###",
    "..#.#..",
    "..#.###",
)
_WIDTH, _HEIGHT = len(_SHAPE[0]), len(_SHAPE)

SMALLEST_MAZE = _WIDTH + 2, _HEIGHT + 2
"""The width and height that leave a corridor all around."""


def corner_cells(grid: Grid) -> list[int]:
    last = len(grid.cells) - 1
    return sorted({0, grid.width - 1, last - grid.width + 1, last})


def middle_cells(grid: Grid) -> list[int]:
    """The middle cell, or the middle two or four where a side's length is even."""
    rows, columns = ({(size - 1) // 2, size // 2} for size in (grid.height, grid.width))
    return sorted(row * grid.width + column for row in rows for column in columns)


def forty_two(grid: Grid, keep_open: Collection[int]) -> set[int]:
    """The cells of the "42", as near the middle as it can be; empty if it does not fit.

    Where no place avoids `keep_open` and a middle cell, the digits go without those cells.
    """
    top, left = (grid.height - _HEIGHT) // 2, (grid.width - _WIDTH) // 2
    rows = range(max(1, top - _HEIGHT), min(grid.height - _HEIGHT, top + _HEIGHT + 1))
    columns = range(max(1, left - _WIDTH), min(grid.width - _WIDTH, left + _WIDTH + 1))
    corners = sorted(product(rows, columns), key=lambda at: abs(at[0] - top) + abs(at[1] - left))
    shape = [
        row * grid.width + column
        for row, line in enumerate(_SHAPE)
        for column, mark in enumerate(line)
        if mark == "#"
    ]
    places = ({row * grid.width + column + cell for cell in shape} for row, column in corners)
    middle = middle_cells(grid)
    usable = (cells.difference(keep_open) for cells in places if not cells.issuperset(middle))
    return max(usable, key=len, default=set())
