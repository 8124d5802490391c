"""so_long's rules, in the order in which they are checked and repaired."""

from collections.abc import Iterator

from mapkit.core.grid import find_all
from mapkit.core.level import Level
from mapkit.core.rule import Fault, Repair, Rule, first_marks
from mapkit.core.words import counted, listed
from mapkit.games.so_long.reach import barriers, is_complete, misses_exit, reach, unreached
from mapkit.games.so_long.tiles import COLLECTIBLE, EXIT, PLAYER, screen_tiles
from mapkit.rules import paths, pieces, row_lengths, saving, shape, typing_slips

SPAWN = pieces.SpawnDistance([PLAYER], EXIT)


def _suggest_enemies(level: Level, symbols: list[str]) -> typing_slips.Advice | None:
    letters = "".join(symbols)
    if len(letters) > 3 or not (letters.isascii() and letters.isalpha()):
        return None
    if set(letters) & set("cep"):
        return None
    subject = f"'{letters}' is an enemy" if len(letters) == 1 else "these are enemies"
    enemies = level.options.text("enemies") + letters
    return typing_slips.Advice(
        f"if {subject}, say so with --set enemies={enemies}", ("enemies", enemies)
    )


def _missed(level: Level, left: bytes) -> tuple[str, list[int], int]:
    """What a flood did not reach: in words, as cells, and how many."""
    count = left.count(COLLECTIBLE.code)
    names = [counted(count, "collectible")] if count else []
    cells = first_marks(find_all(left, COLLECTIBLE.code))
    if misses_exit(level, left):
        return listed([*names, "the exit"]), sorted([*cells, left.find(EXIT.code)]), count + 1
    return names[0], cells, count


def _unreachable(level: Level) -> Iterator[Fault]:
    left = unreached(level)
    if left is None or is_complete(level, left):
        return
    names, cells, total = _missed(level, left)
    hint = paths.opening_hint(level, left, cells[0], barriers(level))
    message = f"{names} cannot be reached from the player"
    cause = paths.border_cause(level, cells, level.grid.cells.find(PLAYER.code))
    yield Fault(message, hint, cells, total=total, fix="repair", unless=cause)


def _open_ways(level: Level) -> Repair | None:
    left, grid = unreached(level), level.grid
    assert left is not None
    door = grid.only(EXIT.code)
    cut_off = [*find_all(left, COLLECTIBLE.code), *find_all(left, EXIT.code)]
    if door is None or not barriers(level) or door in cut_off:
        return paths.open_ways(level, left, cut_off)
    # A blocking exit is no way through, though the flood has marked it as reached.
    blocked = grid.with_cells(left).edited({door: EXIT.code}).cells
    if opened := paths.open_ways(level, blocked, cut_off, barriers(level)):
        return opened
    start = grid.cells.find(PLAYER.code)
    last = max(cut_off, key=lambda cell: grid.distance(start, cell))
    swapped = grid.edited({door: COLLECTIBLE.code, last: EXIT.code})
    return Repair(swapped, f"swapped the exit with the collectible at {level.where(last)}")


def _exit_in_the_way(level: Level) -> Iterator[Fault]:
    found = reach(level)
    if found and COLLECTIBLE.code in found.around_exit and is_complete(level, found.allowed):
        names, cells, total = _missed(level, found.around_exit)
        yield Fault(
            f"{names} can be reached only by walking over the exit",
            "programs whose exit blocks the way reject this map; move the exit or open another way",
            cells,
            total=total,
            unless="extra-piece",
        )


def _enemy_in_the_way(level: Level) -> Iterator[Fault]:
    found = reach(level)
    if found and not is_complete(level, found.safe) and is_complete(level, found.allowed):
        names, cells, total = _missed(level, found.safe)
        hint = "move the enemy or open another way, unless the enemies in your game move"
        yield Fault(f"{names} can be reached only across an enemy", hint, cells, total=total)


def _larger_than_screen(level: Level) -> Iterator[Fault]:
    width, height = level.common_width, level.grid.height
    columns, rows = screen_tiles(level.options) or (width, height)
    sprite, screen = level.options.whole("sprite-size"), level.options.text("screen")
    if width > columns or height > rows:
        yield Fault(
            f"at {sprite} pixels a tile the map needs {width * sprite}x{height * sprite}, "
            f"but the screen is {screen}",
            f"keep it within {columns}x{rows} tiles, or use smaller sprites",
        )


RULES = (
    saving.EXTENSION,
    saving.HIDDEN_NAME,
    typing_slips.EMPTY_FILE,
    saving.ENCODING,
    saving.LINE_ENDINGS,
    typing_slips.BLANK_LINE,
    typing_slips.WHITESPACE,
    typing_slips.LETTER_CASE,
    row_lengths.NOT_RECTANGULAR,
    typing_slips.unknown_tile(_suggest_enemies),
    shape.TOO_SMALL,
    shape.OPEN_BORDER,
    pieces.missing_piece(SPAWN.allows),
    pieces.EXTRA_PIECE,
    Rule(
        "unreachable",
        "A piece that is needed to win cannot be reached from the start. "
        "Steps go up, down, left and right, never diagonally.",
        _unreachable,
        repair=_open_ways,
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
        "Every route crosses an enemy. mapkit's enemies stand still, so the level cannot be won.",
        _enemy_in_the_way,
        "warning",
    ),
    Rule(
        "larger-than-screen",
        "The map does not fit the option `screen` at `sprite-size` pixels a tile.",
        _larger_than_screen,
        "warning",
    ),
)
