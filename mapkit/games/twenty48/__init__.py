"""2048: slide and merge equal tiles. A level is a starting board."""

from collections.abc import Iterator

from mapkit.core.game import Game, Notation
from mapkit.core.level import Level
from mapkit.core.rule import Fault, Rule
from mapkit.games.twenty48.board import EMPTY, OPTIONS, SIZE, TILES, can_move
from mapkit.rules import shape, typing_slips


def _no_moves(level: Level) -> Iterator[Fault]:
    cells = level.grid.cells
    readable = not cells.translate(None, TILES.codes)
    if readable and EMPTY.code not in cells and not can_move(level.grid):
        yield Fault("the board is full and no two neighbours are equal", "empty a cell with '.'")


GAME = Game(
    name="2048",
    title="2048",
    summary="Slide and merge equal tiles until one of them is 2048.",
    package=__name__,
    notation=Notation(".2048", separated=True, floor_aliases="0"),
    tiles=lambda options: TILES,
    rules=(
        typing_slips.EMPTY_FILE,
        shape.NOT_RECTANGULAR,
        typing_slips.unknown_tile(lambda *_: "use a power of two from 2 to 1024, or '.' or '0'"),
        shape.WRONG_SIZE,
        Rule("no-moves", "The starting board allows no move, so the game is lost.", _no_moves),
    ),
    options=OPTIONS,
    size=SIZE,
)
