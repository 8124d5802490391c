"""Random so_long levels, valid under both exit rules: nothing needed lies behind the exit."""

import math
from collections import Counter
from itertools import cycle
from typing import NamedTuple

from mapkit.core.chance import Chance
from mapkit.core.errors import MapkitError
from mapkit.core.generator import Generator
from mapkit.core.grid import Grid
from mapkit.core.options import Options
from mapkit.core.words import counted
from mapkit.games.so_long.terrain import FLOOR, STYLES, WALL
from mapkit.games.so_long.tiles import COLLECTIBLE, EXIT, PLAYER, enemy_codes, screen_tiles
from mapkit.search.walk import steps_from

_TERRAIN_ATTEMPTS = 8
_CANDIDATES = 8
_USUAL_MOST = 80


class Difficulty(NamedTuple):
    openness: float
    exit_reach: float
    """How far away the exit is, as a share of the furthest cell's distance."""
    detours: tuple[float, float]
    """Where collectibles go, with all cells ranked by their detour from the way to the exit."""
    cells_a_collectible: int


_DIFFICULTIES = {
    "easy": Difficulty(0.7, 0.75, (0, 0.7), 40),
    "normal": Difficulty(0.35, 0.9, (0, 1), 26),
    "hard": Difficulty(0.05, 1, (0.35, 1), 18),
}


class Request(NamedTuple):
    difficulty: Difficulty
    collectibles: int
    enemies: bytes
    spawn_distance: int


def _request(options: Options, width: int, height: int) -> Request:
    """What the options ask for; refuses what no level of this size can hold."""
    room = max(0, width - 2) * max(0, height - 2)
    if room < 3:
        raise MapkitError(
            f"a {width}x{height} map has no room for P, C and E; the least is 5x3 or 4x4"
        )
    difficulty = _DIFFICULTIES[options.text("difficulty")]
    letters, count = enemy_codes(options), options.whole("enemy-count")
    if count and not letters:
        raise MapkitError("enemies need a letter: add --set enemies=X")
    wanted = options.whole("collectibles")
    if wanted + count + 2 + (not wanted) > room:
        raise MapkitError(
            f"a {width}x{height} map has {room:,} free cells: too few for the player, the exit, "
            f"{counted(wanted or 1, 'collectible')} and {count:,} enemies"
        )
    usual = min(_USUAL_MOST, room // difficulty.cells_a_collectible, room - count - 2)
    collectibles = wanted or max(1, usual)
    if letters and not count:
        count = min(max(1, usual // 2), (room - collectibles - 2) // 4)

    spawn_distance = options.whole("spawn-distance")
    if spawn_distance >= (furthest := width + height - 6):
        raise MapkitError(
            f"in a {width}x{height} map the exit is at most {furthest} from the player"
        )
    columns, rows = screen_tiles(options) or (width, height)
    if width > columns or height > rows:
        raise MapkitError(f"a {options['screen']} screen shows {columns}x{rows} tiles at most")
    return Request(difficulty, collectibles, (letters * count)[:count], spawn_distance)


class SoLongGenerator(Generator):
    styles = tuple(STYLES)

    def largest_size(self, options: Options) -> tuple[int, int] | None:
        return screen_tiles(options)

    def draw(self, options: Options, size: tuple[int, int], style: str, chance: Chance) -> Grid:
        request = _request(options, *size)
        for attempt in range(_TERRAIN_ATTEMPTS):
            terrain = STYLES[style](*size, request.difficulty.openness, chance)
            # A crowded request gets ever fewer walls, down to an empty hall.
            terrain = _worn(terrain, max(0, attempt - 2) / (_TERRAIN_ATTEMPTS - 3), chance)
            if level := _furnish(terrain, request, chance):
                return level
        return _packed(*size, request)


def _worn(terrain: Grid, share: float, chance: Chance) -> Grid:
    walls = (cell for cell in terrain.find(WALL) if share and not terrain.on_border(cell))
    return terrain.edited({cell: FLOOR for cell in walls if chance.happens(share)})


def _furnish(terrain: Grid, request: Request, chance: Chance) -> Grid | None:
    cells, width = bytearray(terrain.cells), terrain.width

    def steps(start: int) -> dict[int, int]:
        return steps_from(cells, width, FLOOR, start)

    floor = list(terrain.find(FLOOR))
    start = next(reversed(steps(chance.pick(floor))))
    from_start = steps(start)
    ideal = request.difficulty.exit_reach * max(from_start.values())
    doors = [cell for cell in from_start if terrain.distance(cell, start) > request.spawn_distance]
    if not doors:
        return None
    doors.sort(key=lambda cell: abs(from_start[cell] - ideal))
    door = max(
        doors[: max(_CANDIDATES, len(doors) // 6)],
        key=lambda cell: (_can_block(cells, width, cell), _walls_around(cells, width, cell)),
    )
    from_door = steps(door)
    cells[door] = EXIT.code

    if not _place_enemies(cells, width, steps(start), from_door, request.enemies, chance):
        return None
    free = list(steps(start))[1:]
    if len(free) < max(request.collectibles, (len(floor) - len(request.enemies) - 2) // 2):
        return None
    free.sort(key=lambda cell: from_start[cell] + from_door[cell])
    low, high = (round(share * len(free)) for share in request.difficulty.detours)
    sites = free[low:high] if high - low >= request.collectibles else free
    _scatter_collectibles(cells, width, sites, request.collectibles, chance)
    cells[start] = PLAYER.code
    return terrain.with_cells(cells)


def _walls_around(cells: bytearray, width: int, cell: int) -> int:
    return sum(cells[cell + offset] == WALL for offset in (-width, -1, width, 1))


def _ring(width: int) -> tuple[int, ...]:
    """The steps to the eight cells around one, clockwise from the one above."""
    return -width, 1 - width, 1, width + 1, width, width - 1, -1, -width - 1


def _can_block(cells: bytearray, width: int, cell: int) -> bool:
    """Whether the floor around a cell stays joined without it."""
    is_floor = [cells[cell + offset] == FLOOR for offset in _ring(width)]
    sides = range(0, 8, 2)
    groups = sum(is_floor[i] and not (is_floor[i - 1] and is_floor[i - 2]) for i in sides)
    return groups <= 1


def _place_enemies(
    cells: bytearray,
    width: int,
    from_start: dict[int, int],
    from_door: dict[int, int],
    enemies: bytes,
    chance: Chance,
) -> bool:
    """Where they can be walked around, and not beside the start or the exit."""
    sites = [cell for cell, steps in from_start.items() if steps > 1 and from_door[cell] > 1]
    corridors = []
    waiting = list(enemies)
    while waiting and sites:
        cell = chance.take(sites)
        alone = all(cells[cell + step] in (FLOOR, WALL) for step in _ring(width))
        if alone and _can_block(cells, width, cell):
            cells[cell] = waiting.pop()
        else:
            corridors.append(cell)
    # In a maze that leaves too few places, but the far end of what remains is always safe.
    for cell in sorted(corridors, key=from_start.__getitem__, reverse=True):
        if waiting and _can_block(cells, width, cell):
            cells[cell] = waiting.pop()
    return not waiting


def _scatter_collectibles(
    cells: bytearray, width: int, sites: list[int], count: int, chance: Chance
) -> None:
    """Each goes to the best of a few draws: away from the others, and in a nook if possible."""
    side = max(2, math.isqrt(2 * len(sites) // count))
    crowd: Counter[tuple[int, int]] = Counter()

    def district(cell: int) -> tuple[int, int]:
        return cell // width // side, cell % width // side

    def appeal(cell: int) -> tuple[bool, int, int]:
        alone = all(cells[cell + step] != COLLECTIBLE.code for step in (-width, -1, width, 1))
        return alone, -crowd[district(cell)], _walls_around(cells, width, cell)

    for _ in range(count):
        drawn = [chance.take(sites) for _ in range(min(_CANDIDATES, len(sites)))]
        drawn.sort(key=appeal)
        best = drawn.pop()
        sites += drawn
        cells[best] = COLLECTIBLE.code
        crowd[district(best)] += 1


def _packed(width: int, height: int, request: Request) -> Grid:
    """The last resort, which always works: all in a line that winds through an empty hall."""
    hall = Grid.filled(width, height, FLOOR, WALL)
    line = [
        row * width + column
        for row, order in zip(range(1, height - 1), cycle((1, -1)))
        for column in range(1, width - 1)[::order]
    ]
    ground = line[: len(line) - len(request.enemies)]
    door = ground[-1]
    # Leaving out the last row's far corner cuts nothing off, and is as far as an exit can be.
    if height > 3 and width > 3 and not request.enemies:
        door = (height - 1) * width - 2
    coins = [cell for cell in ground[1:] if cell != door][: request.collectibles]
    pieces = {line[0]: PLAYER.code, door: EXIT.code} | dict.fromkeys(coins, COLLECTIBLE.code)
    return hall.edited(pieces | dict(zip(line[len(ground) :], request.enemies, strict=True)))


GENERATOR = SoLongGenerator()
