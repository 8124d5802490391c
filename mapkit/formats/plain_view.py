"""A level's text with its notation written out, so that the one reader of rows can read it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from mapkit.core.text import Layout, LineEdits, Position, Text


class PlainView(ABC):
    """Maps between a file's text and `plain`, in which each row is a line of ordinary tiles."""

    text: Text

    @property
    @abstractmethod
    def plain_lines(self) -> Sequence[str]:
        """The lines of `plain`."""

    @cached_property
    def plain(self) -> Text:
        return Text(b"", "\n".join(self.plain_lines) + "\n", Layout(), self.text.first_line)

    def padded_length(self, plain_line: int) -> int:
        """The length of a row with its trailing spaces, or 0 if it has none that matter."""
        return 0

    @abstractmethod
    def line_of(self, plain_line: int) -> int:
        """The line of `text` that a line of `plain` comes from."""

    @abstractmethod
    def position(self, plain_line: int, index: int) -> Position:
        """Where a character of `plain` was typed. Past a row's end, where it would be typed."""

    @abstractmethod
    def edited(self, edits: LineEdits, layout: Layout) -> Text:
        """`text` with edits to the lines of `plain` made in its own notation."""


class ViewPlaces(NamedTuple):
    """The places in the file of the cells that were read from these lines of a view."""

    view: PlainView
    lines: Sequence[int]

    def span(self, row: int, column: int) -> tuple[Position, Position]:
        plain_line = self.lines[row]
        line, start = self.view.position(plain_line, column)
        is_typed = column < len(self.view.plain.line(plain_line))
        return (line, start), (line, start + 1 if is_typed else start)
