"""How a level was written in its file: what true positions and exact saves need."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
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


class Padding(NamedTuple):
    """A row with white space around or between its tiles."""

    row: int
    column: int
    between: bool
    safe: bool
    """Whether the row has the common length without it."""


@dataclass(slots=True)
class Source:
    """What the reader saw, and what it passed over to get a rectangle."""

    data: bytes
    text: str
    """The decoded file, with every line ending in `\\n`."""
    lines: Sequence[int] = ()
    """The line of each row."""
    common_length: int = 0
    odd_rows: Mapping[int, int] = field(default_factory=dict)
    """The length of each row that differs from the common one."""
    columns: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """For rows that do not start at column 1 or have gaps, the column of each tile."""
    blank_runs: Sequence[range] = ()
    padded: Sequence[Padding] = ()
    prose_lines: Sequence[int] = ()
    """Titles and notes above or below the map."""
    separated_rows: Sequence[int] = ()
    """Rows with commas or semicolons between their tiles."""
    unfolded: bytes = b""
    """The cells as typed, when lower case was read as capitals."""
    folds: Mapping[int, int] = field(default_factory=dict)
    """How many cells of each lower-case code were read as capitals, from the first on."""

    def position(self, row: int, column: int) -> Position:
        columns = self.columns.get(row)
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
