"""The contracts for making levels: at random, or from another game's level."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from mapkit.core.chance import Chance
from mapkit.core.errors import MapkitError
from mapkit.core.grid import Grid
from mapkit.core.level import Level
from mapkit.core.options import Options


class Generator(ABC):
    styles: tuple[str, ...] = ()
    """The names that `--style` takes. The first is the default."""
    ignored_in_play: tuple[str, ...] = ()
    """Warnings that a level drawn for play may have, since avoiding them makes it predictable."""

    @abstractmethod
    def make(self, blank: Level, style: str, chance: Chance) -> Level:
        """One random level without errors, of the size and options of `blank`.

        Raises MapkitError for an impossible request.
        """

    def largest_size(self, options: Options) -> tuple[int, int] | None:
        """The largest width and height that the options allow, or None if they set no limit."""
        return None

    def fill(self, template: Level, chance: Chance) -> Level:
        """Complete a level for `generate --from`, such as a bare maze with pieces."""
        raise MapkitError(f"{template.game.title} has no bare mazes to fill")


class GridGenerator(Generator):
    """A generator for a game whose levels have no header."""

    @abstractmethod
    def draw(self, options: Options, size: tuple[int, int], style: str, chance: Chance) -> Grid: ...

    def make(self, blank: Level, style: str, chance: Chance) -> Level:
        size = blank.grid.width, blank.grid.height
        return blank.edited(self.draw(blank.options, size, style, chance))


class Converted(NamedTuple):
    level: Level
    changes: Sequence[str]
    """Everything that was lost or invented, such as `3 of collectible 'C' became floor`."""


Converter = Callable[[Level, Level], Converted]
"""Takes the other game's level, and a blank one of this game. Raises MapkitError if it cannot."""
