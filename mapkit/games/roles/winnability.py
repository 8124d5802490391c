"""The warnings `unwinnable` and `nothing-to-do`: no route wins, or none is needed."""

from collections.abc import Iterator

from mapkit.core.level import Level
from mapkit.core.rule import Fault, Rule
from mapkit.core.tiles import Role
from mapkit.core.words import listed
from mapkit.games.roles.reachability import reach_of
from mapkit.games.roles.tiles import Condition, count_with, tiles_of

MAX_SEARCHED_CELLS = 40_000
SEARCHED_SLICES = 12
"""A slice of the search is a few hundred states, and fewer on a large level."""
_FEW_BOXES = 6
"""With more boxes a proof comes at once or not at all, so the search is cut shorter."""

_MOVERS: dict[Role, str] = {"push": "the boxes", "patrol": "the patrols"}
_TASKS: dict[Condition, str] = {
    "collect-all": "add something to collect",
    "cover-goals": "add a goal that has no box on it",
    "reach-exit": "start the player away from the exit",
}


def _unwinnable(level: Level) -> Iterator[Fault]:
    if len(level.grid.cells) > MAX_SEARCHED_CELLS or not (reach := reach_of(level)):
        return
    # With nothing that moves, a level in which everything can be reached can be won.
    if not (movers := [words for role, words in _MOVERS.items() if count_with(level, role)]):
        return
    from mapkit.games.roles.board import first_board
    from mapkit.search.puzzle.routes import any_route

    board = first_board(level)
    slices = max(1, SEARCHED_SLICES * _FEW_BOXES**2 // max(_FEW_BOXES, len(board.boxes)) ** 2)
    found = any_route(board, slices, rough=len(board.boxes) > _FEW_BOXES)
    if found.steps is None and found.is_settled:
        yield Fault(
            "no sequence of moves wins this level",
            f"give {listed(movers, 'or')} more room, or start the player elsewhere",
            [reach.start],
            unless="dead-box",
        )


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
