"""The rule `unknown-tile`: words, separators and unknown characters in a map."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from heapq import merge
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from mapkit.check.rules.confusables import is_invisible, meant_tile, unknown_codes, wall_stand_in
from mapkit.check.rules.row_lengths import drop_invisible
from mapkit.core.grid import find_all, mask_of
from mapkit.core.level import Level, Source
from mapkit.core.rule import MAX_MARKS, Fault, Fix, Fixes, Rule, first_marks
from mapkit.core.words import counted, listed, quote_symbol
from mapkit.formats.level_io import retyped
from mapkit.formats.row import BLANKS
from mapkit.formats.row_finder import RowSource, row_source


class Advice(NamedTuple):
    hint: str
    setting: tuple[str, str] | None = None


def unknown_tile(advise: Callable[[Level, list[str]], Advice | None] = lambda *_: None) -> Rule:
    """The rule. `advise` gets the unknown symbols in order of appearance, and may give a hint."""

    def check(level: Level) -> Iterator[Fault]:
        yield from stray_words(level)
        if source := row_source(level):
            yield from _separators(source)
        if not (codes := unknown_codes(level)):
            return
        symbols = [level.symbol(code) for code in sorted(codes, key=level.grid.cells.find)]
        advice = _look_alike(level, symbols) or advise(level, symbols) or _tile_list(level)
        yield unknown_cells(level, codes, advice, _replace_unknown)

    return Rule(
        "unknown-tile",
        "The map holds something that is not one of the game's tiles. Words are passed over; "
        "any other character is kept, and counts as floor for the other rules.",
        check,
        title="Unknown tile",
    )


def unknown_cells(level: Level, codes: bytes, advice: Advice, repair: Fixes | None = None) -> Fault:
    """The fault of the cells that hold any of those unknown codes."""
    cells = level.grid.cells
    names = listed([quote_symbol(level.symbol(code)) for code in sorted(codes, key=cells.find)])
    unknown = mask_of(cells, codes)
    total = unknown.count(1)
    noun = "tiles" if len(codes) > 1 else "tile"
    extent = f" in {total:,} cells" if total > 1 else ""
    return Fault(
        f"unknown {noun}{extent}: {names}",
        advice.hint,
        first_marks(find_all(unknown, 1)),
        total=total,
        repair=repair,
        setting=advice.setting,
    )


def stray_words(level: Level) -> Iterator[Fault]:
    """One fault for all the titles, comments and notes that the level's format does not allow."""
    if not (source := level.typed):
        return
    lines = [line for line in source.prose_lines if line not in source.allowed_prose]
    notes = source.notes
    if not (lines or notes):
        return
    first_lines = islice(merge(lines, notes), MAX_MARKS)
    positions = [(line, _first_word_column(source, line)) for line in first_lines]
    deletions = [f"line {listed([str(line) for line in lines[:MAX_MARKS]])}"] if lines else []
    if notes:
        deletions.append("the notes" if len(notes) > 1 else "the note")
    first = positions[0][0]
    yield Fault(
        f"line {first} {_described(source, first)}, but a map file holds no words",
        f"delete {', and '.join(deletions)}",
        positions=positions,
        total=len(notes) + len(lines),
        repair=partial(_remove_words, source, lines),
    )


def _first_word_column(source: Source, line: int) -> int:
    typed = source.text.line(line)
    return len(typed) - len(source.notes.get(line, typed).lstrip(BLANKS)) + 1


def _described(source: Source, line: int) -> str:
    if line in source.notes:
        return "ends in a note"
    if len(text := source.text.line(line)) == 1:
        return f"holds {quote_symbol(text)}"
    return "looks like a title" if source.lines and line < source.lines[0] else "looks like a note"


def _remove_words(source: Source, lines: Sequence[int], level: Level) -> Iterator[Fix]:
    edits: dict[int, list[str]] = {line: [] for line in lines}
    edits |= {line: [source.without_note(line)] for line in source.notes}
    removed = [f"{counted(len(lines), 'line')} of text"] if lines else []
    if source.notes:
        removed.append(counted(len(source.notes), "note"))
    yield Fix(retyped(level, edits), f"removed {listed(removed)}")


def _separators(source: RowSource) -> Iterator[Fault]:
    if not (rows := source.rows_where(attrgetter("separated"))):
        return

    def close_up(level: Level) -> Iterator[Fix]:
        edits = {source.lines[row]: [source.row(row).tiles + source.note(row)] for row in rows}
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
    if tile.symbol.isalnum():
        kind = "digit" if tile.symbol.isdigit() else "Latin letter"
        return Advice(f"the {tile.name} is the {kind} '{tile.symbol}'")
    return Advice(f"the {tile.name} is '{tile.symbol}'")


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
