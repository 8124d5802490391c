"""Find the elements of a scene, and have the classifier of lines tell its rows from other text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

from mapkit.core.errors import LoadError
from mapkit.core.level import Level, Source
from mapkit.core.options import Options
from mapkit.core.text import Text
from mapkit.core.tiles import Tileset
from mapkit.formats.line_kinds import BLANK, PROSE, ROW
from mapkit.formats.lines import Lines, classify
from mapkit.formats.row import RowStyle
from mapkit.games.cub3d.header import BLANKS, Element, is_sentence, is_value_of, optional, required

_MOST_TEXT_LINES = 100_000
_FIRST_WORD = re.compile(f"([{BLANKS}]*)([^{BLANKS}]*)([{BLANKS}]*)")
_NEVER_IN_A_ROW = f",|^R[{BLANKS}]+[0-9]+[{BLANKS}]+[0-9]+$"
"""A colour, or the old subject's resolution, is no row though its digits may be mostly tiles."""


class Line(NamedTuple):
    """A line that is no row, split into parts that join up to the line as it was typed."""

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


@dataclass(eq=False, kw_only=True)
class SceneSource(Source):
    element_lines: list[Line]
    """One for each element of the header."""
    others: list[Line]
    """The text before and after the map that is no element."""

    @property
    def map_line(self) -> int:
        """The line on which the map begins, or the one after the last if there is no map."""
        return self.lines[0] if self.lines else self.text.last_line + 1


def scene_source(level: Level) -> SceneSource | None:
    return cast("SceneSource | None", level.typed)


def find_elements(text: Text, options: Options) -> list[tuple[Element, Line]]:
    """Each element of a scene with its line, in the order of the file.

    Words may begin as an element does. A line in the wrong case, such as `no doors`, is an element
    only if the scene lacks that one and the value is of its kind. A sentence such as `NO WAY OUT`
    is none if another line has the value.
    """
    known = (*required(options), *optional(options))
    by_case = {name.lower(): name for name in reversed(known)}
    start = re.compile(f"[{BLANKS}]*(?:{'|'.join(map(re.escape, known))})(?![^{BLANKS}])", re.I)
    numbered = enumerate(text.lines, text.first_line)
    lines = [Line.parse(number, typed) for number, typed in numbered if start.match(typed)]
    _refuse_endless_text(len(lines))
    exact = [line for line in lines if line.word in known]
    given = {line.word for line in exact if is_value_of(line.word, line.value)}
    given.intersection_update(required(options))
    found = {
        line: line.word for line in exact if not (line.word in given and is_sentence(line.value))
    }
    present = set(found.values())
    for line in lines:
        name = by_case.get(line.word.lower())
        if name and name not in present and is_value_of(name, line.value):
            found[line] = name
            present.add(name)
    return [(Element(name, line.value), line) for line, name in sorted(found.items())]


def classify_scene(text: Text, tiles: Tileset, element_lines: Sequence[Line]) -> Lines:
    """The map runs from the first row to the last, and a blank line within it is a row too."""
    style = RowStyle(tiles, enclosed=True, ragged=True, never=_NEVER_IN_A_ROW)
    found = classify(text, style, header=[line.number for line in element_lines])
    kinds = found.kinds
    _refuse_endless_text(len(element_lines) + kinds.count(PROSE))
    if ROW in kinds:
        first, last = kinds.index(ROW), kinds.rindex(ROW)
        kinds = kinds[:first] + kinds[first:last].replace(BLANK, ROW) + kinds[last:]
    return found._replace(kinds=kinds)


def _refuse_endless_text(lines: int) -> None:
    if lines > _MOST_TEXT_LINES:
        message = f"the scene has more than {_MOST_TEXT_LINES:,} lines of text besides its map"
        raise LoadError("too-large", message)
