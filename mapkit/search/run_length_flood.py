"""Flood fill for large grids: label horizontal runs, then merge those that touch.

The grid is labelled in strips that fit the processor's cache, and the strips' regions are then
merged in the same way. That keeps time and memory in step with the number of cells.
"""

import io
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapkit.core.grid import Grid, mask_of

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

STRIP_CELLS = 1 << 17


class Strip(NamedTuple):
    cells: NDArray[np.uint8]
    labels: NDArray[Any]
    offset: int
    """What to add to a label to get the region's number in the whole grid."""
    seeds: list[int]


def flood_by_runs(
    grid: Grid, passable: bytes, seeds: Sequence[int], strip_cells: int = STRIP_CELLS
) -> bytes:
    """The same result as `flood_by_walking`."""
    cells = np.frombuffer(grid.cells, np.uint8).reshape(grid.height, grid.width)
    rows = max(1, strip_cells // grid.width)
    strips = []
    count = 0
    for top in range(0, grid.height, rows):
        part = cells[top : top + rows]
        is_open = np.frombuffer(bytearray(mask_of(part.tobytes(), passable)), np.bool_)
        inside = [
            seed - top * grid.width for seed in seeds if top <= seed // grid.width < top + rows
        ]
        is_open[inside] = True
        labels = _label(is_open.reshape(part.shape))
        regions = int(labels.max()) + 1
        strips.append(Strip(part, labels.astype(np.min_scalar_type(regions)), count, inside))
        count += regions

    above, below = [np.zeros(0, np.intp)], [np.zeros(0, np.intp)]
    for upper, lower in pairwise(strips):
        touching = (upper.labels[-1] > 0) & (lower.labels[0] > 0)
        above.append(upper.labels[-1][touching].astype(np.intp) + upper.offset)
        below.append(lower.labels[0][touching].astype(np.intp) + lower.offset)
    region = _merge(count, np.concatenate(above), np.concatenate(below))
    seeded = [s.offset + int(s.labels.flat[seed]) for s in strips for seed in s.seeds]
    keep = ~np.isin(region, region[seeded])
    left = io.BytesIO()  # a join would hold the whole grid twice
    left.writelines((s.cells * keep[s.offset :].take(s.labels)).data for s in strips)
    return left.getvalue()


def _label(is_open: Flags) -> NDArray[np.int32]:
    """Number the regions of one strip from 1; closed cells get 0."""
    width = is_open.shape[1]
    starts = is_open.copy()
    starts[:, 1:] &= ~is_open[:, :-1]
    run = np.cumsum(starts.ravel(), dtype=np.int32)
    # Two runs first touch where one of them starts, so one link for each pair is enough.
    links = np.flatnonzero(is_open[:-1] & is_open[1:] & (starts[:-1] | starts[1:]))
    above, below = run.take(links), run[width:].take(links)
    region = _merge(int(run[-1]) + 1, above.astype(np.intp), below.astype(np.intp))
    labels: NDArray[np.int32] = region.astype(np.int32).take(run).reshape(is_open.shape)
    labels *= is_open
    return labels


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
