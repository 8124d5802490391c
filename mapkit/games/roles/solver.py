"""The fewest moves: a tour where there is only collecting, and otherwise a search over states."""

from collections.abc import Iterator
from itertools import pairwise

from mapkit.core.errors import MapkitError
from mapkit.core.grid import find_all
from mapkit.core.solver import Route, Solver
from mapkit.games.roles.board import board_of
from mapkit.games.roles.course import MAX_COURSE_CELLS, is_course
from mapkit.games.roles.step import Position, step
from mapkit.search.puzzle.board import EXIT, KEYS, WALKABLE, PuzzleBoard

MAX_SEARCHED_CELLS = 1_000_000

_QUICK_CELLS = 10_000
_QUICK_BOXES = 3
_QUICK_ITEMS = 12
_QUICK_STATES = 30_000


class RoleSolver(Solver[Position]):
    scores_play = True

    def is_quick(self, state: Position) -> bool:
        cells = len(state.level.grid.cells)
        if cells > _QUICK_CELLS or state.patrols or len(state.boxes) > _QUICK_BOXES:
            return False
        board = board_of(state)
        if _is_tour(board):
            return len(board.items) <= _QUICK_ITEMS
        states = len(board.cells(WALKABLE)) ** (1 + len(board.boxes)) << len(board.items)
        return bool(states <= _QUICK_STATES)

    def routes(self, state: Position, deadline: float) -> Iterator[Route]:
        if state.outcome == "won":
            yield Route(state.player, "", 0)
        if state.outcome != "playing":
            return
        cells = state.level.grid.cells
        has_doors = any(door in cells for door in state.tiles.keys_of)
        if (state.boxes or state.patrols or has_doors) and len(cells) > MAX_SEARCHED_CELLS:
            raise MapkitError(
                f"the map has {len(cells):,} cells; "
                f"with keys, boxes or patrols the solver takes {MAX_SEARCHED_CELLS:,}"
            )
        if len(cells) > MAX_COURSE_CELLS and is_course(state.tiles, state.level.grid):
            raise MapkitError(
                f"the map has {len(cells):,} cells; with ice, teleports, one-way tiles or "
                f"'wrap' the solver takes {MAX_COURSE_CELLS:,}"
            )
        board, route = board_of(state), Route(state.player, "", 0)
        for steps, bound in (_tours if _is_tour(board) else _searches)(board, deadline):
            if board.course and steps != route.steps:
                route = route._replace(legs=_legs(state, steps))
            yield (route := route._replace(steps=steps, lower_bound=bound))


def _legs(state: Position, steps: str) -> tuple[tuple[int, ...], ...]:
    legs = []
    for direction in steps:
        start, state = state.player, step(state, direction)
        legs.append((start, *state.trail))
    return tuple(legs)


def _is_tour(board: PuzzleBoard) -> bool:
    """Whether winning is just a matter of visiting every item, and then perhaps an exit."""
    is_static = not (board.boxes or board.goals or board.doors or board.patrols or board.must_push)
    # Items that only open an exit which is not needed do not all have to be visited.
    return is_static and not board.course and not (board.shuts_exit and not board.needs_exit)


def _searches(board: PuzzleBoard, deadline: float) -> Iterator[tuple[str, int]]:
    from mapkit.search.puzzle.routes import shortest_routes

    return shortest_routes(board, deadline)


def _tours(board: PuzzleBoard, deadline: float) -> Iterator[tuple[str, int]]:
    from mapkit.search.tour.walks import Task, shortest_walks

    def having(wanted: int) -> bytes:
        return board.ground.translate(bytes(flags & wanted == wanted for flags in range(256)))

    is_open = having(WALKABLE)
    exits = list(find_all(having(WALKABLE | EXIT), 1)) if board.needs_exit else []
    if (board.needs_exit and not exits) or not all(is_open[cell] for cell in board.items):
        return
    task = Task(is_open, board.width, board.start, exits, board.items, bool(board.shuts_exit))
    keys = dict(zip(board.offsets, KEYS, strict=True))
    for cells, bound in shortest_walks(task, deadline):
        yield "".join([keys[there - here] for here, there in pairwise(cells)]), bound


SOLVER = RoleSolver()
