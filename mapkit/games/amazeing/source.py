"""Read a maze's text: find where its grid ends and its footer begins."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from mapkit.core.level import Level, Source
from mapkit.core.text import Position, Text
from mapkit.formats.cells import Strays, grid_of, refuse_too_many_cells
from mapkit.formats.line_kinds import PROSE, ROW
from mapkit.formats.lines import Lines, classify
from mapkit.formats.row import BLANKS, RowStyle
from mapkit.games.amazeing.footer import Point, Slip, TypedFooter, read_footer
from mapkit.games.amazeing.tiles import TILES

HEX_ROW = re.compile("[0-9A-Fa-f]+")
_CLOSED_NORTH, _CLOSED_SOUTH = "13579BDFbdf", "4567CDEFcdef"
_STYLE = RowStyle(TILES, "abcdef", enclosed=True, borders=(_CLOSED_NORTH, _CLOSED_SOUTH))
_FOOTER_LINES = 4
_LONGEST_TITLE = 5
_CAPITALS = bytes.maketrans(b"abcdef", b"ABCDEF")


@dataclass(eq=False, kw_only=True)
class MazeSource(Source):
    rows: Sequence[str]
    """Each row as it was typed, without its note and the spaces around it."""
    last_line: int
    """The last line of the grid: a row, or words that touch the rows."""
    footer: TypedFooter

    @cached_property
    def short_rows(self) -> Mapping[int, int]:
        return {row: len(text) for row, text in enumerate(self.rows) if len(text) < self.grid.width}

    def position(self, row: int, column: int) -> Position:
        line = self.text.line(self.lines[row])
        return self.lines[row], len(line) - len(line.lstrip(BLANKS)) + column + 1


def typed_maze(level: Level) -> MazeSource | None:
    source = level.typed
    return source if isinstance(source, MazeSource) else None


def read_maze(text: Text, strays: Strays) -> MazeSource:
    refuse_too_many_cells(1, text.string.count("\n") - _FOOTER_LINES)  # before they take memory
    stripped = [line.strip(BLANKS) for line in text.lines]
    start = _start_of_grid(text, stripped)
    spaced_end = _end_of_double_spaced_grid(stripped, start)
    last_line = text.first_line + (spaced_end or _end_of_grid(stripped, start)) - 1
    footer = read_footer(text, last_line)
    if spaced_end:
        slip = Slip("an empty line follows every row", (text.first_line + start + 1, 1))
        footer = footer._replace(slips=[slip, *footer.slips])
    found = _grid_lines(text, footer)
    rows = [row.strip(BLANKS) for row in found.rows]
    grid = grid_of(rows, "F", strays)
    grid = grid.with_cells(grid.cells.translate(_CAPITALS))
    prose = found.numbers(PROSE)
    is_mostly_words = len(prose) > len(rows) + _LONGEST_TITLE
    return MazeSource(
        text=text,
        grid=grid,
        lines=found.numbers(ROW),
        header=footer.footer,
        foreign=is_mostly_words or _is_mostly_unknown(rows),
        prose_lines=[*prose, *footer.extra_lines],
        allowed_prose=frozenset(footer.extra_lines),  # `bad-footer` reports them
        notes=found.notes,
        rows=rows,
        last_line=last_line,
        footer=footer,
    )


def _grid_lines(text: Text, footer: TypedFooter) -> Lines:
    """The lines above the footer. If none is a row, all are shown as rows of unknown tiles."""
    found = classify(text, _STYLE, header=footer.lines)
    return found if ROW in found.kinds else found._replace(kinds=found.kinds.replace(PROSE, ROW))


def _start_of_grid(text: Text, lines: Sequence[str]) -> int:
    """The index of the first row. An empty line under a title does not end the grid."""
    first = next((index for index, line in enumerate(lines) if line), len(lines))
    top, second = (*lines[first : first + 2], "", "")[:2]
    if len(top) == len(second) and HEX_ROW.fullmatch(top) and HEX_ROW.fullmatch(second):
        return first
    points = [number for number, line in enumerate(lines, text.first_line) if Point.parse(line)]
    row = classify(text, _STYLE, header=points).kinds.find(ROW)
    return row if row >= 0 and HEX_ROW.match(lines[row]) else first


def _end_of_double_spaced_grid(lines: Sequence[str], start: int) -> int | None:
    """The end of a grid with an empty line after each row, as `print(row + "\\n")` writes it."""
    last = start
    while last + 2 < len(lines) and not lines[last + 1]:
        if len(lines[last + 2]) != len(lines[start]) or not HEX_ROW.fullmatch(lines[last + 2]):
            break
        last += 2
    return last + 1 if last > start and not any(lines[last + 1 : last + 2]) else None


def _end_of_grid(lines: Sequence[str], start: int) -> int:
    """The index of the empty line after the grid or, if that is missing, of the entry's line."""
    rest = range(start + 1, len(lines))
    empty = next((index for index in rest if not lines[index]), len(lines))
    if Point.parse("".join(lines[empty + 1 : empty + 2])):
        return empty
    return next((index for index in range(start + 1, empty) if "," in lines[index]), empty)


def _is_mostly_unknown(rows: Sequence[str]) -> bool:
    ink = "".join(rows).encode("ascii", "replace").translate(None, BLANKS.encode())
    return 2 * len(ink.translate(None, _STYLE.symbols.encode())) > len(ink)
