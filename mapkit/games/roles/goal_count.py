"""The rule `goal-count`: every goal needs a box."""

from collections.abc import Iterator
from itertools import chain, islice

from mapkit.check.rules.confusables import unknown_codes
from mapkit.check.rules.placing import floor_near
from mapkit.core.level import Level
from mapkit.core.rule import Fault, Fix, Rule, first_marks
from mapkit.core.words import counted, listed
from mapkit.games.roles.dead_box import live_squares
from mapkit.games.roles.tiles import cells_with, count_with, tiles_of


def _bare_goals(level: Level) -> Iterator[int]:
    tiles, codes = tiles_of(level), level.grid.cells
    return (cell for cell in cells_with(level, "goal") if "push" not in tiles.roles(codes[cell]))


def _goal_count(level: Level) -> Iterator[Fault]:
    boxes, goals = count_with(level, "push"), count_with(level, "goal")
    if boxes < goals:
        have = f"only {counted(boxes, 'box')}" if boxes else "no box"
        yield Fault(
            f"the map has {counted(goals, 'goal')}, but {have}",
            f"add {counted(goals - boxes, 'box')}, or remove {counted(goals - boxes, 'goal')}",
            first_marks(_bare_goals(level)),
            total=sum(1 for _ in _bare_goals(level)),
            repair=_even_out,
            unless="unknown-tile" if unknown_codes(level) else None,
        )


def _even_out(level: Level) -> Iterator[Fix]:
    """Remove goals first, which keeps the rest of the puzzle. With no box at all, add boxes."""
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


GOAL_COUNT = Rule(
    "goal-count",
    "There are fewer boxes than goals. Every goal needs a box.",
    _goal_count,
    title="Too few boxes",
)
