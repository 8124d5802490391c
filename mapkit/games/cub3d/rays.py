"""Cast all of a frame's rays at once. `x` counts columns and `y` rows, so north is towards -y."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapkit.core.level import Level, per_level
from mapkit.games.cub3d.tiles import OUTSIDE, ground_codes

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

NORTH, EAST, SOUTH, WEST = range(4)

_FIRST_BATCH, _LARGEST_BATCH = 8, 256
_OPEN_DOOR = 0.12
"""How much of a door still shows once it has slid aside."""
_TINY = 1e-9


class Hits(NamedTuple):
    """Where each ray ended."""

    depth: Floats
    """The distance along the line of sight, which keeps walls straight. Infinite for a miss."""
    code: NDArray[np.uint8]
    """The code of the tile that the ray hit."""
    heading: Indices
    """The direction in which one faces the wall's side that was hit: `NORTH` and so on."""
    across: Floats
    """Where the side was hit, from 0 at its left as it is seen to 1 at its right."""


class FlatMap(NamedTuple):
    """The map as flat arrays, with a margin of outside around it."""

    width: int
    height: int
    codes: NDArray[np.uint8]
    blocks: Mask
    doors: tuple[Mask, Mask] | None
    """The doors that stop a ray going along x, and along y. A door stands mid-cell."""


@per_level
def _flat_map(level: Level) -> FlatMap:
    grid = level.grid
    cells = np.frombuffer(grid.cells, np.uint8).reshape(grid.height, grid.width)
    codes = np.pad(cells, 1, constant_values=OUTSIDE.code)
    blocks = ~_among(ground_codes(level.tiles))[codes]
    doors = None
    if (is_door := _among(level.tiles.with_role("door"))[codes]).any():
        frame = blocks | is_door
        above_and_below, at_the_sides = (
            np.roll(frame, 1, axis).astype(np.int8) + np.roll(frame, -1, axis) for axis in (0, 1)
        )
        doors = (
            (is_door & (above_and_below >= at_the_sides)).ravel(),
            (is_door & (at_the_sides >= above_and_below)).ravel(),
        )
    return FlatMap(grid.width + 2, grid.height + 2, codes.ravel(), blocks.ravel(), doors)


def _among(codes: bytes) -> Mask:
    return np.isin(np.arange(256), list(codes))


def cast(
    level: Level,
    origin: tuple[float, float],
    rays: tuple[Floats, Floats],
    reach: float,
    open_doors: Collection[int] = (),
) -> Hits:
    """Trace each ray, `origin + depth * ray`, to a wall, a door or the edge of the map."""
    plan = _flat_map(level)
    sweep = _Sweep(plan, (origin[0] + 1, origin[1] + 1), rays, reach)
    opened = [cell + 2 * (cell // level.grid.width) + plan.width + 1 for cell in open_doors]
    sweeps = [sweep.along(axis, 0, lambda cells, _: plan.blocks.take(cells)) for axis in (0, 1)]
    for axis, doors in enumerate(plan.doors or ()):
        sweeps.append(sweep.along(axis, 0.5, partial(_meets_door, doors, opened)))
    while sweeps := [each for each in sweeps if next(each, False)]:
        pass

    depth, on_x = sweep.depth, sweep.axis == 0
    heading = np.where(on_x, np.where(rays[0] > 0, EAST, WEST), np.where(rays[1] > 0, SOUTH, NORTH))
    across = np.where(on_x, origin[1] + depth * rays[1], origin[0] + depth * rays[0]) % 1
    if opened:
        across = np.where(np.isin(sweep.cell, opened), across + 1 - _OPEN_DOOR, across)
    across = np.where(heading >= SOUTH, 1 - across, across)
    codes = plan.codes.take(sweep.cell)
    return Hits(np.where(depth < reach, depth, np.inf), codes, heading, across)


def _meets_door(doors: Mask, opened: list[int], cells: Indices, aside: Floats) -> Mask:
    met: Mask = doors.take(cells)
    if opened and met.any():
        met[met] = ~np.isin(cells[met], opened) | (aside[met] % 1 < _OPEN_DOOR)
    return met


class _Sweep:
    """Finds the nearest hit of each ray.

    Rather than step from cell to cell, it tests the crossings of many grid lines in one go, since
    each call into numpy costs far more than the arithmetic.
    """

    def __init__(
        self, plan: FlatMap, origin: tuple[float, float], rays: tuple[Floats, Floats], reach: float
    ) -> None:
        self._plan, self._origin, self._rays = plan, origin, rays
        self.depth = np.full(len(rays[0]), reach, np.float64)
        self.cell = np.zeros(len(rays[0]), np.intp)
        self.axis = np.zeros(len(rays[0]), np.intp)

    def along(
        self, axis: int, inset: float, stops: Callable[[Indices, Floats], Mask]
    ) -> Iterator[bool]:
        """Test the grid lines across `axis`, moved `inset` into each cell. Yields after a batch."""
        plan, start, start_aside = self._plan, self._origin[axis], self._origin[1 - axis]
        sides, strides = (plan.width, plan.height), (1, plan.width)
        ray, ray_aside = self._rays[axis], self._rays[1 - axis]
        forward = ray > 0
        sign, spacing = np.where(forward, 1, -1), 1 / np.maximum(np.abs(ray), _TINY)
        first_line = np.floor(start - inset) + np.where(forward, 1, 0) + inset
        first_depth = np.abs(first_line - start) * spacing
        first_cell = np.floor(first_line + sign * 0.25).astype(np.intp)
        done, batch = 0, _FIRST_BATCH
        while len(live := np.flatnonzero(first_depth + done * spacing < self.depth)):
            steps = np.arange(done, done + batch)[:, None]
            depth = first_depth[live] + steps * spacing[live]
            aside = np.clip(start_aside + depth * ray_aside[live], 0, sides[1 - axis] - 1)
            ahead = np.clip(first_cell[live] + steps * sign[live], 0, sides[axis] - 1)
            cells = ahead * strides[axis] + aside.astype(np.intp) * strides[1 - axis]
            stopped = stops(cells, aside)
            first = stopped.argmax(axis=0), np.arange(len(live))
            nearer = stopped[first] & (depth[first] < self.depth[live])
            hit = live[nearer]
            self.depth[hit], self.cell[hit] = depth[first][nearer], cells[first][nearer]
            self.axis[hit] = axis
            done, batch = done + batch, min(2 * batch, _LARGEST_BATCH)
            yield True
