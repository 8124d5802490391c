"""Choose the searches for a board, and run them in turns within limits of time and memory."""

import time
from collections.abc import Iterator
from itertools import islice

from mapkit.core.errors import MapkitError
from mapkit.core.solver import out_of_time
from mapkit.search.puzzle import pushes
from mapkit.search.puzzle.board import FAR, WALKABLE, BestRoute, PuzzleBoard, Search
from mapkit.search.puzzle.estimates import Estimates
from mapkit.search.puzzle.steps import StepSearch

MAX_BYTES = 900 << 20
"""The memory for both searches together. The rest of 1 GiB is for Python and the level."""

_QUICK_SHARE = 0.3
_BOXES_A_TURN = 7
"""The quick search gets one more turn for this many boxes, since a proof grows less likely."""
_MAX_CELLS_FOR_PUSHES = 20_000
_MAX_FLOOR_FOR_LAYERS = 2000
_MAX_COSTS = 2_000_000


def shortest_routes(
    board: PuzzleBoard, deadline: float, max_bytes: int = MAX_BYTES
) -> Iterator[tuple[str, int]]:
    """Yield each better route with its lower bound, or nothing if the level cannot be won.

    Raises MapkitError if time or memory runs out with neither a route nor that proof.
    """
    record, told = BestRoute(), None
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


def any_route(board: PuzzleBoard, slices: int, rough: bool = False) -> BestRoute:
    """Run the quick search for a fixed amount of work, so that every machine gets one answer."""
    record = BestRoute()
    if len(board.boxes) < len(board.goals):
        record.prove(FAR)
        return record
    if _suits_pushes(board):
        search = pushes.any_route(board, record, MAX_BYTES, rough)
    else:
        search = _step_search(board, record).any_route(MAX_BYTES)
    for _ in islice(search, slices):
        pass
    return record


def _step_search(board: PuzzleBoard, record: BestRoute) -> StepSearch:
    if board.course is None:
        return StepSearch(board, record, Estimates(board))
    from mapkit.search.puzzle.course_steps import CourseSearch

    return CourseSearch(board, board.course, record)


def _suits_pushes(board: PuzzleBoard) -> bool:
    size = len(board.ground)
    is_small = size <= _MAX_CELLS_FOR_PUSHES and size * len(board.boxes) <= _MAX_COSTS
    return board.has_only_boxes and is_small


def _searches(
    board: PuzzleBoard, record: BestRoute, quick_bytes: int, exact_bytes: int
) -> tuple[Search, Search]:
    if not _suits_pushes(board):
        steps = _step_search(board, record)
        return steps.better_routes(quick_bytes), steps.shortest_route(exact_bytes)
    quick = pushes.any_route(board, record, quick_bytes)
    # A search back from the goals needs one final placing of the boxes, other than the first.
    if (
        board.has_spare_boxes
        or board.must_push
        or len(board.cells(WALKABLE)) > _MAX_FLOOR_FOR_LAYERS
    ):
        return quick, _step_search(board, record).shortest_route(exact_bytes)
    from mapkit.search.puzzle.two_way import shortest_route  # needs numpy

    return quick, shortest_route(board, record, exact_bytes)
