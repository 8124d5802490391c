"""Flood fill: which cells can be reached."""

import sys
from collections.abc import Sequence

from mapkit.core.grid import Grid, mask_of
from mapkit.search.bit_rows import flood_by_bits

REACHED = 0

# Importing numpy costs about as much as walking this many cells.
_WORTH_IMPORTING_NUMPY = 400_000
_WORTH_USING_NUMPY = 10_000
_WORTH_PACKING = 10_000


def flood(grid: Grid, passable: bytes, seeds: Sequence[int]) -> bytes:
    """The grid's cells with `REACHED` on the seeds and on all that can be walked to from them.

    What is left is what was not reached, ready for `count` and `find`. A flood's result can be
    flooded again from new seeds, since `REACHED` is never passable.
    """
    if len(grid.cells) < _WORTH_PACKING:
        return flood_by_walking(grid, passable, seeds)
    if (left := flood_by_bits(grid, passable, seeds)) is not None:
        return left
    threshold = _WORTH_USING_NUMPY if "numpy" in sys.modules else _WORTH_IMPORTING_NUMPY
    if len(grid.cells) < threshold:
        return flood_by_walking(grid, passable, seeds)
    from mapkit.search.runs import flood_by_runs

    return flood_by_runs(grid, passable, seeds)


def flood_by_walking(grid: Grid, passable: bytes, seeds: Sequence[int]) -> bytes:
    """Breadth-first search."""
    width = grid.width
    last_column = width - 1
    # The closed row at the end also serves as the row above the first, by negative indexing.
    is_open = bytearray(mask_of(grid.cells, passable)) + bytes(width)
    queue = list(dict.fromkeys(seeds))
    for seed in queue:
        is_open[seed] = 0
    visit = queue.append
    for cell in queue:
        column = cell % width
        if is_open[near := cell - width]:
            is_open[near] = 0
            visit(near)
        if is_open[near := cell + width]:
            is_open[near] = 0
            visit(near)
        if is_open[near := cell - 1] and column:
            is_open[near] = 0
            visit(near)
        if is_open[near := cell + 1] and column != last_column:
            is_open[near] = 0
            visit(near)
    left = bytearray(grid.cells)
    for cell in queue:
        left[cell] = REACHED
    return bytes(left)
