"""Rules about whether a level can be won: enough boxes, none of them stuck, and a route."""

from collections.abc import Iterator
from itertools import chain, islice

from mapkit.check.rules.confusables import unknown_codes
from mapkit.check.rules.placing import floor_near
from mapkit.core.level import Level, per_level
from mapkit.core.rule import Fault, Fix, Rule, first_marks
from mapkit.core.tiles import Role
from mapkit.core.words import counted, listed
from mapkit.games.declared.reach import cells_with, count_with, start_of
from mapkit.games.declared.tiles import tiles_of

MAX_CELLS_FOR_DEAD_SQUARES = 1_000_000
MAX_SEARCHED_CELLS = 40_000
SEARCHED_SLICES = 12
"""Each is a few hundred states, and fewer on a large level."""
_MOVERS: dict[Role, str] = {"push": "the boxes", "patrol": "the patrols"}


@per_level
def live_squares(level: Level) -> set[int] | None:
    """Where a box can still be brought to a goal from; None if that is unknown."""
    from mapkit.games.declared.board import first_board, unframed

    if start_of(level) is None or len(level.grid.cells) > MAX_CELLS_FOR_DEAD_SQUARES:
        return None
    board = first_board(level)
    live = {unframed(cell, level.grid.width) for cell in board.pushes_to(board.goals)}
    return live.union(cells_with(level, "goal"))


def _bare_goals(level: Level) -> Iterator[int]:
    tiles, codes = tiles_of(level), level.grid.cells
    return (cell for cell in cells_with(level, "goal") if "push" not in tiles.roles(codes[cell]))


def _goal_count(level: Level) -> Iterator[Fault]:
    boxes, goals = count_with(level, "push"), count_with(level, "goal")
    if boxes < goals:
        yield Fault(
            f"the map has {counted(goals, 'goal')}, but {'only ' * bool(boxes)}"
            f"{counted(boxes, 'box') if boxes else 'no box'}",
            f"add {counted(goals - boxes, 'box')}, or remove {counted(goals - boxes, 'goal')}",
            first_marks(_bare_goals(level)),
            total=sum(1 for _ in _bare_goals(level)),
            repair=_even_out,
            unless="unknown-tile" if unknown_codes(level) else None,
        )


def _even_out(level: Level) -> Iterator[Fix]:
    """Taking goals away keeps the rest of a puzzle as it is, if there is one."""
    lack = count_with(level, "goal") - count_with(level, "push")
    ways = [_remove_goals(level, lack), _add_boxes(level, lack)]
    return chain(*(ways if count_with(level, "push") else reversed(ways)))


def _remove_goals(level: Level, amount: int) -> Iterator[Fix]:
    tiles, grid, bare = tiles_of(level), level.grid, list(_bare_goals(level))

    def without_goal(cell: int) -> int:
        rest = [role for role in tiles.roles(grid.cells[cell]) if role != "goal"]
        return (tiles.having(rest) or tiles.floor).code

    for first in range(len(bare) - amount + 1):
        goals = bare[first : first + amount]
        edited = level.edited(grid.edited({cell: without_goal(cell) for cell in goals}))
        yield Fix(edited, f"removed {counted(amount, 'goal')} at {_places(level, goals)}")


def _add_boxes(level: Level, amount: int) -> Iterator[Fix]:
    if (box := tiles_of(level).having(["push"])) is None:
        return
    live = live_squares(level) or ()
    sites = floor_near(level, next(_bare_goals(level)), lambda cell: cell in live)
    while len(chosen := list(islice(sites, amount))) == amount:
        edited = level.edited(level.grid.edited(dict.fromkeys(chosen, box.code)))
        yield Fix(edited, f"added {box.label} at {_places(level, chosen)}")


def _places(level: Level, cells: list[int]) -> str:
    return listed([level.where(cell) for cell in cells])


def _dead_box(level: Level) -> Iterator[Fault]:
    goals = count_with(level, "goal")
    if not goals or (live := live_squares(level)) is None:
        return
    dead = [cell for cell in cells_with(level, "push") if cell not in live]
    if dead and count_with(level, "push") - len(dead) < goals:
        yield Fault(
            f"no push can bring {'this box' if len(dead) == 1 else f'these {len(dead):,} boxes'} "
            "to a goal",
            "a box cannot leave a corner, nor a wall that it stands against; move it further in",
            first_marks(dead),
            total=len(dead),
        )


def _unwinnable(level: Level) -> Iterator[Fault]:
    start = start_of(level)
    # With nothing that moves, to reach everything is to win.
    movers = [words for role, words in _MOVERS.items() if count_with(level, role)]
    if start is None or not movers or len(level.grid.cells) > MAX_SEARCHED_CELLS:
        return
    from mapkit.games.declared.board import first_board
    from mapkit.search.puzzle.routes import any_route

    found = any_route(first_board(level), SEARCHED_SLICES)
    if found.steps is None and found.is_settled:
        yield Fault(
            "no sequence of moves wins this level",
            f"give {listed(movers, 'or')} more room, or start the player elsewhere",
            [start],
            unless="dead-box",
        )


GOAL_COUNT = Rule(
    "goal-count", "There are fewer boxes than goals. Every goal needs a box.", _goal_count
)
DEAD_BOX = Rule(
    "dead-box",
    "A box that is needed stands where no push can bring it to a goal. Spare boxes may.",
    _dead_box,
    "warning",
    needs_valid=True,
)
UNWINNABLE = Rule(
    "unwinnable",
    "A search of every state found no way to win. The search is short, so a level without "
    "this warning may still be unwinnable; `mapkit solve` looks further.",
    _unwinnable,
    "warning",
    needs_valid=True,
)
