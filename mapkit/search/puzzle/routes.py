"""Ever shorter routes, with ever higher lower bounds, within a time and a limit of memory."""

import time
from collections.abc import Iterator
from itertools import islice

from mapkit.core.errors import MapkitError
from mapkit.core.solver import out_of_time
from mapkit.search.puzzle import pushes
from mapkit.search.puzzle.board import FAR, WALK, Board, Record, Search
from mapkit.search.puzzle.steps import StepSearch

MAX_BYTES = 900 << 20
"""For both searches together, which leaves the rest of 1 GiB to Python and the level."""

_QUICK_SHARE = 0.3
_BOXES_A_TURN = 7
"""The more boxes, the less likely a proof, and the more turns go to finding any route."""
_MAX_CELLS_FOR_PUSHES = 20_000
_MAX_FLOOR_FOR_LAYERS = 2000
_MAX_COSTS = 2_000_000


def shortest_routes(
    board: Board, deadline: float, max_bytes: int = MAX_BYTES
) -> Iterator[tuple[str, int]]:
    """Keys and a lower bound. Nothing if the level cannot be won; an error if that is unknown."""
    record, told = Record(), None
    if len(board.boxes) < len(board.goals):
        return
    quick_bytes = int(max_bytes * _QUICK_SHARE)
    quick, exact = _searches(board, record, quick_bytes, max_bytes - quick_bytes)
    turns = [exact, exact, *[quick] * (1 + len(board.boxes) // _BOXES_A_TURN)]
    while turns and not record.is_settled:
        search = turns.pop(0)
        if not next(search, True):
            turns.append(search)
        if record.steps is not None and told != (record.steps, record.lower_bound):
            yield (told := (record.steps, record.lower_bound))
        if time.monotonic() >= deadline:
            break
    if record.steps is None and not record.is_settled:
        raise out_of_time() if turns else MapkitError("no route was found within 1 GiB of memory")


def any_route(board: Board, slices: int) -> Record:
    """What the quick search finds in so many slices of work: the same on every machine."""
    record = Record()
    if len(board.boxes) < len(board.goals):
        record.prove(FAR)
        return record
    if _suits_pushes(board):
        search = pushes.any_route(board, record, MAX_BYTES)
    else:
        search = StepSearch(board, record).any_route(MAX_BYTES)
    for _ in islice(search, slices):
        pass
    return record


def _suits_pushes(board: Board) -> bool:
    size = len(board.ground)
    is_small = size <= _MAX_CELLS_FOR_PUSHES and size * len(board.boxes) <= _MAX_COSTS
    return board.has_only_boxes and is_small


def _searches(
    board: Board, record: Record, quick_bytes: int, exact_bytes: int
) -> tuple[Search, Search]:
    if not _suits_pushes(board):
        steps = StepSearch(board, record)
        return steps.better_routes(quick_bytes), steps.shortest_route(exact_bytes)
    quick = pushes.any_route(board, record, quick_bytes)
    # A search back from the goals needs one final placing of the boxes, other than the first.
    if board.has_spare_boxes or board.must_push or len(board.cells(WALK)) > _MAX_FLOOR_FOR_LAYERS:
        return quick, StepSearch(board, record).shortest_route(exact_bytes)
    from mapkit.search.puzzle.two_way import shortest_route  # needs numpy

    return quick, shortest_route(board, record, exact_bytes)
