"""How many columns a jump or a fall can cover by the time that it passes each row.

Every figure is an upper bound over all that the player can do, worked out from `physics`.
"""

from bisect import bisect_right
from functools import cache
from itertools import accumulate, takewhile
from typing import NamedTuple

from mapkit.core.tiles import Jump
from mapkit.games.roles.side.physics import HEIGHT, TILE, WIDTH, physics_of

LONGEST_FALL = 64
"""For how many rows below its start an arc is worked out."""


class Span(NamedTuple):
    """How many columns from its start an arc gets, in one row."""

    landing: int
    """To a cell with ground under it. The edge of a foot is enough to land."""
    passing: int
    """To a cell with none, which the body's centre leaves only after its feet."""


class Arcs:
    def __init__(self, jump: Jump) -> None:
        self.up = jump.up
        physics = self._physics = physics_of(jump)
        lowest = (jump.up + LONGEST_FALL + 4) * TILE
        speeds = (min(tick * physics.gravity, physics.top_fall) for tick in range(lowest))
        self._depths = list(takewhile(lambda depth: depth <= lowest, accumulate(speeds)))
        """How far a body at rest has fallen after each tick."""
        self._head_start = WIDTH // 2 + physics.run + physics.grace * physics.steer
        """How far the centre can be beyond a ledge when a jump begins."""

        self.rising = self._columns(self._head_start + WIDTH // 2, physics.rise_ticks)
        """The most columns that a jump covers before it turns down."""
        self.in_a_row = self._columns(self._head_start + WIDTH // 2, self._ticks(TILE + HEIGHT))
        """The most columns that any arc covers on one way through a row."""
        self.jumps = [self._jump(top) for top in range(jump.up + 1)]
        """For a jump that rises at most this many rows, the spans from its top row down."""
        self.fall = [
            self._span(0, 0, (row + 1) * TILE - HEIGHT // 2) for row in range(LONGEST_FALL)
        ]
        """The spans of a fall that starts anywhere in a cell, from that cell's row down."""
        self.widest = max(self.jumps[-1][-1].passing, self.fall[-1].passing)

    def farthest(self, rise: int) -> int:
        """How many columns away a jump can land, that many rows higher. A fall is negative."""
        spans = self.jumps[-1]
        return spans[min(max(0, self.up - rise), len(spans) - 1)].landing

    def _jump(self, top: int) -> list[Span]:
        height = min(self._physics.height, (top + 1) * TILE)
        # A body cannot take longer to rise than to fall as far, however its jump is cut short.
        rise = min(self._physics.rise_ticks, self._ticks(height))
        rows = range(-top, LONGEST_FALL + 1)
        return [self._span(self._head_start, rise, height + row * TILE) for row in rows]

    def _span(self, head_start: int, rise: int, depth: int) -> Span:
        """The span in the row whose floor is `depth` below the feet at the top of the arc."""
        landing = self._columns(head_start + WIDTH // 2, rise + self._ticks(depth))
        passing = self._columns(head_start, rise + self._ticks(depth + HEIGHT // 2))
        return Span(landing, max(landing, passing))

    def _ticks(self, depth: int) -> int:
        """How many ticks a body at rest needs to fall further than `depth`."""
        return bisect_right(self._depths, depth) + 1

    def _columns(self, head_start: int, ticks: int) -> int:
        return -(-(head_start + ticks * self._physics.steer) // TILE)


arcs_of = cache(Arcs)
