"""Search for the shortest route that Copa's player survives."""

from mapkit.core.grid import DIRECTIONS
from mapkit.core.level import Level
from mapkit.games.copa.turn import EFFECTS, corridor_beside, life_after


def survivable_route(
    level: Level, start: int, goal: int, life: int, taken: frozenset[int]
) -> str | None:
    """The steps of the shortest route to `goal` on which life does not run out, or None.

    This is a BFS over the cell and the pieces taken, which revisits a state only with more life. It
    ignores the rival, who never touches the player and so only sets a deadline.
    """
    grid, cost = level.grid, level.options.whole("step-cost")
    most_life = {(start, taken): life}
    queue = [(start, taken, life, "")]
    for cell, taken, life, steps in queue:
        if life <= cost:
            continue
        for direction in DIRECTIONS:
            target = corridor_beside(grid, cell, direction)
            if target == goal:
                return steps + direction
            if target is None:
                continue
            now_taken, now_life = taken, life - cost
            if grid.cells[target] in EFFECTS and target not in taken:
                now_taken, now_life = taken | {target}, life_after(grid, now_life, target, taken)
            if now_life > most_life.get((target, now_taken), 0):
                most_life[target, now_taken] = now_life
                queue.append((target, now_taken, now_life, steps + direction))
    return None
