"""The contract for a file that asks for a map instead of holding one, such as `config.txt`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.level import Level
from mapkit.core.map_file import MapFile, Settings
from mapkit.core.options import Options
from mapkit.core.rule import Rule
from mapkit.core.text import Text
from mapkit.core.words import quoted


class Request(ABC):
    """What a configuration asks for. A missing or bad value is None."""

    noun: str
    """The game's word for a map, for messages."""
    output: str | None
    """The path of the map, from the configuration's folder. That file is its *companion*."""
    options: Mapping[str, object]
    """The game's options that the map is made and checked under."""
    seed: int | None

    @abstractmethod
    def blank(self, game: Game, options: Options) -> Level:
        """The level that a generator starts from. The configuration must be valid."""

    @abstractmethod
    def attached_to(self, level: Level) -> Level:
        """The companion's level, carrying this request so that rules can compare the two."""


@dataclass(frozen=True, eq=False)
class Configuration:
    """A configuration file as it was read. It can be checked, but not played, drawn or edited."""

    path: str | None
    game: Game
    settings: Settings
    text: Text
    request: Request
    guessed: bool = False
    """Whether the game was guessed from the content."""

    @property
    def subjects(self) -> "tuple[Subject, ...]":
        """What the rules check in this file."""
        return (self,)

    def not_a_map(self) -> MapkitError:
        """The error for a job that needs a map and was given this file."""
        why, output = f"this is a configuration, not a {self.request.noun}", self.request.output
        return MapkitError(f"{why}; it names {quoted(output)}" if output else why)


GameFile = MapFile | Configuration
Subject = Level | Configuration
"""What a rule checks."""


class Configurations(NamedTuple):
    """The part of a game that has configuration files."""

    read: Callable[[Text], Request | None]
    """Reads a configuration, however broken. Returns None if the text is a map."""
    rules: Sequence[Rule[Configuration]]


def require_map(file: GameFile) -> MapFile:
    if isinstance(file, Configuration):
        raise file.not_a_map()
    return file
