"""How the player's body runs, jumps, falls and climbs, one tick at a time.

All figures are whole numbers, so the same keys give the same game on every machine. Lengths are
in parts of a tile, speeds are for one tick, and `y` grows downward.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from mapkit.core.grid import Grid
from mapkit.core.tiles import Jump, Tileset

TICKS_A_SECOND = 60
TILE = 61_440
WIDTH = TILE * 5 // 8
HEIGHT = TILE * 3 // 4
"""The body is smaller than a tile, so that it slips easily into a shaft or a passage."""

_SPARE_HEIGHT = TILE // 2
_SPARE_LENGTH = TILE * 19 // 20
"""How far the best jump overshoots `up` and `across`: enough to forgive, and less than a tile."""
_USUAL_GRAVITY = 55 * TILE / TICKS_A_SECOND**2
_USUAL_RUN = TILE // 12
_SLOWEST_TOP_FALL = TILE // 3
_CLIMB = TILE // 12
_MOST_GRACE = 5
_LONGEST_GRACE_RUN = TILE // 3


class Physics(NamedTuple):
    """The speeds that make a game's `jump` possible, and no larger one."""

    gravity: int
    rise_ticks: int
    """How long a full jump rises."""
    top_fall: int
    run: int
    steer: int
    """The sideways speed in the air. It is below `run` only where `across` is small for `up`."""
    grace: int
    """For how many ticks after running off an edge a jump is still accepted."""

    @property
    def height(self) -> int:
        """How high a full jump rises."""
        return self.gravity * self.rise_ticks * (self.rise_ticks + 1) // 2


@cache
def physics_of(jump: Jump) -> Physics:
    height = jump.up * TILE + _SPARE_HEIGHT
    length = jump.across * TILE + _SPARE_LENGTH - WIDTH
    # A long jump gets less gravity, since it would otherwise need a speed that is hard to control.
    fastest = (5 + 0.4 * jump.across) * TILE / TICKS_A_SECOND
    rise_ticks = math.ceil(max(math.sqrt(2 * height / _USUAL_GRAVITY), length / fastest / 2))
    gravity = 2 * height // (rise_ticks * (rise_ticks + 1))
    air_ticks = 2 * rise_ticks + 2
    grace = min(_MOST_GRACE, _LONGEST_GRACE_RUN * air_ticks // length)
    # The longest jump is one tick of running off the edge, then the grace, then the arc.
    run_factor = max(1, round(_USUAL_RUN * (grace + air_ticks) / length))
    steer = length // (run_factor + grace + air_ticks)
    top_fall = max(gravity * rise_ticks, _SLOWEST_TOP_FALL)
    return Physics(gravity, rise_ticks, top_fall, run_factor * steer, steer, grace)


class Body(NamedTuple):
    x: int
    """The middle of the body."""
    y: int
    """The soles of the feet."""
    fall: int = 0
    """The speed downward. It is negative in the rising part of a jump."""
    grace: int = 0
    """For how many more ticks a jump is accepted with nothing to stand on."""
    climb: int = 0
    """-1 or 1 on the way up or down to the next rung of a ladder, and otherwise 0."""

    @classmethod
    def on(cls, grid: Grid, cell: int) -> "Body":
        row, column = divmod(cell, grid.width)
        return cls(column * TILE + TILE // 2, (row + 1) * TILE)

    @property
    def row(self) -> int:
        """The row of the body's centre. It may be above or below the map."""
        return (self.y - HEIGHT // 2) // TILE


class Input(NamedTuple):
    run: int = 0
    """-1 for left and 1 for right."""
    climb: int = 0
    """-1 for up and 1 for down."""
    jump: bool = False
    keep_rising: bool = False
    """Whether the jump key is still down. Letting it go cuts a jump short."""


class World:
    """A level as the body meets it.

    The map's sides are walls. Above it is open sky, into which the walls of the top row go on.
    """

    def __init__(self, grid: Grid, tiles: Tileset, is_blocked: Callable[[int], bool]) -> None:
        assert tiles.movement.jump
        self.grid, self.physics = grid, physics_of(tiles.movement.jump)
        self._is_blocked = is_blocked
        self._ladders = tiles.with_role("ladder")
        self._platforms = tiles.with_role("platform").translate(None, self._ladders)

    def tick(self, body: Body, keys: Input) -> Body:
        physics, stands = self.physics, self.stands(body)
        climbs = self._climbs(body, keys)
        if keys.jump and (stands or body.grace) and not (climbs and keys.climb):
            body = Body(body.x, body.y, fall=-physics.gravity * physics.rise_ticks)
        elif climbs:
            return self._climbed(body, keys)
        elif stands:
            return Body(self._moved_x(body, keys.run * physics.run), body.y, grace=physics.grace)
        elif not keys.keep_rising:
            body = body._replace(fall=max(body.fall, -physics.gravity * (physics.rise_ticks // 3)))
        return self._flown(body, keys)

    def stands(self, body: Body) -> bool:
        """Whether the body is at rest on the ground, or on a rung of a ladder."""
        return self._footing(body) is not None

    def holds_ladder(self, body: Body) -> bool:
        """Whether the body hangs on a ladder. A fall through one ends there."""
        return body.fall >= 0 and self._has(self._ladders, (body.y - 1) // TILE, body.x // TILE)

    def cells_entered(self, before: Body, after: Body) -> list[int]:
        """The cells that one tick leads through, sideways first. The last is the player's cell.

        That is the cell of the body's centre, or on the very edge of a ledge the ledge's cell.
        """
        footing, column = self._footing(after), after.x // TILE
        way = [(before.row, column), (after.row, column)] if after.row != before.row else []
        way.append((after.row, column if footing is None else footing))
        last_row = self.grid.height - 1
        return [min(max(row, 0), last_row) * self.grid.width + column for row, column in way]

    def _footing(self, body: Body) -> int | None:
        """The column that carries the body, its centre's for choice."""
        if body.y % TILE or body.fall < 0:
            return None
        if self.holds_ladder(body):
            return body.x // TILE
        columns = (body.x // TILE, *_columns(body.x))
        return next((column for column in columns if self._carries(body.y // TILE, column)), None)

    def _climbs(self, body: Body, keys: Input) -> bool:
        if self.holds_ladder(body):
            return bool(keys.climb or body.y % TILE)
        is_on_top = self.stands(body) and self._has(self._ladders, body.y // TILE, body.x // TILE)
        return keys.climb > 0 and is_on_top

    def _climbed(self, body: Body, keys: Input) -> Body:
        """Climb toward the next rung. The body drifts to the ladder's middle, to fit its hole."""
        way, run = keys.climb or body.climb or 1, self.physics.run
        to_middle = max(-run, min(run, TILE // 2 - body.x % TILE))
        x = self._moved_x(body, keys.run * run or to_middle)
        to_rung = (-way * body.y) % TILE or TILE
        wanted = body.y + way * min(_CLIMB, to_rung)
        y = self._moved_y(x, body.y, wanted, on_ladder=True)
        return Body(x, y, climb=way if y == wanted and y % TILE else 0)

    def _flown(self, body: Body, keys: Input) -> Body:
        physics = self.physics
        x = self._moved_x(body, keys.run * physics.steer)
        y = self._moved_y(x, body.y, body.y + body.fall)
        is_stopped = y != body.y + body.fall
        fall = 0 if is_stopped else min(body.fall + physics.gravity, physics.top_fall)
        return Body(x, y, fall, max(0, body.grace - 1))

    def _moved_x(self, body: Body, step: int) -> int:
        if not step:
            return body.x
        x = body.x + step
        column = _columns(x)[-1 if step > 0 else 0]
        rows = (body.y - HEIGHT) // TILE, (body.y - 1) // TILE
        if not any(self._is_wall(row, column) for row in rows):
            return x
        return column * TILE - WIDTH // 2 if step > 0 else (column + 1) * TILE + WIDTH // 2

    def _moved_y(self, x: int, y: int, wanted: int, on_ladder: bool = False) -> int:
        """How far the feet get toward `wanted`. No speed is as much as a tile, so one row tells."""
        if wanted < y:
            row = (wanted - HEIGHT) // TILE
            is_stopped = any(self._is_wall(row, column) for column in _columns(x))
            return (row + 1) * TILE + HEIGHT if is_stopped else wanted
        row = (wanted - 1) // TILE
        stops = self._is_floor if on_ladder else self._carries
        is_stopped = y <= row * TILE and any(stops(row, column) for column in _columns(x))
        return row * TILE if is_stopped else wanted

    def _carries(self, row: int, column: int) -> bool:
        return self._is_floor(row, column) or self._has(self._ladders, row, column)

    def _is_floor(self, row: int, column: int) -> bool:
        return self._is_wall(row, column) or self._has(self._platforms, row, column)

    def _is_wall(self, row: int, column: int) -> bool:
        grid = self.grid
        if not 0 <= column < grid.width:
            return True
        return row < grid.height and self._is_blocked(max(row, 0) * grid.width + column)

    def _has(self, codes: bytes, row: int, column: int) -> bool:
        grid = self.grid
        return 0 <= row < grid.height and grid.cells[row * grid.width + column] in codes


def _columns(x: int) -> tuple[int, int]:
    """The columns of the body's left and right sides."""
    return (x - WIDTH // 2) // TILE, (x + WIDTH // 2 - 1) // TILE
