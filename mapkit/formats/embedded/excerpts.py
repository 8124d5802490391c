"""Cut a source file into a part for each level, so that each is read and written by itself."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate

from mapkit.core.text import Position, Text
from mapkit.formats.embedded.literals import Form, LevelLiteral, LiteralReader
from mapkit.formats.splitting import Span, Splitter

_SIZE = re.compile(
    r"(?i)(?:width|height|rows|col(?:umn)?s|size)\w*[\"']?[ \t:=]{1,9}([0-9]{1,9})\b"
)
_SIZED_LANGUAGES = ("c", "cpp", "csharp", "java")


class LineStarts:
    """Turns offsets in a text into lines and columns of its file."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self._starts = [0, *accumulate(len(line) + 1 for line in text.lines)]

    def position(self, offset: int) -> Position:
        index = bisect_right(self._starts, offset) - 1
        first_column = self._text.first_column if index == 0 else 1
        return self._text.first_line + index, offset - self._starts[index] + first_column


@dataclass(frozen=True, eq=False, kw_only=True)
class Excerpt(Text):
    """A level's literal, with the code before it on its line and all code up to the next level."""

    language: str
    splitter: Splitter
    form: Form
    before: int
    after: int
    """How many characters stand before the literal, and after it. No edit changes these."""
    title: str
    size_line: int | None
    """The line of the file at which the level's size seems to be stated, if any."""
    first_read: tuple[str, LevelLiteral]
    """The literal's text and its reading when the file was cut, which spares a second lexing."""
    meant: list[list[str]] | None = None
    """After an edit, the words that the literal should hold."""

    @property
    def is_faithful(self) -> bool:
        """False after an edit that the literal cannot express, such as a quote in a raw string.

        This reads the literal again, so it is left until a save and does not hold up painting.
        """
        return self.meant in (None, self.words)

    @cached_property
    def typed(self) -> str:
        """The text of the literal."""
        return self.string[self.before : len(self.string) - self.after]

    @cached_property
    def literal(self) -> LevelLiteral | None:
        """The literal, with offsets that count in `typed`."""
        typed, literal = self.first_read
        if typed == self.typed:
            return literal
        return LiteralReader(self.typed, self.language, self.splitter).only(self.form)

    @cached_property
    def words(self) -> list[list[str]]:
        return [row.words(self.splitter) for row in self.literal.rows] if self.literal else []

    def with_literal(self, typed: str) -> "Excerpt":
        end = self.before + len(self.typed)
        return self.with_string(self.string[: self.before] + typed + self.string[end:])


class LiteralPlaces:
    """Where the cells of an excerpt's literal stand in the file."""

    def __init__(self, excerpt: Excerpt) -> None:
        self._excerpt, self._lines = excerpt, LineStarts(excerpt)
        self._rows = excerpt.literal.rows if excerpt.literal else ()
        self._spans = lru_cache(maxsize=64)(lambda row: self._rows[row].spans(excerpt.splitter))

    @property
    def lines(self) -> list[int]:
        """The line on which each row starts. Rows may share one."""
        return [self._position(row.start)[0] for row in self._rows]

    def span(self, row: int, column: int) -> tuple[Position, Position]:
        spans: Sequence[Span] = self._spans(row)
        end = spans[-1][1] if spans else self._rows[row].start
        start, stop = spans[column] if column < len(spans) else (end, end)
        return self._position(start), self._position(stop)

    def _position(self, offset: int) -> Position:
        return self._lines.position(self._excerpt.before + offset)


def cut_out(
    text: Text, reader: LiteralReader, literals: Sequence[LevelLiteral]
) -> tuple[Text, list[Excerpt]]:
    """The text above the first level, and an excerpt for each. Their bytes add up to the file."""
    string, lines = text.string, LineStarts(text)
    stops = [0, *(literal.stop for literal in literals)]
    starts = [
        max(previous, string.rfind("\n", previous, literal.start) + 1)
        for previous, literal in zip(stops, literals, strict=False)
    ]
    heading, *parts = text.cut_at(map(lines.position, starts))
    sizes = {int(found[1]): found.start() for found in _SIZE.finditer(string)}
    excerpts = []
    for part, start, literal in zip(parts, starts, literals, strict=True):
        stated = _size_stated_at(literal, reader, string[start : literal.start], sizes)
        before = literal.start - start
        excerpts.append(
            Excerpt(
                part.data,
                part.string,
                part.layout,
                part.first_line,
                part.first_column,
                language=reader.language,
                splitter=reader.splitter,
                form=literal.form,
                before=before,
                after=len(part.string) - before - (literal.stop - literal.start),
                title=literal.title,
                first_read=(string[literal.start : literal.stop], literal.by_itself()),
                size_line=None if stated is None else lines.position(stated)[0],
            )
        )
    return heading, excerpts


def _size_stated_at(
    literal: LevelLiteral, reader: LiteralReader, lead: str, sizes: dict[int, int]
) -> int | None:
    """The offset of a declaration such as `map[8][8]`, or of a size such as `width = 8`."""
    if reader.language in _SIZED_LANGUAGES and (any(literal.declared.sizes) or "array<" in lead):
        return max(0, reader.text.rfind(literal.declared.name, 0, literal.start))
    own = len(literal.rows[0].words(reader.splitter)), len(literal.rows)
    return next((sizes[size] for size in own if size in sizes), None)
