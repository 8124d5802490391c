"""Rules about what was typed: blank lines, padding, letter case and unknown characters."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from mapkit.core.grid import all_but, find_all, mask_of
from mapkit.core.level import Level
from mapkit.core.rule import MAX_MARKS, Fault, Repair, Rule, first_marks
from mapkit.core.words import counted, listed, quote_symbol
from mapkit.rules.look_alikes import is_invisible, meant_tile


def _empty_file(level: Level) -> Iterator[Fault]:
    if not level.grid.cells:
        yield Fault("the file is empty", "draw a level with `mapkit edit` or `mapkit generate`")


def _blank_line(level: Level) -> Iterator[Fault]:
    if not (level.source and (total := level.source.blank_count)):
        return
    blanks, lines = first_marks(level.source.blank_lines()), level.source.lines
    places = dict.fromkeys(
        "before" if blank < lines[0] else "after" if blank > lines[-1] else "inside"
        for blank in blanks
    )
    yield Fault(
        f"{counted(total, 'blank line')} {listed(list(places))} the map",
        f"delete line {blanks[0]}" if total == 1 else "delete the blank lines",
        positions=[(line, 1) for line in blanks],
        total=total,
        fix="safe",
    )


def _whitespace(level: Level) -> Iterator[Fault]:
    source = level.source
    if not (source and (padded := source.padded_rows)):
        return
    safe = all(map(source.fits_without_padding, padded))
    place = "between the tiles of" if source.rows[padded[0]].spaced else "around"
    yield Fault(
        f"spaces or tabs {place} {counted(len(padded), 'row')}",
        "delete them" if safe else f"make each row {level.common_width} tiles with no spaces",
        positions=[(source.lines[row], source.rows[row].padded_at) for row in padded[:MAX_MARKS]],
        total=len(padded),
        fix="safe" if safe else "repair",
    )


def _letter_case(level: Level) -> Iterator[Fault]:
    if not (level.source and level.source.folds):
        return
    folds, typed = level.source.folds, level.source.unfolded
    each = (islice(find_all(typed, code), min(count, MAX_MARKS)) for code, count in folds.items())
    small = [f"'{chr(code)}'" for code in folds]
    yield Fault(
        f"{listed(small)} must be in upper case",
        f"write {listed([letter.upper() for letter in small])}",
        first_marks(sorted(chain(*each))),
        total=sum(folds.values()),
        fix="safe",
    )


class Advice(NamedTuple):
    hint: str
    setting: tuple[str, str] | None = None


def unknown_tile(advise: Callable[[Level, list[str]], Advice | None] = lambda *_: None) -> Rule:
    """`advise` may give a better hint for the unknown symbols, in order of appearance."""

    def check(level: Level) -> Iterator[Fault]:
        yield from _not_map_text(level)
        cells = level.grid.cells
        unknown = cells.translate(None, level.tiles.codes)
        if not unknown:
            return
        symbols = [level.symbol(code) for code in sorted(set(unknown), key=unknown.find)]
        names = listed([quote_symbol(symbol) for symbol in symbols])
        advice = _look_alike(level, symbols) or advise(level, symbols) or _tile_list(level)
        extent = f" in {len(unknown):,} cells" if len(unknown) > 1 else ""
        yield Fault(
            f"unknown tile{'s' * (len(symbols) > 1)}{extent}: {names}",
            advice.hint,
            first_marks(find_all(mask_of(cells, all_but(level.tiles.codes)), 1)),
            total=len(unknown),
            fix="repair",
            setting=advice.setting,
        )

    return Rule(
        "unknown-tile",
        "The map holds something that is not one of the game's tiles. "
        "mapkit keeps it, and treats it as floor for the other rules.",
        check,
        repair=_replace_unknown,
    )


def _not_map_text(level: Level) -> Iterator[Fault]:
    source = level.source
    if source and source.prose_lines:
        kind = "a title" if source.prose_lines[0] < source.lines[0] else "a note"
        line = source.prose_lines[0]
        text = source.excerpt(line, line)[0]
        seen = f"holds {quote_symbol(text)}" if len(text) == 1 else f"looks like {kind}"
        yield Fault(
            f"line {line} {seen}, but a map file holds only the map",
            f"delete line {listed([str(line) for line in source.prose_lines])}",
            positions=[(line, 1) for line in source.prose_lines],
            fix="repair",
        )
    if source and source.separated_rows:
        firsts = (source.position(row, 0) for row in source.separated_rows[:MAX_MARKS])
        yield Fault(
            "the cells are separated by commas or semicolons",
            "write each row's tiles side by side, with nothing between them",
            positions=[(line, column + 1) for line, column in firsts],
            total=len(source.separated_rows),
            fix="repair",
        )


def _look_alike(level: Level, symbols: list[str]) -> Advice | None:
    if all(map(is_invisible, symbols)):
        return Advice("delete it, or type a tile in its place")
    tile = meant_tile(level, symbols[0]) if len(symbols) == 1 else None
    if tile is None:
        return None
    kind = "digit " if tile.symbol.isdigit() else "Latin letter " if tile.symbol.isalpha() else ""
    return Advice(f"the {tile.name} is the {kind}'{tile.symbol}'")


def _tile_list(level: Level) -> Advice:
    return Advice(f"use only {listed([repr(tile.symbol) for tile in level.tiles], 'or', 14)}")


def _replace_unknown(level: Level) -> Repair | None:
    grid, tiles = level.grid, level.tiles
    unknown = grid.cells.translate(None, tiles.codes)
    if not unknown:
        return None
    codes = bytes(set(unknown))
    meant = bytes((meant_tile(level, level.symbol(code)) or tiles.floor).code for code in codes)
    cells = bytearray(grid.cells.translate(bytes.maketrans(codes, meant)))
    for cell in filter(grid.on_border, find_all(mask_of(grid.cells, codes), 1)):
        cells[cell] = tiles.filler.code
    return Repair(grid.with_cells(cells), f"replaced {counted(len(unknown), 'unknown tile')}")


EMPTY_FILE = Rule("empty-file", "The file holds nothing but white space.", _empty_file, halts=True)
BLANK_LINE = Rule(
    "blank-line",
    "An empty line stands before, inside or after the map. "
    "Programs read it as a row of the wrong length. One newline after the last row is fine.",
    _blank_line,
)
WHITESPACE = Rule(
    "whitespace",
    "Spaces or tabs pad a row, or separate all of its tiles. "
    "They are hard to see, and programs read them as tiles.",
    _whitespace,
)
LETTER_CASE = Rule(
    "letter-case",
    "A piece is in lower case. mapkit reads it as the capital, but programs do not.",
    _letter_case,
)
