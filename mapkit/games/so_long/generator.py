"""Random so_long levels, valid under both exit rules: nothing needed lies behind the exit."""

from itertools import cycle

from mapkit.core.chance import Chance
from mapkit.core.generator import GridGenerator
from mapkit.core.grid import Grid
from mapkit.core.options import Options
from mapkit.games.so_long.request import Request, request_for
from mapkit.games.so_long.tiles import COLLECTIBLE, EXIT, PLAYER, screen_tiles
from mapkit.search.terrain import FLOOR, STYLES, WALL

_TERRAIN_ATTEMPTS = 8


class SoLongGenerator(GridGenerator):
    styles = tuple(STYLES)

    def largest_size(self, options: Options) -> tuple[int, int] | None:
        return screen_tiles(options)

    def draw(self, options: Options, size: tuple[int, int], style: str, chance: Chance) -> Grid:
        from mapkit.games.so_long.furnishing import furnish  # needs numpy

        request = request_for(options, *size)
        for attempt in range(_TERRAIN_ATTEMPTS):
            terrain = STYLES[style](*size, request.difficulty.openness, chance)
            # A crowded request gets ever fewer walls, down to an empty hall.
            terrain = _worn(terrain, max(0, attempt - 2) / (_TERRAIN_ATTEMPTS - 3), chance)
            if level := furnish(terrain, request, chance):
                return level
        return _packed(*size, request)


def _worn(terrain: Grid, share: float, chance: Chance) -> Grid:
    """The terrain with about `share` of its inner walls removed."""
    cells = bytearray(terrain.cells)
    for cell in terrain.find(WALL) if share else ():
        if not terrain.on_border(cell) and chance.happens(share):
            cells[cell] = FLOOR
    return terrain.with_cells(cells)


def _packed(width: int, height: int, request: Request) -> Grid:
    """The last resort, which always fits: the pieces in a line that winds through an empty hall."""
    hall = Grid.filled(width, height, FLOOR, WALL)
    line = [
        row * width + column
        for row, order in zip(range(1, height - 1), cycle((1, -1)))
        for column in range(1, width - 1)[::order]
    ]
    ground = line[: len(line) - len(request.enemies)]
    door = ground[-1]
    # An exit in the bottom right corner cuts nothing off, and is furthest from the start.
    if height > 3 and width > 3 and not request.enemies:
        door = (height - 1) * width - 2
    coins = [cell for cell in ground[1:] if cell != door][: request.collectibles]
    pieces = {line[0]: PLAYER.code, door: EXIT.code} | dict.fromkeys(coins, COLLECTIBLE.code)
    return hall.edited(pieces | dict(zip(line[len(ground) :], request.enemies, strict=True)))


GENERATOR = SoLongGenerator()
