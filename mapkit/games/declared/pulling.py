"""Make a box puzzle by playing it backwards: boxes are pulled away from their goals."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from mapkit.core.chance import Chance
from mapkit.core.grid import Grid

_TRIES = 6
_PULLS_A_BOX = 14
_LONGEST_PULL = 3
_NEARBY_CELLS = 400


class Puzzle(NamedTuple):
    goals: Sequence[int]
    boxes: Sequence[int]
    start: int
    end: int
    """Where the player stands once it is solved."""
    trail: Collection[int]
    """Every cell that the solution needs."""
    score: int


def pulled_puzzle(
    grid: Grid, floor: Sequence[int], boxes: int, shared: tuple[bool, bool], chance: Chance
) -> Puzzle | None:
    """The best of a few. `shared` says whether a box, and the player, may start on a goal."""
    found = []
    for _ in range(_TRIES):
        free = list(floor)
        end, goals = chance.take(free), [chance.take(free) for _ in range(boxes)]
        for puzzle in _pulls(grid, set(floor), goals, end, chance):
            covered = len(set(puzzle.boxes).intersection(goals))
            if covered <= shared[0] * (boxes // 3) and (shared[1] or puzzle.start not in goals):
                found.append(puzzle)
                found[:] = [max(found, key=lambda puzzle: puzzle.score)]
    return found[0]._replace(trail=set(found[0].trail)) if found else None


def _pulls(
    grid: Grid, floor: set[int], goals: list[int], end: int, chance: Chance
) -> Iterator[Puzzle]:
    boxes, player, trail = list(goals), end, (*goals, end)
    changes, last = 0, -1
    for _ in range(_PULLS_A_BOX * len(goals)):
        free, places = floor.difference(boxes), {box: index for index, box in enumerate(boxes)}
        came = _walks(grid, free, player)
        choices = [
            (places[box], cell - box)
            for cell in came
            for box in grid.neighbours(cell)
            if box in places and 2 * cell - box in free and 2 * cell - box in grid.neighbours(cell)
        ]
        if not choices:
            return
        unmoved = [choice for choice in choices if boxes[choice[0]] in goals]
        index, step = chance.pick(unmoved if unmoved and chance.happens(0.7) else choices)
        walked = [player := boxes[index] + step]
        while (before := came[walked[-1]]) is not None:
            walked.append(before)
        for _ in range(chance.between(1, _LONGEST_PULL)):
            if player + step in free and player + step in grid.neighbours(player):
                boxes[index], player = player, player + step
                walked.append(player)
        trail, changes, last = tuple({*trail, *walked}), changes + (index != last), index
        apart = sum(min(grid.distance(box, goal) for goal in goals) for box in boxes)
        yield Puzzle(goals, tuple(boxes), player, end, trail, apart * (4 + min(changes, 8)))


def _walks(grid: Grid, free: set[int], start: int) -> dict[int, int | None]:
    """The cell before each of the nearest that can be walked to."""
    came: dict[int, int | None] = {start: None}
    queue = [start]
    for cell in queue:
        for near in grid.neighbours(cell) if len(queue) < _NEARBY_CELLS else ():
            if near in free and near not in came:
                came[near] = cell
                queue.append(near)
    return came
