"""2048's rules."""

from collections.abc import Iterator

from mapkit.check.rules import row_lengths, shape, typing_slips
from mapkit.check.rules.unknown_tiles import Advice, unknown_tile
from mapkit.core.level import Level
from mapkit.core.rule import Fault, Rule, Rulebook
from mapkit.formats.row_finder import common_width
from mapkit.games.twenty48.board import EMPTY, TILES, can_move


def _no_moves(level: Level) -> Iterator[Fault]:
    cells = level.grid.cells
    readable = not cells.translate(None, TILES.codes)
    if readable and EMPTY.code not in cells and not can_move(level.grid):
        yield Fault("the board is full and no two neighbours are equal", "empty a cell with '.'")


def _advise(level: Level, symbols: list[str]) -> Advice:
    if common_width(level) == 1:
        return Advice("put a space or a comma between the numbers of each row")
    return Advice("use a power of two from 2 to 1024, or '.' or '0'")


RULES = Rulebook(
    [
        typing_slips.EMPTY_FILE,
        row_lengths.NOT_RECTANGULAR,
        unknown_tile(_advise),
        shape.WRONG_SIZE,
        Rule(
            "no-moves",
            "The starting board allows no move, so the game is lost.",
            _no_moves,
            title="No move is possible",
        ),
    ]
)
