"""Parse XML into elements that know their place in the text, and edit that text in place."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from html import escape
from xml.parsers import expat

from mapkit.core.errors import LoadError
from mapkit.core.grid import MAX_CELLS

_MAX_ELEMENTS = 1_000_000
_TAG = re.compile(r"""<(?:[^>"']|"[^"]*"|'[^']*')*>""")
_ATTRIBUTE = re.compile(r"""([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")
_REFERENCE = re.compile(r"&([^\s&;#]+);")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")

Splice = tuple[int, int, str]
"""The start and the end of some text, and what replaces it."""


@dataclass(eq=False)
class Element:
    """An XML element, with its place in the parsed string."""

    name: str
    attributes: dict[str, str]
    parent: "Element | None"
    start: int
    inside: int
    """The index after its start tag."""
    closing: int = 0
    """The index of its end tag, or `inside` if it has none."""
    stop: int = 0
    pieces: list[tuple[int, str]] = field(default_factory=list)
    """Its text, and where each piece of that starts."""

    @property
    def text(self) -> str:
        return "".join(piece for _, piece in self.pieces)


class Parser:
    """Lists the elements of a string. Raises ExpatError if it is not well formed."""

    def __init__(self, string: str, prolog: str = "") -> None:
        self.elements: list[Element] = []
        self._string, self._open = string, list[Element]()
        self._entities: dict[str, str] = {}
        before = prolog.encode("utf-8", "replace")
        self._data = before + string.encode("utf-8", "replace")
        self._byte, self._index = len(before), 0
        self._expat = parser = expat.ParserCreate("utf-8")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        parser.SkippedEntityHandler = lambda name, _: self._characters(f"&{name};")
        parser.ExternalEntityRefHandler = lambda *_: 0  # an error: no other file is read
        parser.EntityDeclHandler = self._declare
        parser.EndDoctypeDeclHandler = self._refuse_long_expansion

    def parse(self) -> None:
        self._expat.Parse(self._data, True)

    def _here(self) -> int:
        """The index in the string of the current event. Expat counts bytes."""
        byte = self._expat.CurrentByteIndex
        self._index += len(self._data[self._byte : byte].decode())
        self._byte = byte
        return self._index

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if not (tag := _TAG.match(self._string, self._here())):
            line = self._expat.CurrentLineNumber
            raise LoadError("unreadable", f"an entity in line {line} holds tags; write them out")
        parent = self._open[-1] if self._open else None
        self._open.append(Element(name, attributes, parent, *tag.span()))
        self.elements.append(self._open[-1])

    def _end(self, name: str) -> None:
        element = self._open.pop()
        element.closing = element.stop = element.inside
        if self._string[element.inside - 2] != "/":
            element.closing = self._here()
            element.stop = self._string.index(">", element.closing) + 1

    def _characters(self, text: str) -> None:
        if self._open and self._open[-1].name != "Level":
            self._open[-1].pieces.append((self._here(), text))

    def _declare(self, name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        self._entities.setdefault(name, value or "")

    def _refuse_long_expansion(self) -> None:
        """Expat has a guard of its own, but that lets a large file grow a hundredfold."""

        @cache
        def length(name: str) -> int:
            value = self._entities.get(name, "")
            return len(value) + sum(map(length, _REFERENCE.findall(value)))

        try:
            if sum(map(length, _REFERENCE.findall(self._string))) <= MAX_CELLS:
                return
        except RecursionError:
            pass
        raise LoadError("too-large", f"its XML entities expand past {MAX_CELLS:,} characters")


def elements_of(string: str) -> list[Element]:
    """The elements of a whole document."""
    if string.count("<") > 2 * _MAX_ELEMENTS:
        raise LoadError("too-large", f"the file has more than {_MAX_ELEMENTS:,} elements")
    parser = Parser(string)
    try:
        parser.parse()
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        if "amplification" in cause:
            raise LoadError("too-large", "its XML entities expand too far") from None
        place = f"line {error.lineno}, column {error.offset + 1}"
        raise LoadError("unreadable", f"the XML is broken at {place}: {cause}") from None
    return parser.elements


def spliced(raw: str, splices: Iterable[Splice]) -> str:
    parts, done = [], 0
    for start, stop, new in sorted(splices):
        parts += [raw[done:start], new]
        done = stop
    return "".join(parts) + raw[done:]


def set_attribute(raw: str, element: Element, name: str, value: str) -> Iterator[Splice]:
    """Change an attribute, if the element has it."""
    for found in _ATTRIBUTE.finditer(raw, element.start, element.inside):
        if found[1] == name:
            yield found.start(2) + 1, found.end(2) - 1, escaped(value, quote=True)


def escaped(text: str, quote: bool = False) -> str:
    return escape(_NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", text), quote)
