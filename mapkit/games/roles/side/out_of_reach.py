"""The warning `out-of-reach`: something needed is not walled in, but no jumps lead to it."""

from collections.abc import Iterator
from typing import NamedTuple

from mapkit.core.grid import Grid, Rect, mask_of
from mapkit.core.level import Level
from mapkit.core.rule import Fault, Rule
from mapkit.core.words import counted, listed
from mapkit.games.roles.reachability import Reach, reach_of
from mapkit.games.roles.side.reach import JumpReach, arcs_in, ground_of, jump_reach
from mapkit.games.roles.unreachable import cut_off
from mapkit.search.flood import REACHED

_FULL_IF_REACHED = bytes(0xFF if code == REACHED else 0 for code in range(256))


class _Shortfall(NamedTuple):
    """By how many tiles a jump to `cell` fails."""

    too_high: int
    too_far: int
    cell: int


def _out_of_reach(level: Level) -> Iterator[Fault]:
    reach, jumps = reach_of(level), jump_reach(level)
    if reach is None or jumps is None:
        return
    if not cut_off(reach, jumps.unreached, reach.missed_exits(jumps.unreached)):
        return
    # What is walled in is left to the rule `unreachable`.
    missed = _both(jumps.unreached, reach.unreached.translate(_FULL_IF_REACHED))
    exits = reach.missed_exits(jumps.unreached) and reach.tiles.count(missed, "exit")
    if pieces := cut_off(reach, missed, exits):
        yield Fault(
            f"no jumps lead to {pieces.names}",
            _hint(level, reach, jumps, missed, pieces.cells),
            pieces.cells,
            total=pieces.total,
        )


def _hint(level: Level, reach: Reach, jumps: JumpReach, missed: bytes, pieces: list[int]) -> str:
    """Explain the jump that fails on the way to the nearest piece, or to a key that is missed."""
    grid, tiles = reach.grid, reach.tiles
    keys = [key for door in jumps.locked for key in tiles.keys_of[door] if key in missed]
    target = min(pieces, key=lambda cell: grid.distance(cell, reach.start))
    target = missed.index(keys[0]) if keys else target
    footing = _footing(reach, jumps)
    stood = grid.with_cells(_both(footing, jumps.unreached.translate(_FULL_IF_REACHED)))
    places = _nearest_in_each_row(stood, target, grid.bounds)
    place = min(places, key=lambda cell: grid.distance(cell, target), default=None)
    if place is None:
        return f"the player has nowhere to land: put ground under {level.where(reach.start)}"

    piece = f"the {tiles.name(grid.cells[target])} at {level.where(target)}"
    start = f"the nearest place to stand for {piece} is {level.where(place)}"
    ledges = grid.with_cells(_both(footing, mask_of(missed, tiles.codes)))
    failed = _closest_failure(level, ledges, place, target)
    if failed is None:
        return f"{start}, and something is in the way from there"
    amounts = (failed.too_high, "too high"), (failed.too_far, "too far")
    by = listed([f"{counted(amount, 'tile')} {how}" for amount, how in amounts if amount])
    goal = "it" if failed.cell == target else f"the ledge at {level.where(failed.cell)}"
    return f"{start}; from there {goal} is {by}"


def _closest_failure(level: Level, ledges: Grid, place: int, target: int) -> _Shortfall | None:
    """The jump that fails least, from `place` to the target or to a ledge on the way."""
    arcs, width = arcs_in(level), ledges.width
    row, column = divmod(place, width)

    def shortfall(cell: int) -> _Shortfall:
        rise, length = row - cell // width, abs(cell % width - column)
        return _Shortfall(max(0, rise - arcs.up), max(0, length - arcs.farthest(rise)), cell)

    between = Rect.around([(row, column), divmod(target, width)])
    between = between._replace(
        top=between.top - arcs.up - 1, height=between.height + 2 * arcs.up + 2
    )
    goals = [target, *_nearest_in_each_row(ledges, place, between.clipped(ledges.bounds))]
    failures = [jump for jump in map(shortfall, goals) if jump.too_high or jump.too_far]
    if failures and failures[0].cell != target:
        return None  # the target is within a jump, so its distance is not the trouble
    return min(failures, key=lambda jump: jump.too_high + jump.too_far, default=None)


def _nearest_in_each_row(marks: Grid, cell: int, within: Rect) -> Iterator[int]:
    """In each row, the marked cells nearest to the column of `cell`, on its left and its right."""
    for row in within.rows:
        first = row * marks.width
        middle = first + cell % marks.width
        left = marks.cells.rfind(1, first + within.left, middle)
        right = marks.cells.find(1, middle, first + within.columns.stop)
        yield from (found for found in (left, right) if found >= 0)


def _footing(reach: Reach, jumps: JumpReach) -> bytes:
    """A byte for each cell: 1 if it is a ladder's, or has something under it to stand on."""
    ground, cells = ground_of(reach.tiles, jumps.locked), reach.grid.cells
    carried = int.from_bytes(mask_of(cells[reach.grid.width :], ground.carrying), "little")
    ladders = int.from_bytes(mask_of(cells, ground.ladders), "little")
    return (carried | ladders).to_bytes(len(cells), "little")


def _both(first: bytes, second: bytes) -> bytes:
    """The bits that are set in both."""
    both = int.from_bytes(first, "little") & int.from_bytes(second, "little")
    return both.to_bytes(len(first), "little")


OUT_OF_REACH = Rule(
    "out-of-reach",
    "Something that must be collected, or every exit, is not walled in, but no running, jumping "
    "and climbing leads to it. It is only a warning, since your own game may have springs or a "
    "double jump. It is never raised for what mapkit's play can reach.",
    _out_of_reach,
    "warning",
    title="No jump gets there",
)
