"""The contract between a game and everything else.

A game is a package in `mapkit.games` that defines `GAME`. The parts that checking does not
need are modules beside it, found by name and imported on first use.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from mapkit.core.grid import Grid
from mapkit.core.level import Level
from mapkit.core.options import Option, Options
from mapkit.core.rule import Rule, Samples
from mapkit.core.tiles import Tileset

if TYPE_CHECKING:
    from mapkit.core.art import Art
    from mapkit.core.engine import Engine
    from mapkit.core.generator import Generator
    from mapkit.core.solver import Solver


@dataclass(frozen=True, slots=True)
class Notation:
    """How a game's maps are typed."""

    extension: str
    separated: bool = False
    """Whether tiles are words with separators between them, not single characters."""
    floor_aliases: str = ""
    strict_case: bool = False
    """Whether lower case stays unknown where its capital would be an extra piece."""


class Zone(NamedTuple):
    """The cells within a Manhattan distance of one cell."""

    centre: int
    radius: int


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    summary: str
    package: str
    notation: Notation
    tiles: Callable[[Options], Tileset]
    rules: Sequence[Rule]
    options: Sequence[Option]
    size: tuple[int, int]
    """The width and height of a new level."""
    fixed_size: bool = True
    is_default: bool = False
    zones: Callable[[Level], Sequence[Zone]] = field(default=lambda level: ())
    """Where a spawn may not stand."""
    unreached: Callable[[Level], bytes | None] = field(default=lambda level: None)
    """The level's cells with zero wherever the player can walk; None if that is unknown."""

    def configure(self, given: Mapping[str, object] | None = None) -> Options:
        return Options(self.options, given or {})

    def blank(self, options: Options, size: tuple[int, int] | None = None) -> Level:
        tiles = self.tiles(options)
        grid = Grid.filled(*(size or self.size), tiles.floor.code, tiles.filler.code)
        return Level(self, grid, options)

    def __reduce__(self) -> tuple[Callable[[str], "Game"], tuple[str]]:
        # A game holds functions, so it goes to a worker process by name.
        return game_in, (self.package,)

    def _part(self, module: str) -> Any:
        return getattr(import_module(f"{self.package}.{module}"), module.upper())

    @property
    def samples(self) -> Samples:
        return cast(Samples, self._part("samples"))

    @property
    def engine(self) -> "Engine[Any]":
        return cast("Engine[Any]", self._part("engine"))

    @property
    def art(self) -> "Art":
        return cast("Art", self._part("art"))

    @property
    def generator(self) -> "Generator":
        return cast("Generator", self._part("generator"))

    @property
    def solver(self) -> "Solver[Any] | None":
        """None for a game of chance."""
        if find_spec(f"{self.package}.solver") is None:
            return None
        return cast("Solver[Any]", self._part("solver"))


def game_in(package: str) -> Game:
    return cast(Game, import_module(package).GAME)
