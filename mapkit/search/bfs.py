"""Breadth-first searches in plain Python, for small grids and short distances."""

from collections import deque
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping
from typing import TypeVar

from mapkit.core.grid import Grid

S = TypeVar("S")
Move = TypeVar("Move")
Taken = frozenset[int]
"""The cells whose pieces a player has used up."""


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


def by_moves(
    start: S,
    moves_from: Callable[[S], Iterable[tuple[Move, S]]],
    is_goal: Callable[[S], bool],
    identity: Callable[[S], Hashable],
) -> list[Move] | None:
    """The fewest moves from the state `start` to a goal, or None.

    `moves_from` gives each move with the state after it. Of the states with one `identity`, only
    the first is searched.
    """
    seen = {identity(start)}
    queue: deque[tuple[S, list[Move]]] = deque([(start, [])])
    while queue:
        state, moves = queue.popleft()
        if is_goal(state):
            return moves
        for move, after in moves_from(state):
            if (key := identity(after)) not in seen:
                seen.add(key)
                queue.append((after, [*moves, move]))
    return None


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
            return path_to(cell, came_from)
        if budget is not None and len(came_from) > budget:
            return None
        for near in grid.neighbours(cell):
            if near not in came_from and (price := toll(near)) is not None:
                came_from[near] = cell
                (paid if price else queue).append(near)
    return None


def path_to(cell: int, came_from: Mapping[int, int | None]) -> list[int]:
    """The cells from a search's start to `cell`. In `came_from`, a start came from None."""
    path = [cell]
    while (before := came_from[path[-1]]) is not None:
        path.append(before)
    return path[::-1]


def survivable_steps(
    grid: Grid,
    start: int,
    goals: Container[int],
    enter: Callable[[int, int, Taken], tuple[int, Taken]],
    life: int,
    taken: Taken = frozenset(),
) -> str | None:
    """The fewest steps, as `wasd`, that enter a goal with some life left. None if there are none.

    `enter(cell, life, taken)` gives the life and the pieces taken after a step onto the cell. The
    search comes back to a cell only with more life, or with other pieces taken.
    """
    keys = {-1: "a", 1: "d", -grid.width: "w", grid.width: "s"}
    most_life = {(start, taken): life}
    queue = [(start, life, taken, "")]
    for cell, life, taken, steps in queue:
        for near in grid.neighbours(cell):
            now_life, now_taken = enter(near, life, taken)
            if now_life > 0 and near in goals:
                return steps + keys[near - cell]
            if now_life > most_life.get((near, now_taken), 0):
                most_life[near, now_taken] = now_life
                queue.append((near, now_life, now_taken, steps + keys[near - cell]))
    return None
