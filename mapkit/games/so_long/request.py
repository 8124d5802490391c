"""What the options ask of a generated level."""

from typing import NamedTuple

from mapkit.core.errors import MapkitError
from mapkit.core.options import Options
from mapkit.core.words import counted
from mapkit.games.so_long.tiles import enemy_codes, screen_tiles

_MOST_BY_DEFAULT = 80


class Difficulty(NamedTuple):
    openness: float
    exit_reach: float
    """How far away the exit is, as a share of the furthest cell's distance."""
    detours: tuple[float, float]
    """The range of cells for collectibles, as shares of all cells ranked by their detour."""
    cells_per_collectible: int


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


def request_for(options: Options, width: int, height: int) -> Request:
    """Read the options. Raises MapkitError if no level of this size can meet them."""
    room = max(0, width - 2) * max(0, height - 2)
    if room < 3:
        raise MapkitError(
            f"a {width}x{height} map has no room for P, C and E; the least is 5x3 or 4x4"
        )
    difficulty = _DIFFICULTIES[options.text("difficulty")]
    letters, count = enemy_codes(options), options.whole("enemy-count")
    if count and not letters:
        error = MapkitError("enemies need a letter in the option 'enemies'")
        raise error.hinting("add --set enemies=X")
    wanted = options.whole("collectibles")
    if (wanted or 1) + count + 2 > room:
        raise MapkitError(
            f"a {width}x{height} map has {room:,} free cells: too few for the player, the exit, "
            f"{counted(wanted or 1, 'collectible')} and {count:,} enemies"
        )
    usual = min(_MOST_BY_DEFAULT, room // difficulty.cells_per_collectible, room - count - 2)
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
