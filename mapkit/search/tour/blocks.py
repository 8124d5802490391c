"""Split the floor into biconnected blocks. A walk enters and leaves each through cut cells,
so the shortest walk is the shortest walks of the blocks, spliced together."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple


class Block(NamedTuple):
    cells: Sequence[int]
    entry: int
    exits: list[int]
    """The cells where the block's walk may end: the entry, unless the block leads to a goal."""
    stops: list[int]
    """The other cells that must be visited: stops, and cut cells with stops behind them."""


def split(
    is_open: bytes, width: int, start: int, goals: Collection[int], stops: Collection[int]
) -> list[Block]:
    """The blocks that a walk must visit. The grid must have a closed border."""
    wanted, toward_goal = set(stops), set(goals)
    round_trips, onward = [], []
    # Blocks come outermost first, so what lies behind a cell is known before its own block.
    for entry, cells in _biconnected(is_open, width, start):
        exits = [cell for cell in cells if cell in toward_goal]
        inner = [cell for cell in cells if cell in wanted]
        if exits:
            toward_goal.add(entry)
            onward.append(Block([entry, *cells], entry, exits, inner))
        elif inner:
            wanted.add(entry)
            round_trips.append(Block([entry, *cells], entry, [entry], inner))
    if len(set(goals)) > 1:
        return round_trips + _merged(onward, start, set(goals))
    chain = [b._replace(stops=[cell for cell in b.stops if cell not in b.exits]) for b in onward]
    return round_trips + chain


def _merged(onward: Sequence[Block], start: int, goals: set[int]) -> list[Block]:
    """Merge the blocks that lead to goals into one, since the best goal depends on all of them."""
    cells = [start, *(cell for block in onward for cell in block.cells[1:])]
    stops = [stop for block in onward for stop in block.stops]
    exits = [cell for cell in cells if cell in goals]
    return [Block(cells, start, exits, stops)] if onward else []


def _biconnected(is_open: bytes, width: int, start: int) -> Iterator[tuple[int, list[int]]]:
    """Yield each block's cell nearest the start, and its other cells (Hopcroft and Tarjan)."""
    offsets = (-width, -1, width, 1)
    depth, low = [0] * len(is_open), [0] * len(is_open)
    tried = bytearray(len(is_open))
    depth[start] = low[start] = 1
    trail, pending, marks = [start], [start], [0]
    while True:
        cell = trail[-1]
        for side in range(tried[cell], 4):
            near = cell + offsets[side]
            if not is_open[near]:
                continue
            if not depth[near]:
                tried[cell] = side + 1
                depth[near] = low[near] = len(trail) + 1
                trail.append(near)
                marks.append(len(pending))
                pending.append(near)
                break
            if depth[near] < low[cell]:
                low[cell] = depth[near]
        else:
            trail.pop()
            mark = marks.pop()
            if not trail:
                return
            parent = trail[-1]
            if low[cell] >= depth[parent]:
                yield parent, pending[mark:]
                del pending[mark:]
            elif low[cell] < low[parent]:
                low[parent] = low[cell]


def splice(start: int, walks: Sequence[list[int]]) -> list[int]:
    """Join the blocks' walks: chain those that lead to the goal, and insert the round trips."""
    onward = {walk[0]: walk for walk in walks if walk[0] != walk[-1]}
    round_trips: dict[int, list[list[int]]] = defaultdict(list)
    for walk in walks:
        if walk[0] == walk[-1]:
            round_trips[walk[0]].append(walk)
    chain = [start]
    while chain[-1] in onward:
        chain += onward[chain[-1]][1:]
    whole, todo = [], chain[::-1]
    while todo:
        whole.append(cell := todo.pop())
        for walk in round_trips.pop(cell, ()):
            todo += walk[:0:-1]
    return whole
