"""Find the rows of a map in untidy text, and note what had to be passed over."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from mapkit.core.source import Padding, Source

_BLANKS = " \t"
_FILLED_LINE = re.compile(r"^[ \t]*+[^\n].*", re.MULTILINE)
_SPACED = re.compile(r"[^ \t](?:[ \t]++[^ \t])++")
_COMMAS = re.compile(r"[^,;](?: ?[,;] ?[^,;]){2,}+[,;]?")
_COMMA_CELL = re.compile(r"(?:^| ?[,;] ?)([^,;])")
_TILE = re.compile(r"[^ \t]")
_WORD = re.compile(r'[^ \t,;"]+')  # a spreadsheet may quote each cell
_MAX_PROSE_LINES = 5


class Row(NamedTuple):
    line: int
    typed: str
    tiles: str
    """One character for each tile."""
    columns: range | list[int] | None = None
    padded_at: int = 0
    spaced: bool = False
    separated: bool = False


RowReader = Callable[[int, str], Row]


def character_row(line: int, typed: str) -> Row:
    """A row of one-character tiles in a game where white space is no tile."""
    core = typed.strip(_BLANKS)
    indent = len(typed) - len(typed.lstrip(_BLANKS))
    padded_at = 0 if core == typed else 1 if indent else len(core) + 1
    if _COMMAS.fullmatch(core):
        columns = [indent + cell.start(1) + 1 for cell in _COMMA_CELL.finditer(core)]
        return Row(line, typed, _at(typed, columns), columns, padded_at, separated=True)
    if _SPACED.fullmatch(core):
        columns = [tile.start() + 1 for tile in _TILE.finditer(typed)]
        return Row(line, typed, _at(typed, columns), columns, 1 if indent else 2, spaced=True)
    shifted = range(indent + 1, indent + len(core) + 1) if indent else None
    return Row(line, typed, core, shifted, padded_at)


def _at(typed: str, columns: list[int]) -> str:
    return "".join([typed[column - 1] for column in columns])


def spacious_row(width: int) -> RowReader:
    """For a game whose floor is a space: only white space past `width` is padding."""

    def read(line: int, typed: str) -> Row:
        if _COMMAS.fullmatch(typed.rstrip(_BLANKS)):
            return character_row(line, typed)
        return Row(line, typed, typed[:width] + typed[width:].rstrip(_BLANKS))

    return read


def word_row(character_for: Callable[[str], str]) -> RowReader:
    """For tiles spelled as words, each of which `character_for` makes one character."""

    def read(line: int, typed: str) -> Row:
        words = list(_WORD.finditer(typed))
        tiles = "".join(character_for(word[0]) for word in words)
        return Row(line, typed, tiles, [word.start() + 1 for word in words])

    return read


def find_rows(source: Source, read_row: RowReader, known: str, wall: str | None) -> list[str]:
    """The tiles of each row; fills in `source` on the way."""
    rows = _read_lines(source, read_row, spaces_are_tiles=" " in known)
    source.prose_lines = sorted(
        _drop_prose(rows, 0, known, wall) + _drop_prose(rows, -1, known, wall)
    )
    if not rows:
        return []
    common = source.common_length = _commonest_length(rows)

    padded = []
    for index, row in enumerate(rows):
        if not row.padded_at:
            continue
        safe = len(row.tiles) == common
        if not safe and len(row.typed) == common and not row.separated:
            # The white space stands where tiles should: keep the others in their columns.
            if row.spaced:
                rows[index] = Row(row.line, row.typed, row.typed)
                continue
            filler = wall or known[0]
            indent = common - len(row.typed.lstrip(_BLANKS))
            rows[index] = Row(
                row.line, row.typed, (filler * indent + row.tiles).ljust(common, filler)
            )
        padded.append(Padding(index, row.padded_at, row.spaced, safe))

    source.padded = padded
    source.lines = [row.line for row in rows]
    source.columns = {index: row.columns for index, row in enumerate(rows) if row.columns}
    source.separated_rows = [index for index, row in enumerate(rows) if row.separated]
    lengths = (len(row.tiles) for row in rows)
    source.odd_rows = {index: length for index, length in enumerate(lengths) if length != common}
    return [row.tiles for row in rows]


def _read_lines(source: Source, read_row: RowReader, spaces_are_tiles: bool) -> list[Row]:
    """A regular expression skips the blank lines, of which there may be millions."""
    text = source.text
    rows: list[Row] = []
    blank_runs = []
    line, offset = 0, -1
    for match in _FILLED_LINE.finditer(text):
        skipped = text.count("\n", offset + 1, match.start())
        if skipped:
            blank_runs.append(range(line + 1, line + 1 + skipped))
            if spaces_are_tiles and rows and skipped < len(rows[0].typed):
                gap = enumerate(text[offset + 1 : match.start()].split("\n"), line + 1)
                rows += [read_row(*row) for row in gap if len(row[1]) >= len(rows[0].tiles)]
        line, offset = line + skipped + 1, match.end()
        if (row := read_row(line, match[0])).tiles:
            rows.append(row)
    tail = text[offset + 1 :]
    if trailing := tail.count("\n") + (tail != "" and not tail.endswith("\n")):
        blank_runs.append(range(line + 1, line + 1 + trailing))
    source.blank_runs = blank_runs
    return rows


def _commonest_length(rows: list[Row]) -> int:
    return Counter(len(row.tiles) for row in rows).most_common(1)[0][0]


def _drop_prose(rows: list[Row], end: int, known: str, wall: str | None) -> list[int]:
    """Take titles or notes off one end of `rows`, if a map plainly starts behind them."""

    def is_prose(row: Row) -> bool:
        unknown = sum(char.upper() not in known for char in row.tiles[:200])
        return 3 * unknown >= len(row.tiles[:200])

    def is_wall(row: Row) -> bool:
        return wall is not None and not row.tiles.strip(wall)

    edge = rows[: _MAX_PROSE_LINES + 1] if end == 0 else rows[: -_MAX_PROSE_LINES - 2 : -1]
    count = next((index for index, row in enumerate(edge) if not is_prose(row)), 0)
    if not count or len(rows) - count < 3:
        return []
    common = _commonest_length(rows)
    if not is_wall(edge[count]) and (wall or any(len(row.tiles) == common for row in edge[:count])):
        return []
    return [rows.pop(end).line for _ in range(count)]
