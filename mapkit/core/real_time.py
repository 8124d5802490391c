"""The contract for a game that moves for as long as keys are held, and whose view is no grid."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING

from mapkit.core.engine import Engine, S
from mapkit.core.level import Level

if TYPE_CHECKING:
    from PIL.Image import Image

Size = tuple[int, int]
"""A width and a height in pixels."""


class RealTimeEngine(Engine[S]):
    """With no screen its keys are single moves, as in any other game."""

    held_keys: str
    """Those that act for as long as they are down. Any other key is a single move."""

    @abstractmethod
    def advance(self, state: S, held: Mapping[str, float], seconds: float) -> S:
        """The state after those keys were down for that long, each with a strength up to 1."""

    @abstractmethod
    def picture(self, state: S, size: Size, *, instruments: bool = True) -> "Image":
        """What the player sees, in RGB. `instruments` adds such aids as a minimap."""

    def picture_notice(self, level: Level) -> str:
        """A sentence, if pictures of the level lack something, such as a file that it names."""
        return ""
