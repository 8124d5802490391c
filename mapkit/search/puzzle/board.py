"""The input that all puzzle searches take, and the result that they share."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from mapkit.search.course import Course

WALKABLE, BOX_FLOOR, PATROL_FLOOR, EXIT = 1, 2, 4, 8
"""A cell's flags: whether the player, a box or a patrol can enter it, and whether it is an exit."""

KEYS = "wasd"
"""A *way* is an index into these. `way ^ 2` is the opposite one."""
FAR = 1 << 28
"""Stands for an infinite distance."""

Search = Iterator[None]
"""A search yields after each slice of work, and stores what it finds in a `BestRoute`."""


class PuzzleBoard(NamedTuple):
    """A position to search from. It has a closed border, so searches need no bounds checks."""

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
    """The items that must be taken to win."""
    shuts_exit: int = 0
    """The items that must all be taken before an exit can be entered."""
    stops_boxes: int = 0
    """The items onto which no box can be pushed until they are taken."""
    doors: Mapping[int, int] = {}
    """For each locked door, the items of which any one opens it."""
    boxes: tuple[int, ...] = ()
    goals: tuple[int, ...] = ()
    """The cells that must have a box."""
    patrols: tuple[tuple[int, int], ...] = ()
    """Each patrol's cell, and the way that it is heading."""
    course: Course | None = None
    """How the player moves, where that is more than a step to any cell that is `WALKABLE`."""
    breakable: int = 0
    """The items that end a move and stop a patrol until they are taken."""

    @property
    def offsets(self) -> tuple[int, int, int, int]:
        return -self.width, -1, self.width, 1

    @property
    def has_spare_boxes(self) -> bool:
        return len(self.boxes) > len(self.goals)

    @property
    def has_only_boxes(self) -> bool:
        return bool(self.goals) and not (self.items or self.doors or self.patrols or self.course)

    def cells(self, flag: int) -> list[int]:
        return [cell for cell, flags in enumerate(self.ground) if flags & flag]

    def manhattan(self, first: int, second: int) -> int:
        width = self.width
        return abs(first // width - second // width) + abs(first % width - second % width)

    def steps_from(
        self, cells: Iterable[int], closed: Iterable[int] = (), until: int | None = None
    ) -> dict[int, int]:
        """BFS: the steps from `cells` to each cell that can be walked to. It stops at `until`."""
        steps, ground, offsets = dict.fromkeys(cells, 0), self.ground, self.offsets
        queue, shut = list(steps), set(closed)
        for cell in queue:
            if cell == until:
                break
            for offset in offsets:
                near = cell + offset
                if ground[near] & WALKABLE and near not in steps and near not in shut:
                    steps[near] = steps[cell] + 1
                    queue.append(near)
        return steps

    def pushes_to(self, goals: Iterable[int]) -> dict[int, int]:
        """For each cell from which a lone box can get to one of `goals`, the fewest pushes."""
        return self._pushes(goals, BOX_FLOOR, WALKABLE, player_at=2)

    def pushes_from(self, boxes: Iterable[int]) -> dict[int, int]:
        """For each cell that a lone box can get to from one of `boxes`, the fewest pushes."""
        return self._pushes(boxes, WALKABLE, BOX_FLOOR, player_at=-1)

    def _pushes(
        self, origins: Iterable[int], leaves: int, enters: int, player_at: int
    ) -> dict[int, int]:
        """BFS over a lone box's cells. Each step `leaves` and `enters` a cell with that flag.

        The player pushes from the cell that is `player_at` such steps from the one it leaves.
        """
        pushes, ground, course = dict.fromkeys(origins, 0), self.ground, self.course
        queue, ways = list(pushes), list(enumerate(self.offsets))
        for cell in queue:
            for way, offset in ways if ground[cell] & leaves else ():
                near, player = cell + offset, cell + player_at * offset
                if course and ground[near := course.beside(cell, way)] & enters:
                    player = course.beside(*((near, way) if player_at > 0 else (cell, way ^ 2)))
                if ground[near] & enters and near not in pushes and ground[player] & WALKABLE:
                    pushes[near] = pushes[cell] + 1
                    queue.append(near)
        return pushes


@dataclass
class BestRoute:
    """The best route so far, and a lower bound on any route's length: `FAR` if none exists."""

    steps: str | None = None
    lower_bound: int = 0
    conflict: tuple[int, ...] = ()
    """The cells of the items that make the level unwinnable, where one or two are enough."""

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
    """The index of each bit that is set, the lowest first."""
    while number:
        lowest = number & -number
        yield lowest.bit_length() - 1
        number ^= lowest
