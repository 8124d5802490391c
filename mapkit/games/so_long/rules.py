"""so_long's rules, in the order in which they are checked and repaired."""

from collections.abc import Iterator

from mapkit.check.rules import paths, pieces, row_lengths, saving, shape, typing_slips
from mapkit.check.rules.spawn_distance import SpawnDistance
from mapkit.check.rules.unknown_tiles import Advice, unknown_tile
from mapkit.core.grid import all_but, find_all
from mapkit.core.level import Level, per_level
from mapkit.core.rule import Fault, Fix, Rule, Rulebook
from mapkit.formats.row_finder import common_width
from mapkit.games.roles.reachability import Reach, start_of
from mapkit.games.roles.unreachable import cut_off, unreachable_rule
from mapkit.games.so_long.tiles import (
    COLLECTIBLE,
    EXIT,
    PLAYER,
    WALL,
    enemy_codes,
    screen_tiles,
    tiles_for,
)
from mapkit.search.flood import REACHED, flood

_MAX_ENEMY_KINDS = 5

SPAWN = SpawnDistance([PLAYER], EXIT)


def _suggest_enemies(level: Level, symbols: list[str]) -> Advice | None:
    letters = "".join(symbols)
    if len(letters) > _MAX_ENEMY_KINDS or not (letters.isascii() and letters.isalpha()):
        return None
    if set(letters) & set("cep"):
        return None
    subject = f"'{letters}' is an enemy" if len(letters) == 1 else "these are enemies"
    enemies = level.options.text("enemies") + letters
    return Advice(f"if {subject}, say so", ("enemies", enemies))


@per_level
def _reach(level: Level) -> Reach | None:
    """What can be reached if enemies can be crossed, as they can in games where they move.

    It uses so_long's own tiles, so in a game that is `like` it any further tile counts as floor.
    """
    tiles = tiles_for(level.options)
    if (start := start_of(tiles, level.grid.cells)) is None:
        return None
    return Reach(
        tiles,
        row_lengths.walkable(level),
        start,
        crosses_deadly=True,
        needed_exits="each" if level.options.flag("several-exits") else "the one",
    )


def _unreached(level: Level) -> bytes | None:
    reach = _reach(level)
    return reach.unreached if reach else None


def _is_winnable(reach: Reach) -> bool:
    """Whether every collectible can be reached, and at least one exit if the map has any."""
    missed_exits = reach.unreached.count(EXIT.code)
    finds_exit = not missed_exits or missed_exits < reach.grid.cells.count(EXIT.code)
    return finds_exit and COLLECTIBLE.code not in reach.unreached


def _reach_without_shortcuts(level: Level) -> Reach | None:
    """None where a game that is `like` so_long has other ways round than those that are walked."""
    has_teleports = any(code in level.grid.cells for code in level.tiles.with_role("teleport"))
    return None if has_teleports or level.tiles.movement.wrap else _reach(level)


def _exit_in_the_way(level: Level) -> Iterator[Fault]:
    reach = _reach_without_shortcuts(level)
    if reach and (behind := cut_off(reach, reach.before_exits, 0)) and _is_winnable(reach):
        yield Fault(
            f"{behind.names} can be reached only by walking over the exit",
            "programs whose exit blocks the way reject this map; move the exit or open another way",
            behind.cells,
            total=behind.total,
            repair=_open_ways,
            unless="extra-piece",
        )


def _enemy_in_the_way(level: Level) -> Iterator[Fault]:
    has_enemies = any(code in level.grid.cells for code in enemy_codes(level.options))
    if not (has_enemies and (reach := _reach_without_shortcuts(level)) and _is_winnable(reach)):
        return
    safe = Reach(reach.tiles, reach.grid, reach.start, needed_exits=reach.needed_exits)
    finds_exit = safe.unreached.count(EXIT.code) < level.grid.cells.count(EXIT.code)
    exits = 0 if finds_exit else safe.missed_exits(safe.unreached)
    if guarded := cut_off(safe, safe.unreached, exits):
        yield Fault(
            f"{guarded.names} can be reached only across an enemy",
            "move the enemy or open another way, unless the enemies in your game move",
            guarded.cells,
            total=guarded.total,
            repair=_open_ways,
        )


def _shut_exit(level: Level) -> bytes:
    return bytes([EXIT.code]) if level.options.flag("exit-blocks") else b""


def _open_ways(level: Level) -> Iterator[Fix]:
    """Open the fewest walls. Later fixes also go around the enemies, and then the exit."""
    enemies, door = enemy_codes(level.options), bytes([EXIT.code])
    shut = _shut_exit(level)
    for avoided in dict.fromkeys([shut, shut + enemies, door + enemies]):
        yield from _open_ways_around(avoided, level)
    yield from _swap_exit(level)


def _open_ways_around(avoided: bytes, level: Level) -> Iterator[Fix]:
    grid = level.grid
    flooded = flood(grid, all_but(bytes([WALL.code]) + avoided), [grid.cells.find(PLAYER.code)])
    exits = list(grid.find(EXIT.code))
    if EXIT.code in avoided:  # an exit is then reached from any cell beside it
        exits = [
            cell for cell in exits if all(flooded[at] != REACHED for at in grid.neighbours(cell))
        ]
    return paths.open_ways(level, flooded, [*find_all(flooded, COLLECTIBLE.code), *exits], avoided)


def _swap_exit(level: Level) -> Iterator[Fix]:
    """In a corridor with no way round, swap the exit with the furthest collectible behind it."""
    grid, reach, door = level.grid, _reach(level), level.grid.only(EXIT.code)
    if reach and door is not None and COLLECTIBLE.code in reach.before_exits:
        behind = find_all(reach.before_exits, COLLECTIBLE.code)
        last = max(behind, key=lambda cell: grid.distance(reach.start, cell))
        swapped = level.edited(grid.edited({door: COLLECTIBLE.code, last: EXIT.code}))
        yield Fix(swapped, f"swapped the exit with the collectible at {level.where(last)}")


def _larger_than_screen(level: Level) -> Iterator[Fault]:
    width, height = common_width(level), level.grid.height
    columns, rows = screen_tiles(level.options) or (width, height)
    sprite, screen = level.options.whole("sprite-size"), level.options.text("screen")
    if width > columns or height > rows:
        yield Fault(
            f"at {sprite} pixels a tile the map needs {width * sprite}x{height * sprite}, "
            f"but the screen is {screen}",
            f"keep it within {columns}x{rows} tiles, or use smaller sprites",
        )


RULES = Rulebook(
    [
        saving.EXTENSION,
        saving.HIDDEN_NAME,
        typing_slips.EMPTY_FILE,
        saving.ENCODING,
        saving.LINE_ENDINGS,
        typing_slips.BLANK_LINE,
        typing_slips.WHITESPACE,
        typing_slips.LETTER_CASE,
        row_lengths.NOT_RECTANGULAR,
        unknown_tile(_suggest_enemies),
        shape.TOO_SMALL,
        shape.OPEN_BORDER,
        pieces.missing_piece(SPAWN.allows),
        pieces.extra_piece({"exit": "several-exits", "player": "several-starts"}),
        unreachable_rule(
            "A piece that is needed to win cannot be reached from the start. "
            "Steps go up, down, left and right, never diagonally.",
            _reach,
            _shut_exit,
            _open_ways,
        ),
        SPAWN.rule,
        Rule(
            "exit-in-the-way",
            "Some collectible can be reached only across the exit. Most programs allow that; "
            "with the option `exit-blocks` it is the error `unreachable`.",
            _exit_in_the_way,
            "warning",
            title="The exit is in the way",
        ),
        Rule(
            "enemy-in-the-way",
            "Every route crosses an enemy. "
            "mapkit's enemies stand still, so the level cannot be won.",
            _enemy_in_the_way,
            "warning",
            title="An enemy is in the way",
        ),
        Rule(
            "larger-than-screen",
            "The map does not fit the option `screen` at `sprite-size` pixels a tile.",
            _larger_than_screen,
            "warning",
            title="Larger than the screen",
        ),
    ],
    _unreached,
    SPAWN.zones,
)
