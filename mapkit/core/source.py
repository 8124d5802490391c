"""How a level was written in its file: what true positions and exact saves need."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from heapq import merge
from itertools import chain, pairwise
from typing import NamedTuple

Position = tuple[int, int]
"""A line and a column of the file, from 1."""


class Layout(NamedTuple):
    """The habits of a file that an edit keeps."""

    encoding: str = "utf-8"
    bom: bool = False
    newline: str = "\n"
    final_newline: bool = True
    floor: str | None = None
    """The file's own spelling of the floor, where a game has two."""
    separator: str | None = None
    """What the file has between tiles that are words, unless that is spaces."""


class Row(NamedTuple):
    """A line of the file as it was read. Equal lines share one, since there may be millions."""

    typed: str
    tiles: str
    """One character for each tile."""
    columns: Sequence[int] | None = None
    """The column of each tile, if the row is indented or has gaps."""
    padded_at: int = 0
    """The column of the first white space around or between the tiles."""
    spaced: bool = False
    """Whether white space stands between all of the tiles."""
    separated: bool = False
    """Whether commas or semicolons do."""
    filled: bool = False
    """Whether the padding stands where tiles should, and was read as wall."""


@dataclass(slots=True)
class Source:
    """What the reader saw, and what it passed over to get a rectangle."""

    data: bytes
    text: str
    """The decoded file, with every line ending in `\\n`."""
    lines: Sequence[int] = ()
    """The line of each row."""
    rows: Sequence[Row] = ()
    """Empty if the text is a clean rectangle."""
    common_length: int = 0
    odd_rows: Sequence[int] = ()
    """Rows that do not have the common length."""
    padded_rows: Sequence[int] = ()
    prose_lines: Sequence[int] = ()
    """Titles and notes above or below the map."""
    separated_rows: Sequence[int] = ()
    """Rows with commas or semicolons between their tiles."""
    unfolded: bytes = b""
    """The cells as typed, when lower case was read as capitals."""
    folds: Mapping[int, int] = field(default_factory=dict)
    """How many cells of each lower-case code were read as capitals, from the first on."""

    def length(self, row: int) -> int:
        return len(self.rows[row].tiles) if self.rows else self.common_length

    def fits_without_padding(self, row: int) -> bool:
        return self.length(row) == self.common_length and not self.rows[row].filled

    @property
    def last_line(self) -> int:
        return self.text.count("\n") + (not self.text.endswith("\n"))

    @property
    def blank_count(self) -> int:
        # A clean rectangle is spared the count.
        return self.last_line - len(self.lines) - len(self.prose_lines) if self.rows else 0

    def blank_lines(self) -> Iterator[int]:
        filled = chain([0], merge(self.lines, self.prose_lines), [self.last_line + 1])
        for above, below in pairwise(filled):
            yield from range(above + 1, below)

    def position(self, row: int, column: int) -> Position:
        columns = self.rows[row].columns if self.rows else None
        if not columns:
            return self.lines[row], column + 1
        beyond = max(0, column - len(columns) + 1)
        return self.lines[row], columns[column - beyond] + beyond

    def excerpt(self, first: int, last: int) -> list[str]:
        """Lines `first` to `last`, found without splitting a huge file."""
        text, start, line = self.text, 0, 1
        stride = 1 << 16
        while line + (skipped := text.count("\n", start, start + stride)) < first:
            start, line = start + stride, line + skipped
            if start >= len(text):
                return []
        found = []
        while line <= last and start < len(text):
            end = text.find("\n", start)
            end = len(text) if end < 0 else end
            if line >= first:
                found.append(text[start:end])
            start, line = end + 1, line + 1
        return found
