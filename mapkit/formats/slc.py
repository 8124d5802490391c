"""SLC collections: XML with a `Level` element for each level, and an `L` for each of its rows.

A file is cut into the text of each level, and a heading: the document without its levels. An edit
replaces only the characters that it is about, so all else keeps its bytes.
"""

import codecs
import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from xml.parsers import expat

from mapkit.core.errors import LoadError
from mapkit.core.text import Layout, LineEdits, Position, Text
from mapkit.core.words import visible
from mapkit.formats.plain_view import PlainView
from mapkit.formats.row import BLANKS
from mapkit.formats.xml_places import (
    Element,
    Parser,
    Splice,
    elements_of,
    escaped,
    set_attribute,
    spliced,
)

_DECLARED_ENCODING = re.compile(r"""<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)""")
_ANY_DOCTYPE = '<!DOCTYPE Level SYSTEM "">'  # with one, an unknown entity is no error
_EMPTY = """<?xml version="1.0" encoding="UTF-8"?>
<SokobanLevels>
  <Title>{title}</Title>
  <Description>{description}</Description>
  <LevelCollection MaxWidth="0" MaxHeight="0">
  </LevelCollection>
</SokobanLevels>
"""


@dataclass(frozen=True, eq=False)
class _LevelText(Text):
    """A `Level` element, up to the next one. Several may share a line."""

    prolog: str = _ANY_DOCTYPE
    """The start of the document, which declares its entities."""
    indent: int = 0
    """How many characters of its first line belong to what is before it."""
    is_resized: bool = False

    def excerpt(self, first: int, last: int) -> list[str]:
        lines = super().excerpt(first, last)
        if lines and first <= self.first_line:
            lines[0] = " " * self.indent + lines[0]
        return lines


def _raw(text: Text) -> str:
    """The text with its own line ends, and its BOM."""
    return text.data.decode(text.layout.encoding, "surrogateescape")


def _encoded(raw: str, encoding: str) -> bytes:
    return raw.encode(encoding, "surrogateescape" if encoding == "utf-8" else "xmlcharrefreplace")


def _level_text(raw: str, encoding: str, first_line: int) -> _LevelText:
    return _as_level_text(Text.decode(_encoded(raw, encoding), encoding, first_line))


def _as_level_text(text: Text) -> _LevelText:
    return _LevelText(text.data, text.string, text.layout, text.first_line)


def _in_declared_encoding(text: Text) -> Text:
    declared = _DECLARED_ENCODING.match(text.string)
    if text.layout.bom or not declared:
        return text
    try:
        encoding = codecs.lookup(declared[1]).name
        # A file that was read this far without a BOM is not in UTF-16, whatever it says.
        if b"<?xml".decode(encoding, "replace") != "<?xml":
            return text
        return Text.decode(text.data, encoding)
    except (LookupError, UnicodeError, LoadError):
        cause = f"it cannot be read in the encoding that it declares, '{visible(declared[1][:40])}'"
        raise LoadError("unreadable", cause) from None


def _line_breaks(raw: str) -> int:
    return raw.count("\n") + raw.count("\r") - raw.count("\r\n")


def _after_last_break(raw: str) -> int:
    return max(raw.rfind("\n"), raw.rfind("\r")) + 1


def _with_indent(raw: str, index: int) -> int:
    """The index at which the white space before `index` starts, within its line."""
    while index and raw[index - 1] in BLANKS:
        index -= 1
    return index


def split(text: Text) -> tuple[Text, list[Text]]:
    """The heading, and the text of each level."""
    text = _in_declared_encoding(text)
    raw, encoding = _raw(text), text.layout.encoding
    elements = elements_of(raw)
    levels = [element for element in elements if element.name == "Level"]
    collections = _collections(elements)
    if not levels:
        raise LoadError("unreadable", "it is XML, but holds no <Level>")
    if not {level.parent for level in levels}.issubset(collections):
        raise LoadError("unreadable", "each <Level> must stand in a <LevelCollection>")
    cuts = [_with_indent(raw, at) for at in (*(e.start for e in levels), collections[-1].closing)]
    head, prolog, texts = raw[: cuts[0]], raw[: elements[0].start], list[Text]()
    line, indent = 1 + _line_breaks(head), len(head[_after_last_break(head) :].lstrip("\ufeff"))
    for start, stop in pairwise(cuts):
        part = raw[start:stop]
        texts.append(replace(_level_text(part, encoding, line), prolog=prolog, indent=indent))
        breaks = _line_breaks(part)
        line, indent = line + breaks, len(part) + (-_after_last_break(part) if breaks else indent)
    return Text.decode(_encoded(head + raw[cuts[-1] :], encoding), encoding), texts


def _collections(elements: Sequence[Element]) -> list[Element]:
    """The collections that can hold levels: those with an end tag, straight inside the root."""
    found = (e for e in elements if e.name == "LevelCollection" and e.parent is elements[0])
    return [element for element in found if element.closing < element.stop]


def join(heading: Text, levels: Sequence["SlcView"]) -> bytes:
    """The whole document. Its `MaxWidth` and `MaxHeight` grow with a level that was resized."""
    raw = _raw(heading)
    collection = _collections(elements_of(raw))[-1]
    at = _with_indent(raw, collection.closing)
    splices = [(at, at, "".join(_raw(level.text) for level in levels))]
    sizes = [level.size for level in levels if level.is_resized]
    for name, lengths in zip(("MaxWidth", "MaxHeight"), zip(*sizes, strict=True), strict=False):
        stated = collection.attributes.get(name, "")
        if re.fullmatch("[0-9]{1,9}", stated) and int(stated) < max(lengths):
            splices += set_attribute(raw, collection, name, str(max(lengths)))
    return _encoded(spliced(raw, splices), heading.layout.encoding)


def _size(rows: Sequence[str]) -> tuple[int, int]:
    return max((len(row.rstrip(" ")) for row in rows), default=0), len(rows)


def new_heading(title: str, description: str) -> Text:
    filled = _EMPTY.format(title=escaped(title), description=escaped(description))
    return Text.decode(filled.encode())


def new_level(rows: Sequence[str], title: str, layout: Layout) -> "SlcView":
    width, height = _size(rows)
    lines = [
        f'    <Level Id="{escaped(title, quote=True)}" Width="{width}" Height="{height}">',
        *(f"      <L>{escaped(row)}</L>" for row in rows),
        "    </Level>",
    ]
    text = _level_text("".join(line + layout.newline for line in lines), layout.encoding, 1)
    return SlcView(replace(text, is_resized=True))


def about(heading: Text) -> list[str]:
    """What a collection says of itself, as lines of text."""
    elements = elements_of(_raw(heading))
    facts = [(e.name, e.text) for e in elements if e.parent is elements[0]]
    facts += [("Author", e.attributes.get("Copyright", "")) for e in _collections(elements)]
    lines = ((name, line.strip()) for name, text in facts for line in text.splitlines())
    return [line if name == "Description" else f"{name}: {line}" for name, line in lines if line]


class SlcView(PlainView):
    """The rows of one `Level` element."""

    def __init__(self, text: Text) -> None:
        # An editor's recovered work has only the bytes of each level.
        self.text = self._text = text if isinstance(text, _LevelText) else _as_level_text(text)
        self.is_resized = self._text.is_resized

    @cached_property
    def _raw(self) -> str:
        return _raw(self.text)

    @cached_property
    def _elements(self) -> list[Element]:
        parser = Parser(self._raw, self._text.prolog if "&" in self._raw else "")
        try:
            parser.parse()
        except expat.ExpatError:  # what follows the element belongs to the document
            return parser.elements if parser.elements and parser.elements[0].stop else []
        return parser.elements

    @cached_property
    def _rows(self) -> list[Element]:
        return [e for e in self._elements if e.name == "L" and e.parent is self._elements[0]]

    @cached_property
    def plain_lines(self) -> list[str]:
        return [row.text.replace("\n", "\N{SYMBOL FOR NEWLINE}").rstrip(" ") for row in self._rows]

    @property
    def size(self) -> tuple[int, int]:
        return _size(self.plain_lines)

    def attribute(self, name: str) -> str:
        return self._elements[0].attributes.get(name, "") if self._elements else ""

    def line_of(self, plain_line: int) -> int:
        return self.position(plain_line, 0)[0]

    @cached_property
    def _line_starts(self) -> list[int]:
        breaks = re.finditer(r"\r\n|\r|\n", self._raw)
        return [-self._text.indent, *(found.end() for found in breaks)]

    def position(self, plain_line: int, index: int) -> Position:
        row = self._rows[plain_line - self.text.first_line]
        at = row.closing
        for start, piece in row.pieces:
            if index < len(piece):
                at = start + index if self._raw.startswith(piece, start) else start
                break
            index -= len(piece)
        line = bisect_right(self._line_starts, at) - 1
        return self.text.first_line + line, at - self._line_starts[line] + 1

    def edited(self, edits: LineEdits, layout: Layout) -> Text:
        if not (edits and self._elements):
            return self.text
        first, level = self.text.first_line, self._elements[0]
        wanted = [
            new for n, old in enumerate(self.plain_lines, first) for new in edits.get(n, [old])
        ]
        if self._rows:
            splices = [self._retyped(self._rows[n - first], rows) for n, rows in edits.items()]
        else:
            wanted = list(edits[first])
            splices = [self._filled(level, "".join(map(_row_element, wanted)))]
        for name, old, new in zip(("Width", "Height"), self.size, _size(wanted), strict=True):
            if new != old:
                splices += set_attribute(self._raw, level, name, str(new))
        return self._with(splices, is_resized=_size(wanted) != self.size)

    def _retyped(self, element: Element, rows: Sequence[str]) -> Splice:
        """Put any number of rows in one's place, with its indentation."""
        raw, start = self._raw, _with_indent(self._raw, element.start)
        newline = next((end for end in ("\r\n", "\n", "\r") if raw.endswith(end, 0, start)), "")
        gap, old = newline + raw[start : element.start], element.text
        blanks = " " * len(old) if old.endswith(" ") else ""
        typed = [
            raw[element.start : element.stop]
            if row == old.rstrip(" ")
            else _row_element(row + blanks[len(row) :])
            for row in rows
        ]
        return element.start - len(gap), element.stop, "".join(gap + row for row in typed)

    def _filled(self, element: Element, content: str) -> Splice:
        if element.closing < element.stop:
            return element.closing, element.closing, content
        return element.stop - 2, element.stop, f">{content}</{element.name}>"

    def retitled(self, title: str) -> Text:
        level = self._elements[0]
        at = level.start + len("<Level")
        added = [(at, at, f' Id="{escaped(title, quote=True)}"')]
        return self._with([*set_attribute(self._raw, level, "Id", title)] or added)

    def _with(self, splices: Iterable[Splice], is_resized: bool = False) -> Text:
        old = self._text
        new = _level_text(spliced(self._raw, splices), old.layout.encoding, old.first_line)
        is_resized = is_resized or old.is_resized
        return replace(new, prolog=old.prolog, indent=old.indent, is_resized=is_resized)


def _row_element(row: str) -> str:
    return f"<L>{escaped(row)}</L>"
