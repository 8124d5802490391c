"""A quick greedy walk for any number of stops, which always goes to the nearest one left."""

from collections.abc import Collection, Sequence
from heapq import heappop, heappush

from mapkit.search.bfs import path_to

_NEARBY_CELLS = 2000


def nearest_first(
    is_open: bytes,
    width: int,
    start: int,
    goals: Collection[int],
    stops: Collection[int],
    hasty: bool = False,
) -> list[int]:
    """Visit every stop and then a goal, open or not. The grid must have a closed border.

    If `hasty`, a distant stop is reached by a best-first search, which is quicker than BFS but may
    not find the shortest path.
    """
    walk = [start]

    def go_to_one_of(wanted: set[int]) -> int:
        # Choosing a target looks at every wanted cell, so a BFS of as many cells is worth trying.
        budget = max(_NEARBY_CELLS, len(wanted)) if hasty else len(is_open)
        here = walk[-1]
        leg = _nearest(is_open, width, here, wanted, budget)
        leg = leg or _best_first(is_open, width, here, wanted)
        walk.extend(leg[1:])
        return walk[-1]

    left = set(stops) - {start}
    while left:
        left.remove(go_to_one_of(left))
    go_to_one_of(set(goals))
    return walk


def _nearest(is_open: bytes, width: int, start: int, wanted: set[int], budget: int) -> list[int]:
    """The shortest path to a wanted cell; empty if none is among the nearest `budget` cells."""
    offsets = (-width, -1, width, 1)
    came_from: dict[int, int | None] = {start: None}
    queue = [start]
    for _, cell in zip(range(budget), queue, strict=False):
        if cell in wanted:
            return path_to(cell, came_from)
        for offset in offsets:
            near = cell + offset
            if near not in came_from and (is_open[near] or near in wanted):
                came_from[near] = cell
                queue.append(near)
    return []


def _best_first(is_open: bytes, width: int, start: int, wanted: set[int]) -> list[int]:
    """A path to a wanted cell, by best-first search toward the one that looks nearest."""
    offsets = (-width, -1, width, 1)
    aim = min(wanted, key=lambda cell: manhattan(start, cell, width))
    came_from: dict[int, int | None] = {start: None}
    frontier = [(0, start)]
    while (cell := heappop(frontier)[1]) not in wanted:
        for offset in offsets:
            near = cell + offset
            if near not in came_from and (is_open[near] or near in wanted):
                came_from[near] = cell
                rows, columns = near // width - aim // width, near % width - aim % width
                heappush(frontier, (rows * rows + columns * columns, near))
    return path_to(cell, came_from)


def manhattan(first: int, second: int, width: int) -> int:
    """The Manhattan distance between two cells."""
    return abs(first // width - second // width) + abs(first % width - second % width)


def length_step(goals: Sequence[int], width: int) -> int:
    """The number, 1 or 2, that divides the difference in length of any two walks to these goals.

    A step changes the colour of the chessboard square, so walks to one colour differ by twos.
    """
    return 1 if any(manhattan(goal, goals[0], width) % 2 for goal in goals) else 2
