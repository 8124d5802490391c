"""The levels that a file would hold under a storage, for a game whose tiles are not known yet."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from mapkit.core.text import Text
from mapkit.core.tiles import Tileset, piece
from mapkit.formats.embedded.excerpts import LineStarts
from mapkit.formats.embedded.literals import LevelLiteral, LiteralReader
from mapkit.formats.header import read_header
from mapkit.formats.line_kinds import ROW
from mapkit.formats.lines import classify
from mapkit.formats.row import RowStyle
from mapkit.formats.source_tokens import language_of
from mapkit.formats.splitting import Splitter
from mapkit.formats.storage import Storage, first_lines, footer_lines

_NO_TILES = Tileset(piece(".", "floor", "#000000"), None, ())
_LONGEST_WORD = 4
"""In a list of lists, longer strings are more likely the rows of several levels than cells."""


class Candidate(NamedTuple):
    rows: list[list[str]]
    """The word in each cell."""
    lines: Sequence[int]
    """The line on which each row starts."""
    literal: LevelLiteral | None = None
    """For an embedded level: its form, its name, and whether a part of it is computed."""


def levels_in(
    text: Text, storage: Storage, filename: str = "", has_blank_cells: bool = False
) -> list[Candidate]:
    """What is shaped like a level. A header that does not fit gives none.

    `has_blank_cells` says whether a space, or an empty cell between separators, is a tile.
    """
    splitter = storage.splitter(has_blank_cells)
    if storage.embedded:
        return _literals(text, splitter, language_of(filename) or "javascript")
    apart = first_lines(text, len(storage.header))
    if read_header(text, apart, storage.header).misfit:
        return []
    # The tiles are taken to be the words of the lines that have the commonest length.
    lines = [words for line in text.lines[len(apart) :] if (words := splitter.words(line))]
    width = max(lengths := Counter(map(len, lines)), key=lengths.__getitem__, default=0)
    is_tile = {word for words in lines if len(words) == width for word in words}.__contains__
    if storage.footer:
        apart += footer_lines(text, text.first_line + len(apart), splitter, is_tile, ragged=False)
    found = classify(text, RowStyle(_NO_TILES, splitter=splitter, is_tile=is_tile), apart)
    rows = list(map(splitter.words, found.rows))
    return [Candidate(rows, found.numbers(ROW))] if rows else []


def _literals(text: Text, splitter: Splitter, language: str) -> list[Candidate]:
    def is_level(literal: LevelLiteral, rows: list[list[str]]) -> bool:
        cells = (cell for row in literal.rows for cell in row.cells)
        return not any(cell.quoting and len(cell.word) > _LONGEST_WORD for cell in cells)

    position = LineStarts(text).position
    return [
        Candidate(
            [row.words(splitter) for row in literal.rows],
            [position(row.start)[0] for row in literal.rows],
            literal,
        )
        for literal in LiteralReader(text.string, language, splitter).levels(is_level)
    ]
