"""What follows the grid: an empty line, the entry, the exit and the path."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mapkit.core.grid import Grid
from mapkit.core.text import Extent, Position, Text
from mapkit.core.words import quote_symbol, quoted
from mapkit.formats.row import BLANKS

_NUMBER = r"-?[0-9]{1,18}"
_POINT = re.compile(rf"({_NUMBER})[ \t]*,[ \t]*({_NUMBER})")
_TWO_NUMBERS = re.compile(rf"[^0-9]*?({_NUMBER})[^0-9]+?({_NUMBER})[^0-9]*")
_NO_STEP = re.compile("[^NESW]")
_PARTS = ("entry", "exit", "path")


class Point(NamedTuple):
    """A cell as the files name it: the column first, and from 0."""

    x: int
    y: int

    @classmethod
    def of(cls, cell: int, grid: Grid) -> "Point":
        return cls(cell % grid.width, cell // grid.width)

    @classmethod
    def parse(cls, text: str) -> "Point | None":
        match = _POINT.fullmatch(text)
        return cls(int(match[1]), int(match[2])) if match else None

    def cell(self, grid: Grid) -> int | None:
        """The index of the point's cell, or None if it is off the grid."""
        return self.y * grid.width + self.x if grid.bounds.holds(self.y, self.x) else None

    def swapped(self) -> "Point":
        return Point(self.y, self.x)

    def __str__(self) -> str:
        return f"{self.x},{self.y}"


class Request(NamedTuple):
    """What a configuration asks of its maze. None stands for a missing or bad value."""

    width: int | None = None
    height: int | None = None
    entry: Point | None = None
    exit: Point | None = None


@dataclass(frozen=True)
class Footer:
    """The entry, exit and path, kept as a level's `header`. None is a missing or bad part."""

    entry: Point | None = None
    exit: Point | None = None
    path: str | None = None
    request: Request | None = field(default=None, compare=False)
    """Set when the maze is checked as the output of a configuration."""

    @property
    def parts(self) -> tuple[Point | None, Point | None, str | None]:
        return self.entry, self.exit, self.path

    def lines(self) -> list[str]:
        """The lines after the empty one. A missing part is `?` if another part follows it."""
        parts = list(self.parts)
        while parts and not parts[-1]:
            parts.pop()
        return [str(part or "?") for part in parts]


class Slip(NamedTuple):
    message: str
    position: Position
    extent: Extent = "line"


class TypedFooter(NamedTuple):
    """A footer, with where it stands in the file and what is wrong with it."""

    footer: Footer
    lines: Sequence[int]
    """The footer's lines that are not blank: the entry, the exit, the path, then any others."""
    slips: Sequence[Slip]

    @property
    def extra_lines(self) -> Sequence[int]:
        return self.lines[len(_PARTS) :]


def missing_parts(names: Sequence[str]) -> str:
    if len(names) == 1:
        return f"the {names[0]} is missing"
    return f"the {', the '.join(names[:-1])} and the {names[-1]} are missing"


def read_footer(text: Text, last_row: int) -> TypedFooter:
    """Read what follows the grid, which ends on line `last_row`."""
    after = enumerate(text.lines[last_row + 1 - text.first_line :], last_row + 1)
    lines = [number for number, line in after if line.strip(BLANKS)]
    slips = []
    if lines and lines[0] == last_row + 1:
        slips.append(Slip("the empty line after the grid is missing", (lines[0], 1)))
    expected = last_row + 2
    points: list[Point | None] = [None, None]
    path = None
    for index, (name, number) in enumerate(zip(_PARTS, lines, strict=False)):
        if number > expected:
            slips.append(Slip(f"an extra empty line stands before the {name}", (expected, 1)))
        expected, line = number + 1, text.line(number)
        typed, column = line.strip(BLANKS), len(line) - len(line.lstrip(BLANKS)) + 1
        if name != "path":
            points[index] = Point.parse(typed)
            if points[index] is None:
                points[index] = _meant_point(typed)
                slips.append(Slip(f"the {name} must be x,y, not {quoted(typed)}", (number, column)))
        elif stray := _NO_STEP.search(typed):
            message = f"the path may hold only N, E, S and W, not {quote_symbol(stray[0])}"
            slips.append(Slip(message, (number, column + stray.start()), "character"))
        else:
            path = typed
    if missing := _PARTS[len(lines) :]:
        end = lines[-1] if lines else last_row
        slips.append(Slip(missing_parts(missing), (end, len(text.line(end)) + 1)))
    if len(lines) > len(_PARTS):
        slips.append(Slip("more text follows the path", (lines[len(_PARTS)], 1)))
    return TypedFooter(Footer(points[0], points[1], path), lines, slips)


def _meant_point(typed: str) -> Point | None:
    """The point in `(0, 0)`, `0 0`, `Entry: 0,0` or `0,0 # entry`."""
    match = _TWO_NUMBERS.fullmatch(typed.partition("#")[0][:200])
    return Point(int(match[1]), int(match[2])) if match else None
