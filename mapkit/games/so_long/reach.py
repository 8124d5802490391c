"""What the player can reach, under either exit rule, with or without enemies in the way."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from mapkit.check.rules.row_lengths import walkable
from mapkit.core.grid import Grid, all_but, find_all
from mapkit.core.level import Level, per_level
from mapkit.games.so_long.tiles import COLLECTIBLE, EXIT, PLAYER, WALL, enemy_codes
from mapkit.search.flood import REACHED, flood

_MANY_EXITS = 1000


class Reach(NamedTuple):
    """Floods from the start. Each has zero on the cells reached, exits that were touched too."""

    around_exit: bytes
    """With the exit as a wall."""
    allowed: bytes
    """Under the level's own exit rule."""
    safe: bytes
    """The same, and never across an enemy."""


def barriers(level: Level) -> bytes:
    """What blocks the way, walls aside."""
    return bytes([EXIT.code]) if level.options.flag("exit-blocks") else b""


@per_level
def reach(level: Level) -> Reach | None:
    """None unless there is one start that is the player's."""
    start = level.grid.cells.find(PLAYER.code)
    if start < 0 or not (
        level.options.flag("several-starts") or level.grid.only(PLAYER.code) == start
    ):
        return None
    around_exit, allowed = _floods(level, start, b"")
    enemies = bytes(code for code in enemy_codes(level.options) if code in level.grid.cells)
    return Reach(around_exit, allowed, _floods(level, start, enemies)[1] if enemies else allowed)


def safe_ground(level: Level, start: int) -> bytes:
    """The flood from any cell, under the level's exit rule and never across an enemy."""
    return _floods(level, start, enemy_codes(level.options))[1]


def _floods(level: Level, start: int, avoided: bytes) -> tuple[bytes, bytes]:
    """One flood with the exit as a wall, carried on from the exit, answers both exit rules."""
    grid = walkable(level)
    closed = bytes([WALL.code]) + avoided
    near_side = grid.with_cells(flood(grid, all_but(closed + bytes([EXIT.code])), [start]))
    limit = None if level.options.flag("several-exits") else _MANY_EXITS
    doors = list(islice(_touched_exits(near_side), limit))
    around_exit = near_side.edited(dict.fromkeys(doors, REACHED)).cells
    passable = all_but(closed)
    beyond = (around_exit[cell] for door in doors for cell in grid.neighbours(door))
    if barriers(level):
        return around_exit, around_exit
    if len(doors) >= _MANY_EXITS:  # the way on may lie behind one that is not listed
        return around_exit, flood(grid, passable, [start])
    if not any(code in passable for code in beyond):
        return around_exit, around_exit
    return around_exit, flood(near_side, passable, doors)


def _touched_exits(flooded: Grid) -> Iterator[int]:
    return (
        door
        for door in flooded.find(EXIT.code)
        if any(flooded.cells[cell] == REACHED for cell in flooded.neighbours(door))
    )


def misses_exit(level: Level, left: bytes) -> bool:
    """Of several exits, one that can be reached is enough to win."""
    return EXIT.code in left and left.count(EXIT.code) == level.grid.cells.count(EXIT.code)


def cut_off_exits(level: Level, left: bytes) -> list[int]:
    """With `several-exits` each one counts. Without it the others are `extra-piece`."""
    if level.options.flag("several-exits"):
        return list(find_all(left, EXIT.code))
    return [left.find(EXIT.code)] if misses_exit(level, left) else []


def is_complete(level: Level, left: bytes) -> bool:
    return COLLECTIBLE.code not in left and not misses_exit(level, left)


def unreached(level: Level) -> bytes | None:
    found = reach(level)
    return found.allowed if found else None
