"""2048: slide and merge equal tiles. A level is a starting board."""

from mapkit.core.game import Game, Package
from mapkit.games.twenty48.board import OPTIONS, SIZE, TILES

_HERE = Package(__name__)

GAME = Game(
    name="2048",
    title="2048",
    summary="Slide and merge equal tiles until one of them is 2048.",
    origin=_HERE.game,
    extensions=(".2048",),
    tiles=lambda options: TILES,
    options=OPTIONS,
    size=SIZE,
    fixed_size=True,
    format=_HERE.part("format"),
    rules=_HERE.part("rules"),
    samples=_HERE.part("samples"),
    engine=_HERE.part("engine"),
    art=_HERE.part("art"),
    generator=_HERE.part("engine:GENERATOR"),
    why_no_solver="is a game of chance, so it has no shortest route",
)
