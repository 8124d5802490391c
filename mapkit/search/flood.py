"""Flood fill: which cells can be reached."""

import sys
from collections.abc import Sequence

from mapkit.core.grid import Grid, mask_of
from mapkit.search.bitwise_flood import flood_by_bits

REACHED = 0

# Importing numpy costs about as much as walking this many cells.
_WORTH_IMPORTING_NUMPY = 400_000
_WORTH_USING_NUMPY = 10_000
_WORTH_PACKING = 10_000
_FITS_ONE_NUMBER = 2_500
_AS_DIGITS = bytes.maketrans(b"\0\1", b"01")
_KEEP_UNREACHED = bytes.maketrans(b"01", b"\xff\0")


def flood(grid: Grid, passable: bytes, seeds: Sequence[int]) -> bytes:
    """The grid's cells with `REACHED` on the seeds and on all that can be walked to from them.

    The other cells keep their codes, so `count` and `find` tell what was not reached. The result
    can be flooded again from new seeds, since `REACHED` is never passable.
    """
    if 0 < len(grid.cells) <= _FITS_ONE_NUMBER:
        return flood_as_one_number(grid, passable, seeds)
    if len(grid.cells) < _WORTH_PACKING:
        return flood_by_walking(grid, passable, seeds)
    if (left := flood_by_bits(grid, passable, seeds)) is not None:
        return left
    threshold = _WORTH_USING_NUMPY if "numpy" in sys.modules else _WORTH_IMPORTING_NUMPY
    if len(grid.cells) < threshold:
        return flood_by_walking(grid, passable, seeds)
    from mapkit.search.run_length_flood import flood_by_runs

    return flood_by_runs(grid, passable, seeds)


def flood_as_one_number(grid: Grid, passable: bytes, seeds: Sequence[int]) -> bytes:
    """Flood a small grid as one integer with a bit for each cell, stepping by shifts."""
    size, width = len(grid.cells), grid.width
    is_open = int(mask_of(grid.cells, passable).translate(_AS_DIGITS), 2)
    last_column = ((1 << size) - 1) // ((1 << width) - 1)
    # The first cell is the highest bit. A step sideways must not wrap into the next row.
    from_right, from_left = is_open & ~last_column, is_open & ~(last_column << (width - 1))
    reached, before = sum(1 << (size - 1 - seed) for seed in set(seeds)), None
    while reached != before:
        before = reached
        reached |= (reached << 1) & from_right | (reached >> 1) & from_left
        reached |= (reached << width | reached >> width) & is_open
    keep = f"{reached:0{size}b}".encode().translate(_KEEP_UNREACHED)
    return (int.from_bytes(grid.cells, "big") & int.from_bytes(keep, "big")).to_bytes(size, "big")


def flood_by_walking(grid: Grid, passable: bytes, seeds: Sequence[int]) -> bytes:
    """Flood by plain breadth-first search."""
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
