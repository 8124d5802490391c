"""so_long: collect everything, then leave by the exit, in as few moves as possible."""

from mapkit.core.game import Game, Package
from mapkit.games.so_long.tiles import OPTIONS, tiles_for

_HERE = Package(__name__)

GAME = Game(
    name="so_long",
    title="so_long",
    summary="Collect everything, then reach the exit in as few moves as you can.",
    origin=_HERE.game,
    extensions=(".ber",),
    tiles=tiles_for,
    options=OPTIONS,
    size=(21, 11),
    format=_HERE.part("format"),
    rules=_HERE.part("rules"),
    samples=_HERE.part("samples"),
    engine=_HERE.part("engine"),
    art=_HERE.part("art"),
    generator=_HERE.part("generator"),
    solver=Package("mapkit.games.roles").part("solver"),
)
