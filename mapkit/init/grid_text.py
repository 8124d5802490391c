"""Tell a grid of characters from other text, knowing nothing of its game."""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

_COMMENTS = (";", "//")
_FEWEST_ROWS = _FEWEST_COLUMNS = 3
_MOST_SYMBOLS = 40
_SETTING = re.compile(r"\w+ ?[=:] ?\w")
_WORDS = re.compile(r"[A-Za-z][a-z]{2,}")
_NUMBERS = re.compile(r" *-?[0-9.]+([ ,;]+-?[0-9.]+)+[ ,;]*")
_LISTS = (
    re.compile(r"\s*([-*+]|[0-9]+[.)]) \S+ *"),  # items after a bullet or a number
    re.compile(r"[^,;]{1,4}([,;][^,;]{1,4}){2,}[,;]?"),  # cells between separators
    re.compile(r"([A-Za-z]+[ ,;:]+[0-9]+|-?[0-9]+\.[0-9]+) *"),  # high scores, or decimals
    re.compile(r"""\s*["'{\[(].*["'}\])][,;]? *"""),  # the items of a literal in code
)

Rows = list[str]


class GridText(NamedTuple):
    levels: list[Rows]
    header_lines: int
    comment: str


def read_grids(text: str) -> GridText | None:
    """The grids in a text. None if it is something else, such as prose, code or a list."""
    lines = text.splitlines()
    comment = next((mark for mark in _COMMENTS if any(x.startswith(mark) for x in lines)), "")
    lines = ["" if comment and line.startswith(comment) else line for line in lines]
    levels = _runs_of_rows(lines)
    rows = [row for level in levels for row in level]
    is_mostly_rows = 2 * len(rows) > len(list(filter(None, lines)))
    if not (is_mostly_rows and _has_tiles(rows)) or _is_list(levels[0]) or _is_art(rows):
        return None
    first = lines.index(rows[0])
    return GridText(levels, first if any(lines[:first]) else 0, comment)


def _runs_of_rows(lines: list[str]) -> list[Rows]:
    if not any(lines):
        return []
    symbols = Counter("".join(line for line in lines if not _is_prose(line)))
    ground = {symbol for symbol, _ in symbols.most_common(3)}
    width = Counter(map(len, filter(None, lines))).most_common(1)[0][0]
    groups = groupby(lines, lambda line: _is_row(line, ground, width))
    runs = (list(run) for is_row, run in groups if is_row)
    return [run for run in runs if len(run) >= _FEWEST_ROWS]


def _has_tiles(rows: Rows) -> bool:
    """In a map, two characters fill most cells. In code, only the spaces are that common."""
    cells = "".join(rows)
    if not 2 <= len(set(cells)) <= _MOST_SYMBOLS or not cells.isprintable():
        return False
    return _share_of_top_two(cells) >= 0.6 and _share_of_top_two(cells.replace(" ", "")) >= 0.5


def _share_of_top_two(cells: str) -> float:
    return sum(count for _, count in Counter(cells).most_common(2)) / len(cells)


def _is_prose(line: str) -> bool:
    return any(len(set(word)) > 2 for word in _WORDS.findall(line)) and (
        2 * sum(map(str.isalpha, line)) > len(line)
    )


def _is_row(line: str, ground: set[str], usual_width: int) -> bool:
    is_size = re.fullmatch(r" *[0-9]{1,4}([ x,]+[0-9]{1,4}){1,2} *", line)
    if len(line) < _FEWEST_COLUMNS or is_size or _SETTING.match(line) or ground.isdisjoint(line):
        return False
    if len(line) == usual_width:
        return not (" " in line and _is_prose(line))
    return not (line.isspace() or _is_prose(line))


def _is_list(rows: Rows) -> bool:
    """Whether the rows are a table or a list of values, with no tile for each character."""
    is_ragged, width = len(set(map(len, rows))) > 1, max(map(len, rows))
    if all(map(str.isdigit, rows)):
        return width < (10 if is_ragged else 5)
    has_digits = any(map(str.isdigit, rows[0]))
    return any(all(map(pattern.fullmatch, rows)) for pattern in _LISTS) or (
        has_digits and all(map(_NUMBERS.fullmatch, rows))
    )


def _is_art(rows: Rows) -> bool:
    """Whether the rows are a drawing in strokes, such as a banner in large letters."""
    marks = "".join(rows).replace(" ", "")
    strokes = [mark for mark in marks if mark in "_|/\\()<>,.'`-"]
    return {"_", "/", "\\"} <= set(marks) and len(strokes) > 0.9 * len(marks)
