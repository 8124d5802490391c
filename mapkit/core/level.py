"""A grid, with all that is needed to judge, play and save it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

from mapkit.core.grid import Grid
from mapkit.core.options import Options
from mapkit.core.source import Layout, Position, Source
from mapkit.core.tiles import Tileset

if TYPE_CHECKING:
    from mapkit.core.game import Game

T = TypeVar("T")

FIRST_STRAY = 128
"""Unknown ASCII characters are their own code; other unknown spellings count up from here."""


@dataclass(eq=False)
class Level:
    """Never changed once made: `edited` and `with_options` return new levels."""

    game: "Game"
    grid: Grid
    options: Options
    filename: str | None = None
    """Set when the rules about a file's name apply."""
    layout: Layout = field(default_factory=Layout)
    strays: tuple[str, ...] = ()
    """The spellings of the codes from `FIRST_STRAY` on."""
    source: Source | None = None
    """None once the grid no longer matches a text."""

    def __post_init__(self) -> None:
        self.tiles: Tileset = self.game.tiles(self.options)
        self._memo: dict[object, Any] = {}

    def __reduce__(self) -> tuple[type["Level"], tuple[object, ...]]:
        # A worker process needs neither the file's text nor what was remembered about it.
        return Level, (self.game, self.grid, self.options)

    def edited(self, grid: Grid) -> "Level":
        return replace(self, grid=grid, source=None)

    def with_options(self, options: Options) -> "Level":
        return replace(self, options=options)

    def symbol(self, code: int) -> str:
        if code in self.tiles.by_code:
            return self.tiles.by_code[code].symbol
        if code < FIRST_STRAY:
            return chr(code)
        return self.strays[code - FIRST_STRAY]

    def position(self, cell: int) -> Position:
        row, column = divmod(cell, self.grid.width)
        return self.source.position(row, column) if self.source else (row + 1, column + 1)

    def where(self, cell: int) -> str:
        """`line:column`, for messages."""
        return "{}:{}".format(*self.position(cell))

    @property
    def common_width(self) -> int:
        """The width that the author meant: the grid is as wide as the longest row."""
        return self.source.common_length if self.source else self.grid.width


def per_level(compute: Callable[[Level], T]) -> Callable[[Level], T]:
    """Compute once for each level, so that rules can share a search."""

    @wraps(compute)
    def remembered(level: Level) -> T:
        if compute not in level._memo:
            level._memo[compute] = compute(level)
        return cast(T, level._memo[compute])

    return remembered
