"""Copa: race a rival through a hedge maze to a hidden cup before your life runs out."""

from mapkit.core.game import Game, Package
from mapkit.games.copa.tiles import OPTIONS, SIZE, TILES

_HERE = Package(__name__)

GAME = Game(
    name="copa",
    title="Copa",
    summary="Find the hidden cup before your life runs out or the rival gets there.",
    origin=_HERE.game,
    extensions=(".copa",),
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
    editing=_HERE.part("editing"),
)
