"""Labirinto: two to four players search a dark field of traps for the treasure."""

from mapkit.core.game import Game, Notation
from mapkit.games.labirinto.rules import RULES
from mapkit.games.labirinto.tiles import OPTIONS, SIZE, TILES

GAME = Game(
    name="labirinto",
    title="Labirinto",
    summary="Two to four players race through the dark, past traps, to the treasure.",
    package=__name__,
    notation=Notation(".lab"),
    tiles=lambda options: TILES,
    rules=RULES,
    options=OPTIONS,
    size=SIZE,
)
