"""The literals in a source file that are shaped like levels, for a game with no tiles known yet."""

from typing import NamedTuple

from mapkit.core.text import Text
from mapkit.formats.embedded.literals import LevelLiteral, LiteralReader
from mapkit.formats.source_tokens import language_of
from mapkit.formats.splitting import FixedWidth

_LONGEST_WORD = 4
"""In a list of lists, longer strings are more likely the rows of several levels than cells."""


class Candidate(NamedTuple):
    rows: list[list[str]]
    """The word in each cell."""
    literal: LevelLiteral


def candidates_in(text: Text, filename: str) -> list[Candidate]:
    splitter = FixedWidth(1, True)  # each character of a string is a cell, a space too
    reader = LiteralReader(text.string, language_of(filename) or "javascript", splitter)
    return [
        Candidate([row.words(splitter) for row in literal.rows], literal)
        for literal in reader.levels(_has_short_words)
    ]


def _has_short_words(literal: LevelLiteral, rows: list[list[str]]) -> bool:
    cells = (cell for row in literal.rows for cell in row.cells)
    return not any(cell.quoting and len(cell.word) > _LONGEST_WORD for cell in cells)
