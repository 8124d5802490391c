"""Flood fill: which cells can be reached."""

import sys
from collections.abc import Sequence
from itertools import chain, islice

from mapkit.core.grid import Grid, mask_of
from mapkit.search.walk import by_distance

REACHED = 0

# Importing numpy costs about as much as walking this many cells.
_WORTH_IMPORTING_NUMPY = 400_000
_WORTH_USING_NUMPY = 10_000
_POCKET = 500


def flood(grid: Grid, passable: bytes, seeds: Sequence[int]) -> bytes:
    """The grid's cells with `REACHED` on the seeds and on all that can be walked to from them.

    What is left is what was not reached, ready for `count` and `find`. A flood's result can be
    flooded again from new seeds, since `REACHED` is never passable.
    """
    threshold = _WORTH_USING_NUMPY if "numpy" in sys.modules else _WORTH_IMPORTING_NUMPY
    if len(grid.cells) < threshold:
        return flood_by_walking(grid, passable, seeds)
    # A small pocket of a huge grid is not worth labelling all the rest for.
    walks = (by_distance(grid, passable, seed) for seed in seeds)
    pocket = [cell for cell, _ in islice(chain(*walks), _POCKET)]
    if len(pocket) < _POCKET:
        return grid.edited(dict.fromkeys(pocket, REACHED)).cells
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
