"""2048: slide and merge equal tiles. A level is a starting board."""

from collections.abc import Iterator

from mapkit.core.game import Game, Notation
from mapkit.core.level import Level
from mapkit.core.rule import Fault, Rule
from mapkit.games.twenty48.board import EMPTY, OPTIONS, SIZE, TILES, can_move
from mapkit.rules import row_lengths, shape, typing_slips


def _no_moves(level: Level) -> Iterator[Fault]:
    cells = level.grid.cells
    readable = not cells.translate(None, TILES.codes)
    if readable and EMPTY.code not in cells and not can_move(level.grid):
        yield Fault("the board is full and no two neighbours are equal", "empty a cell with '.'")


def _advise(level: Level, symbols: list[str]) -> typing_slips.Advice:
    if level.common_width == 1:
        return typing_slips.Advice("put a space or a comma between the numbers of each row")
    return typing_slips.Advice("use a power of two from 2 to 1024, or '.' or '0'")


GAME = Game(
    name="2048",
    title="2048",
    summary="Slide and merge equal tiles until one of them is 2048.",
    package=__name__,
    notation=Notation(".2048", separated=True, floor_aliases="0"),
    tiles=lambda options: TILES,
    rules=(
        typing_slips.EMPTY_FILE,
        row_lengths.NOT_RECTANGULAR,
        typing_slips.unknown_tile(_advise),
        shape.WRONG_SIZE,
        Rule("no-moves", "The starting board allows no move, so the game is lost.", _no_moves),
    ),
    options=OPTIONS,
    size=SIZE,
)
