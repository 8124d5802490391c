"""so_long's rules, in the order in which they are checked and repaired."""

from collections.abc import Iterator, Sequence
from heapq import merge

from mapkit.check.rules import paths, pieces, row_lengths, saving, shape, typing_slips
from mapkit.check.rules.unknown_tiles import Advice, unknown_tile
from mapkit.core.grid import all_but, find_all
from mapkit.core.level import Level
from mapkit.core.rule import Fault, Fix, Rule, Rulebook, first_marks
from mapkit.core.words import counted, listed
from mapkit.formats.row_finder import common_width
from mapkit.games.so_long.reach import (
    barriers,
    cut_off_exits,
    is_complete,
    misses_exit,
    reach,
    unreached,
)
from mapkit.games.so_long.tiles import COLLECTIBLE, EXIT, PLAYER, WALL, enemy_codes, screen_tiles
from mapkit.search.flood import REACHED, flood

_MAX_ENEMY_KINDS = 5

SPAWN = pieces.SpawnDistance([PLAYER], EXIT)


def _suggest_enemies(level: Level, symbols: list[str]) -> Advice | None:
    letters = "".join(symbols)
    if len(letters) > _MAX_ENEMY_KINDS or not (letters.isascii() and letters.isalpha()):
        return None
    if set(letters) & set("cep"):
        return None
    subject = f"'{letters}' is an enemy" if len(letters) == 1 else "these are enemies"
    enemies = level.options.text("enemies") + letters
    return Advice(f"if {subject}, say so with --set enemies={enemies}", ("enemies", enemies))


def _missed(left: bytes, exits: Sequence[int] = ()) -> tuple[str, list[int], int]:
    """The collectibles that a flood did not reach, and those exits: in words, cells and number."""
    count = left.count(COLLECTIBLE.code)
    names = [counted(count, "collectible")] * bool(count)
    names += ["the exit" if len(exits) == 1 else counted(len(exits), "exit")] * bool(exits)
    cells = first_marks(merge(find_all(left, COLLECTIBLE.code), exits))
    return listed(names), cells, count + len(exits)


def _unreachable(level: Level) -> Iterator[Fault]:
    left = unreached(level)
    if left is None or not ((exits := cut_off_exits(level, left)) or COLLECTIBLE.code in left):
        return
    names, cells, total = _missed(left, exits)
    hint = paths.opening_hint(level, left, cells[0], barriers(level))
    message = f"{names} cannot be reached from the player"
    cause = paths.border_cause(level, cells, level.grid.cells.find(PLAYER.code))
    yield Fault(message, hint, cells, total=total, repair=_open_ways, unless=cause)


def _open_ways(level: Level) -> Iterator[Fix]:
    """Through the fewest walls; or else around the enemies, and the exit too."""
    enemies, door = enemy_codes(level.options), bytes([EXIT.code])
    for avoided in dict.fromkeys([barriers(level), barriers(level) + enemies, door + enemies]):
        yield from _open_ways_around(avoided, level)
    yield from _swap_exit(level)


def _open_ways_around(avoided: bytes, level: Level) -> Iterator[Fix]:
    grid, door = level.grid, bytes([EXIT.code])
    ground = all_but(bytes([WALL.code]) + avoided)
    left = flood(grid, ground, [grid.cells.find(PLAYER.code)])
    doors = [
        cell
        for cell in find_all(left, EXIT.code)
        if not any(left[near] == REACHED for near in grid.neighbours(cell))
    ]
    # An exit that blocks is the end of a way, and may need no wall opened.
    cut_off = [
        *find_all(left, COLLECTIBLE.code),
        *(doors if door in avoided else grid.find(EXIT.code)),
    ]
    return paths.open_ways(level, left, cut_off, avoided)


def _swap_exit(level: Level) -> Iterator[Fix]:
    """For a corridor with no way round: the exit goes to its far end."""
    grid, found = level.grid, reach(level)
    door, start = grid.only(EXIT.code), grid.cells.find(PLAYER.code)
    if found and door is not None and COLLECTIBLE.code in found.around_exit:
        behind = find_all(found.around_exit, COLLECTIBLE.code)
        last = max(behind, key=lambda cell: grid.distance(start, cell))
        swapped = level.edited(grid.edited({door: COLLECTIBLE.code, last: EXIT.code}))
        yield Fix(swapped, f"swapped the exit with the collectible at {level.where(last)}")


def _exit_in_the_way(level: Level) -> Iterator[Fault]:
    found = reach(level)
    if found and COLLECTIBLE.code in found.around_exit and is_complete(level, found.allowed):
        names, cells, total = _missed(found.around_exit)
        yield Fault(
            f"{names} can be reached only by walking over the exit",
            "programs whose exit blocks the way reject this map; move the exit or open another way",
            cells,
            total=total,
            repair=_open_ways,
            unless="extra-piece",
        )


def _enemy_in_the_way(level: Level) -> Iterator[Fault]:
    found = reach(level)
    if found and not is_complete(level, found.safe) and is_complete(level, found.allowed):
        exits = cut_off_exits(level, found.safe) if misses_exit(level, found.safe) else []
        names, cells, total = _missed(found.safe, exits)
        hint = "move the enemy or open another way, unless the enemies in your game move"
        yield Fault(
            f"{names} can be reached only across an enemy",
            hint,
            cells,
            total=total,
            repair=_open_ways,
        )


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
        Rule(
            "unreachable",
            "A piece that is needed to win cannot be reached from the start. "
            "Steps go up, down, left and right, never diagonally.",
            _unreachable,
        ),
        SPAWN.rule,
        Rule(
            "exit-in-the-way",
            "Some collectible can be reached only across the exit. Most programs allow that; "
            "with the option `exit-blocks` it is the error `unreachable`.",
            _exit_in_the_way,
            "warning",
        ),
        Rule(
            "enemy-in-the-way",
            "Every route crosses an enemy. "
            "mapkit's enemies stand still, so the level cannot be won.",
            _enemy_in_the_way,
            "warning",
        ),
        Rule(
            "larger-than-screen",
            "The map does not fit the option `screen` at `sprite-size` pixels a tile.",
            _larger_than_screen,
            "warning",
        ),
    ],
    unreached,
    SPAWN.zones,
)
