"""The player's shortest survivable way, and the way that the rival goes."""

from mapkit.core.grid import DIRECTIONS, Grid
from mapkit.core.level import Level
from mapkit.games.copa.tiles import CUP, RIVAL
from mapkit.games.copa.turn import EFFECTS, corridor_beside, life_after, rival_step


def survivable_way(
    level: Level, start: int, goal: int, life: int, taken: frozenset[int]
) -> str | None:
    """The rival aside. It never touches the player, so all it does is set a deadline.

    Breadth-first over cell and pieces taken; coming back later is worth it only with more life.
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


def rival_path(grid: Grid) -> list[int]:
    """The cells that the rival enters, until it takes the cup or starts to repeat itself."""
    if grid.cells.count(RIVAL.code) != 1:
        return []
    position = grid.cells.find(RIVAL.code), 0
    visited: dict[tuple[int, int], None] = {}
    while position not in visited and grid.cells[position[0]] != CUP.code:
        visited[position] = None
        position = rival_step(grid, *position)
    return list(dict.fromkeys(cell for cell, _ in [*visited, position]))
