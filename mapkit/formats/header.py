"""The lines above a grid, described by patterns such as `{} {width} {height}`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from mapkit.core.errors import MapkitError
from mapkit.core.text import Text
from mapkit.core.words import visible

ABSENT = -1
"""The row and the column of a tile that the level does not have."""

_FIELD = re.compile(r"\{([^{}]*)\}")
_NAME = re.compile(r"|width|height|.+\.(?:row|column)")
_MAX_LINE = 500
_MAX_WILDCARDS = 3
"""With the limit on a line's length, this bounds the time that a match can take."""


class Number(NamedTuple):
    """A number in a header."""

    field: str
    """`width`, `height`, `NAME.row` or `NAME.column`."""
    value: int
    line: int
    start: int
    stop: int


class Header(NamedTuple):
    numbers: Sequence[Number] = ()
    misfit: tuple[int, str] | None = None
    """The first line that is missing or does not fit its pattern, and that pattern."""

    def edits(self, text: Text, values: Mapping[str, int]) -> dict[int, list[str]]:
        """The line edits that give the numbers these values. Leading zeros keep their width."""
        edits: dict[int, list[str]] = {}
        for field, value, line, start, stop in reversed(self.numbers):
            if values[field] != value:
                (typed,) = edits.get(line, [text.line(line)])
                digits = stop - start if typed[start] == "0" else 0
                edits[line] = [typed[:start] + str(values[field]).zfill(digits) + typed[stop:]]
        return edits


def fields_of(pattern: str) -> list[str]:
    """The names of a pattern's numbers. Raises MapkitError for a pattern that cannot be used."""
    fields = _FIELD.findall(pattern)
    for field in fields:
        if not _NAME.fullmatch(field):
            known = "{width}, {height}, {NAME.row}, {NAME.column} and {}"
            raise MapkitError(f"unknown field {{{visible(field)}}}; a pattern may hold {known}")
    if _parts(pattern)[1::2].count("") > _MAX_WILDCARDS:
        raise MapkitError(f"a line has at most {_MAX_WILDCARDS} separate {{}}; one takes any text")
    return list(filter(None, fields))


def read_header(text: Text, lines: Sequence[int], patterns: Sequence[str]) -> Header:
    """Match the lines with those numbers against the patterns."""
    numbers: list[Number] = []
    for index, pattern in enumerate(patterns):
        if index >= len(lines):
            return Header(misfit=(text.last_line, pattern))
        if pattern == "{}":
            continue
        typed = text.line(lines[index])
        if len(typed) > _MAX_LINE or not (match := _compiled(pattern).fullmatch(typed)):
            return Header(misfit=(lines[index], pattern))
        for group, field in enumerate(fields_of(pattern), 1):
            numbers.append(Number(field, int(match[group]), lines[index], *match.span(group)))
    return Header(numbers)


def header_lines(patterns: Sequence[str], values: Mapping[str, int]) -> Iterator[str]:
    """The header of a new file. `{}` becomes 1, which a game can read as a number or as a name."""
    for pattern in patterns:
        yield _FIELD.sub(lambda field: str(values.get(field[1], 1)), pattern)


def _parts(pattern: str) -> list[str]:
    """Plain text and the names of fields in turn. A run of `{}` counts as one."""
    return _FIELD.split(re.sub(r"\{\}(?:[ ,;]*\{\})+", "{}", pattern.strip()))


@lru_cache(maxsize=256)
def _compiled(pattern: str) -> re.Pattern[str]:
    """Any run of blanks matches any other, and a spreadsheet may add separators at the end."""
    parts = _parts(pattern)
    parts[::2] = [r"[ \t]+".join(map(re.escape, re.split(r"[ \t]+", text))) for text in parts[::2]]
    parts[1::2] = [r"[ \t]*(?<![0-9])(-?[0-9]{1,9})(?![0-9])" if f else ".*?" for f in parts[1::2]]
    return re.compile(rf"[ \t]*{''.join(parts)}[ \t,;]*")
