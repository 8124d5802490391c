"""The fewest moves for a level with only boxes: search from both ends until the two meet.

Each side drops a state in which some two or three boxes, even alone on the board, could not have
come from the other end. That finds dead squares, frozen groups and closed rooms alike.
"""

from collections.abc import Generator, Sequence
from itertools import combinations, permutations
from math import comb

import numpy as np

from mapkit.search.puzzle.board import EXIT, FAR, WALKABLE, BestRoute, PuzzleBoard, Search
from mapkit.search.puzzle.layers import CellNumbers, Frontier, Pattern, Placings, route_through

_STATES_A_SLICE = 40_000
_STATES_A_LAYER = 1500
"""The fixed cost of a layer, counted in states."""
_MAX_PATTERN_STATES = 12_000_000
_STATES_FOR_PATTERNS = {1: 300_000, 2: 2_000_000, 3: FAR * FAR}
"""By pattern size: how many states are expanded before the next, costlier size is computed."""


def shortest_route(board: PuzzleBoard, record: BestRoute, max_bytes: int) -> Search:
    cells = CellNumbers(board)
    if not all(cell in cells.number for cell in board.goals):
        record.prove(FAR)
        return
    work = 0
    for states in _search(board, cells, record, max_bytes):
        work += states + _STATES_A_LAYER
        if work >= _STATES_A_SLICE:
            work = 0
            yield


def _search(
    board: PuzzleBoard, cells: CellNumbers, record: BestRoute, max_bytes: int
) -> Generator[int, None, None]:
    boxes, goals = cells.numbers(board.boxes), cells.numbers(board.goals)
    start = [cells.number[board.start]]
    ends = cells.numbers(
        [c for c in board.cells(WALKABLE) if board.ground[c] & EXIT or not board.needs_exit]
    )
    placings = Placings(cells, len(boxes))
    forward, backward = Frontier(placings, False), Frontier(placings, True)
    forward.begin(np.array([boxes], cells.dtype), start)
    backward.begin(np.array([goals], cells.dtype), ends)
    live = len(board.pushes_to(board.goals))
    size, expanded = 0, 0
    while not (forward.meeting or backward.meeting):
        record.prove(forward.depth + backward.depth + 1)
        front = min(forward, backward, key=lambda front: len(front.states))
        if not len(front.states):
            record.prove(FAR)
            return
        is_affordable = (
            size < len(boxes) - 1 and comb(live, size + 1) * cells.wall < _MAX_PATTERN_STATES
        )
        if not size or (is_affordable and expanded > _STATES_FOR_PATTERNS[size]):
            size += 1
            forward.pattern = yield from _pattern(cells, size, goals, ends, True)
            backward.pattern = yield from _pattern(cells, size, boxes, start, False)
        for states in front.advance():
            expanded += states
            if placings.bytes_used + 40 * len(front.states) > max_bytes:
                return
            yield states
    state, mark = forward.meeting or backward.meeting or (0, 0)
    record.offer(route_through(placings, state, [mark, int(placings.marks[state])]))
    record.prove(FAR)


def _pattern(
    cells: CellNumbers, size: int, origins: Sequence[int], players: Sequence[int], backward: bool
) -> Generator[int, None, Pattern]:
    """Find where any `size` of the boxes can get to from one end, to prune the other side."""
    placings = Placings(cells, size)
    front = Frontier(placings, backward)
    front.begin(np.array(list(combinations(origins, size)), cells.dtype), players)
    while len(front.states):
        yield from front.advance()
    allowed = np.zeros((4, *[placings.stride] * size), np.bool_)
    rows, numbers = placings.rows[: len(placings)].astype(np.intp), np.arange(len(placings))
    for way in range(4):
        for moved, *others in permutations(rows.T):
            # The player stands behind a box that was pushed, and ahead of one that was pulled.
            players_now = cells.walked[way ^ 2 if backward else way].take(moved)
            allowed[(way, moved, *others)] = placings.seen(numbers, players_now)
    every = np.arange(placings.stride)
    for axis in range(2, allowed.ndim):  # a box is not among its own others
        np.moveaxis(allowed, axis, 2)[:, every, every] = True
    return Pattern(allowed)
