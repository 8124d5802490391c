"""Copa: race a rival through a hedge maze to a hidden cup before your life runs out."""

from mapkit.core.game import Game, Notation
from mapkit.games.copa.rules import RULES, SPAWN, unreached
from mapkit.games.copa.tiles import OPTIONS, SIZE, TILES

GAME = Game(
    name="copa",
    title="Copa",
    summary="Find the hidden cup before your life runs out or the rival gets there.",
    package=__name__,
    notation=Notation(".copa", floor_aliases="."),
    tiles=lambda options: TILES,
    rules=RULES,
    options=OPTIONS,
    size=SIZE,
    zones=SPAWN.zones,
    unreached=unreached,
)
