"""A level: a grid with its header, its options, and the text that it was read from."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import Any, Protocol, TypeVar, cast

from mapkit.core.game import Game
from mapkit.core.grid import Grid
from mapkit.core.options import Options
from mapkit.core.text import Layout, Position, Text
from mapkit.core.tiles import Tileset

T = TypeVar("T")

FIRST_STRAY = 128
"""An ASCII character is its own tile code. Other spellings, the *strays*, get codes from here."""


class Places(Protocol):
    """Where the cells stand in a text that does not have one character for each."""

    def span(self, row: int, column: int) -> tuple[Position, Position]:
        """The position of a cell's text and the position after it. A missing cell has no text."""


@dataclass(eq=False, kw_only=True)
class Source:
    """The text that a level was read from, with the grid and header as read. Formats subclass it.

    A save compares the level with this, and rewrites only the lines that differ.
    """

    text: Text
    grid: Grid
    lines: Sequence[int]
    """The line number of each row."""
    header: Any = None
    foreign: bool = False
    """Whether the text is mostly not this game's tiles. Such a text is never fixed."""
    prose_lines: Sequence[int] = ()
    """The lines that were read as words, such as titles and comments, in order."""
    allowed_prose: Collection[int] = ()
    """The prose lines that `unknown-tile` does not report, such as a game's own comments."""
    notes: Mapping[int, str] = field(default_factory=dict)
    """By line, the words that follow a row, with the white space before them."""
    places: Places | None = None
    padded_width: int = 0
    """The length of the longest row with its trailing spaces, if those are no cells."""
    beneath: Mapping[int, int] = field(default_factory=dict)
    """For each cell on which the header places a tile, the code that is typed in the row."""

    @cached_property
    def short_rows(self) -> Mapping[int, int]:
        """The typed length of each row that lacks cells. The grid has the filler in their place."""
        return {}

    def note(self, row: int) -> str:
        return self.notes.get(self.lines[row], "")

    def without_note(self, line: int) -> str:
        return self.text.line(line).removesuffix(self.notes.get(line, ""))

    def position(self, row: int, column: int) -> Position:
        return self.places.span(row, column)[0] if self.places else (self.lines[row], column + 1)


@dataclass(eq=False)
class Level:
    """A level is immutable: `edited` and the `with_` methods return new levels."""

    game: Game
    grid: Grid
    options: Options
    filename: str | None = None
    """The file's path, or None if the rules about a file's name do not apply."""
    layout: Layout = field(default_factory=Layout)
    strays: tuple[str, ...] = ()
    """The spellings of the codes from `FIRST_STRAY` on."""
    source: Source | None = None
    """What the level was read from, which edits keep. None if it came from no text."""
    header: Any = None
    """Whatever the game keeps outside the grid, as an immutable value of the game's own type."""

    def __post_init__(self) -> None:
        self.tiles: Tileset = self.game.tiles(self.options)
        self._cache: dict[object, Any] = {}

    def __reduce__(self) -> tuple[type["Level"], tuple[object, ...]]:
        # A worker process needs neither the file's text nor the cached results.
        return Level, (self.game, self.grid, self.options, None, Layout(), (), None, self.header)

    def edited(self, grid: Grid) -> "Level":
        return replace(self, grid=grid)

    def with_header(self, header: object) -> "Level":
        return replace(self, header=header)

    def with_options(self, options: Options) -> "Level":
        return replace(self, options=options)

    @cached_property
    def typed(self) -> Source | None:
        """The source, or None once the level has been edited. Rules about the text use this."""
        source = self.source
        is_current = source and source.grid == self.grid and source.header == self.header
        return source if is_current else None

    def symbol(self, code: int) -> str:
        if code in self.tiles.by_code:
            return self.tiles.by_code[code].symbol
        if code < FIRST_STRAY:
            return chr(code)
        return self.strays[code - FIRST_STRAY]

    def position(self, cell: int) -> Position:
        row, column = divmod(cell, self.grid.width)
        if self.source and len(self.source.lines) == self.grid.height:
            return self.source.position(row, column)
        return row + 1, column + 1

    def end_of(self, cell: int) -> Position:
        """The position just after a cell's text. A cell that a short row lacks has no text."""
        line, column = self.position(cell)
        if self.typed is None:
            return line, column + 1
        if self.typed.places:
            return self.typed.places.span(*divmod(cell, self.grid.width))[1]
        typed, symbol = (
            self.typed.text.rest_of_line((line, column)),
            self.symbol(self.grid.cells[cell]),
        )
        # Another spelling of a tile, such as lower case, is one character.
        return line, column + len(symbol if typed.startswith(symbol) else typed[:1])

    def where(self, cell: int) -> str:
        """A cell's position as `line:column`, for messages."""
        return "{}:{}".format(*self.position(cell))


def per_level(compute: Callable[[Level], T]) -> Callable[[Level], T]:
    """A decorator that caches a result for each level, so that rules can share a search."""

    @wraps(compute)
    def cached(level: Level) -> T:
        if compute not in level._cache:
            level._cache[compute] = compute(level)
        return cast(T, level._cache[compute])

    return cached
