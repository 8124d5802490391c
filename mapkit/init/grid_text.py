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

Rows = list[str]


class GridText(NamedTuple):
    levels: list[Rows]
    header_lines: int
    comment: str


def read_grids(text: str) -> GridText | None:
    """In a map, two characters fill most cells; in prose, no two fill a third."""
    lines = text.splitlines()
    comment = next((mark for mark in _COMMENTS if any(x.startswith(mark) for x in lines)), "")
    lines = ["" if comment and line.startswith(comment) else line for line in lines]
    ink = Counter("".join(line for line in lines if not _is_prose(line)))
    ground = {symbol for symbol, _ in ink.most_common(3)}
    width = Counter(map(len, filter(None, lines))).most_common(1)[0][0] if any(lines) else 0
    kinds = groupby(lines, lambda line: _is_row(line, ground, width))
    runs = [(is_row, list(run)) for is_row, run in kinds]
    levels = [run for is_row, run in runs if is_row and len(run) >= _FEWEST_ROWS]
    cells = Counter("".join(row for rows in levels for row in rows))
    if not 2 <= len(cells) <= _MOST_SYMBOLS or not "".join(cells).isprintable():
        return None
    is_mostly_ground = 5 * sum(count for _, count in cells.most_common(2)) >= 3 * cells.total()
    is_mostly_rows = 2 * sum(map(len, levels)) > sum(map(bool, lines))
    if not (is_mostly_ground and is_mostly_rows) or _is_separated(levels[0]):
        return None
    first = lines.index(levels[0][0])
    return GridText(levels, first if any(lines[:first]) else 0, comment)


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


def _is_separated(rows: Rows) -> bool:
    """A table of numbers has commas or spaces between its cells, and is no grid of characters."""
    return all(re.fullmatch(r" *-?[0-9.]+([ ,;]+-?[0-9.]+)+[ ,;]*", row) for row in rows) and any(
        char.isdigit() for char in rows[0]
    )
