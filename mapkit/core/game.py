"""A game's description: its name, tiles and options, and a table of its parts.

The parts are loaded on first use, through the functions of `mapkit.core.parts`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import NamedTuple, cast

from mapkit.core.options import Option, Options
from mapkit.core.tiles import Tileset

Part = Callable[[], object]
"""A function that imports a part on its first call, and returns the same object every time."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    name: str
    title: str
    summary: str
    origin: Callable[[], "Game"]
    """Builds this game again in a worker process, so it must survive pickling."""
    extensions: tuple[str, ...]
    """The extensions of the game's files, in lower case, the usual one first."""
    shared_extensions: tuple[str, ...] = ()
    """Extensions such as `.txt`, whose files belong to the game only if their content fits."""
    tiles: Callable[[Options], Tileset]
    options: Sequence[Option] = ()
    size: tuple[int, int]
    """The width and height of a new level."""
    fixed_size: bool = False
    embedded: bool = False
    """Whether the levels are literals in source code, whose number and order are the program's."""
    fingerprint: str = ""
    """For a declared game, a digest of its rules of play, stored with saves and results."""

    format: Part
    rules: Part
    samples: Part | None = None
    engine: Part | None = None
    art: Part | None = None
    generator: Part | None = None
    solver: Part | None = None
    editing: Part | None = None
    converter: Part | None = None
    """Makes a level of this game from another game's."""
    configurations: Part | None = None
    thin_walls: Part | None = None
    why_no_solver: str = "has no solver"
    """The rest of a sentence that starts with the title, for a game with no `solver`."""

    @property
    def extension(self) -> str:
        """The extension to give a new file."""
        return (*self.extensions, ".txt")[0]

    def configure(self, given: Mapping[str, object] | None = None) -> Options:
        return Options(self.options, given or {})

    def __reduce__(self) -> tuple[Callable[[], "Game"], tuple[()]]:
        return self.origin, ()


class Package(NamedTuple):
    """The folder of a game that is written in Python."""

    name: str

    def game(self) -> Game:
        return cast(Game, import_module(self.name).GAME)

    def part(self, place: str) -> Part:
        """The part at `module:ATTRIBUTE`. A bare `engine` is short for `engine:ENGINE`."""
        module, _, attribute = place.partition(":")
        path = f"{self.name}.{module}"
        return cache(lambda: getattr(import_module(path), attribute or module.upper()))
