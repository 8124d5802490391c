"""The contract for a game whose walls stand between its cells, and not in them.

A cell's code then says which of its sides are closed, so it depends on its neighbours. The editor
therefore changes such a level only through the game's own tools, and pictures never stand a flat
colour in for a cell.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mapkit.core.art import Above
from mapkit.core.grid import Grid, Rect
from mapkit.core.level import Level
from mapkit.core.style import Style
from mapkit.core.text import Position


class ThinWalls(NamedTuple):
    draw_fault: Callable[[Level, str, Position, Style], list[str] | None]
    """An ASCII drawing around the named rule's fault at a position; None to quote the file."""
    draw_route: Callable[[Level, Sequence[int], Style], list[str]]
    """An ASCII drawing of the whole level, with a route through the given cells."""
    written_route: Callable[[Level], Above]
    """The route that the file itself holds. Pictures show it unless they show a solver's."""
    ways: Callable[[Level], bytes]
    """For each cell, 0 if it is solid, and otherwise 1 more than the number of its open sides."""
    entry: Callable[[Level], int | None]
    """The cell at which the player starts, if the level names a free one."""
    steps_to: Callable[[Level, int], int | None]
    """The fewest steps from the entry to a cell, or None if there is no way."""
    resized: Callable[[Level, Rect], Level]
    """The part of the level within a frame, which may reach outside it."""
    seals: Callable[[Level, Grid | None], Sequence[tuple[int, int]]]
    """For each part that is cut off, the two cells of a wall that would let the player in.

    Walls that were open in the given earlier grid are preferred.
    """
