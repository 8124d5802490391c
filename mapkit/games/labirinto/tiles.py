"""Labirinto's tiles and options."""

from mapkit.core.grid import Grid
from mapkit.core.options import Option
from mapkit.core.tiles import Look, Tile, Tileset, piece

SIZE = (10, 10)
FULL_HP = 5
CORNERS = {"nw": 0, "ne": 9, "sw": 90, "se": 99}

EMPTY = Tile(ord("."), "empty", Look("floor", ".", "#d9d2c4", "."), roles=("floor",))
TRAP = piece("T", "trap", "#c4473d", 0, 32)
TORCH = piece("F", "torch", "#f08a24", 0, 5)
TREASURE = piece("G", "treasure", "#f0c01c", 1, 1, "exit")
STARTS = (
    piece("1", "start 1", "#2f8fe8", 1, 1, "player"),
    piece("2", "start 2", "#e0443e", 1, 1, "player"),
    piece("3", "start 3", "#3aa655", 0, 1, "player"),
    piece("4", "start 4", "#9b4fd8", 0, 1, "player"),
)
TILES = Tileset(EMPTY, None, [TRAP, TORCH, TREASURE, *STARTS])


def _corner_list(text: str) -> str:
    corners = text.lower().replace(",", " ").split()
    distinct = set(corners) & set(CORNERS)
    if len(corners) == 1 or len(distinct) != len(corners):
        raise ValueError("two to four different corners out of nw, ne, sw and se")
    return ",".join(corners)


OPTIONS = (
    Option("fairness", 4, "the most steps by which the players' shortest routes may differ"),
    Option("simultaneous", False, "no turns: every key moves its player at once", "play"),
    Option("player", 1, "whose route to find", "solve", limits=(1, 4)),
    Option("players", 2, "how many players a random level has", "generate", limits=(2, 4)),
    Option("corners", "", "each player's corner, such as nw,se", "generate", tidy=_corner_list),
)


def start_cells(grid: Grid) -> list[int]:
    """Where each player starts, from player 1 on."""
    return [grid.cells.find(start.code) for start in STARTS if start.code in grid.cells]


def treasure_rows(grid: Grid) -> range:
    """The rows where the treasure may lie: not the first, nor the last if a player starts there."""
    last = grid.height - 1
    start_in_last = any(start.code in grid.row(last) for start in STARTS)
    return range(1, last if start_in_last else last + 1)
