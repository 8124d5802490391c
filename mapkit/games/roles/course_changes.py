"""Small changes that may bring a piece within reach on a course, for `unreachable` to try.

On ice an open way is not enough, and a new wall to stop against often helps. So no change is
offered before it has been tried.
"""

from collections.abc import Iterator, Mapping, Sequence
from heapq import nsmallest
from typing import NamedTuple

from mapkit.check.rules import paths
from mapkit.core.grid import find_all
from mapkit.core.level import Level
from mapkit.games.roles.reachability import Reach
from mapkit.search.flood import REACHED

_CELLS_FOR_TRIALS = 60_000
"""Each trial floods the level, so a large level has few."""


class Change(NamedTuple):
    cells: Mapping[int, int]
    """The new code of each cell."""
    hint: str
    description: str


def changes(level: Level, reach: Reach, piece: int, walls: Sequence[int]) -> Iterator[Change]:
    """First opening the `walls` that cut the piece off, then one cell at a time, nearest first."""
    grid, flooded = reach.grid, reach.unreached
    if walls:
        yield _opening(level, walls)
    if trials := _CELLS_FOR_TRIALS // len(flooded):
        reached = list(find_all(flooded, REACHED))
        touched = {*reached, *(near for cell in reached for near in grid.neighbours(cell))}
        found = {cell: one for cell in touched if (one := _change_at(level, reach, cell))}
        for cell in nsmallest(trials, found, lambda cell: (grid.distance(cell, piece), cell)):
            yield found[cell]


def _change_at(level: Level, reach: Reach, cell: int) -> Change | None:
    tiles, code, place = reach.tiles, level.grid.cells[cell], level.where(cell)
    roles = tiles.roles(code)
    if tiles.wall and code == tiles.wall.code and not level.grid.on_border(cell):
        return _opening(level, [cell])
    if roles == ("one-way",):
        what = f"the {tiles.name(code)} at {place}"
        return Change({cell: tiles.floor.code}, f"remove {what}", f"removed {what}")
    is_bare_ice = code in tiles.slippery and roles in (("floor",), ("ice",))
    if tiles.wall and is_bare_ice and reach.unreached[cell] == REACHED and cell != reach.start:
        done = f"put a {tiles.name(tiles.wall.code)} at {place}"
        return Change({cell: tiles.wall.code}, f"{done}, for a slide to end against", done)
    return None


def _opening(level: Level, walls: Sequence[int]) -> Change:
    tiles, hint = level.tiles, paths.hint_to_open(level, walls)
    if tiles.with_role("ice") and not tiles.movement.slide:
        hint += f", with {tiles.name(tiles.floor.code)} rather than ice"
    cells = dict.fromkeys(walls, tiles.floor.code)
    return Change(cells, hint, paths.opened(level, walls).description)
