"""The contract for making levels."""

from abc import ABC, abstractmethod

from mapkit.core.chance import Chance
from mapkit.core.errors import MapkitError
from mapkit.core.grid import Grid
from mapkit.core.level import Level
from mapkit.core.options import Options


class Generator(ABC):
    styles: tuple[str, ...] = ()
    """The first is the default."""

    @abstractmethod
    def draw(self, options: Options, size: tuple[int, int], style: str, chance: Chance) -> Grid:
        """One random level without errors. Raises MapkitError for an impossible request."""

    def largest_size(self, options: Options) -> tuple[int, int] | None:
        """The width and height that the options allow, if they set a limit."""
        return None

    def fill(self, template: Level, chance: Chance) -> Grid:
        """Put the pieces into a level that has none."""
        raise MapkitError(f"{template.game.title} has no bare mazes to fill")
