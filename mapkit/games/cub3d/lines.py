"""Tell the lines of a scene apart: elements, rows of the map, and other text."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from typing import NamedTuple, cast

from mapkit.core.errors import LoadError
from mapkit.core.level import Level, Source
from mapkit.core.options import Options
from mapkit.core.text import Text
from mapkit.games.cub3d.header import BLANKS, Element, optional, required
from mapkit.games.cub3d.tiles import tiles_for

_MOST_TEXT_LINES = 100_000
_FIRST_WORD = re.compile(f"([{BLANKS}]*)([^{BLANKS}]*)([{BLANKS}]*)")
# Its digits may be mostly tiles, yet it is plainly the old subject's element.
_RESOLUTION = re.compile(f"R[{BLANKS}]+[0-9]+[{BLANKS}]+[0-9]+[{BLANKS}]*")


class Line(NamedTuple):
    """A line that is no row, in parts that add up to it."""

    number: int
    indent: str
    word: str
    gap: str
    value: str
    tail: str

    @classmethod
    def parse(cls, number: int, typed: str) -> "Line":
        head = _FIRST_WORD.match(typed)
        assert head
        value = typed[head.end() :].rstrip(BLANKS)
        return cls(number, head[1], head[2], head[3], value, typed[head.end() + len(value) :])

    def __str__(self) -> str:
        return "".join(self[1:])

    @property
    def word_at(self) -> tuple[int, int]:
        return self.number, len(self.indent) + 1

    @property
    def value_at(self) -> tuple[int, int]:
        return self.number, len(self.indent + self.word + self.gap) + 1


class Sorted(NamedTuple):
    elements: list[tuple[Element, Line]]
    rows: list[int]
    """Line numbers from the first row to the last, blank lines too, but no element's."""
    others: list[Line]
    """Text before and after the map."""


@dataclass(eq=False, kw_only=True)
class SceneSource(Source):
    element_lines: list[Line]
    """One for each element of the header."""
    others: list[Line]

    def without_note(self, number: int) -> str:
        return self.text.line(number).removesuffix(self.notes.get(number, ""))

    @property
    def map_line(self) -> int:
        """Where the map begins, or would."""
        return self.lines[0] if self.lines else self.text.last_line + 1


def scene_source(level: Level) -> SceneSource | None:
    return cast("SceneSource | None", level.typed)


def sort_lines(text: Text, options: Options) -> Sorted:
    exact = (*required(options), *optional(options))
    folded = {identifier.lower(): identifier for identifier in reversed(exact)}
    initials = {identifier[0] for identifier in exact}
    symbols = dict.fromkeys(tiles_for(options).codes)
    elements, others = [], []
    first = last = 0
    for number, typed in enumerate(text.lines, text.first_line):
        if not (initial := typed.lstrip(BLANKS)[:1]):
            continue
        if initial in "01" and initial not in initials and "," not in typed:
            first, last = first or number, number
            continue
        line = Line.parse(number, typed)
        recased = folded.get(line.word.lower()) if line.value else None
        if identifier := line.word if line.word in exact else recased:
            elements.append((Element(identifier, line.value), line))
        elif _is_row(typed.strip(BLANKS), symbols):
            first, last = first or number, number
        else:
            others.append(line)
        if len(elements) + len(others) > _MOST_TEXT_LINES:
            message = f"the scene has more than {_MOST_TEXT_LINES:,} lines of text besides its map"
            raise LoadError("too-large", message)
    rows = list(range(first, last + 1)) if first else []
    if among := {line.number for _, line in elements if first < line.number < last}:
        rows = [number for number in rows if number not in among]
    numbers = [line.number for line in others]
    del others[bisect_left(numbers, first) : bisect_left(numbers, last)]
    return Sorted(elements, rows, others)


def _is_row(typed: str, symbols: dict[int, None]) -> bool:
    if "," in typed or _RESOLUTION.fullmatch(typed):
        return False
    marks = typed.translate(dict.fromkeys(BLANKS.encode()))
    return typed[0] in "01" or 2 * len(marks.translate(symbols)) < len(marks)
