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


def opening_hint(level: Level, unreached: bytes, piece: int, barriers: bytes = b"") -> str:
    """A hint that names the walls to open so that the piece on the cell `piece` can be reached."""
    path = _way_out(level, level.grid.with_cells(unreached), piece, barriers, _HINT_BUDGET) or []
    walls = [level.where(cell) for cell in path if unreached[cell] == level.tiles.filler.code]
    if not walls:
        return f"make a way to {level.where(piece)}, or move that piece"
    return f"open the {'walls' if len(walls) > 1 else 'wall'} at {listed(walls)}"


def open_ways(
    level: Level, unreached: bytes, pieces: Sequence[int], barriers: bytes = b""
) -> Iterator[Fix]:
    """Join each cut-off piece to reached ground, each through the fewest walls."""
    wall, floor = level.tiles.filler.code, level.tiles.floor.code
    left = bytearray(unreached)
    # A Grid only reads its cells, so this one follows `left` as ground is joined.
    live = Grid(level.grid.width, level.grid.height, cast(bytes, left))
    ground = all_but(bytes([wall]) + barriers)
    start = left.find(REACHED)
    opened = []
    for piece in sorted(pieces, key=lambda cell: live.distance(cell, start)):
        path = _way_out(level, live, piece, barriers) or []
        opened += [cell for cell in path if left[cell] == wall]
        for cell in path:
            if left[cell] != REACHED and left[cell] not in barriers:
                for joined in [near for near, _ in by_distance(live, ground, cell)]:
                    left[joined] = REACHED
    if opened:
        places = listed([level.where(cell) for cell in opened])
        grid = level.grid.edited(dict.fromkeys(opened, floor))
        yield Fix(level.edited(grid), f"opened {counted(len(opened), 'wall')} at {places}")
