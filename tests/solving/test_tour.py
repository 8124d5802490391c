"""The tour, apart from any game: with one goal, several, or none."""

import math
import random
import time
from itertools import pairwise

import pytest

from mapkit.core.grid import Grid, all_but, mask_of
from mapkit.search.tour import greedy, ordering, walks
from mapkit.search.tour.walks import Task, shortest_walks
from tests.support import table


def steps_from(task, cell):
    grid = Grid(task.width, len(task.is_open) // task.width, task.is_open)
    return [near for near in grid.neighbours(cell) if task.is_open[near]]


def is_over(task, cell, left):
    return not left and (cell in task.goals or not task.goals)


def plain_search(task):
    """The fewest steps, breadth-first over where the walker is and which stops are left."""
    first = task.start, frozenset(task.stops) - {task.start}
    steps, queue = {first: 0}, [first]
    for cell, left in queue:
        if is_over(task, cell, left):
            return steps[cell, left]
        if task.goals_block and cell in task.goals:
            continue
        for state in ((near, left - {near}) for near in steps_from(task, cell)):
            if state not in steps:
                steps[state] = steps[cell, left] + 1
                queue.append(state)
    return None


def assert_legal(task, cells):
    assert cells[0] == task.start
    left = set(task.stops) - {task.start}
    for here, there in pairwise(cells):
        assert not is_over(task, here, left)
        assert not (task.goals_block and here in task.goals)
        assert there in steps_from(task, here)
        left.discard(there)
    assert is_over(task, cells[-1], left)


def random_tasks(seed, count, goals, block, stops):
    """Solvable tasks with no border, each with its fewest steps."""
    chance = random.Random(seed)
    while count:
        width, height, walls = chance.randint(1, 8), chance.randint(2, 6), chance.random() / 2
        is_open = bytes(chance.random() > walls for _ in range(width * height))
        floor = [cell for cell, code in enumerate(is_open) if code]
        if len(floor) < (needed := 1 + goals + chance.choice(stops)):
            continue
        start, *sites = chance.sample(floor, needed)
        ends = sites[:goals] if block else chance.sample(floor, goals)
        task = Task(is_open, width, start, ends, sites[goals:], block)
        if (fewest := plain_search(task)) is not None:
            count -= 1
            yield task, fewest


def framed(task):
    """The same task inside the closed border that the search needs."""
    width = task.width
    grid = Grid(width, len(task.is_open) // width, task.is_open).with_margin(0)
    [start], goals, stops = (
        [cell + width + 3 + 2 * (cell // width) for cell in cells]
        for cells in ([task.start], task.goals, task.stops)
    )
    return Task(grid.cells, grid.width, start, goals, stops, task.goals_block)


def checked_walks(task, fewest):
    task = framed(task)
    found = list(shortest_walks(task, time.monotonic() + 60))
    for cells, bound in found:
        assert_legal(task, cells)
        assert bound <= fewest
    return [(len(cells) - 1, bound) for cells, bound in found]


ENDINGS = pytest.mark.parametrize(
    ("goals", "block"), [(0, False), (1, False), (1, True), (2, False), (2, True), (4, True)]
)


@ENDINGS
def test_few_stops_agree_with_a_plain_search(goals, block):
    for task, fewest in random_tasks(goals, 150, goals, block, range(6)):
        assert checked_walks(task, fewest)[-1] == (fewest, fewest)


@ENDINGS
@pytest.mark.parametrize("repeatable", [0, 130])
def test_the_linear_program_agrees_with_a_plain_search(monkeypatch, goals, block, repeatable):
    monkeypatch.setattr(ordering, "EXACT_STOPS", 5)
    monkeypatch.setattr(ordering, "_REPEATABLE_STOPS", repeatable)
    for task, fewest in random_tasks(goals, 20, goals, block, [7, 8]):
        assert checked_walks(task, fewest)[-1] == (fewest, fewest)


@ENDINGS
def test_the_quick_walks_are_legal_and_their_bounds_hold(monkeypatch, goals, block):
    monkeypatch.setattr(walks, "MAX_BYTES", 0)
    monkeypatch.setattr(walks, "_SLOW_TO_MEASURE", 0)
    monkeypatch.setattr(greedy, "_NEARBY_CELLS", 0)
    for task, fewest in random_tasks(goals, 100, goals, block, range(6)):
        assert checked_walks(task, fewest)


class CountedFloor(bytes):
    looks = 0

    def __getitem__(self, cell):
        self.looks += 1
        return super().__getitem__(cell)


def test_a_hasty_walk_does_not_search_a_whole_room():
    floor = CountedFloor(Grid.filled(700, 700, 1, 0).cells)
    stops = [700 * row + column for row in (5, 690) for column in (5, 690)]
    cells = greedy.nearest_first(floor, 700, 701, [702], stops, hasty=True)
    assert set(stops) < set(cells)
    assert floor.looks < len(floor) / 10


def test_a_large_floor_gets_a_walk_before_it_is_split(monkeypatch):
    monkeypatch.delattr(walks.blocks, "split")
    task = framed(Task(bytes([1]) * 1_000_000, 1000, 0, [999_999], [999]))
    assert len(next(shortest_walks(task, math.inf)).cells) == 1999


def test_real_pac_man_layouts(corpus):
    rows = [row for row in table(corpus / "declared.tsv") if row["game"] == "pacman"]
    known = [row for row in rows if row["fewest"] != "-"]
    assert len(known) > 15
    for row in known:
        lines = (corpus / "declared" / row["file"]).read_bytes().strip().splitlines()
        cells = b"".join(line.strip() for line in lines)
        dots = [cell for cell, code in enumerate(cells) if code == ord(".")]
        task = Task(
            mask_of(cells, all_but(b"%")), len(lines[0].strip()), cells.find(b"P"), [], dots
        )
        fewest = int(row["fewest"])
        assert checked_walks(task, fewest)[-1] == (fewest, fewest), row["file"]
