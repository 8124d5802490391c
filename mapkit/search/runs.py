"""Flood fill for large grids: label horizontal runs, then merge those that touch.

The grid is labelled in strips that fit the processor's cache, and the strips' regions are then
merged in the same way. That keeps time and memory in step with the number of cells.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mapkit.core.grid import Grid, mask_of

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

STRIP_CELLS = 1 << 17


def flood_by_runs(
    grid: Grid, passable: bytes, seeds: Sequence[int], strip_cells: int = STRIP_CELLS
) -> bytes:
    """The same result as `flood_by_walking`."""
    shape = grid.height, grid.width
    is_open = np.frombuffer(bytearray(mask_of(grid.cells, passable)), np.bool_).reshape(shape)
    is_open.flat[list(seeds)] = True
    rows = max(1, strip_cells // grid.width)
    tops = range(0, grid.height, rows)

    labels = np.empty(shape, np.int32)
    count = 1  # label 0 is for closed cells
    for top in tops:
        count = _label(is_open[top : top + rows], count, labels[top : top + rows])

    seams = np.array(tops[1:], np.intp)
    touching = is_open[seams - 1] & is_open[seams]
    above, below = labels[seams - 1][touching], labels[seams][touching]
    region = _merge(count, above.astype(np.intp), below.astype(np.intp))
    keep = ~np.isin(region, region[labels.flat[list(seeds)]])

    cells = np.frombuffer(grid.cells, np.uint8).reshape(shape)
    return b"".join(
        (cells[top : top + rows] * keep.take(labels[top : top + rows])).tobytes() for top in tops
    )


def _label(is_open: Flags, first_label: int, labels: NDArray[np.int32]) -> int:
    """Number the regions of one strip from `first_label` on; returns the next free label."""
    width = is_open.shape[1]
    starts = is_open.copy()
    starts[:, 1:] &= ~is_open[:, :-1]
    run = np.cumsum(starts.ravel(), dtype=np.int32)
    # Two runs first touch where one of them starts, so one link for each pair is enough.
    links = np.flatnonzero(is_open[:-1] & is_open[1:] & (starts[:-1] | starts[1:]))
    above, below = run.take(links), run[width:].take(links)
    region = _merge(int(run[-1]) + 1, above.astype(np.intp), below.astype(np.intp))
    numbers = (region + (first_label - 1)).astype(np.int32)
    np.multiply(numbers.take(run).reshape(is_open.shape), is_open, out=labels)
    return first_label + int(region.max())


def _merge(count: int, low: Ints, high: Ints) -> Ints:
    """Number the connected groups of `count` nodes; each link has `low < high`.

    A vectorised union-find: hook nodes to lower ones, then solve the smaller graph of the roots.
    Groups are numbered in the order of their lowest node.
    """
    steps: list[Ints] = []
    while low.size:
        nodes = np.arange(count)
        parent = nodes.copy()
        # Hooking to the *lowest* neighbour makes a comb collapse in two rounds, not one a tooth.
        np.minimum.at(parent, high, low)
        roots = np.flatnonzero(parent == nodes)
        while not np.array_equal(grandparent := parent.take(parent), parent):
            parent = grandparent
        count = roots.size
        nodes[roots] = np.arange(count)
        group = nodes.take(parent)
        steps.append(group)
        low, high = group.take(low), group.take(high)
        apart = np.flatnonzero(low != high)
        low, high = low.take(apart), high.take(apart)
        low, high = np.minimum(low, high), np.maximum(low, high)
    result = np.arange(count)
    for group in reversed(steps):
        result = result.take(group)
    return result
