"""How far a cell is from the player's start."""

import numpy as np

from mapkit.core.grid import all_but, mask_of
from mapkit.core.level import Level, per_level
from mapkit.core.parts import rules_of, thin_walls_of
from mapkit.search.distance_field import Cells, breadth_first
from mapkit.search.flood import REACHED

MAX_MEASURED_CELLS = 1_000_000
UNREACHABLE = -1


def steps_from_start(level: Level, cell: int) -> int | None:
    """The fewest moves to a cell, or `UNREACHABLE`. Boxes and patrols count as absent.

    None if the level has no single start, is seen from the side, or is too large to measure.
    """
    if len(level.grid.cells) > MAX_MEASURED_CELLS:
        return None
    if walls := thin_walls_of(level.game):
        if walls.entry(level) is None:
            return None
        steps = walls.steps_to(level, cell)
        return UNREACHABLE if steps is None else steps
    rules = rules_of(level.game)
    moves = {} if level.tiles.movement.jump else rules.moves(level)
    if moves is not None:
        unreached = rules.unreached(level)
        return UNREACHABLE if unreached and unreached[cell] != REACHED else moves.get(cell)
    field = _distance_field(level)
    return None if field is None else int(field[divmod(cell, level.grid.width)])


@per_level
def _distance_field(level: Level) -> Cells | None:
    """The steps to each cell by row and column, over the cells that the game's rules can reach."""
    grid, tiles = level.grid, level.tiles
    start = grid.with_cells(mask_of(grid.cells, tiles.with_role("player"))).with_margin(0).only(1)
    if start is None:
        return None
    if unreached := rules_of(level.game).unreached(level):
        walkable = mask_of(unreached, b"\0")
    else:
        walkable = mask_of(grid.cells, all_but(tiles.with_role("solid", "outside")))
    framed = grid.with_cells(walkable).with_margin(0)
    order = breadth_first(bytearray(framed.cells), framed.width, start)
    field = np.full(len(framed.cells), UNREACHABLE, np.intc)
    field[order.cells] = order.steps
    return field.reshape(framed.height, framed.width)[1:-1, 1:-1]
