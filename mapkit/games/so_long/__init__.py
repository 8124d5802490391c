"""so_long: collect everything, then leave by the exit, in as few moves as possible."""

from mapkit.core.game import Game, Notation
from mapkit.games.so_long.reach import unreached
from mapkit.games.so_long.rules import RULES, SPAWN
from mapkit.games.so_long.tiles import OPTIONS, tiles_for

GAME = Game(
    name="so_long",
    title="so_long",
    summary="Collect everything, then reach the exit in as few moves as you can.",
    package=__name__,
    notation=Notation(".ber", strict_case=True),
    tiles=tiles_for,
    rules=RULES,
    options=OPTIONS,
    size=(21, 11),
    fixed_size=False,
    is_default=True,
    zones=SPAWN.zones,
    unreached=unreached,
)
