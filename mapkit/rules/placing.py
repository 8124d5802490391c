"""Where a repair puts a piece."""

from collections.abc import Callable
from itertools import islice

from mapkit.core.grid import all_but
from mapkit.core.level import Level
from mapkit.core.tiles import Tile
from mapkit.search.flood import REACHED
from mapkit.search.walk import by_distance

Allows = Callable[[Level, Tile, int], bool]
"""Whether a game lets a piece stand on a cell."""

_SEARCHED_CELLS = 200_000


def anywhere(level: Level, tile: Tile, cell: int) -> bool:
    return True


def nearest_floor(
    level: Level, cell: int, suits: Callable[[int], bool] = lambda cell: True
) -> int | None:
    """The closest free cell that suits: one the player can reach, if there is such a cell."""
    grid, floor = level.grid, level.tiles.floor.code
    unreached = level.game.unreached(level)
    fallback = None
    for near, _ in islice(by_distance(grid, all_but(b""), cell), _SEARCHED_CELLS):
        if grid.cells[near] == floor and suits(near):
            if unreached is None or unreached[near] == REACHED:
                return near
            fallback = near if fallback is None else fallback
    return fallback


def site_for(level: Level, tile: Tile, allows: Allows, near: int) -> int | None:
    """Where to put `tile`: on floor, else on an inner wall, else on a piece that can be spared."""
    grid, tiles = level.grid, level.tiles
    site = nearest_floor(level, near, lambda cell: allows(level, tile, cell))
    if site is not None:
        return site
    spare = [p for p in tiles.pieces if p != tile and grid.cells.count(p.code) > p.minimum]
    for victim in (*([tiles.wall] if tiles.wall else []), *spare):
        for cell in islice(grid.find(victim.code), _SEARCHED_CELLS):
            if not (tiles.wall and grid.on_border(cell)) and allows(level, tile, cell):
                return cell
    return None
