"""A maze's text: where its rows and its footer stand, and what is neither."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from mapkit.core.level import Level, Source
from mapkit.core.text import Position, Text
from mapkit.formats.cells import Strays, grid_of, refuse_too_many_cells
from mapkit.games.amazeing.footer import BLANKS, Point, Slip, TypedFooter, read_footer

HEX_ROW = re.compile("[0-9A-Fa-f]+")
_NOTE = re.compile(r"(?<![ \t])[ \t]+(?:#|//|<-)")
_LONGEST_TITLE = 3
_FOOTER_LINES = 4
_CAPITALS = bytes.maketrans(b"abcdef", b"ABCDEF")


@dataclass(eq=False, kw_only=True)
class MazeSource(Source):
    rows: Sequence[str]
    """As typed, less the spaces around them and any note."""
    words: Sequence[Position]
    """Where a title, a comment or a note starts, among the rows."""
    last_line: int
    """The last of the rows and of the words among them."""
    footer: TypedFooter

    def position(self, row: int, column: int) -> Position:
        line = self.text.line(self.lines[row])
        return self.lines[row], len(line) - len(line.lstrip(BLANKS)) + column + 1


def typed_maze(level: Level) -> MazeSource | None:
    source = level.typed
    return source if isinstance(source, MazeSource) else None


def read_maze(text: Text, strays: Strays) -> MazeSource:
    refuse_too_many_cells(1, text.string.count("\n") - _FOOTER_LINES)  # before they take memory
    stripped = [line.strip(BLANKS) for line in text.lines]
    start = next((index for index, line in enumerate(stripped) if line.strip()), len(stripped))
    start = _after_title(stripped, start)
    spaced_end = _end_of_double_spaced_grid(stripped, start)
    end = spaced_end or _end_of_grid(stripped, start)
    typed = {n: line for n, line in enumerate(stripped[:end], text.first_line) if line.strip()}
    rows, words = _rows_and_words(text, typed)
    grid = grid_of(list(rows.values()), "F", strays)
    grid = grid.with_cells(grid.cells.translate(_CAPITALS))
    last_line = text.first_line + end - 1
    footer = read_footer(text, last_line)
    if spaced_end:
        slip = Slip("an empty line follows every row", (text.first_line + start + 1, 1))
        footer = footer._replace(slips=[slip, *footer.slips])
    is_mostly_words = len(typed) - len(rows) > len(rows) + _LONGEST_TITLE
    return MazeSource(
        text=text,
        grid=grid,
        lines=list(rows),
        header=footer.footer,
        foreign=is_mostly_words or _share_of_digits("".join(rows.values())) < 1 / 2,
        rows=list(rows.values()),
        words=words,
        last_line=last_line,
        footer=footer,
    )


def _after_title(lines: Sequence[str], start: int) -> int:
    """An empty line under a title does not end the grid."""
    for index in range(start, len(lines)):
        if lines[index] and not _is_words(lines[index]):
            return index if HEX_ROW.fullmatch(lines[index]) else start
    return start


def _end_of_double_spaced_grid(lines: Sequence[str], start: int) -> int | None:
    """`print(row + "\\n")` leaves an empty line after each row."""
    last = start
    while last + 2 < len(lines) and not lines[last + 1]:
        if len(lines[last + 2]) != len(lines[start]) or not HEX_ROW.fullmatch(lines[last + 2]):
            break
        last += 2
    return last + 1 if last > start and not any(lines[last + 1 : last + 2]) else None


def _end_of_grid(lines: Sequence[str], start: int) -> int:
    rest = range(start + 1, len(lines))
    empty = next((index for index in rest if not lines[index]), len(lines))
    if Point.parse("".join(lines[empty + 1 : empty + 2])):
        return empty
    return next((index for index in range(start + 1, empty) if "," in lines[index]), empty)


def _is_words(line: str) -> bool:
    if HEX_ROW.fullmatch(line):
        return False
    return line.startswith(("#", "//")) or _share_of_digits(line) < 2 / 3


def _share_of_digits(typed: str) -> float:
    """Among the characters that are not white space."""
    visible = len("".join(typed.split()))
    return sum(map(len, HEX_ROW.findall(typed))) / visible if visible else 1


def _rows_and_words(text: Text, typed: dict[int, str]) -> tuple[dict[int, str], list[Position]]:
    """A line as long as the rows is a row, however mistyped, unless it is a comment."""
    odd = [number for number, line in typed.items() if not HEX_ROW.fullmatch(line)]
    if not odd:
        return typed, []
    lengths = Counter(len(line) for line in typed.values() if HEX_ROW.fullmatch(line))
    usual = max(lengths, key=lengths.__getitem__, default=None)
    rows, words = dict(typed), []
    for number in odd:
        line = typed[number]
        indent = text.line(number).index(line)
        if (note := _NOTE.search(line)) and HEX_ROW.fullmatch(line, 0, note.start()):
            rows[number] = line[: note.start()]
            words.append((number, indent + len(line) - len(line[note.start() :].lstrip()) + 1))
        elif usual and _is_words(line) and (len(line) != usual or line.startswith(("# ", "//"))):
            del rows[number]
            words.append((number, indent + 1))
    return rows, words
