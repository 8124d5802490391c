"""A document's text as the code editor holds it, which is not quite the file on disk."""

import os
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from lsprotocol import types

from mapkit.core.errors import MapkitError
from mapkit.core.text import Layout, Position, Text
from mapkit.formats.disk import MAX_BYTES, read_linked_file, stamp, too_large

_BOM = "\ufeff"
_CONTROL = re.compile("[\x01-\x08]")
_CODE_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
"""For each way in which a client counts columns, the codec and the bytes in one of its units."""


@dataclass(frozen=True, eq=False)
class Buffer:
    uri: str
    path: str
    typed: str
    """The text as the client sent it."""
    version: int | None = None
    units: str = "utf-16"
    """What the client counts columns in."""

    @cached_property
    def string(self) -> str:
        """The text with no BOM, and with `\\n` for every line end."""
        string = self.typed.removeprefix(_BOM)
        return string.replace("\r\n", "\n").replace("\r", "\n") if "\r" in string else string

    @cached_property
    def lines(self) -> list[str]:
        """The lines, with an empty one after a final newline."""
        return self.string.split("\n")

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 1 <= number <= len(self.lines) else ""

    def data(self) -> bytes:
        """The text with the encoding, the line ends and the last newline of the file on disk.

        Editors hide or change all three, so the buffer is no evidence of them.
        """
        if len(self.typed) > MAX_BYTES:
            raise too_large()
        layout = _saved_layout(self.path, stamp(self.path))
        if layout is None and _CONTROL.search(self.typed) and os.path.isfile(self.path):
            return read_linked_file(self.path)  # a binary file, whose NUL bytes an editor may hide
        if layout is None or not self.string:
            return self.typed.encode(errors="replace")
        string = self.string
        if layout.final_newline and not string.endswith("\n"):
            string += "\n"
        elif not layout.final_newline and not string.endswith("\n\n"):
            string = string.removesuffix("\n")
        raw = string.replace("\n", layout.newline)
        return (_BOM + raw if layout.bom else raw).encode(layout.encoding, "replace")

    def is_saved(self) -> bool:
        try:
            saved = Text.decode(read_linked_file(self.path))
        except MapkitError:
            return False
        # An editor shows bytes that are not UTF-8 in its own way, so only ASCII is compared then.
        codec = "utf-8" if saved.data.isascii() or _is_unicode(saved.string) else "ascii"
        ours, theirs = (text.removesuffix("\n") for text in (self.string, saved.string))
        return ours.encode(codec, "ignore") == theirs.encode(codec, "ignore")

    def to_client(self, position: Position) -> types.Position:
        """A line and column of mapkit's as the client counts them, kept within the text."""
        number, column = position
        if number > len(self.lines):
            number, column = len(self.lines), len(self.lines[-1]) + 1
        before = self._hidden(number) + self.line(number)[: column - 1]
        return types.Position(number - 1, self.width(before))

    def from_client(self, position: types.Position) -> Position:
        number, (codec, size) = position.line + 1, _CODE_UNITS[self.units]
        hidden = self._hidden(number)
        before = (hidden + self.line(number)).encode(codec, "replace")[: position.character * size]
        return number, len(before.decode(codec, "ignore").removeprefix(hidden)) + 1

    def range(self, start: Position, end: Position) -> types.Range:
        return types.Range(self.to_client(start), self.to_client(end))

    def whole_line(self, number: int) -> types.Range:
        return self.range((number, 1), (number, len(self.line(number)) + 1))

    def width(self, text: str) -> int:
        """The length of a text in the client's units."""
        codec, size = _CODE_UNITS[self.units]
        return len(text) if text.isascii() else len(text.encode(codec, "replace")) // size

    def _hidden(self, number: int) -> str:
        """The BOM, if the client counts one on this line."""
        return _BOM if number == 1 and self.typed.startswith(_BOM) else ""


def _is_unicode(string: str) -> bool:
    return string.encode(errors="ignore").decode() == string


@lru_cache(maxsize=256)
def _saved_layout(path: str, stamp: object) -> Layout | None:
    """How the file was saved; None if it holds no text. `stamp` is a part of the cache's key."""
    try:
        text = Text.decode(read_linked_file(path))
    except MapkitError:
        return None
    return text.layout if text.data else None


def path_key(path: str) -> str:
    """A spelling of a path by which to find its buffer."""
    return os.path.normcase(os.path.abspath(path))
