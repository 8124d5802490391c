"""Ever shorter walks, with ever higher lower bounds."""

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mapkit.core.errors import MapkitError
from mapkit.search.tour import blocks
from mapkit.search.tour.distances import MAX_BYTES, Distances
from mapkit.search.tour.greedy import nearest_first
from mapkit.search.tour.ordering import Ordering

MAX_FLOOR = 2_000_000
MAX_ORDERED_STOPS = 4000
_SLOW_TO_MEASURE = 5_000_000


class Walk(NamedTuple):
    cells: list[int]
    lower_bound: int


class Task(NamedTuple):
    """Every stop and the goal must be reachable, and the grid's border closed."""

    is_open: bytes
    width: int
    start: int
    goal: int
    stops: Sequence[int]
    goal_blocks: bool = False
    """Whether the goal may be entered only at the very end."""

    def greedy(self) -> Walk:
        ground = bytearray(self.is_open)
        ground[self.goal] = not self.goal_blocks
        cells = nearest_first(bytes(ground), self.width, self.start, self.goal, self.stops)
        row, column = divmod(self.start, self.width)
        apart = abs(row - self.goal // self.width) + abs(column - self.goal % self.width)
        least = max(apart, len({*self.stops, self.goal} - {self.start}))
        return Walk(cells, least + (least - apart) % 2)


class _Part:
    """One block's share of the walk."""

    def __init__(self, block: blocks.Block, task: Task) -> None:
        self.ordering: Ordering | None = None
        stops = [block.entry, *block.stops, block.exit]
        self._fixed = Walk(stops, len(stops) - 1)
        if len(block.cells) == 2:
            return
        self._distances = Distances(block.cells, task.width)
        dead_end = task.goal_blocks and block.exit == task.goal
        if len(stops) <= MAX_ORDERED_STOPS and self._distances.bytes_for(len(stops)) <= MAX_BYTES:
            self._distances.measure(stops, dead_end)
            self.ordering = Ordering(self._distances.matrix)
            return
        inside = bytearray(len(task.is_open))
        for cell in block.cells:
            inside[cell] = 1
        alone = Task(bytes(inside), task.width, block.entry, block.exit, block.stops, dead_end)
        self._fixed = alone.greedy()

    @property
    def score(self) -> tuple[int, int]:
        """The length, and the lower bound."""
        if self.ordering:
            return self.ordering.length, min(self.ordering.bound, self.ordering.length)
        return len(self._fixed.cells) - 1, self._fixed.lower_bound

    def cells(self) -> list[int]:
        return self._distances.walk(self.ordering.order) if self.ordering else self._fixed.cells


def _until_done(cells: list[int], task: Task) -> list[int]:
    """A walk that is not the shortest may pass its last stops early, and then the goal."""
    left = set(task.stops)
    for index, cell in enumerate(cells):
        left.discard(cell)
        if cell == task.goal and not left:
            return cells[: index + 1]
    return cells


def shortest_walks(task: Task, deadline: float) -> Iterator[Walk]:
    """Ends when a walk is proven shortest, or `time.monotonic()` passes `deadline`."""
    floor = task.is_open.count(1)
    if floor > MAX_FLOOR:
        raise MapkitError(f"the map has {floor:,} cells of floor; the solver takes {MAX_FLOOR:,}")
    best = None
    if floor * len(task.stops) > _SLOW_TO_MEASURE:
        yield (best := task.greedy())

    found = blocks.split(task.is_open, task.width, task.start, task.goal, task.stops)
    parts = [_Part(block, task) for block in found]
    orderings = [part.ordering for part in parts if part.ordering and not part.ordering.proven]
    working = {ordering: ordering.improve(deadline) for ordering in orderings}
    while True:
        length, bound = (sum(part.score[which] for part in parts) for which in (0, 1))
        if best is None or length < len(best.cells) - 1:
            cells = blocks.splice(task.start, [part.cells() for part in parts])
            yield (best := Walk(_until_done(cells, task), bound))
        elif bound > best.lower_bound:
            yield (best := Walk(best.cells, bound))
        if not working or time.monotonic() >= deadline:
            return
        for ordering, steps in list(working.items()):
            if next(steps, True) or ordering.proven:
                del working[ordering]
