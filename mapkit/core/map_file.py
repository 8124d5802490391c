"""A file of one game: its levels, and the settings that govern it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.level import Level
from mapkit.core.options import Options
from mapkit.core.text import Text
from mapkit.core.words import counted


@dataclass(frozen=True)
class Settings:
    """What `mapkit.toml` and the flags say about one map."""

    options: Options
    strict: bool = False
    ignore: frozenset[str] = frozenset()
    sprites: str | None = None
    sprite_files: Mapping[str, str] = field(default_factory=dict)
    black_is_transparent: bool = False
    expect: str = "valid"
    """The expected verdict: `valid`, `invalid`, or the name of a rule that must be raised."""


@dataclass(frozen=True, eq=False)
class MapFile:
    path: str | None
    levels: tuple[Level, ...]
    """At least one level. Each one's source includes the titles and notes around it."""
    settings: Settings
    heading: Text | None = None
    """The text at the top that belongs to no level."""
    guessed: bool = False
    """Whether the game was guessed from the content."""
    index: int = 0
    """The index of the current level, which jobs on a single level use."""

    @property
    def level(self) -> Level:
        return self.levels[self.index]

    @property
    def game(self) -> Game:
        return self.level.game

    @property
    def subjects(self) -> tuple[Level, ...]:
        """What the rules check in this file."""
        return self.levels

    def at(self, number: int) -> "MapFile":
        """This file with another level as the current one. Levels are numbered from 1."""
        if not 1 <= number <= len(self.levels):
            held = counted(len(self.levels), "level")
            raise MapkitError(f"there is no level {number}: the file holds {held}")
        return replace(self, index=number - 1)

    def with_level(self, level: Level) -> "MapFile":
        """This file with its current level replaced."""
        before, after = self.levels[: self.index], self.levels[self.index + 1 :]
        return replace(self, levels=(*before, level, *after))
