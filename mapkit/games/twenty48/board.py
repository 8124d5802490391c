"""2048's tiles and options, and how a board slides."""

from mapkit.core.chance import Chance
from mapkit.core.grid import Grid
from mapkit.core.options import Option
from mapkit.core.tiles import Look, Tile, Tileset

SIZE = (4, 4)

_COLOURS = (
    "#f3ead6", "#ecd9a8", "#f5b971", "#f2954e", "#ec6f4c", "#db4440",
    "#c8478f", "#9b4fd8", "#5d67dc", "#2497c9", "#1fa971",
)  # fmt: skip


def _number(exponent: int) -> Tile:
    """The tile for `2 ** exponent`. Codes rise with the exponent, so a merge adds one to a code."""
    text = str(2**exponent)
    look = Look(f"tile-{text}", text, _COLOURS[exponent - 1], text, solid=True)
    return Tile(ord("A") + exponent, text, look)


EMPTY = Tile(ord("A"), "empty", Look("floor", ".", "#68738c", ".", solid=True), roles=("floor",))
TWO, FOUR, GOAL = _number(1), _number(2), _number(11)
TILES = Tileset(EMPTY, None, [_number(exponent) for exponent in range(1, 11)])

OPTIONS = (
    Option("four-chance", 0.5, "the chance that a new tile is a 4", "play", limits=(0, 1)),
    Option(
        "idle-seconds",
        20.0,
        "how long before the game moves by itself; 0 for never",
        "play",
        limits=(0, 86_400),
    ),
)


def slide(board: Grid, direction: str) -> tuple[Grid, int]:
    """The board after a move toward `direction`, and the points that it scores."""
    side = board.width
    cells, points = bytearray(board.cells), 0
    for index in range(side):
        across = direction in "ad"
        line = slice(index * side, (index + 1) * side) if across else slice(index, None, side)
        order = 1 if direction in "aw" else -1
        waiting = [code for code in cells[line][::order] if code != EMPTY.code]
        packed = bytearray()
        while waiting:
            code = waiting.pop(0)
            if waiting and waiting[0] == code:
                code = waiting.pop(0) + 1
                points += 1 << (code - EMPTY.code)
            packed.append(code)
        cells[line] = packed.ljust(side, bytes([EMPTY.code]))[::order]
    return board.with_cells(cells), points


def can_move(board: Grid) -> bool:
    cells = board.cells
    return any(
        cells[near] in (code, EMPTY.code)
        for cell, code in enumerate(cells)
        if code != EMPTY.code
        for near in board.neighbours(cell)
    )


def with_new_tiles(board: Grid, count: int, four_chance: float, chance: Chance) -> Grid:
    for _ in range(count):
        cell = chance.pick(list(board.find(EMPTY.code)))
        board = board.edited({cell: (FOUR if chance.happens(four_chance) else TWO).code})
    return board
