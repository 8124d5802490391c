"""Search for the shortest route to the treasure that a player survives."""

from mapkit.core.grid import DIRECTIONS, Grid
from mapkit.games.labirinto.tiles import TRAP, TREASURE


def survivable_route(grid: Grid, start: int, hp: int) -> str | None:
    """The steps to the treasure, or None. This is a BFS that revisits a cell only with more HP."""
    most_hp = {start: hp}
    queue = [(start, hp, "")]
    for cell, left, steps in queue:
        if grid.cells[cell] == TREASURE.code:
            return steps
        for direction in DIRECTIONS:
            target = grid.beside(cell, direction)
            if target is None:
                continue
            after = left - 1 if grid.cells[target] == TRAP.code else left
            if after > most_hp.get(target, 0):
                most_hp[target] = after
                queue.append((target, after, steps + direction))
    return None
