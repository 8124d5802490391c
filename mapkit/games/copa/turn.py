"""What a turn does to the player and the rival, and the search for a route that is survived."""

from collections.abc import Collection
from typing import NamedTuple

from mapkit.core.grid import Grid
from mapkit.core.level import Level
from mapkit.games.copa import tiles
from mapkit.search.bfs import Taken, survivable_steps

FULL_LIFE = 50
_RIVAL_SCHEDULE = "ddddssssaaaawwww"


class Effect(NamedTuple):
    life: int
    countered_by: int | None = None


EFFECTS = {
    tiles.POTION.code: Effect(+15),
    tiles.ACROMANTULA.code: Effect(-10),
    tiles.SKREWT.code: Effect(-20, tiles.IMPEDIMENTA.code),
    tiles.BOGGART.code: Effect(-15, tiles.RIDDIKULUS.code),
    tiles.IMPEDIMENTA.code: Effect(0),
    tiles.RIDDIKULUS.code: Effect(0),
    tiles.SPHINX.code: Effect(0),
}
"""The pieces that act on the player and then leave the board."""


def life_after(grid: Grid, life: int, cell: int, taken: Collection[int]) -> int:
    """The player's life after meeting the piece on `cell`. `taken` has the pieces met before."""
    effect = EFFECTS[grid.cells[cell]]
    if any(grid.cells[other] == effect.countered_by for other in taken):
        return life
    return min(FULL_LIFE, life + effect.life)


def corridor_beside(grid: Grid, cell: int, direction: str) -> int | None:
    target = grid.beside(cell, direction)
    return None if target is None or grid.cells[target] == tiles.WALL.code else target


def rival_step(grid: Grid, cell: int, slot: int) -> tuple[int, int]:
    """The rival's next cell, and the next slot of its schedule."""
    slots = len(_RIVAL_SCHEDULE)
    for spent in range(slot, slot + slots):
        target = corridor_beside(grid, cell, _RIVAL_SCHEDULE[spent % slots])
        if target is not None:
            return target, (spent + 1) % slots
    return cell, slot


def survivable_route(level: Level, start: int, goal: int, life: int, taken: Taken) -> str | None:
    """The steps of the shortest route to `goal` on which life does not run out, or None.

    The search ignores the rival, who never touches the player and so only sets a deadline.
    """
    grid, cost = level.grid, level.options.whole("step-cost")

    def enter(cell: int, life: int, taken: Taken) -> tuple[int, Taken]:
        if life <= cost or grid.cells[cell] == tiles.WALL.code:
            return 0, taken
        if grid.cells[cell] in EFFECTS and cell not in taken:
            return life_after(grid, life - cost, cell, taken), taken | {cell}
        return life - cost, taken

    return survivable_steps(grid, start, [goal], enter, life, taken)
