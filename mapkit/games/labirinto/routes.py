"""Search for the shortest routes that a player survives."""

from mapkit.core.grid import Grid
from mapkit.games.labirinto.tiles import EMPTY, TORCH, TRAP, TREASURE
from mapkit.search.bfs import Taken, survivable_steps


def survivable_route(grid: Grid, start: int, hp: int) -> str | None:
    """The steps to the treasure, or None."""
    treasure = set(grid.find(TREASURE.code))
    return "" if start in treasure else _past_traps(grid, start, treasure, hp)


def route_to_explore(board: Grid, start: int, uncovered: frozenset[int]) -> str | None:
    """The steps to the nearest covered cell or visible torch, avoiding the visible traps."""
    covered = [cell for cell in range(len(board.cells)) if cell not in uncovered]
    seen = board.edited(dict.fromkeys(covered, EMPTY.code))
    return _past_traps(seen, start, {*covered, *seen.find(TORCH.code)} - {start}, hp=1)


def _past_traps(grid: Grid, start: int, goals: set[int], hp: int) -> str | None:
    def enter(cell: int, hp: int, taken: Taken) -> tuple[int, Taken]:
        return hp - 1 if grid.cells[cell] == TRAP.code else hp, taken

    return survivable_steps(grid, start, goals, enter, hp)
