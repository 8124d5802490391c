"""Search for the shortest walk, yielding shorter walks and higher lower bounds as they come."""

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mapkit.core.errors import MapkitError
from mapkit.search.tour import blocks
from mapkit.search.tour.distances import MAX_BYTES, Distances
from mapkit.search.tour.greedy import length_step, manhattan, nearest_first
from mapkit.search.tour.ordering import Ordering

MAX_FLOOR = 2_000_000
MAX_ORDERED_STOPS = 4000
_SLOW_TO_MEASURE = 5_000_000
_STOPS_A_SPLIT = 10  # splitting the floor takes at least as long as measuring from this many stops


class Tour(NamedTuple):
    cells: list[int]
    lower_bound: int


class Task(NamedTuple):
    """A walk to find. Every stop must be reachable, and so must a goal if there are any."""

    is_open: bytes
    """1 for each cell that can be walked on, else 0. The border must be closed."""
    width: int
    start: int
    goals: Sequence[int]
    """The cells on any one of which the walk may end. With none, it ends on its last stop."""
    stops: Sequence[int]
    goals_block: bool = False
    """Whether a goal may be entered only at the very end."""

    @property
    def dead_ends(self) -> list[int]:
        return [goal for goal in self.goals if goal != self.start] if self.goals_block else []


def _greedy(task: Task, hasty: bool = False) -> Tour:
    is_open, width, start, goals, stops, _ = task
    ground = bytearray(is_open)
    for goal in task.dead_ends:
        ground[goal] = False
    cells = nearest_first(bytes(ground), width, start, goals, stops, hasty)
    visited = {start, *stops}
    direct = min(manhattan(start, goal, width) for goal in goals)
    if visited.isdisjoint(goals):
        visited.add(goals[0])
    least = max(direct, len(visited) - 1)
    return Tour(cells, least + (least - direct) % length_step(goals, width))


class _Part:
    """One block's share of the walk."""

    def __init__(self, block: blocks.Block, task: Task) -> None:
        self.ordering: Ordering | None = None
        stops = [block.entry, *block.stops]
        if len(block.cells) == 2 and len(block.exits) == 1:
            cells = [*block.cells, block.entry] if block.entry in block.exits else [*block.cells]
            self._fixed = Tour(cells, len(cells) - 1)
            return
        self._distances = Distances(block.cells, task.width)
        blocked = task.goals_block and block.exits[0] in task.goals
        alone = Task(b"", task.width, block.entry, block.exits, block.stops, blocked)
        count = len(stops) + 1
        if count <= MAX_ORDERED_STOPS and self._distances.bytes_for(count) <= MAX_BYTES:
            self._distances.measure(stops, block.exits, alone.dead_ends)
            self.ordering = Ordering(self._distances.matrix, length_step(block.exits, task.width))
            return
        inside = bytearray(len(task.is_open))
        for cell in block.cells:
            inside[cell] = 1
        self._fixed = _greedy(alone._replace(is_open=bytes(inside)))

    @property
    def score(self) -> tuple[int, int]:
        """The length of this part's walk, and its lower bound."""
        if self.ordering:
            return self.ordering.length, min(self.ordering.bound, self.ordering.length)
        return len(self._fixed.cells) - 1, self._fixed.lower_bound

    def cells(self) -> list[int]:
        return self._distances.walk(self.ordering.order) if self.ordering else self._fixed.cells


def _until_done(cells: list[int], task: Task) -> list[int]:
    """Cut a walk off at the first goal that it reaches with every stop visited."""
    left, goals = set(task.stops), set(task.goals)
    for index, cell in enumerate(cells):
        left.discard(cell)
        if cell in goals and not left:
            return cells[: index + 1]
    return cells


def shortest_walks(task: Task, deadline: float) -> Iterator[Tour]:
    """Yield better walks until one is proven shortest or `time.monotonic()` passes `deadline`."""
    floor = task.is_open.count(1)
    if floor > MAX_FLOOR:
        raise MapkitError(f"the map has {floor:,} cells of floor; the solver takes {MAX_FLOOR:,}")
    if not task.goals:
        task = task._replace(goals=task.stops or [task.start], goals_block=False)
    ground = bytearray(task.is_open)
    ground[task.start] = True  # play may be started on any cell
    task = task._replace(is_open=bytes(ground))

    best = None
    if floor * (len(task.stops) + _STOPS_A_SPLIT) > _SLOW_TO_MEASURE:
        yield (best := _greedy(task, hasty=True))

    found = blocks.split(task.is_open, task.width, task.start, task.goals, task.stops)
    parts = [_Part(block, task) for block in found]
    for _ in _rounds_of_work([part.ordering for part in parts if part.ordering], deadline):
        length, bound = (sum(part.score[which] for part in parts) for which in (0, 1))
        if best is None or length < len(best.cells) - 1:
            cells = blocks.splice(task.start, [part.cells() for part in parts])
            yield (best := Tour(_until_done(cells, task), bound))
        elif bound > best.lower_bound:
            yield (best := Tour(best.cells, bound))


def _rounds_of_work(orderings: list[Ordering], deadline: float) -> Iterator[None]:
    """Improve the unproven orderings in turn. Yields at the start, and after each round."""
    working = {each: each.improve(deadline) for each in orderings if not each.proven}
    yield
    while working and time.monotonic() < deadline:
        for ordering, steps in list(working.items()):
            has_finished = next(steps, True)
            if has_finished or ordering.proven:
                del working[ordering]
        yield
