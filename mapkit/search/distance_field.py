"""Breadth-first search with numpy, which keeps the order of its visits in a few bytes a cell."""

from array import array
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.intc]

_WIDE_FRONTIER = 48


class BfsOrder(NamedTuple):
    cells: Cells
    """The cells that were reached, in the order of a queue that tries up, left, down and right."""
    steps: Cells
    """The number of steps from the start to each of `cells`."""

    def field(self, size: int) -> Cells:
        """The steps to each cell of a grid of that size; 0 where there is no way."""
        field = np.zeros(size, np.intc)
        field[self.cells] = self.steps
        return field


def breadth_first(is_open: bytearray, width: int, start: int) -> BfsOrder:
    """Search a grid that has a closed border. Each cell reached is cleared in `is_open`."""
    offsets = (-width, -1, width, 1)
    queue, counts, done = array("i", [start]), array("i"), 0
    is_open[start] = False
    while frontier := queue[done:]:
        done = len(queue)
        counts.append(len(frontier))
        if len(frontier) >= _WIDE_FRONTIER:
            queue.frombytes(_following(is_open, np.asarray(frontier), offsets).tobytes())
            continue
        for cell in frontier:
            for offset in offsets:
                if is_open[near := cell + offset]:
                    is_open[near] = False
                    queue.append(near)
    return BfsOrder(np.asarray(queue), np.arange(len(counts), dtype=np.intc).repeat(counts))


def _following(is_open: bytearray, frontier: Cells, offsets: tuple[int, ...]) -> Cells:
    """The next frontier, found for all cells at once, in the order that a queue would give."""
    flags = np.frombuffer(is_open, np.bool_)
    near = (frontier[:, None] + np.array(offsets, np.intc)).ravel()
    near = near[flags.take(near)]
    flags[near] = False
    _, first_met = np.unique(near, return_index=True)
    following: Cells = near[np.sort(first_met)]
    return following
