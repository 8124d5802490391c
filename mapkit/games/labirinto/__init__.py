"""Labirinto: two to four players search a dark field of traps for the treasure."""

from mapkit.core.game import Game, Package
from mapkit.games.labirinto.tiles import OPTIONS, SIZE, TILES

_HERE = Package(__name__)

GAME = Game(
    name="labirinto",
    title="Labirinto",
    summary="Two to four players race through the dark, past traps, to the treasure.",
    origin=_HERE.game,
    extensions=(".lab",),
    tiles=lambda options: TILES,
    options=OPTIONS,
    size=SIZE,
    fixed_size=True,
    format=_HERE.part("format"),
    rules=_HERE.part("rules"),
    samples=_HERE.part("samples"),
    engine=_HERE.part("engine"),
    art=_HERE.part("art"),
    generator=_HERE.part("generator"),
    solver=_HERE.part("engine:SOLVER"),
)
