"""Find the rows of a map in untidy text, and note what had to be passed over."""

import re
from array import array
from collections import Counter
from collections.abc import Callable, MutableSequence, Sequence
from functools import lru_cache
from itertools import compress, count, islice
from operator import attrgetter

from mapkit.core.source import Row, Source

_BLANKS = " \t"
_FILLED_LINE = re.compile(r"^[ \t]*+[^\n].*", re.MULTILINE)
_SPACED = re.compile(r"[^ \t](?:[ \t]++[^ \t])++")
_COMMAS = re.compile(r"[^,;](?: ?[,;] ?[^,;]){2,}+[,;]?")
_COMMA_CELL = re.compile(r"(?:^| ?[,;] ?)([^,;])")
_TILE = re.compile(r"[^ \t]")
# A spreadsheet may quote each cell, and saves an empty one as nothing.
_WORD = re.compile(r'[^ \t,;"]+')
_FIELD = re.compile(r'(?:^|[,;\t])[ "]*+([^ \t,;"]*+)')
_MAX_PROSE_LINES = 5
_SHARED_ROWS = 1 << 16

RowReader = Callable[[str], Row]


def character_row(typed: str) -> Row:
    """A row of one-character tiles in a game where white space is no tile."""
    core = typed.strip(_BLANKS)
    indent = len(typed) - len(typed.lstrip(_BLANKS))
    padded_at = 0 if core == typed else 1 if indent else len(core) + 1
    if _COMMAS.fullmatch(core):
        columns = array("I", (indent + cell.start(1) + 1 for cell in _COMMA_CELL.finditer(core)))
        return Row(typed, _at(typed, columns), columns, padded_at, separated=True)
    if _SPACED.fullmatch(core):
        columns = array("I", (tile.end() for tile in _TILE.finditer(typed)))
        return Row(typed, _at(typed, columns), columns, 1 if indent else 2, spaced=True)
    shifted = range(indent + 1, indent + len(core) + 1) if indent else None
    return Row(typed, core, shifted, padded_at)


def _at(typed: str, columns: Sequence[int]) -> str:
    return "".join([typed[column - 1] for column in columns])


def spacious_row(width: int) -> RowReader:
    """For a game whose floor is a space: only white space past `width` is padding."""

    def read(typed: str) -> Row:
        if _COMMAS.fullmatch(typed.rstrip(_BLANKS)):
            return character_row(typed)
        return Row(typed, typed[:width] + typed[width:].rstrip(_BLANKS))

    return read


def word_row(width: int, character_for: Callable[[str], str]) -> RowReader:
    """For tiles spelled as words, each of which `character_for` makes one character."""

    def read(typed: str) -> Row:
        tiles, columns = [], array("I")
        for word in _WORD.finditer(typed):
            tiles.append(character_for(word[0]))
            columns.append(word.start() + 1)
        fields = list(islice(_FIELD.finditer(typed), width + 1))
        if len(fields) == width and sum(field[1] != "" for field in fields) == len(tiles):
            tiles = [character_for(field[1]) for field in fields]
            columns = array("I", (field.start(1) + 1 for field in fields))
        return Row(typed, "".join(tiles), columns)

    return read


def find_rows(source: Source, read_row: RowReader, known: str, wall: str | None) -> list[str]:
    """The tiles of each row; fills in `source` on the way."""
    rows, lines = _read_lines(source.text, lru_cache(_SHARED_ROWS)(read_row), " " in known)
    prose = []
    for end in (0, -1):
        for _ in range(_prose_count(rows, end, known, wall)):
            del rows[end]
            prose.append(lines.pop(end))
    if not rows:
        return []
    common = _commonest_length(rows)
    refit = lru_cache(_SHARED_ROWS)(_with_padding_as_tiles)
    for index, row in enumerate(rows):
        if row.padded_at and len(row.typed) == common != len(row.tiles) and not row.separated:
            rows[index] = refit(row.typed, row.spaced, wall or known[0])

    source.rows, source.lines, source.prose_lines = rows, lines, sorted(prose)
    source.common_length = common
    source.odd_rows = _rows_where(rows, lambda row: len(row.tiles) != common)
    source.padded_rows = _rows_where(rows, attrgetter("padded_at"))
    source.separated_rows = _rows_where(rows, attrgetter("separated"))
    return [row.tiles for row in rows]


def _rows_where(rows: list[Row], test: Callable[[Row], object]) -> Sequence[int]:
    return array("I", compress(count(), map(test, rows)))


def _with_padding_as_tiles(typed: str, spaced: bool, filler: str) -> Row:
    """The white space stands where tiles should: keep the others in their columns."""
    if spaced:
        return Row(typed, typed)
    row = character_row(typed)
    indent = len(typed) - len(typed.lstrip(_BLANKS))
    tiles = (filler * indent + row.tiles).ljust(len(typed), filler)
    return Row(typed, tiles, None, row.padded_at, filled=True)


def _read_lines(
    text: str, read_row: RowReader, spaces_are_tiles: bool
) -> tuple[list[Row], MutableSequence[int]]:
    """A regular expression skips the blank lines, of which there may be millions."""
    rows: list[Row] = []
    lines = array("I")
    line, offset = 0, -1
    for match in _FILLED_LINE.finditer(text):
        skipped = text.count("\n", offset + 1, match.start())
        if skipped and spaces_are_tiles and rows and skipped < len(rows[0].typed):
            for number, gap in enumerate(text[offset + 1 : match.start()].split("\n"), line + 1):
                if len(gap) >= len(rows[0].tiles):
                    rows.append(read_row(gap))
                    lines.append(number)
        line, offset = line + skipped + 1, match.end()
        if (row := read_row(match[0])).tiles:
            rows.append(row)
            lines.append(line)
    return rows, lines


def _commonest_length(rows: list[Row]) -> int:
    return Counter(map(len, map(attrgetter("tiles"), rows))).most_common(1)[0][0]


def _prose_count(rows: list[Row], end: int, known: str, wall: str | None) -> int:
    """How many titles or notes stand at one end of `rows`, if a map plainly starts behind them."""

    def is_prose(row: Row) -> bool:
        unknown = sum(char.upper() not in known for char in row.tiles[:200])
        return 3 * unknown >= len(row.tiles[:200])

    edge = rows[: _MAX_PROSE_LINES + 1] if end == 0 else rows[: -_MAX_PROSE_LINES - 2 : -1]
    prose = next((index for index, row in enumerate(edge) if not is_prose(row)), 0)
    if not prose or len(rows) - prose < 3:
        return 0
    if wall:
        return 0 if edge[prose].tiles.strip(wall) else prose
    common = _commonest_length(rows)
    return 0 if any(len(row.tiles) == common for row in edge[:prose]) else prose
