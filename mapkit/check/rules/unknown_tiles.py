"""The rule about what is no tile: words, separators and unknown characters."""

from collections.abc import Callable, Iterator
from heapq import merge
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from mapkit.check.rules.confusables import is_invisible, meant_tile, unknown_codes, wall_stand_in
from mapkit.check.rules.row_lengths import drop_invisible
from mapkit.core.grid import all_but, find_all, mask_of
from mapkit.core.level import Level
from mapkit.core.rule import MAX_MARKS, Fault, Fix, Rule, first_marks
from mapkit.core.text import Position
from mapkit.core.words import counted, listed, quote_symbol
from mapkit.formats.level_io import retyped
from mapkit.formats.row import BLANKS
from mapkit.formats.row_finder import RowSource, row_source


class Advice(NamedTuple):
    hint: str
    setting: tuple[str, str] | None = None


def unknown_tile(advise: Callable[[Level, list[str]], Advice | None] = lambda *_: None) -> Rule:
    """`advise` may give a better hint for the unknown symbols, in order of appearance."""

    def check(level: Level) -> Iterator[Fault]:
        if source := row_source(level):
            yield from _prose(source)
            yield from _separators(source)
        if not (codes := unknown_codes(level)):
            return
        cells = level.grid.cells
        symbols = [level.symbol(code) for code in sorted(codes, key=cells.find)]
        names = listed([quote_symbol(symbol) for symbol in symbols])
        advice = _look_alike(level, symbols) or advise(level, symbols) or _tile_list(level)
        unknown = mask_of(cells, all_but(level.tiles.codes))
        total = unknown.count(1)
        extent = f" in {total:,} cells" if total > 1 else ""
        yield Fault(
            f"unknown tile{'s' * (len(symbols) > 1)}{extent}: {names}",
            advice.hint,
            first_marks(find_all(unknown, 1)),
            total=total,
            repair=_replace_unknown,
            setting=advice.setting,
        )

    return Rule(
        "unknown-tile",
        "The map holds something that is not one of the game's tiles. Words are passed over; "
        "any other character is kept, and counts as floor for the other rules.",
        check,
    )


def _prose(source: RowSource) -> Iterator[Fault]:
    noted, lines = source.rows_where(attrgetter("note")), source.prose_lines
    if not (noted or lines):
        return

    def note_position(row: int) -> Position:
        typed = source.row(row)
        gap = len(typed.note) - len(typed.note.lstrip(BLANKS))
        return source.lines[row], len(typed.typed) + gap + 1

    places = merge(((line, 1) for line in lines), map(note_position, noted))
    positions = list(islice(places, MAX_MARKS))
    line, column = positions[0]
    if column > 1:
        seen = "ends in a note"
    elif len(text := source.text.excerpt(line, line)[0]) == 1:
        seen = f"holds {quote_symbol(text)}"
    else:
        seen = f"looks like {'a title' if line < source.lines[0] else 'a note'}"
    deletions = [f"line {listed([str(line) for line in lines[:MAX_MARKS]])}"] * bool(lines)
    deletions += [f"the note{'s' * (len(noted) > 1)}"] * bool(noted)
    yield Fault(
        f"line {line} {seen}, but a map file holds only the map",
        f"delete {', and '.join(deletions)}",
        positions=positions,
        total=len(noted) + len(lines),
        repair=lambda level: [_remove_prose(level, source)],
    )


def _remove_prose(level: Level, source: RowSource) -> Fix:
    noted, lines = source.rows_where(attrgetter("note")), source.prose_lines
    edits: dict[int, list[str]] = {line: [] for line in lines}
    edits |= {source.lines[row]: [source.row(row).typed] for row in noted}
    removed = [f"{counted(len(lines), 'line')} of text"] * bool(lines)
    removed += [counted(len(noted), "note")] * bool(noted)
    return Fix(retyped(level, edits), f"removed {listed(removed)}")


def _separators(source: RowSource) -> Iterator[Fault]:
    if not (rows := source.rows_where(attrgetter("separated"))):
        return

    def close_up(level: Level) -> Iterator[Fix]:
        edits = {source.lines[row]: [source.row(row).tiles + source.row(row).note] for row in rows}
        yield Fix(retyped(level, edits), "removed the separators between the cells")

    firsts = (source.position(row, 0) for row in rows[:MAX_MARKS])
    yield Fault(
        "the cells are separated by commas or semicolons",
        "write each row's tiles side by side, with nothing between them",
        positions=[(line, column + 1) for line, column in firsts],
        extent="character",
        total=len(rows),
        repair=close_up,
    )


def _look_alike(level: Level, symbols: list[str]) -> Advice | None:
    if all(map(is_invisible, symbols)):
        return Advice("delete it, or type a tile in its place")
    tile = meant_tile(level, symbols[0]) if len(symbols) == 1 else None
    tile = level.tiles.wall if wall_stand_in(level) else tile
    if tile is None:
        return None
    kind = "digit " if tile.symbol.isdigit() else "Latin letter " if tile.symbol.isalpha() else ""
    return Advice(f"the {tile.name} is {'the ' * bool(kind)}{kind}'{tile.symbol}'")


def _tile_list(level: Level) -> Advice:
    return Advice(f"use only {listed([repr(tile.symbol) for tile in level.tiles], 'or', 14)}")


def _replace_unknown(level: Level) -> Iterator[Fix]:
    yield from drop_invisible(level)
    grid, tiles, codes = level.grid, level.tiles, unknown_codes(level)
    meant = {code: meant_tile(level, level.symbol(code)) or tiles.floor for code in codes}
    if tiles.wall and (stand_in := wall_stand_in(level)):
        meant[stand_in] = tiles.wall
    table = bytes.maketrans(bytes(meant), bytes(tile.code for tile in meant.values()))
    cells, unknown = bytearray(grid.cells.translate(table)), mask_of(grid.cells, codes)
    if tiles.wall:
        for cell in filter(grid.on_border, find_all(unknown, 1)):
            cells[cell] = tiles.wall.code
    replaced = counted(unknown.count(1), "unknown tile")
    yield Fix(level.edited(grid.with_cells(cells)), f"replaced {replaced}")
