"""A level as the searches see it, and what they have found out about it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

WALK, REST, ROAM, EXIT = 1, 2, 4, 8
"""What a cell is to the player, to a box that is pushed there, to a patrol, and to winning."""

KEYS = "wasd"
"""A *way* is an index into these. `way ^ 2` is the opposite one."""
FAR = 1 << 28

Search = Iterator[None]
"""It yields after each slice of work, and leaves what it finds in a `Record`."""


class Board(NamedTuple):
    """Its border is closed, so no search need look out for the edge."""

    ground: bytes
    """The flags of each cell, as if every door were open and every item taken."""
    width: int
    start: int
    needs_exit: bool
    must_push: bool = False
    """Whether the level is won only after at least one push."""
    items: tuple[int, ...] = ()
    """The cells of what can be taken. A set of items is a number with a bit for each."""
    needed: int = 0
    shuts_exit: int = 0
    """The items that must all be taken before an exit can be entered."""
    stops_boxes: int = 0
    doors: Mapping[int, int] = {}
    """For each locked door, the items of which any one opens it."""
    boxes: tuple[int, ...] = ()
    goals: tuple[int, ...] = ()
    """The cells that must have a box."""
    patrols: tuple[tuple[int, int], ...] = ()
    """The cell and the way of each."""

    @property
    def offsets(self) -> tuple[int, int, int, int]:
        return -self.width, -1, self.width, 1

    @property
    def has_spare_boxes(self) -> bool:
        return len(self.boxes) > len(self.goals)

    @property
    def has_only_boxes(self) -> bool:
        return bool(self.goals) and not (self.items or self.doors or self.patrols)

    def cells(self, flag: int) -> list[int]:
        return [cell for cell, flags in enumerate(self.ground) if flags & flag]

    def apart(self, first: int, second: int) -> int:
        """The Manhattan distance."""
        width = self.width
        return abs(first // width - second // width) + abs(first % width - second % width)

    def walks_from(
        self, cells: Iterable[int], closed: Iterable[int] = (), until: int | None = None
    ) -> dict[int, int]:
        """The steps to each cell that can be walked to, or to those no further than `until`."""
        steps, ground, offsets = dict.fromkeys(cells, 0), self.ground, self.offsets
        queue, shut = list(steps), set(closed)
        for cell in queue:
            if cell == until:
                break
            for offset in offsets:
                if ground[near := cell + offset] & WALK and near not in steps and near not in shut:
                    steps[near] = steps[cell] + 1
                    queue.append(near)
        return steps

    def pushes_to(self, goals: Iterable[int]) -> dict[int, int]:
        """The pushes that bring a lone box to any of `goals`, from each cell where some can."""
        pushes, ground, offsets = dict.fromkeys(goals, 0), self.ground, self.offsets
        queue = list(pushes)
        for cell in queue:
            for offset in offsets if ground[cell] & REST else ():
                near = cell + offset
                if ground[near] & WALK and near not in pushes and ground[near + offset] & WALK:
                    pushes[near] = pushes[cell] + 1
                    queue.append(near)
        return pushes

    def pushes_from(self, boxes: Iterable[int]) -> dict[int, int]:
        """The pushes that bring a lone box from any of `boxes` to each cell where some can."""
        pushes, ground, offsets = dict.fromkeys(boxes, 0), self.ground, self.offsets
        queue = list(pushes)
        for cell in queue:
            for offset in offsets if ground[cell] & WALK else ():
                near = cell + offset
                if ground[near] & REST and near not in pushes and ground[cell - offset] & WALK:
                    pushes[near] = pushes[cell] + 1
                    queue.append(near)
        return pushes


@dataclass
class Record:
    """The best route so far, and the length that none can beat: `FAR` if there is no route."""

    steps: str | None = None
    lower_bound: int = 0

    @property
    def length(self) -> int:
        return FAR if self.steps is None else len(self.steps)

    @property
    def is_settled(self) -> bool:
        return self.lower_bound >= self.length

    def offer(self, steps: str) -> None:
        if len(steps) < self.length:
            self.steps = steps

    def prove(self, bound: int) -> None:
        self.lower_bound = min(max(self.lower_bound, bound), self.length)


def bits(number: int) -> Iterator[int]:
    """The place of each bit that is set, the lowest first."""
    while number:
        lowest = number & -number
        yield lowest.bit_length() - 1
        number ^= lowest
