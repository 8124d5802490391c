"""2048's tiles and options, and how a board slides."""

from collections.abc import Iterator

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
    cells, points = bytearray([EMPTY.code]) * len(board.cells), 0
    for start, end in destinations(board, direction):
        if cells[end] == EMPTY.code:
            cells[end] = board.cells[start]
        else:
            cells[end] += 1
            points += 1 << (cells[end] - EMPTY.code)
    return board.with_cells(cells), points


def destinations(board: Grid, direction: str) -> Iterator[tuple[int, int]]:
    """Each tile's cell, and the cell that it slides to. Two tiles that end together merge."""
    side, cells = board.width, board.cells
    for index in range(side):
        across = direction in "ad"
        line = range(index * side, (index + 1) * side) if across else range(index, len(cells), side)
        line = line if direction in "aw" else line[::-1]
        waiting = [cell for cell in line if cells[cell] != EMPTY.code]
        for end in line:
            if not waiting:
                break
            first = waiting.pop(0)
            yield first, end
            if waiting and cells[waiting[0]] == cells[first]:
                yield waiting.pop(0), end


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
