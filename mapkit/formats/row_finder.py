"""Find the rows of a rectangular map in untidy text, and note what had to be passed over.

Each distinct line is read once, and the work for every line is left to C: there may be millions.
"""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from heapq import merge
from itertools import chain, compress, count, pairwise
from operator import attrgetter
from typing import NamedTuple

from mapkit.core.grid import Grid
from mapkit.core.level import Level, Source
from mapkit.core.text import Position, Text
from mapkit.formats.prose import ProseFinder
from mapkit.formats.row import BLANKS, Row, RowReader, with_padding_as_tiles

_CHUNK = 1 << 16
_MAX_ODD_TITLES = 5
_MIN_ROWS = 3
_TOP, _BOTTOM = 0, -1
_SAMPLE = 200
_NO_BLANKS = dict.fromkeys(map(ord, BLANKS))


@dataclass(eq=False, kw_only=True)
class RowSource(Source):
    """What the reader saw, and what it passed over to get a rectangle."""

    common_length: int
    distinct: Sequence[Row] = ()
    """Each different line once. Empty if the text is a clean rectangle."""
    numbers: Sequence[int] = ()
    """For each row, its place in `distinct`."""
    by_shape: bool = False
    """Whether lines that differ only in their tiles count as one, with floor for every tile."""
    unfolded: bytes = b""
    """The cells as typed, when lower case was read as capitals."""
    folds: Mapping[int, int] = field(default_factory=dict)
    """How many cells of each lower-case code were read as capitals, from the first on."""

    def shape(self, row: int) -> Row:
        """How a row was typed. Its tiles may not be the true ones, which take longer to get."""
        return self.distinct[self.numbers[row]] if self.distinct else Row("", "")

    def row(self, row: int) -> Row:
        if self.distinct and not self.by_shape:
            return self.shape(row)
        line = self.text.line(self.lines[row])
        return self.shape(row)._replace(typed=line, tiles="".join(line.split()))

    def rows_where(self, test: Callable[[Row], object]) -> Sequence[int]:
        """`test` may look at all of a row but which tiles it has."""
        passed = [bool(row.tiles and test(row)) for row in self.distinct]
        if not any(passed):
            return ()
        if sum(passed) == sum(bool(row.tiles) for row in self.distinct):
            return range(len(self.lines))
        return array("I", compress(count(), map(passed.__getitem__, self.numbers)))

    def filled_out(self, width: int, filler: str) -> str:
        """The tiles of all rows, each row made that long."""
        if not self.by_shape:
            filled = [row.tiles and row.tiles.ljust(width, filler) for row in self.distinct]
            return "".join(map(filled.__getitem__, self.numbers))
        string = self.text.string
        if all(len(row.tiles) in (0, width) for row in self.distinct):
            return string.encode().translate(None, b" \t\n").decode()
        chunks = (chunk.translate(_NO_BLANKS).split() for chunk in _chunks(string))
        return "".join(["".join([row.ljust(width, filler) for row in rows]) for rows in chunks])

    def length(self, row: int) -> int:
        return len(self.shape(row).tiles) if self.distinct else self.common_length

    def position(self, row: int, column: int) -> Position:
        return self.lines[row], self.shape(row).column(column)

    @property
    def blank_count(self) -> int:
        if not self.distinct:
            return 0
        lines = self.text.last_line + 1 - self.text.first_line
        return lines - len(self.lines) - len(self.prose_lines)

    def blank_lines(self) -> Iterator[int]:
        before, after = self.text.first_line - 1, self.text.last_line + 1
        for above, below in pairwise(chain([before], merge(self.lines, self.prose_lines), [after])):
            yield from range(above + 1, below)


def row_source(level: Level) -> RowSource | None:
    """How the level's rows were typed, unless it was edited since."""
    source = level.typed
    return source if isinstance(source, RowSource) else None


def common_width(level: Level) -> int:
    """The width that the author meant: the grid is as wide as the longest row."""
    source = row_source(level)
    return source.common_length if source else level.grid.width


class Notation(NamedTuple):
    """What `find_rows` must know of a game."""

    read_row: RowReader
    prose: ProseFinder
    known: str
    """The characters of a row's `tiles` that are tiles, the floor first."""
    wall: str | None
    width: int | None
    """If it is fixed."""
    one_spelling: bool = False
    """Whether each tile is typed as its own character, and in no other way."""


def find_rows(text: Text, notation: Notation) -> RowSource:
    """The source has no grid yet."""
    return _find_by_shape(text, notation) or _find_line_by_line(text, notation)


def _find_by_shape(text: Text, notation: Notation) -> RowSource | None:
    """With only tiles and padding in a text, a million different rows have a few shapes."""
    known, floor = notation.known.encode(), notation.known[0]
    if not (notation.one_spelling and text.string.isascii() and notation.known.isascii()):
        return None
    body = text.string.encode()
    if b" " in known or body.translate(None, known + b" \t\n"):
        return None
    inked = b"\n" + body.translate(None, b" \t")
    letters = re.escape(bytes(code for code in known if chr(code).isalpha()))
    if letters and re.search(rb"\n[%s]+(?:\n|\Z)" % letters, inked):
        return None  # a line of letters alone may be a title
    shapes = body.translate(bytes.maketrans(known, floor.encode() * len(known))).decode()
    source = _find_line_by_line(replace(text, string=shapes), notation)
    if source.prose_lines or any(row.filled or row.tiles.strip(floor) for row in source.distinct):
        return None
    source.text, source.by_shape = text, True
    return source


def _find_line_by_line(text: Text, notation: Notation) -> RowSource:
    typed, times, numbers, lines = _distinct_lines(text)
    plain = [notation.read_row(line) if line.strip(BLANKS) else Row(line, "") for line in typed]
    distinct = _without_prose(plain, times, notation)
    foreign = _is_foreign(distinct, times, notation.known)
    if foreign:
        distinct = plain
    common = _commonest_length(distinct, times)
    if " " in notation.known:
        _spaces_as_rows(distinct, numbers, common, notation)
        times = Counter(numbers)

    prose = _where([bool(row.note) and not row.tiles for row in distinct], numbers, lines)
    is_row = [bool(row.tiles) for row in distinct]
    if not all(is_row):
        lines, numbers = _where(is_row, numbers, lines), _where(is_row, numbers, numbers)
    for end in () if foreign else (_TOP, _BOTTOM):
        for _ in range(_odd_titles(distinct, numbers, end, common, notation)):
            times[numbers.pop(end)] -= 1
            prose.append(lines.pop(end))
    distinct = [row if times[number] else Row("", "") for number, row in enumerate(distinct)]
    common = _commonest_length(distinct, times)
    _padding_as_tiles(distinct, common, notation)
    return RowSource(
        text=text,
        grid=Grid(0, 0, b""),
        lines=lines,
        foreign=foreign,
        common_length=common,
        distinct=distinct,
        numbers=numbers,
        prose_lines=sorted(prose),
    )


def _padding_as_tiles(distinct: list[Row], common: int, notation: Notation) -> None:
    """A row that has the common length only with its spaces has them in place of tiles."""
    for number, row in enumerate(distinct):
        if row.padded_at and len(row.typed) == common != len(row.tiles) and not row.separated:
            distinct[number] = with_padding_as_tiles(row, notation.wall or notation.known[0])


def _distinct_lines(text: Text) -> tuple[list[str], Counter[int], "array[int]", "array[int]"]:
    """The different lines and how often each stands; then each line's place and number.

    Empty lines are left out.
    """
    places: dict[str, int] = defaultdict(count().__next__)
    times: Counter[int] = Counter()
    numbers, lines, line = array("I"), array("I"), text.first_line
    for chunk in _chunks(text.string):
        first, ends = chunk[: chunk.find("\n") + 1], chunk.count("\n")
        is_one_line_repeated = len(first) * ends == len(chunk) and first * ends == chunk
        if len(first) > 1 and is_one_line_repeated:
            numbers += array("I", [places[first[:-1]]]) * ends
            lines.extend(range(line, line + ends))
            times[numbers[-1]] += ends
        else:
            typed = chunk.split("\n")
            numbers.extend(found := list(map(places.__getitem__, filter(None, typed))))
            lines.extend(compress(count(line), typed))
            times.update(found)
        line += ends
    return list(places), times, numbers, lines


def _chunks(string: str) -> Iterator[str]:
    """Whole lines, few enough at a time to be split without much memory."""
    start = 0
    while start < len(string):
        stop = string.find("\n", start + _CHUNK) + 1 or len(string)
        yield string[start:stop]
        start = stop


def _where(flags: Sequence[bool], numbers: Sequence[int], values: Sequence[int]) -> "array[int]":
    """The values of the lines that are flagged. `flags` has one for each distinct line."""
    return array("I", compress(values, map(flags.__getitem__, numbers)) if any(flags) else ())


def _commonest_length(distinct: Sequence[Row], times: Mapping[int, int]) -> int:
    """On a tie, the earliest."""
    lengths: dict[int, int] = defaultdict(int)
    for number, tiles in enumerate(map(attrgetter("tiles"), distinct)):
        lengths[len(tiles)] += times[number]
    lengths.pop(0, 0)
    return max(lengths, key=lengths.__getitem__, default=0)


def _without_prose(plain: list[Row], times: Mapping[int, int], notation: Notation) -> list[Row]:
    """Read twice: notes show best against the map's width, which they must not count toward."""
    ground = notation.known[0] + (notation.wall or "")
    doubtful = [
        number
        for number, row in enumerate(plain)
        if row.tiles.strip(notation.known) or (row.tiles.isalpha() and ground[0] not in row.tiles)
    ]

    def read(width: int | None) -> list[Row]:
        distinct = list(plain)
        for number in doubtful:
            line = plain[number].typed
            if (start := notation.prose.start(line, width)) is not None:
                typed = line[:start].rstrip(BLANKS)
                row = notation.read_row(typed) if typed else Row("", "")
                distinct[number] = row._replace(note=line[len(typed) :])
        return distinct

    return read(notation.width or _commonest_length(read(None), times)) if doubtful else plain


def _is_foreign(distinct: Sequence[Row], times: Mapping[int, int], known: str) -> bool:
    """Mostly not tiles, unless that is only because a small map has a few long remarks."""
    is_tile = dict.fromkeys(map(ord, known + known.lower()))
    tiles = unknown = words = rows = prose_lines = 0
    if not any(row.note or row.tiles.strip(known) for row in distinct):
        return False
    for number, row in enumerate(distinct):
        ink = row.tiles.replace(" ", "")
        others = len(ink.translate(is_tile))
        tiles += times[number] * (len(ink) - others)
        unknown += times[number] * others
        words += times[number] * len(row.note.replace(" ", ""))
        rows += times[number] * bool(ink)
        prose_lines += times[number] * bool(row.note and not ink)
    has_map = (
        rows >= _MIN_ROWS and 5 * unknown <= tiles and prose_lines <= max(rows, _MAX_ODD_TITLES)
    )
    return unknown > tiles or (unknown + words > tiles and not has_map)


def _spaces_as_rows(
    distinct: list[Row], numbers: "array[int]", common: int, notation: Notation
) -> None:
    """Where the floor is a space, a line of spaces between two rows is a row if it is as long."""
    rows = [index for index, number in enumerate(numbers) if distinct[number].tiles]
    twins = {}
    for number, row in enumerate(list(distinct)):
        if not row.tiles and len(row.typed) >= common > 0:
            twins[number] = len(distinct)
            distinct.append(notation.read_row(row.typed))
    for index in range(rows[0], rows[-1]) if twins else ():
        numbers[index] = twins.get(numbers[index], numbers[index])


def _odd_titles(
    distinct: Sequence[Row], numbers: Sequence[int], end: int, common: int, notation: Notation
) -> int:
    """How many rows at one end are no rows, though they hold no word: `7 5`, or `=======`."""

    def is_odd(row: Row) -> bool:
        tiles = row.tiles[:_SAMPLE]
        unknown = sum(
            char not in notation.known and char.upper() not in notation.known for char in tiles
        )
        return 3 * unknown >= len(tiles) and not row.tiles[0] == row.tiles[-1] == notation.wall

    nearest = (
        numbers[: _MAX_ODD_TITLES + 1] if end == _TOP else numbers[: -_MAX_ODD_TITLES - 2 : -1]
    )
    edge = [distinct[number] for number in nearest]
    odd = next((index for index, row in enumerate(edge) if not is_odd(row)), 0)
    if not odd or len(numbers) - odd < _MIN_ROWS:
        return 0
    if notation.wall and not edge[odd].tiles.strip(notation.wall):
        return odd
    return next((index for index in range(odd) if len(edge[index].tiles) == common), odd)
