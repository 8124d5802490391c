"""Where the player of a game with jumps can get to. Keys open doors; deadly cells are avoided."""

from typing import NamedTuple

from mapkit.core.grid import Grid, Rect, find_all, mask_of
from mapkit.core.level import Level, per_level
from mapkit.games.roles.reachability import reach_of
from mapkit.games.roles.side.arcs import LONGEST_FALL, Arcs, arcs_of
from mapkit.games.roles.side.jumps import Ground, flood_by_jumps, flood_one_jump
from mapkit.games.roles.tiles import RoleTiles, tiles_of
from mapkit.search.flood import REACHED


def arcs_in(level: Level) -> Arcs:
    jump = level.tiles.movement.jump
    assert jump
    return arcs_of(jump)


def ground_of(tiles: RoleTiles, locked: bytes = b"") -> Ground:
    """An exit that blocks counts as a door: it can be stood on until it opens."""
    ladders = tiles.with_role("ladder")
    return Ground(
        walls=tiles.with_role("solid") + locked,
        deadly=tiles.with_role("deadly"),
        platforms=tiles.with_role("platform").translate(None, ladders),
        ladders=ladders,
        doors=tiles.with_role("door", "exit") if tiles.exit_blocks else tiles.with_role("door"),
    )


class JumpReach(NamedTuple):
    unreached: bytes
    """The level's cells, with `REACHED` on each that the player can touch."""
    locked: bytes
    """The codes of the doors for which the player can get to no key."""


@per_level
def jump_reach(level: Level) -> JumpReach | None:
    """What can be reached from the level's start, if it has one."""
    if (reach := reach_of(level)) is None:
        return None

    def flooded(locked: bytes) -> bytes:
        ground = ground_of(reach.tiles, locked)
        return flood_by_jumps(reach.grid, ground, arcs_in(level), reach.start)

    return JumpReach(*reach.unlocking(flooded))


def unreached(level: Level) -> bytes | None:
    reach = jump_reach(level)
    return reach.unreached if reach else None


def one_jump(level: Level, cell: int) -> list[int]:
    """The cells that one jump from a cell can touch. There are none if it has no footing.

    The doors are open whose keys the player can get to.
    """
    grid, arcs, tiles = level.grid, arcs_in(level), tiles_of(level)
    row, column = divmod(cell, grid.width)
    near = Rect(row - arcs.up, column - arcs.widest, arcs.up + LONGEST_FALL, 2 * arcs.widest + 1)
    near = near.clipped(grid.bounds)
    reach = jump_reach(level) if tiles.keys_of else None
    locked = reach.locked if reach else b""
    start = (row - near.top) * near.width + column - near.left
    flooded = flood_one_jump(grid.cropped(near), ground_of(tiles, locked), arcs, start)
    places = (divmod(at, near.width) for at in find_all(flooded, REACHED))
    return [(near.top + down) * grid.width + near.left + right for down, right in places]


def footing_below(level: Level, cell: int) -> int | None:
    """The cell in which a player who is let go in `cell` comes to stand, if they live to."""
    grid, ground = level.grid, ground_of(tiles_of(level))
    column = grid.cells[cell :: grid.width]
    depth = footing_in(Grid(1, len(column), column), tiles_of(level)).find(1)
    is_stopped = any(code in ground.walls + ground.deadly for code in column[: depth + 1])
    return None if depth < 0 or is_stopped else cell + depth * grid.width


def footing_in(grid: Grid, tiles: RoleTiles) -> bytes:
    """A byte for each cell: 1 if it is a ladder's, or has something under it to stand on."""
    ground, cells = ground_of(tiles), grid.cells
    carried = int.from_bytes(mask_of(cells[grid.width :], ground.carrying), "little")
    ladders = int.from_bytes(mask_of(cells, ground.ladders), "little")
    return (carried | ladders).to_bytes(len(cells), "little")
