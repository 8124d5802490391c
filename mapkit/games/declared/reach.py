"""What the player can reach, counting keys and doors. Boxes and patrols are taken as absent."""

from collections.abc import Iterator
from heapq import merge

from mapkit.check.rules.row_lengths import walkable
from mapkit.core.grid import Grid, all_but, find_all
from mapkit.core.level import Level, per_level
from mapkit.core.tiles import Role
from mapkit.games.declared.tiles import tiles_of
from mapkit.search.flood import REACHED, flood


def cells_with(level: Level, role: Role, cells: bytes | None = None) -> Iterator[int]:
    """In reading order. `cells` may be what a flood left of the level's."""
    among = level.grid.cells if cells is None else cells
    return merge(*(find_all(among, code) for code in level.tiles.with_role(role)))


def count_with(level: Level, role: Role, cells: bytes | None = None) -> int:
    return sum(
        map((level.grid.cells if cells is None else cells).count, level.tiles.with_role(role))
    )


def exit_blocks(level: Level) -> bool:
    """An option that a game inherits: the exit is solid until everything is collected."""
    return bool(level.options.get("exit-blocks"))


def start_of(level: Level) -> int | None:
    """The first player's cell, unless there are more players than the game allows."""
    cells = level.grid.cells
    for count in level.tiles.counts:
        is_limited = "player" in count.tiles[0].roles and count.maximum is not None
        if is_limited and sum(map(cells.count, count.codes)) > (count.maximum or 0):
            return None
    return next(cells_with(level, "player"), None)


@per_level
def unreached(level: Level) -> bytes | None:
    start = start_of(level)
    return None if start is None else explore(level, walkable(level), start)


def explore(level: Level, grid: Grid, start: int, held: bytes = b"") -> bytes:
    """A flood that goes on through each door whose key it has met, or is among `held`."""
    tiles = tiles_of(level)
    closed = tiles.with_role("solid", "deadly")
    shut_exits = tiles.with_role("exit") if exit_blocks(level) else b""
    left, barriers = grid.cells, None
    while True:
        locked = bytes(
            door
            for door, keys in tiles.keys_of.items()
            if door in grid.cells
            and all(key not in held and left.count(key) == grid.cells.count(key) for key in keys)
        )
        if barriers is not None and not count_with(level, "collect", left):
            shut_exits = b""
        if barriers == closed + locked + shut_exits:
            break
        barriers = closed + locked + shut_exits
        left = flood(grid, all_but(barriers), [start])
    touched = (
        cell
        for code in shut_exits.translate(None, closed + locked)
        for cell in find_all(left, code)
        if any(left[near] == REACHED for near in grid.neighbours(cell))
    )
    return (
        grid.with_cells(left).edited(dict.fromkeys(touched, REACHED)).cells if shut_exits else left
    )
