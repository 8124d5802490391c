"""A fault that knows what to mark in a drawing of the maze."""

from collections.abc import Sequence
from dataclasses import dataclass

from mapkit.core.rule import Fault
from mapkit.games.amazeing.walls import Wall


@dataclass(eq=False)
class MazeFault(Fault):
    """The cells themselves are marked only if there are neither `walls` nor a `trail`."""

    walls: Sequence[Wall] = ()
    trail: Sequence[int] = ()
    """Cells that follow each other."""
