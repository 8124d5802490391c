"""A file's text, however it was saved, and edits that leave every other byte alone."""

import codecs
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple, TypeVar

from mapkit.core.errors import LoadError

Position = tuple[int, int]
"""A line and a column of the file, from 1."""

Extent = Literal["character", "word", "number", "blanks", "line"]
"""How much text is meant, from a position on. `line` is the rest of the line, less its padding."""

LineEdits = Mapping[int, Sequence[str]]
"""For some line numbers, the lines to put in that one's place. An empty list deletes it."""

AnyText = TypeVar("AnyText", bound="Text")

_BOM = "\ufeff"
_UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_LINE_END = r"\r\n|\r|\n"
_EXTENTS = {
    "character": ".?",
    "number": "-?[0-9]*",
    "word": r"[^ \t]*",
    "blanks": r"[ \t]*",
    "line": r".*[^ \t]|.*",
}


class Layout(NamedTuple):
    """How a file was saved and spelled, which an edit preserves."""

    encoding: str = "utf-8"
    bom: bool = False
    newline: str = "\n"
    final_newline: bool = True
    floor: str | None = None
    """The file's own spelling of the floor, where a game has two."""
    separator: str | None = None
    """The separator between tiles that are words; None for spaces."""


@dataclass(frozen=True, eq=False)
class Text:
    """A whole file, or the lines of one level in a file of several."""

    data: bytes
    string: str
    """The decoded text, with no BOM, and with `\\n` for every line end."""
    layout: Layout
    first_line: int = 1
    first_column: int = 1
    """More than 1 for a part that starts inside a line, which it shares with another level."""

    @classmethod
    def decode(cls, data: bytes, encoding: str | None = None, first_line: int = 1) -> "Text":
        encoding = encoding or _UTF_16.get(data[:2], "utf-8")
        try:
            string = data.decode(encoding, _error_handler(encoding))
        except UnicodeDecodeError:
            cause = "the file starts as UTF-16 but is not valid UTF-16"
            raise LoadError("unreadable", cause) from None
        if "\0" in string:
            raise LoadError("unreadable", "the file holds NUL bytes: it is not a text file")
        bom = string.startswith(_BOM)
        if bom:
            string = string.lstrip(_BOM)
        newline = "\n"
        if "\r" in string:
            newline = "\r\n" if "\r\n" in string else "\r"
            string = string.replace("\r\n", "\n").replace("\r", "\n")
        return cls(data, string, Layout(encoding, bom, newline, string.endswith("\n")), first_line)

    @classmethod
    def of(cls, lines: Iterable[str], layout: Layout) -> "Text":
        """The text of a new file with these lines."""
        raw = layout.newline.join(lines)
        if raw and layout.final_newline:
            raw += layout.newline
        return cls._encode(_BOM + raw if layout.bom else raw, layout.encoding)

    @classmethod
    def _encode(cls, raw: str, encoding: str, first_line: int = 1) -> "Text":
        return cls.decode(raw.encode(encoding, _error_handler(encoding)), encoding, first_line)

    @cached_property
    def lines(self) -> list[str]:
        """The lines, without their line ends. An empty text has one empty line."""
        return self.string.removesuffix("\n").split("\n")

    def line(self, number: int) -> str:
        return self.lines[number - self.first_line]

    @cached_property
    def last_line(self) -> int:
        # A line end that is the last character starts no new line.
        return self.first_line + self.string.count("\n", 0, -1)

    def excerpt(self, first: int, last: int) -> list[str]:
        """Lines `first` to `last`, found without splitting a huge file."""
        string, start, line = self.string, 0, self.first_line
        stride = 1 << 16
        while line + (skipped := string.count("\n", start, start + stride)) < first:
            start, line = start + stride, line + skipped
            if start >= len(string):
                return []
        found = []
        while line <= last and start < len(string):
            end = string.find("\n", start)
            end = len(string) if end < 0 else end
            if line >= first:
                found.append(("" if start else " " * (self.first_column - 1)) + string[start:end])
            start, line = end + 1, line + 1
        return found

    def rest_of_line(self, start: Position) -> str:
        line, column = start
        return "".join(self.excerpt(line, line))[column - 1 :]

    def end_of(self, start: Position, extent: Extent) -> Position:
        """The position just after the text that begins at `start`."""
        found = re.match(_EXTENTS[extent], self.rest_of_line(start))
        assert found
        return start[0], start[1] + found.end()

    def edited(self: AnyText, edits: LineEdits, layout: Layout | None = None) -> AnyText:
        """Apply edits. Each line keeps its own line end, unless `layout` changes the kind."""
        wanted = layout or self.layout
        if not edits and wanted[:4] == self.layout[:4]:
            return self
        mark, ends = self._mark_and_ends()
        if wanted.newline != self.layout.newline:
            ends = [end and wanted.newline for end in ends]
        if wanted.bom != self.layout.bom:
            mark = _BOM if wanted.bom else ""
        lines = list(self.lines)
        for number, new in edits.items():
            index = number - self.first_line
            lines[index] = (ends[index] or wanted.newline).join(new)
            ends[index] = ends[index] if new else ""
        raw = "".join(map(str.__add__, lines, ends))
        if layout and not layout.final_newline:
            raw = raw.rstrip("\r\n")
        elif layout and raw and not raw.endswith(("\r", "\n")):
            raw += layout.newline
        text = Text._encode(mark + raw, wanted.encoding)
        return replace(self, data=text.data, string=text.string, layout=text.layout)

    def with_string(self: AnyText, string: str) -> AnyText:
        """The text changed to `string`, which ends as this one does. Lines keep their line ends."""
        old, new = self.lines, string.removesuffix("\n").split("\n")
        added, first = len(new) - len(old), self.first_line
        pairs = enumerate(zip(old, new, strict=False))
        if not added:
            return self.edited({first + n: [line] for n, (was, line) in pairs if was != line})
        head = next((n for n, (was, line) in pairs if was != line), min(len(old), len(new)) - 1)
        stop = len(old)
        while (
            stop > head + 1 and stop + added > head + 1 and old[stop - 1] == new[stop + added - 1]
        ):
            stop -= 1
        edits: dict[int, list[str]] = {first + n: [] for n in range(head, stop - 1)}
        return self.edited(edits | {first + stop - 1: new[head : stop + added]})

    def cut(self, starts: Iterable[int]) -> list["Text"]:
        """Split the text before each of the given lines. The parts' bytes add up to the whole."""
        return self.cut_at((line, 1) for line in starts)

    def cut_at(self, starts: Iterable[Position]) -> list["Text"]:
        """Like `cut`, at any positions. A BOM counts as a part of the first line."""
        mark, ends = self._mark_and_ends()
        raw = mark + "".join(map(str.__add__, self.lines, ends))
        lengths = (len(line) + len(end) for line, end in zip(self.lines, ends, strict=True))
        line_starts = list(accumulate(lengths, initial=len(mark)))
        bounds = [(self.first_line, 1), *starts, (self.last_line + 1, 1)]
        offsets = [line_starts[line - self.first_line] + column - 1 for line, column in bounds]
        spans = pairwise(0 if offset == len(mark) else offset for offset in offsets)
        return [
            replace(self._encode(raw[start:stop], self.layout.encoding, line), first_column=column)
            for (line, column), (start, stop) in zip(bounds, spans, strict=False)
        ]

    def _mark_and_ends(self) -> tuple[str, list[str]]:
        """The BOM as it stands in the file, and the end of each line."""
        raw = self.data.decode(self.layout.encoding, _error_handler(self.layout.encoding))
        mark = raw[: len(raw) - len(raw.lstrip(_BOM))]
        ends = re.findall(_LINE_END, raw) if "\r" in raw else ["\n"] * raw.count("\n")
        return mark, ends if self.layout.final_newline else [*ends, ""]


def _error_handler(encoding: str) -> str:
    # Bytes that are not UTF-8 are unknown tiles, and must survive a save.
    return "surrogateescape" if encoding == "utf-8" else "strict"
