"""Find the literals that are shaped like a level. The game's tiles need not be known."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from mapkit.formats.embedded.strings import (
    Character,
    Quoting,
    characters,
    is_interpolated,
    quoting_of,
)
from mapkit.formats.embedded.syntax import (
    Declared,
    Group,
    Node,
    declared,
    parse,
    signature,
    stop_of,
)
from mapkit.formats.source_tokens import Token
from mapkit.formats.splitting import BLANKS, FixedWidth, Span, Splitter

Form = Literal["strings", "lists", "flat", "text"]
"""A list of strings, a list of lists, a list typed one row to a line, or a string of lines."""

MIN_SIDE = 3
"""A smaller literal is more likely a table of directions or colours than a level."""

_STRINGS = re.compile(r"s(?:\+?s)*")
_WORD = re.compile(r"-?d|n(?:[.:]+n)*")
_LIST = re.compile(r"(?:N[n<>.]*[\[(]*(?=\{))?[\[({]")


class Cell(NamedTuple):
    """An item of a list. Its span includes its quotes."""

    word: str
    start: int
    stop: int
    quoting: Quoting | None = None


class LiteralRow(NamedTuple):
    """A row: a string's `characters`, or a list's `cells`."""

    start: int
    stop: int
    characters: Sequence[Character] | None = None
    cells: Sequence[Cell] = ()
    quoting: Quoting | None = None

    @property
    def typed(self) -> str:
        return "".join([character.value for character in self.characters or ()])

    def words(self, splitter: Splitter) -> list[str]:
        if self.characters is None:
            return [splitter.word_for(cell.word) for cell in self.cells]
        return splitter.words(self.typed)

    def spans(self, splitter: Splitter) -> list[Span]:
        """Where the text of each cell stands in the file, inside any quotes."""
        if (chars := self.characters) is None:
            return [_inside_quotes(cell) for cell in self.cells]
        return [
            (chars[start].start, chars[stop - 1].stop) if start < stop else (self.stop, self.stop)
            for start, stop in splitter.spans(self.typed)
        ]

    def counted_from(self, origin: int) -> "LiteralRow":
        chars = self.characters and [
            Character(value, start - origin, stop - origin, quoting)
            for value, start, stop, quoting in self.characters
        ]
        cells = [
            Cell(word, start - origin, stop - origin, quoting)
            for word, start, stop, quoting in self.cells
        ]
        return LiteralRow(self.start - origin, self.stop - origin, chars, cells, self.quoting)


def _inside_quotes(cell: Cell) -> Span:
    opening, closing, _ = cell.quoting or Quoting("", "")
    return cell.start + len(opening), cell.stop - len(closing)


class LevelLiteral(NamedTuple):
    form: Form
    start: int
    stop: int
    rows: Sequence[LiteralRow]
    computed_at: int | None = None
    """The offset of the first part that only running the program would give. It has no row."""
    declared: Declared = Declared()

    @property
    def title(self) -> str:
        name, number, _ = self.declared
        return f"{name} {number}".strip() if number else name

    def by_itself(self) -> "LevelLiteral":
        """The literal with offsets that count from its own start."""
        rows = [row.counted_from(self.start) for row in self.rows]
        return self._replace(start=0, stop=self.stop - self.start, rows=rows)


IsLevel = Callable[[LevelLiteral, list[list[str]]], bool]
"""Whether a literal, which has these rows of words, is a level."""


@dataclass(frozen=True)
class LiteralReader:
    text: str
    language: str
    splitter: Splitter
    """How a row that is a string is split into cells."""

    def levels(self, is_level: IsLevel) -> Iterator[LevelLiteral]:
        """The levels, in the order of the text. A list that is none is searched for others."""
        pending = [self._values_in(parse(self.text, self.language), Declared())]
        while pending:
            if (found := next(pending[-1], None)) is None:
                pending.pop()
                continue
            value, names = found
            named = (literal._replace(declared=names) for literal in self._readings(value))
            if level := next((each for each in named if self._passes(each, is_level)), None):
                yield level
            elif isinstance(value, Group):
                pending.append(self._values_in(value, names))

    def only(self, form: Form) -> LevelLiteral | None:
        """The text as one literal of a known form, whatever its size and its tiles."""
        value, _ = next(self._values_in(parse(self.text, self.language), Declared()), (None, None))
        readings = self._readings(value) if value else ()
        whole = (each for each in readings if (each.start, each.stop) == (0, len(self.text)))
        return next((each for each in whole if each.form == form and not each.computed_at), None)

    def _passes(self, literal: LevelLiteral, is_level: IsLevel) -> bool:
        if len(literal.rows) < (MIN_SIDE if literal.computed_at is None else 1):
            return False
        rows = [row.words(self.splitter) for row in literal.rows]
        width, times = Counter(map(len, rows)).most_common(1)[0]
        if literal.form == "flat" and (width < MIN_SIDE or 2 * times <= len(rows)):
            return False  # a long list that was only wrapped
        return max(map(len, rows)) >= MIN_SIDE and is_level(literal, rows)

    def _values_in(
        self, group: Group, outer: Declared
    ) -> Iterator[tuple["Group | _Run", Declared]]:
        """The groups and the runs of joined strings directly inside a group, with their names."""
        for number, nodes in enumerate(group.elements, 1):
            letters, unnamed = signature(nodes), outer
            if group.bracket in ("[", "{") or (group.bracket == "(" and len(group.elements) > 1):
                unnamed = Declared(outer.name, outer.number or number, outer.sizes[1:])
            for found in re.finditer(rf"{_STRINGS.pattern}|[\[({{]", letters):
                start, stop = found.span()
                is_operand = "+" in letters[max(0, start - 1) : start] or (
                    letters[stop : stop + 1] in ("+", "*", "%")
                )
                first = nodes[start]
                value = first if isinstance(first, Group) else _Run(nodes[start:stop], is_operand)
                yield value, declared(nodes, start, self.text) or unnamed

    def _readings(self, value: "Group | _Run") -> Iterator[LevelLiteral]:
        """The ways in which a value can be read as rows."""
        if isinstance(value, _Run):
            yield from self._as_text(value)
        elif value.elements and all(value.elements):
            yield from self._as_rows(value, "strings", self._string_row)
            yield from self._as_rows(value, "lists", self._list_row)
            yield from self._as_flat(value)

    def _as_rows(
        self, group: Group, form: Form, row_of: Callable[[Sequence[Node]], LiteralRow | None]
    ) -> Iterator[LevelLiteral]:
        read = list(map(row_of, group.elements))
        rows = list(filter(None, read))
        others = [nodes for nodes, row in zip(group.elements, read, strict=True) if not row]
        if not others:
            yield LevelLiteral(form, group.start, group.stop, rows)
        elif (
            group.bracket != "(" and len(read) >= MIN_SIDE and self._are_computed(others, len(rows))
        ):
            yield LevelLiteral(form, group.start, group.stop, rows, others[0][0].start)

    def _are_computed(self, elements: Sequence[Sequence[Node]], plain_rows: int) -> bool:
        """Whether the elements that are no rows would give rows, as `"#" * 8` or `[0, x + 1]`."""
        for nodes in elements:
            letters = signature(nodes)
            is_value = re.fullmatch("-?d", letters) or self._characters(nodes) is not None
            if is_value or re.match("[sn][:=]", letters):  # a field of a record
                return False
            if plain_rows < 2 and not re.search(r"[s\[{]", letters):
                return False
            if plain_rows < 2 and _LIST.fullmatch(letters):
                return False
        return True

    def _as_flat(self, group: Group) -> Iterator[LevelLiteral]:
        if self.text.find("\n", group.start, group.stop) < 0 or not self._cell(group.elements[0]):
            return
        lines: list[list[Cell]] = []
        computed_at, previous = None, group.start
        for nodes in group.elements:
            if not lines or self.text.find("\n", previous, nodes[0].start) >= 0:
                lines.append([])
            previous = nodes[0].start
            if (cell := self._cell(nodes)) is None:
                cell, computed_at = Cell("", previous, previous), computed_at or previous
            lines[-1].append(cell)
        rows = [LiteralRow(self._indented(c[0].start), c[-1].stop, cells=c) for c in lines]
        if len(rows) >= MIN_SIDE or computed_at is None:
            yield LevelLiteral("flat", group.start, group.stop, rows, computed_at)

    def _indented(self, offset: int) -> int:
        """The start of the line if only blanks are before the offset, since they align a word."""
        start = self.text.rfind("\n", 0, offset) + 1
        return offset if self.text[start:offset].strip(BLANKS) else start

    def _as_text(self, run: "_Run") -> Iterator[LevelLiteral]:
        start, stop = run.nodes[0].start, stop_of(run.nodes[-1])
        typed = self.text[start:stop]
        if "\n" not in typed and "\\n" not in typed:
            return
        if (chars := self._characters(run.nodes, interpolated=True)) is None:
            return
        is_computed = run.is_operand or self._characters(run.nodes) is None
        rows = _lines(chars) if any(c.value == "\n" for c in chars) else _pieces(chars)
        has_spaces = isinstance(self.splitter, FixedWidth) and self.splitter.has_blank_cells
        rows = _dedented(rows, has_spaces)
        if len(rows) >= MIN_SIDE or not is_computed:
            yield LevelLiteral("text", start, stop, rows, start if is_computed else None)

    def _characters(
        self, nodes: Sequence[Node], interpolated: bool = False
    ) -> list[Character] | None:
        """The characters of joined strings. None if the nodes are anything else."""
        if not _STRINGS.fullmatch(signature(nodes)):
            return None
        found: list[Character] = []
        for token in nodes:
            if isinstance(token, Token) and token.kind == "string":
                quoting = quoting_of(token.text, self.language)
                if not quoting or (not interpolated and is_interpolated(token.text, quoting)):
                    return None
                found += characters(token.text, token.start, quoting, self.language)
        return found

    def _string_row(self, nodes: Sequence[Node]) -> LiteralRow | None:
        inner = _unwrapped(nodes)
        if (chars := self._characters(inner)) is None or not isinstance(inner[0], Token):
            return None
        while chars and chars[-1].value in "\r\n":
            chars.pop()
        if any(character.value == "\n" for character in chars):
            return None
        quoting = quoting_of(inner[0].text, self.language)
        return LiteralRow(nodes[0].start, stop_of(nodes[-1]), chars, quoting=quoting)

    def _list_row(self, nodes: Sequence[Node]) -> LiteralRow | None:
        if not (isinstance(group := nodes[-1], Group) and _LIST.fullmatch(signature(nodes))):
            return None
        cells = []
        for element in group.elements:
            if not (element and (cell := self._cell(element) or self._cell(_unwrapped(element)))):
                return None
            cells.append(cell)
        return LiteralRow(nodes[0].start, group.stop, cells=cells) if cells else None

    def _cell(self, nodes: Sequence[Node]) -> Cell | None:
        if isinstance(first := nodes[0], Group):
            return None
        kind, start, typed = first
        if len(nodes) == 1 and kind in ("number", "name"):
            return Cell(typed, start, start + len(typed))
        if len(nodes) == 1 and kind == "string":
            string = _plain_string(typed, self.language)
            return Cell(string[0], start, start + len(typed), string[1]) if string else None
        if _WORD.fullmatch(signature(nodes)):
            stop = stop_of(nodes[-1])
            return Cell(self.text[start:stop].replace(" ", ""), start, stop)
        return None


@lru_cache(maxsize=512)
def _plain_string(typed: str, language: str) -> tuple[str, Quoting] | None:
    """The value and the quoting of a string, unless it is left open or has code in it."""
    quoting = quoting_of(typed, language)
    if not quoting or is_interpolated(typed, quoting):
        return None
    return "".join(char.value for char in characters(typed, 0, quoting, language)), quoting


class _Run(NamedTuple):
    """Strings that stand side by side or are joined by `+`."""

    nodes: Sequence[Node]
    is_operand: bool
    """Whether something that is no string is joined to them."""


def _unwrapped(nodes: Sequence[Node]) -> Sequence[Node]:
    """The item of a list of one, such as `["#"]`. Any other nodes are returned as they are."""
    group = nodes[0]
    is_wrapped = len(nodes) == 1 and isinstance(group, Group) and len(group.elements) == 1
    return (isinstance(group, Group) and is_wrapped and group.elements[0]) or nodes


def _row_of(chars: Sequence[Character], after: Character) -> LiteralRow:
    """The row with these characters. If there are none, it stands just before `after`."""
    start, stop = (chars[0].start, chars[-1].stop) if chars else (after.start, after.start)
    return LiteralRow(start, stop, chars, quoting=(chars[0] if chars else after).quoting)


def _lines(chars: Sequence[Character]) -> list[LiteralRow]:
    rows, line = [], list[Character]()
    for character in chars:
        if character.value == "\n":
            rows.append(_row_of(line, character))
            line = []
        elif character.value != "\r":
            line.append(character)
    return [*rows, _row_of(line, chars[-1])]


def _pieces(chars: Sequence[Character]) -> list[LiteralRow]:
    """A row for each of the strings that are joined, where they hold no line ends."""
    starts = {later.start for one, later in pairwise(chars) if one.stop < later.start}
    rows: list[list[Character]] = []
    for character in chars:
        if not rows or character.start in starts:
            rows.append([])
        rows[-1].append(character)
    return [_row_of(row, row[0]) for row in rows]


def _dedented(rows: list[LiteralRow], has_spaces: bool) -> list[LiteralRow]:
    """The rows without the blank lines around them, and without the indent of the code.

    Where a space is a tile, only the indent of the closing quotes is known to be no cells.
    """
    closing = ""
    if (
        len(rows) > 1
        and not (last := rows[-1].typed).strip(BLANKS)
        and len(last) < len(rows[-2].typed)
    ):
        closing, rows = last, rows[:-1]
    filled = [n for n, row in enumerate(rows) if (row.typed if has_spaces else row.typed.strip())]
    rows = rows[filled[0] : filled[-1] + 1] if filled else []
    typed = (row.typed for row in rows)
    indent = min((len(t) - len(t.lstrip(BLANKS)) for t in typed if t.strip(BLANKS)), default=0)
    if not (indent := min(indent, len(closing)) if has_spaces else indent):
        return rows
    return [
        _row_of(chars[indent:], chars[-1]) if len(chars := row.characters or ()) > indent else row
        for row in rows
    ]
