"""Make a box puzzle by playing it backwards: boxes are pulled away from their goals."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from mapkit.core.chance import Chance
from mapkit.core.grid import Grid
from mapkit.search.bfs import by_distance, path_to

Start = Literal["player", "player on goal", "box on goal"]

_TRIES = 6
_PULLS_A_BOX = 14
_LONGEST_PULL = 3
_MIN_AREA = 200
_AREA_A_BOX = 8
"""On a large floor the puzzle keeps to one part."""


class BoxPuzzle(NamedTuple):
    goals: Sequence[int]
    boxes: Sequence[int]
    start: int
    end: int
    """Where the player stands once the puzzle is solved."""
    trail: frozenset[int]
    """Every cell that the solution needs."""
    score: int


def pulled_puzzle(
    grid: Grid, floor: Sequence[int], boxes: int, starts: Collection[Start], chance: Chance
) -> BoxPuzzle | None:
    """The best of a few random puzzles. `starts` says what may share a cell with a goal."""
    best = None
    for _ in range(_TRIES):
        end = chance.pick(floor)
        nearest = by_distance(grid, grid.cells[end : end + 1], end)
        free = [cell for cell, _ in islice(nearest, max(_MIN_AREA, _AREA_A_BOX * boxes))]
        area = set(free)
        del free[0]
        goals = [chance.take(free) for _ in range(boxes)] if len(free) >= boxes else []
        for puzzle in _pulls(grid, area, goals, end, chance):
            covered = len(set(puzzle.boxes).intersection(goals))
            fits = covered <= (boxes // 3 if "box on goal" in starts else 0)
            fits &= ("player on goal" if puzzle.start in goals else "player") in starts
            if fits and (best is None or puzzle.score > best.score):
                best = puzzle
    return best


def _pulls(
    grid: Grid, floor: set[int], goals: list[int], end: int, chance: Chance
) -> Iterator[BoxPuzzle]:
    boxes, player, trail = list(goals), end, frozenset([*goals, end])
    changes, last = 0, -1
    for _ in range(_PULLS_A_BOX * len(goals)):
        free, places = floor.difference(boxes), {box: index for index, box in enumerate(boxes)}
        came = _predecessors(grid, free, player)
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
        player = boxes[index] + step
        walked = path_to(player, came)
        for _ in range(chance.between(1, _LONGEST_PULL)):
            if player + step in free and player + step in grid.neighbours(player):
                boxes[index], player = player, player + step
                walked.append(player)
        trail = trail.union(walked)
        if index != last:
            changes, last = changes + 1, index
        apart = sum(min(grid.distance(box, goal) for goal in goals) for box in boxes)
        yield BoxPuzzle(goals, tuple(boxes), player, end, trail, apart * (4 + min(changes, 8)))


def _predecessors(grid: Grid, free: set[int], start: int) -> dict[int, int | None]:
    """BFS from `start`: for each cell that can be walked to, the cell before it."""
    came: dict[int, int | None] = {start: None}
    queue = [start]
    for cell in queue:
        for near in grid.neighbours(cell):
            if near in free and near not in came:
                came[near] = cell
                queue.append(near)
    return came
