"""The contract for making a level of one game from another game's, whose tiles it knows by role."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mapkit.core.level import Level


class Converted(NamedTuple):
    level: Level
    changes: Sequence[str]
    """All that was lost or made up, such as `3 of collectible 'C' became floor`."""


Converter = Callable[[Level, Level], Converted]
"""Takes the other game's level, and a blank one of this game. Raises MapkitError if it cannot."""
