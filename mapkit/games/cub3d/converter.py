"""Make a scene from a level of another game."""

from mapkit.core.errors import MapkitError
from mapkit.core.generator import Converted
from mapkit.core.grid import Grid
from mapkit.core.level import Level
from mapkit.core.tiles import Tile
from mapkit.core.words import counted, quote_symbol
from mapkit.games.cub3d.closing import walled_in
from mapkit.games.cub3d.leaks import find_leaks
from mapkit.games.cub3d.pose import start_with_a_view
from mapkit.games.cub3d.tiles import FLOOR, OUTSIDE, WALL, ground_codes, object_letters
from mapkit.search.flood import REACHED, flood


def convert(level: Level, blank: Level) -> Converted:
    grid, tiles = level.grid, level.tiles
    if not tiles.with_role("solid"):
        raise MapkitError(f"{level.game.title} has no cells that are walls, as a scene needs")
    starts = [cell for cell in map(grid.cells.find, tiles.with_role("player")) if cell >= 0]
    if not starts:
        raise MapkitError("the map has no player, and a scene needs a start")
    start, changes, table = min(starts), [], bytearray(256)
    for code in sorted(set(grid.cells)):
        tile = tiles.by_code.get(code)
        table[code] = (new := _counterpart(tile, blank)).code
        count = grid.cells.count(code)
        if code == grid.cells[start]:
            count -= 1
        if count and not (tile and tile.roles in (FLOOR.roles, WALL.roles, OUTSIDE.roles)):
            label = tile.label if tile else quote_symbol(level.symbol(code))
            changes.append(f"{count:,} of {label} became {new.name}")
    grid = grid.with_cells(grid.cells.translate(table))
    ground, outside = ground_codes(blank.tiles), grid.cells.count(OUTSIDE.code)
    grid = _without_surroundings(grid, ground, start)
    if grid.cells.count(OUTSIDE.code) > outside:
        changes.append("the floor around the walls became outside")
    grid = grid.edited({start: start_with_a_view(grid, start)})
    leaks = find_leaks(grid, ground)
    if leaks.beside.rows or leaks.at_corner.rows:
        before, grid = grid, walled_in(grid, ground)
        added = grid.cells.count(WALL.code) - before.cells.count(WALL.code)
        close = "closes" if added == 1 else "close"
        changes.append(f"{counted(added, 'wall')} now {close} the map")
    return Converted(blank.edited(grid), [*changes, "the textures and colours are defaults"])


def _without_surroundings(grid: Grid, ground: bytes, start: int) -> Grid:
    """Turn the floor around the walls of a ragged level into outside, unless it is reachable."""
    apart = grid.with_cells(flood(grid, ground, [start]))
    if not (seeds := apart.border_cells(FLOOR.code)):
        return grid
    around = grid.with_cells(flood(grid, bytes([FLOOR.code]), seeds)).find(REACHED)
    return grid.edited(dict.fromkeys(around, OUTSIDE.code))


def _counterpart(tile: Tile | None, blank: Level) -> Tile:
    """The scene's tile for another game's. Doors and collectibles stay if options name letters."""
    if tile is None or "player" in tile.roles:
        return FLOOR
    for own in (WALL, OUTSIDE, FLOOR):
        if own.roles[0] in tile.roles:
            return own
    doors, objects = blank.options.text("doors"), object_letters(blank.options)
    if tile.symbol in (*doors, *objects):
        return blank.tiles.by_code[ord(tile.symbol)]
    letters = doors if "door" in tile.roles else objects if "collect" in tile.roles else ""
    return blank.tiles.by_code[ord(letters[0])] if letters else FLOOR
