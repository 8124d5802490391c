"""The shortest way to the treasure that a player survives."""

from mapkit.core.grid import DIRECTIONS, Grid
from mapkit.games.labirinto.tiles import TRAP, TREASURE


def survivable_way(grid: Grid, start: int, hp: int) -> str | None:
    """Breadth-first; a cell is worth reaching again, later, only with more HP left."""
    most_hp = {start: hp}
    queue = [(start, hp, "")]
    for cell, left, steps in queue:
        if grid.cells[cell] == TREASURE.code:
            return steps
        for direction in DIRECTIONS:
            target = grid.beside(cell, direction)
            if target is None:
                continue
            after = left - (grid.cells[target] == TRAP.code)
            if after > most_hp.get(target, 0):
                most_hp[target] = after
                queue.append((target, after, steps + direction))
    return None
