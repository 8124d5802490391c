"""Figures by which to compare levels."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from mapkit.check.checker import check
from mapkit.core.errors import MapkitError
from mapkit.core.grid import all_but, mask_of
from mapkit.core.level import Level
from mapkit.core.parts import thin_walls_of
from mapkit.core.solver import Route
from mapkit.tasks.levels import ListedLevel
from mapkit.tasks.solve import find_route, first_state

_HAZARD_WEIGHT = 2


class Stats(NamedTuple):
    """One level's figures. The fields are the JSON's keys, and an unknown figure is None."""

    path: str
    width: int | None = None
    height: int | None = None
    valid: bool = False
    open_cells: int | None = None
    pieces: int | None = None
    shortest: int | None = None
    optimal: bool | None = None
    dead_ends: int | None = None
    difficulty: float | None = None
    game: str | None = None
    level: int | None = None


def measure(entry: ListedLevel, seconds: float) -> Stats:
    if entry.file is None:
        return Stats(entry.path)
    level, settings = entry.file.level, entry.file.settings
    grid, tiles = level.grid, level.tiles
    walls = thin_walls_of(level.game)
    ways = np.frombuffer(walls.ways(level) if walls else _ways(level), np.uint8)
    open_cells, dead_ends = int(np.count_nonzero(ways)), int(np.count_nonzero(ways == 2))
    route = _shortest(level, seconds)
    difficulty = None
    if route:
        hazards = mask_of(grid.cells, tiles.with_role("deadly", "patrol", "push")).count(1)
        traps = dead_ends + _HAZARD_WEIGHT * hazards
        difficulty = round(len(route.steps) * (1 + traps / max(1, open_cells)), 1)
    return Stats(
        path=entry.path,
        width=grid.width,
        height=grid.height,
        valid=not any(settings.strict or f.is_error for f in check(level, settings.ignore)),
        open_cells=open_cells,
        pieces=mask_of(grid.cells, bytes(tile.code for tile in tiles.pieces)).count(1),
        shortest=len(route.steps) if route else None,
        optimal=route.optimal if route else None,
        dead_ends=dead_ends,
        difficulty=difficulty,
        game=level.game.name,
        level=entry.number,
    )


def _ways(level: Level) -> bytes:
    """`ThinWalls.ways` for a game whose walls are cells."""
    grid, closed = level.grid, level.tiles.with_role("solid", "outside")
    mask = np.frombuffer(mask_of(grid.cells, all_but(closed)), np.uint8)
    cells = mask.reshape(grid.height, grid.width)
    padded = np.pad(cells, 1, "wrap") if level.tiles.movement.wrap else np.pad(cells, 1)
    neighbours = padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]
    return bytes((cells * (neighbours + 1)).tobytes())


def _shortest(level: Level, seconds: float) -> Route | None:
    with suppress(MapkitError):  # the level is broken, or its game has no routes
        return find_route(first_state(level), seconds)
    return None
