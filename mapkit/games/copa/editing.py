"""What Copa adds to the editor: an overlay of the path that the rival will take."""

from collections.abc import Sequence

from mapkit.core.editing import Editing, Shading
from mapkit.core.grid import Grid
from mapkit.core.level import Level
from mapkit.games.copa.tiles import CUP, RIVAL
from mapkit.games.copa.turn import rival_step


def _rival_path(grid: Grid) -> list[int]:
    """The cells that the rival enters, until it takes the cup or starts to repeat itself."""
    if (start := grid.only(RIVAL.code)) is None:
        return []
    position = start, 0
    visited: dict[tuple[int, int], None] = {}
    while position not in visited and grid.cells[position[0]] != CUP.code:
        visited[position] = None
        position = rival_step(grid, *position)
    return list(dict.fromkeys(cell for cell, _ in [*visited, position]))


class CopaEditing(Editing):
    def shadings(self, level: Level) -> Sequence[Shading]:
        path = _rival_path(level.grid)
        return [Shading("The rival's path", RIVAL.look.colour, path)] if path else []


EDITING = CopaEditing()
