"""The editor's shading of what one jump reaches."""

from collections.abc import Sequence

from mapkit.core.editing import Editing, Shading
from mapkit.core.level import Level
from mapkit.games.roles.side.reach import footing_below, one_jump


class JumpShading(Editing):
    def shadings_at(self, level: Level, cell: int | None) -> Sequence[Shading]:
        start = None if cell is None else _take_off(level, cell)
        reached = [] if start is None else one_jump(level, start)
        return [
            Shading("One jump", "#ffe01f80", [each for each in reached if each != start]),
            Shading("From here", "#ff7a00a0", [] if start is None else [start]),
        ]


def _take_off(level: Level, cell: int) -> int | None:
    """Where a player stands for a pointer on `cell`: on top of the ground, or below the air."""
    grid = level.grid
    if grid.cells[cell] not in level.tiles.with_role("solid", "platform"):
        return footing_below(level, cell)
    above = grid.beside(cell, "w")
    return None if above is None else footing_below(level, above)
