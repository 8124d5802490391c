"""The warnings `unwinnable` and `nothing-to-do`: no route wins, or none is needed."""

from collections.abc import Iterator, Sequence

from mapkit.core.level import Level
from mapkit.core.rule import Fault, Rule
from mapkit.core.tiles import Role
from mapkit.core.words import listed
from mapkit.games.roles.course import unframed
from mapkit.games.roles.reachability import reach_of
from mapkit.games.roles.tiles import Condition, count_with, tiles_of

MAX_SEARCHED_CELLS = 40_000
SEARCHED_SLICES = 12
"""A slice of the search is a few hundred states, and fewer on a large level."""
_FEW_BOXES = 6
"""With more boxes a proof comes at once or not at all, so the search is cut shorter."""
_MORE_ON_A_COURSE = 4
"""On a course the search goes move by move, where with only boxes it goes push by push."""

_MOVERS: dict[Role, str] = {"push": "the boxes", "patrol": "the patrols"}
_TASKS: dict[Condition, str] = {
    "collect-all": "add something to collect",
    "cover-goals": "add a goal that has no box on it",
    "reach-exit": "start the player away from the exit",
}


def _unwinnable(level: Level) -> Iterator[Fault]:
    if len(level.grid.cells) > MAX_SEARCHED_CELLS or not (reach := reach_of(level)):
        return
    # If every move can be taken back, a level in which everything can be reached can be won.
    movers = [words for role, words in _MOVERS.items() if count_with(level, role)]
    if not (movers or reach.is_course):
        return
    from mapkit.games.roles.board import first_board
    from mapkit.search.puzzle.routes import any_route

    board = first_board(level)
    slices = max(1, SEARCHED_SLICES * _FEW_BOXES**2 // max(_FEW_BOXES, len(board.boxes)) ** 2)
    if board.course:
        slices *= _MORE_ON_A_COURSE
    found = any_route(board, slices, rough=len(board.boxes) > _FEW_BOXES)
    if found.steps is not None or not found.is_settled:
        return
    cells = [unframed(cell, level.grid.width) for cell in found.conflict]
    if cells:
        hint = _conflict_hint(level, cells)
    elif movers:
        hint = f"give {listed(movers, 'or')} more room, or start the player elsewhere"
    else:
        hint = "some moves cannot be taken back: add a way back, or move a piece"
    yield Fault(
        "no sequence of moves wins this level", hint, cells or [reach.start], unless="dead-box"
    )


def _conflict_hint(level: Level, cells: Sequence[int]) -> str:
    pieces = [
        f"the {level.tiles.name(level.grid.cells[cell])} at {level.where(cell)}" for cell in cells
    ]
    if len(pieces) == 1:
        return f"after {pieces[0]} no way leads to an exit: add one, or move that piece"
    return f"no way leads between {listed(pieces)}: add one, or move either piece"


def _nothing_to_do(level: Level) -> Iterator[Fault]:
    from mapkit.games.roles.step import first_position

    if reach_of(level) and (state := first_position(level)).outcome == "won":
        yield Fault(
            "the level is won before the first move",
            listed([_TASKS[condition] for condition in tiles_of(level).win], "or"),
            [state.player],
        )


UNWINNABLE = Rule(
    "unwinnable",
    "A search of every state found no way to win. The search is short, so a level without "
    "this warning may still be unwinnable; `mapkit solve` looks further.",
    _unwinnable,
    "warning",
    title="Cannot be won",
    needs_valid=True,
)
NOTHING_TO_DO = Rule(
    "nothing-to-do",
    "The level is won before the first move. A level whose boxes all start on goals is not: "
    "it is won only after at least one push.",
    _nothing_to_do,
    "warning",
    title="Won from the start",
    needs_valid=True,
)
