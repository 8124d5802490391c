"""Breadth-first searches in plain Python, for small grids and short distances."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from mapkit.core.grid import Grid


def by_distance(grid: Grid, passable: bytes, start: int) -> Iterator[tuple[int, int]]:
    """Each reachable cell and its number of steps from `start`, nearest first."""
    seen = {start}
    frontier, steps = [start], 0
    while frontier:
        following = []
        for cell in frontier:
            yield cell, steps
            for near in grid.neighbours(cell):
                if near not in seen and grid.cells[near] in passable:
                    seen.add(near)
                    following.append(near)
        frontier, steps = following, steps + 1


def cheapest_path(
    grid: Grid,
    starts: Iterable[int],
    is_goal: Callable[[int], bool],
    toll: Callable[[int], int | None],
    budget: int | None = None,
) -> list[int] | None:
    """The path from a start to a goal that pays the fewest tolls.

    `toll` is 0 or 1 for entering a cell, or None where there is no way. The search gives up
    after seeing `budget` cells.
    """
    came_from: dict[int, int | None] = dict.fromkeys(starts)
    queue = deque(came_from)
    paid: deque[int] = deque()
    while queue or paid:
        if not queue:
            queue, paid = paid, queue
        cell = queue.popleft()
        if is_goal(cell):
            path = [cell]
            while (before := came_from[path[-1]]) is not None:
                path.append(before)
            return path[::-1]
        if budget is not None and len(came_from) > budget:
            return None
        for near in grid.neighbours(cell):
            if near not in came_from and (price := toll(near)) is not None:
                came_from[near] = cell
                (paid if price else queue).append(near)
    return None
