"""The warning `out-of-reach`: something needed is not walled in, but no jumps lead to it."""

from collections.abc import Iterator
from typing import NamedTuple

from mapkit.core.grid import Grid, Rect, mask_of
from mapkit.core.level import Level
from mapkit.core.rule import Fault, Rule
from mapkit.core.words import counted, listed
from mapkit.games.roles.reachability import Reach, reach_of
from mapkit.games.roles.side.reach import JumpReach, arcs_in, footing_in, jump_reach
from mapkit.games.roles.unreachable import cut_off
from mapkit.search.flood import REACHED

_FULL_IF_REACHED = bytes(0xFF if code == REACHED else 0 for code in range(256))


class _Shortfall(NamedTuple):
    """By how many tiles the jump from `start` to `end` fails, if nothing is in its way."""

    start: int
    end: int
    too_high: int
    too_far: int

    @classmethod
    def between(cls, level: Level, start: int, end: int) -> "_Shortfall":
        arcs, width = arcs_in(level), level.grid.width
        rise, length = start // width - end // width, abs(start % width - end % width)
        return cls(start, end, max(0, rise - arcs.up), max(0, length - arcs.farthest(rise)))

    @property
    def total(self) -> int:
        return self.too_high + self.too_far

    @property
    def in_words(self) -> str:
        amounts = (self.too_high, "too high"), (self.too_far, "too far")
        return listed([f"{counted(amount, 'tile')} {how}" for amount, how in amounts if amount])


def _out_of_reach(level: Level) -> Iterator[Fault]:
    reach, jumps = reach_of(level), jump_reach(level)
    if reach is None or jumps is None:
        return
    misses_exits = reach.missed_exits(jumps.unreached) > 0
    # What is walled in is left to the rule `unreachable`.
    missed = _both(jumps.unreached, reach.unreached.translate(_FULL_IF_REACHED))
    if pieces := cut_off(reach, missed, reach.tiles.count(missed, "exit") if misses_exits else 0):
        yield Fault(
            f"no jumps lead to {pieces.names}",
            _hint(level, reach, jumps, missed, pieces.cells),
            pieces.cells,
            total=pieces.total,
        )


def _hint(level: Level, reach: Reach, jumps: JumpReach, missed: bytes, pieces: list[int]) -> str:
    """Explain the jump that fails on the way to a key that is missed, or to the nearest piece."""
    grid, tiles = reach.grid, reach.tiles
    keys = [key for door in jumps.locked for key in tiles.keys_of[door] if key in missed]
    nearest = min(pieces, key=lambda cell: grid.distance(cell, reach.start))
    target = missed.index(keys[0]) if keys else nearest
    footing = footing_in(grid, tiles)
    stood = grid.with_cells(_both(footing, jumps.unreached.translate(_FULL_IF_REACHED)))
    places = _nearest_in_each_row(stood, target, grid.bounds)
    jump = min(
        (_Shortfall.between(level, place, target) for place in places),
        key=lambda jump: (jump.total, grid.distance(jump.start, target)),
        default=None,
    )
    if jump is None:
        return f"the player has nowhere to land: put ground under {level.where(reach.start)}"

    piece = f"the {tiles.name(grid.cells[target])} at {level.where(target)}"
    place = f"the nearest place to stand is {level.where(jump.start)}"
    if not jump.total:
        return f"{place}, but something is in the way from there to {piece}"
    ledges = grid.with_cells(_both(footing, mask_of(missed, tiles.codes)))
    jump = _first_failure(level, ledges, jump)
    if jump.end != target:
        piece = f"the ledge at {level.where(jump.end)}, on the way to {piece},"
    return f"{place}; from there {piece} is {jump.in_words}"


def _first_failure(level: Level, ledges: Grid, whole_way: _Shortfall) -> _Shortfall:
    """The jump that fails least: the whole way, or to one of the ledges along it."""
    start, rise = whole_way.start, arcs_in(level).up + 1
    way = Rect.around(divmod(cell, ledges.width) for cell in (start, whole_way.end))
    way = way._replace(top=way.top - rise, height=way.height + 2 * rise).clipped(ledges.bounds)
    parts = (
        _Shortfall.between(level, start, end) for end in _nearest_in_each_row(ledges, start, way)
    )
    return min([whole_way, *(part for part in parts if part.total)], key=lambda jump: jump.total)


def _nearest_in_each_row(marks: Grid, cell: int, within: Rect) -> Iterator[int]:
    """In each row, the marked cells nearest to the column of `cell`, on its left and its right."""
    for row in within.rows:
        first = row * marks.width
        middle = first + cell % marks.width
        left = marks.cells.rfind(1, first + within.left, middle)
        right = marks.cells.find(1, middle, first + within.columns.stop)
        yield from (found for found in (left, right) if found >= 0)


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
