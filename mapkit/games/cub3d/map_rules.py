"""Rules about what stands in a scene's map."""

from collections.abc import Iterator
from heapq import merge

from mapkit.check.rules.unknown_tiles import Advice, stray_words, unknown_cells
from mapkit.core.grid import Grid, find_all
from mapkit.core.level import Level, per_level
from mapkit.core.rule import MAX_MARKS, Fault, Fix, Rule, first_marks
from mapkit.core.words import counted, listed, quote_symbol
from mapkit.games.cub3d.element_rules import IF_ALLOWED
from mapkit.games.cub3d.header import RESOLUTION, SPRITE
from mapkit.games.cub3d.leak_rules import leaks_of
from mapkit.games.cub3d.leaks import SIDES, find_leaks, gaps_around
from mapkit.games.cub3d.lines import scene_source
from mapkit.games.cub3d.tiles import (
    FACINGS,
    FLOOR,
    OLD_SPRITE,
    OUTSIDE,
    START,
    WALL,
    can_be_tile,
)

_TAB = ord("\t")
_TAB_STOP = 4
_LOOK_ALIKES = {"O": "0", "o": "0", "l": "1", "I": "1"} | {key.lower(): key for key in FACINGS}
_LIKELY_DOORS = "Dd"


def has_map(level: Level) -> bool:
    return bool(level.grid.cells.lstrip(b" "))


def _no_map(level: Level) -> Iterator[Fault]:
    if not has_map(level):
        yield Fault("there is no map", "draw one after the elements, in rows of '0' and '1'")


def _blank_line(level: Level) -> Iterator[Fault]:
    if rows := sorted(leaks_of(level).blank_rows):
        cells = [row * level.grid.width for row in rows[:MAX_MARKS]]
        first = level.position(cells[0])[0]
        yield Fault(
            f"{counted(len(rows), 'blank line')} inside the map",
            f"delete line {first}" if len(rows) == 1 else "delete the blank lines",
            cells,
            total=len(rows),
            repair=_remove_blank_rows,
        )


def _remove_blank_rows(level: Level) -> Iterator[Fix]:
    grid, blank = level.grid, leaks_of(level).blank_rows
    rows = [grid.row(row) for row in grid.bounds.rows if row not in blank]
    joined = Grid(grid.width, len(rows), b"".join(rows))
    yield Fix(level.edited(joined), f"removed {counted(len(blank), 'blank line')}")


def _whitespace(level: Level) -> Iterator[Fault]:
    if _TAB in level.grid.cells:
        total = level.grid.cells.count(_TAB)
        yield Fault(
            f"{counted(total, 'tab')} in the map",
            "use spaces: a tab is as wide as each editor likes, and one cell to a program",
            first_marks(level.grid.find(_TAB)),
            total=total,
            repair=_expand_tabs,
        )


def _expand_tabs(level: Level) -> Iterator[Fix]:
    """Replace a tab between tiles by a wall, and one that indents a row by spaces."""
    grid, rows = level.grid, []
    for row in (grid.row(row).rstrip(b" \t") for row in grid.bounds.rows):
        tiles = row.lstrip(b" \t")
        indent = row[: len(row) - len(tiles)].expandtabs(_TAB_STOP)
        rows.append(indent + tiles.replace(b"\t", b"1"))
    width = max(map(len, rows))
    spaced = Grid(width, len(rows), b"".join(row.ljust(width) for row in rows))
    yield Fix(level.edited(spaced), f"replaced {counted(grid.cells.count(_TAB), 'tab')}")


@per_level
def _unknown_codes(level: Level) -> bytes:
    """The codes in the map that are neither tiles nor tabs, in order of appearance."""
    return bytes(dict.fromkeys(level.grid.cells.translate(None, level.tiles.codes + b"\t")))


def _unknown_tile(level: Level) -> Iterator[Fault]:
    """There is a fault for each option that would allow some of the unknown letters."""
    yield from stray_words(level)
    by_option: dict[str | None, bytes] = {}
    for code in _unknown_codes(level):
        option = _option_for(level, level.symbol(code))
        by_option[option] = by_option.get(option, b"") + bytes([code])
    for option, codes in by_option.items():
        value = (
            "old" if option == "subject" else option and level.options.text(option) + codes.decode()
        )
        yield _unknown(level, codes, (option, value) if option and value else None)


def _has_start(level: Level) -> bool:
    return any(code in level.grid.cells for code in START.codes)


def _meant_by(level: Level, symbol: str) -> str | None:
    """The tile that an unknown one is a slip for. `P` is the start in most other games."""
    if symbol == "P" and not _has_start(level):
        return START.tiles[0].symbol
    return _LOOK_ALIKES.get(symbol)


def _option_for(level: Level, symbol: str) -> str | None:
    if _meant_by(level, symbol) in tuple(FACINGS) and not _has_start(level):
        return None
    if symbol == OLD_SPRITE and _has_old_elements(level):
        return "subject"
    return ("doors" if symbol in _LIKELY_DOORS else "objects") if can_be_tile(symbol) else None


def _has_old_elements(level: Level) -> bool:
    source = scene_source(level)
    return bool(source and {RESOLUTION, SPRITE} <= {line.word for line in source.others})


def _unknown(level: Level, codes: bytes, setting: tuple[str, str] | None) -> Fault:
    symbols = [level.symbol(code) for code in codes]
    tiles = [repr(tile.symbol) for tile in level.tiles if tile is not OUTSIDE]
    hint = f"use only {listed([*tiles, 'spaces'], limit=14)}"
    if len(symbols) == 1 and (meant := _meant_by(level, symbols[0])):
        hint = f"did you mean '{meant}'?"
    elif setting:
        hint += IF_ALLOWED
    advice = Advice(hint, setting)
    return unknown_cells(level, codes, advice, lambda level: [_replace_unknown(level, codes)])


def _replace_unknown(level: Level, codes: bytes) -> Fix:
    """Replace each unknown tile by the one it looks like, or by floor; by wall where that leaks."""
    grid = level.grid
    symbols = [level.symbol(code) for code in codes]
    meant = "".join(_meant_by(level, symbol) or FLOOR.symbol for symbol in symbols)
    replaced = grid.with_cells(grid.cells.translate(bytes.maketrans(codes, meant.encode())))
    leaks = find_leaks(grid, codes)
    exposed = dict.fromkeys([*leaks.beside.cells(), *leaks.at_corner.cells()], WALL.code)
    total = sum(map(grid.cells.count, codes))
    done = f"replaced {counted(total, 'unknown tile')}: {listed([*map(quote_symbol, symbols)])}"
    return Fix(level.edited(replaced.edited(exposed)), done)


def _missing_start(level: Level) -> Iterator[Fault]:
    cells = level.grid.cells
    if has_map(level) and not _has_start(level):
        is_mistyped = any(code in cells for code in FACINGS.lower().encode())
        yield Fault(
            f"there is no {START.label}",
            "put one on the floor: its letter is the way that the player faces",
            repair=_add_start,
            unless="unknown-tile" if is_mistyped else None,
        )


def _add_start(level: Level) -> Iterator[Fix]:
    """Add a start on floor near the middle, where it causes no leak, or else in place of a wall."""
    grid = level.grid
    middle = grid.height // 2 * grid.width + grid.width // 2
    for code in (FLOOR.code, WALL.code):
        nearby = merge(
            _cells_from(grid, code, middle, 1),
            _cells_from(grid, code, middle - 1, -1),
            key=lambda cell: abs(cell - middle),
        )
        if sites := first_marks(nearby):
            site = next((at for at in sites if not any(gaps_around(grid, at, SIDES))), sites[0])
            start = START.tiles[0]
            added = level.edited(grid.edited({site: start.code}))
            yield Fix(added, f"added the start '{start.symbol}' at {level.where(site)}")
            return


def _cells_from(grid: Grid, code: int, first: int, step: int) -> Iterator[int]:
    return (first + step * offset for offset in find_all(grid.cells[first::step], code))


NO_MAP = Rule("no-map", "The scene has no map.", _no_map, title="The map is missing")
BLANK_LINE = Rule(
    "blank-line",
    "An empty or white-space line stands inside the map. Programs stop reading there.",
    _blank_line,
    title="Stray blank line",
)
WHITESPACE = Rule(
    "whitespace",
    "A tab stands in a row, even at its end. Only spaces are outside.",
    _whitespace,
    title="Stray spaces or tabs",
)
UNKNOWN_TILE = Rule(
    "unknown-tile",
    "The map holds a character that is no tile. It counts as wall for the other rules. "
    "The options `doors` and `objects` add letters.",
    _unknown_tile,
    title="Unknown tile",
)
MISSING_PIECE = Rule(
    "missing-piece", "The map has no start.", _missing_start, title="A piece is missing"
)
