"""Tell a level from other text and other tables, knowing nothing of its game."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from operator import eq

from mapkit.core.words import words_in

Rows = Sequence[Sequence[str]]
"""The word in each cell. A row whose cells are characters may be a string."""

MIN_SIDE = 3
_MAX_CHARACTERS = 40
"""A drawing with more different characters is text."""
_WORDS = re.compile(r"[A-Za-z][a-z]{2,}")
_CELL = re.compile(r"-?[0-9]{1,10}|[^\W\d][\w.:]{0,23}|(?![0-9]*\.[0-9])\S{0,4}| ")
_LISTS = (
    re.compile(r"\s*([-*+]|[0-9]+[.)]) \S+ *"),  # items after a bullet or a number
    re.compile(r"[^,;]{1,4}([,;][^,;]{1,4}){2,}[,;]?"),  # cells between separators
    re.compile(r"(?=.*[0-9]) *-?[0-9.]+([ ,;]+-?[0-9.]+)+[ ,;]*"),  # numbers
    re.compile(r"([A-Za-z]+[ ,;:]+[0-9]+|-?[0-9]+\.[0-9]+) *"),  # high scores, or decimals
    re.compile(r"""\s*["'{\[(].*["'}\])][,;]? *"""),  # the items of a literal in code
)
_STROKES = frozenset("_|/\\()<>,.'`-+=═║╔╗╚╝▀▄")

_LEVEL_NAME = re.compile(
    r"(tile|game|world)?(level|lvl|map|maze|world|room|dungeon|board|grid|layout|collision|terrain"
    r"|arena|labyrinthe?|laberinto|labirinto|niveau|nivel|livello|mapa|mappa|carte|karte|fase)"
    r"(s|x|es|data)?"
)
_OTHER_NAME = re.compile(
    r"(shape|piece|tetr[io]mino|figure|rotation|font|glyph|letter|digit|logo|banner|title|art"
    r"|splash|sprite|icon|bitmap|pixel|image|img|xpm|cursor|frame|colou?r|palette|kernel|weight"
    r"|table|lut|lookup|mask|pattern|offset|direction|vertice|indice|score|name|key|keymap"
    r"|adj|adjacency|graph|transition|texture|expected|help|usage|menu)s?"
)


def named_as_level(*names: str) -> bool | None:
    """Whether the first name that tells is a level's, or else a sprite's, a font's and the like."""
    for words in map(words_in, names):
        if any(map(_OTHER_NAME.fullmatch, words)):
            return False
        if any(map(_LEVEL_NAME.fullmatch, words)):
            return True
    return None


def is_prose(line: str) -> bool:
    return any(len(set(word)) > 2 for word in _WORDS.findall(line)) and (
        2 * sum(map(str.isalpha, line)) > len(line)
    )


def is_drawn_level(rows: Sequence[str]) -> bool:
    """Whether rows of characters are a level, and no list, code or banner."""
    cells = "".join(rows)
    if not 2 <= len(set(cells)) <= _MAX_CHARACTERS or not cells.isprintable():
        return False
    # In a map, two characters fill most cells. In code, only the spaces are that common.
    if share_of_commonest(cells, 2) < 0.5 or share_of_commonest(cells.replace(" ", ""), 3) < 0.6:
        return False
    return not (_is_list(rows) or _is_art(rows) or 2 * sum(map(_is_sentence, rows)) > len(rows))


def is_listed_level(rows: Rows) -> bool:
    """Whether rows of words are a level, and no table of data. A level's tiles form patches."""
    cells = list(chain.from_iterable(rows))
    words = set(cells)
    if not 2 <= len(words) <= len(cells) / 3 or not all(map(_CELL.fullmatch, words)):
        return False
    across = sum(map(repeats, rows))
    down = sum(sum(map(eq, upper, lower)) for upper, lower in pairwise(rows))
    return 5 * across >= len(cells) and 8 * down >= len(cells)


def is_convincing(rows: Rows) -> bool:
    """Whether a grid is a level even if no name says so: it is walled in, or large and even."""
    width, height = max(map(len, rows)), len(rows)
    edge = Counter(border(rows))
    wall, cells = edge.most_common(1)[0]
    if wall not in ("", " ", ".", "0", "-1") and cells >= 0.85 * edge.total():
        return width * height >= 20
    return min(map(len, rows)) == width >= 10 and height >= 8


def outline(rows: Rows) -> list[str]:
    """The cells of the first and last row, and those at both ends of the others."""
    return [*rows[0], *rows[-1], *(cell for row in rows[1:-1] for cell in (*row[:1], *row[-1:]))]


def border(rows: Rows) -> list[str]:
    """Like `outline`, but a row's ends are its outermost cells that are not blank."""
    return outline(
        [rows[0], *([cell for cell in row if cell != " "] for row in rows[1:-1]), rows[-1]]
    )


def side_by_side(levels: Sequence[Rows]) -> Iterator[tuple[str, str]]:
    return (pair for rows in levels for row in rows for pair in pairwise(row))


def stacked(levels: Sequence[Rows]) -> Iterator[tuple[str, str]]:
    return (pair for rows in levels for two in pairwise(rows) for pair in zip(*two, strict=False))


def repeats(cells: Sequence[str]) -> int:
    """How many cells are the same as the one before."""
    return sum(map(eq, cells, cells[1:]))


def share_of_commonest(cells: Iterable[str], kinds: int) -> float:
    counts = Counter(cells)
    return sum(count for _, count in counts.most_common(kinds)) / max(counts.total(), 1)


def _is_sentence(row: str) -> bool:
    return any(len(set(word)) > 3 for word in _WORDS.findall(row)) and " " in row.strip()


def _is_list(rows: Sequence[str]) -> bool:
    """Whether the rows are a table or a list of values, with no tile for each character."""
    is_ragged, width = len(set(map(len, rows))) > 1, max(map(len, rows))
    if all(map(str.isdigit, rows)):
        return width < (10 if is_ragged else 5)
    commas = {row.count(",") for row in rows}
    if len(commas) == 1 and min(commas) >= 2:
        return True
    return any(all(map(pattern.fullmatch, rows)) for pattern in _LISTS)


def _is_art(rows: Sequence[str]) -> bool:
    """Whether the rows are a drawing in strokes, such as a banner in large letters."""
    marks = "".join(rows).replace(" ", "")
    if {"█", "╗", "╚"} <= set(marks):  # block letters with a shadow
        return True
    strokes = sum(map(_STROKES.__contains__, marks))
    return {"/", "\\"} <= set(marks) and strokes > 0.8 * len(marks) > 1.6 * marks.count(".")
