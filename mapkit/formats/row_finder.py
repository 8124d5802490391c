"""Find the rows of a rectangular map in untidy text, and note what had to be passed over.

Each distinct line is read once, and the work for every line is left to C: there may be millions.
"""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from heapq import merge
from itertools import chain, compress, count, pairwise
from operator import attrgetter, not_
from typing import NamedTuple

from mapkit.core.grid import Grid
from mapkit.core.level import Level, Source
from mapkit.core.text import Position, Text
from mapkit.formats.line_kinds import PROSE, ROW
from mapkit.formats.lines import classifier_for, is_foreign
from mapkit.formats.row import BLANKS, Row, RowReader, RowStyle, with_padding_as_tiles

_CHUNK = 1 << 16
_NO_BLANKS = dict.fromkeys(map(ord, BLANKS))


@dataclass(eq=False, kw_only=True)
class RowSource(Source):
    """The source of a rectangular map: how each row was typed, padding and gaps included."""

    common_length: int
    distinct: Sequence[Row] = ()
    """Each different line once. Empty if the text is a clean rectangle."""
    numbers: Sequence[int] = ()
    """For each row, its index in `distinct`."""
    by_shape: bool = False
    """Whether `distinct` holds only the lines' shapes: their padding, with floor for each tile."""
    unfolded: bytes = b""
    """The cells as typed, when lower case was read as capitals."""
    folds: Mapping[int, int] = field(default_factory=dict)
    """How many cells of each lower-case code were read as capitals, from the first on."""

    def shape(self, row: int) -> Row:
        """A row's length and padding. This is quicker than `row`, but its tiles may be floor."""
        return self.distinct[self.numbers[row]] if self.distinct else Row("", "")

    def row(self, row: int) -> Row:
        if self.distinct and not self.by_shape:
            return self.shape(row)
        line = self.text.line(self.lines[row])
        return self.shape(row)._replace(typed=line, tiles="".join(line.split()))

    def rows_where(self, test: Callable[[Row], object]) -> Sequence[int]:
        """The indexes of the rows whose `shape` passes the test."""
        passed = [bool(row.tiles and test(row)) for row in self.distinct]
        if not any(passed):
            return ()
        if passed == [bool(row.tiles) for row in self.distinct]:
            return range(len(self.lines))
        return array("I", compress(count(), map(passed.__getitem__, self.numbers)))

    def filled_out(self, width: int, filler: str) -> str:
        """The tiles of all rows in one string, with each row filled out to `width`."""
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

    @cached_property
    def short_rows(self) -> Mapping[int, int]:
        short = self.rows_where(lambda row: len(row.tiles) < self.grid.width)
        return {row: self.length(row) for row in short}

    def position(self, row: int, column: int) -> Position:
        if self.places:
            return super().position(row, column)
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
    """How a rectangular format splits a row into cells, and what its rows look like."""

    read_row: RowReader
    style: RowStyle
    known: str
    """The characters of a row's `tiles` that are tiles, the floor first."""


def find_rows(text: Text, notation: Notation) -> RowSource:
    """Find the rows of a text. The caller fills in the `grid` of the source."""
    return _find_by_shape(text, notation) or _find_line_by_line(text, notation)


def _find_by_shape(text: Text, notation: Notation) -> RowSource | None:
    """The fast path for a text of only tiles and padding. None for any other text.

    With floor in place of every tile, a million different rows come down to a few shapes.
    """
    known, floor = notation.known.encode(), notation.known[0]
    has_one_spelling = not (notation.style.aliases or notation.style.splitter)
    if not (has_one_spelling and text.string.isascii() and notation.known.isascii()):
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
    source = RowSource(text=text, grid=Grid(0, 0, b""), lines=lines, common_length=0)
    distinct = _without_prose(source, typed, times, numbers, notation)
    if source.prose_lines:
        times, numbers, lines = _without_lines(source.prose_lines, numbers, lines)
    if " " in notation.known:
        _spaces_as_rows(distinct, numbers, _commonest_length(distinct, times), notation)
        times = Counter(numbers)
    is_row = [bool(row.tiles) for row in distinct]
    if not all(is_row):
        lines, numbers = _where(is_row, numbers, lines), _where(is_row, numbers, numbers)
    distinct = [row if times[number] else Row("", "") for number, row in enumerate(distinct)]
    common = _commonest_length(distinct, times)
    _padding_as_tiles(distinct, common, notation)
    return replace(source, lines=lines, common_length=common, distinct=distinct, numbers=numbers)


def _without_prose(
    source: RowSource,
    typed: Sequence[str],
    times: Counter[int],
    numbers: Sequence[int],
    notation: Notation,
) -> list[Row]:
    """Read each distinct line without its note, and record the prose in `source`.

    A text that is mostly not tiles has no prose: all of it is shown as rows.
    """

    def rows_of(lines: Iterable[str]) -> list[Row]:
        return [notation.read_row(line) if line.strip(BLANKS) else Row(line, "") for line in lines]

    classifier = classifier_for(notation.style)
    readings = classifier.read({line: times[number] for number, line in enumerate(typed)})
    own_kinds, own_notes = ([reading[part] for reading in readings.values()] for part in (0, 1))
    kinds = classifier.settle("".join(map(own_kinds.__getitem__, numbers)))
    distinct = rows_of(map(str.removesuffix, typed, own_notes))
    notes, prose, row_times = {}, {}, times
    if PROSE in kinds or any(own_notes):
        for line, number, kind in zip(source.lines, numbers, kinds, strict=True):
            if kind == PROSE:
                prose[line] = typed[number]
            elif own_notes[number]:
                notes[line] = own_notes[number]
        row_times = Counter(compress(numbers, map(ROW.__eq__, kinds)))
    elif not any(row.tiles.strip(notation.known) for row in distinct):
        return distinct
    rows = ((distinct[number].tiles, often) for number, often in row_times.items())
    if is_foreign(rows, [*prose.values(), *notes.values()], notation.known):
        source.foreign = True
        return rows_of(typed)
    source.prose_lines, source.notes = list(prose), notes
    return distinct


def _without_lines(
    unwanted: Iterable[int], numbers: Sequence[int], lines: Sequence[int]
) -> tuple[Counter[int], "array[int]", "array[int]"]:
    """The last three results of `_distinct_lines`, with some lines left out."""
    is_kept = bytes(map(not_, map(set(unwanted).__contains__, lines)))
    numbers, lines = (array("I", compress(values, is_kept)) for values in (numbers, lines))
    return Counter(numbers), numbers, lines


def _padding_as_tiles(distinct: list[Row], common: int, notation: Notation) -> None:
    """A row that has the common length only with its spaces has them in place of tiles."""
    filler = notation.style.tiles.filler.symbol
    for number, row in enumerate(distinct):
        if row.padded_at and len(row.typed) == common != len(row.tiles) and not row.separated:
            distinct[number] = with_padding_as_tiles(row, filler)


def _distinct_lines(text: Text) -> tuple[list[str], Counter[int], "array[int]", "array[int]"]:
    """The distinct lines, how often each stands, and each line's index among them and number.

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
    """The text in pieces of whole lines, each small enough to split without much memory."""
    start = 0
    while start < len(string):
        stop = string.find("\n", start + _CHUNK) + 1 or len(string)
        yield string[start:stop]
        start = stop


def _where(flags: Sequence[bool], numbers: Sequence[int], values: Sequence[int]) -> "array[int]":
    """The values of the lines that are flagged. `flags` has one for each distinct line."""
    return array("I", compress(values, map(flags.__getitem__, numbers)) if any(flags) else ())


def _commonest_length(distinct: Sequence[Row], times: Mapping[int, int]) -> int:
    """The length that most rows have. On a tie, the earliest row decides."""
    lengths: dict[int, int] = defaultdict(int)
    for number, tiles in enumerate(map(attrgetter("tiles"), distinct)):
        lengths[len(tiles)] += times[number]
    lengths.pop(0, 0)
    return max(lengths, key=lengths.__getitem__, default=0)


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
