"""Choose the cells on which a repair may put a piece."""

from collections.abc import Callable, Iterator
from itertools import islice

from mapkit.core.grid import all_but
from mapkit.core.level import Level
from mapkit.core.parts import rules_of
from mapkit.core.rule import Fix
from mapkit.core.tiles import Tile
from mapkit.search.bfs import by_distance
from mapkit.search.flood import REACHED

Allows = Callable[[Level, Tile, int], bool]
"""A game's test of whether a piece may stand on a cell."""

_SEARCHED_CELLS = 200_000


def anywhere(level: Level, tile: Tile, cell: int) -> bool:
    return True


def floor_near(level: Level, cell: int, suits: Callable[[int], bool]) -> Iterator[int]:
    """The floor cells that pass `suits`, nearest first, with those out of reach at the end."""
    grid, floor = level.grid, level.tiles.floor.code
    unreached = rules_of(level.game).unreached(level)
    cut_off = []
    for near, _ in islice(by_distance(grid, all_but(b""), cell), _SEARCHED_CELLS):
        if grid.cells[near] == floor and suits(near):
            if unreached is None or unreached[near] == REACHED:
                yield near
            else:
                cut_off.append(near)
    yield from cut_off


def sites_for(level: Level, tile: Tile, allows: Allows, near: int) -> Iterator[int]:
    """Where to put `tile`: on floor, else on an inner wall, else on a piece that can be spared."""
    grid, tiles = level.grid, level.tiles
    yield from floor_near(level, near, lambda cell: allows(level, tile, cell))
    needed = {
        code
        for count in tiles.counts
        if sum(map(grid.cells.count, count.codes)) <= count.minimum
        for code in count.codes
    }
    spare = [piece for piece in tiles.pieces if piece != tile and piece.code not in needed]
    for victim in (*([tiles.wall] if tiles.wall else []), *spare):
        for cell in islice(grid.find(victim.code), _SEARCHED_CELLS):
            if not (tiles.wall and grid.on_border(cell)) and allows(level, tile, cell):
                yield cell


def moved(level: Level, tile: Tile, origin: int, site: int) -> Fix:
    grid = level.grid.edited({origin: level.tiles.floor.code, site: tile.code})
    places = f"from {level.where(origin)} to {level.where(site)}"
    return Fix(level.edited(grid), f"moved {tile.label} {places}")
