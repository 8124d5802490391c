"""Hints and repairs for a piece that is cut off, shared by the games' `unreachable` rules."""

from collections.abc import Iterator, Sequence
from typing import cast

from mapkit.core.grid import Grid, all_but
from mapkit.core.level import Level
from mapkit.core.rule import Fix
from mapkit.core.words import counted, listed
from mapkit.search.bfs import by_distance, cheapest_path
from mapkit.search.flood import REACHED

_HINT_BUDGET = 20_000


def border_cause(level: Level, cut_off: Sequence[int], start: int | None = None) -> str | None:
    """The rule to blame when the pieces, or the start, are cut off by standing in the border."""
    grid = level.grid
    walled_in = (
        start is not None
        and grid.on_border(start)
        and all(grid.cells[near] == level.tiles.filler.code for near in grid.neighbours(start))
    )
    return "open-border" if walled_in or all(map(grid.on_border, cut_off)) else None


def _way_out(
    level: Level, cells: Grid, piece: int, barriers: bytes, budget: int | None = None
) -> list[int] | None:
    """The path from a piece to reached ground through the fewest inner walls."""
    wall = level.tiles.filler.code

    def toll(cell: int) -> int | None:
        code = cells.cells[cell]
        if code == wall:
            return None if cells.on_border(cell) else 1
        return None if code in barriers else 0

    return cheapest_path(cells, [piece], lambda cell: cells.cells[cell] == REACHED, toll, budget)


def walls_before(level: Level, unreached: bytes, piece: int, barriers: bytes = b"") -> list[int]:
    """The fewest walls to open so that the piece on the cell `piece` can be walked to."""
    path = _way_out(level, level.grid.with_cells(unreached), piece, barriers, _HINT_BUDGET) or []
    return [cell for cell in path if unreached[cell] == level.tiles.filler.code]


def opening_hint(level: Level, unreached: bytes, piece: int, barriers: bytes = b"") -> str:
    walls = walls_before(level, unreached, piece, barriers)
    return hint_to_open(level, walls) if walls else hint_to_move(level, piece)


def hint_to_open(level: Level, walls: Sequence[int]) -> str:
    places = listed([level.where(cell) for cell in walls])
    return f"open the {'walls' if len(walls) > 1 else 'wall'} at {places}"


def hint_to_move(level: Level, piece: int) -> str:
    return f"make a way to {level.where(piece)}, or move that piece"


def opened(level: Level, walls: Sequence[int]) -> Fix:
    places = listed([level.where(cell) for cell in walls])
    grid = level.grid.edited(dict.fromkeys(walls, level.tiles.floor.code))
    return Fix(level.edited(grid), f"opened {counted(len(walls), 'wall')} at {places}")


def open_ways(
    level: Level, unreached: bytes, pieces: Sequence[int], barriers: bytes = b""
) -> Iterator[Fix]:
    """Join each cut-off piece to reached ground, each through the fewest walls."""
    wall = level.tiles.filler.code
    left = bytearray(unreached)
    # A Grid only reads its cells, so this one follows `left` as ground is joined.
    live = Grid(level.grid.width, level.grid.height, cast(bytes, left))
    ground = all_but(bytes([wall]) + barriers)
    start = left.find(REACHED)
    walls = []
    for piece in sorted(pieces, key=lambda cell: live.distance(cell, start)):
        path = _way_out(level, live, piece, barriers) or []
        walls += [cell for cell in path if left[cell] == wall]
        for cell in path:
            if left[cell] != REACHED and left[cell] not in barriers:
                for joined in [near for near, _ in by_distance(live, ground, cell)]:
                    left[joined] = REACHED
    if walls:
        yield opened(level, walls)
