"""Small games made from so_long's parts, for what no built-in game needs to do."""

from dataclasses import replace

from mapkit.core.engine import Controls
from mapkit.core.text import Text
from mapkit.formats.row_format import RowFormat
from mapkit.games import BUILT_IN
from mapkit.games.so_long.engine import ENGINE

SO_LONG = BUILT_IN.named("so_long")


def toy(name, **changes):
    return replace(SO_LONG, name=name, title=name, **{"solver": None, **changes})


class SeveralRooms(RowFormat):
    """Blank lines part the levels."""

    several_levels = True

    def split(self, text, game, options, filename=None):
        return None, [Text.decode(part) for part in text.data.split(b"\n\n")]


class Stroll(type(ENGINE)):
    """Nothing can be won, and `q` or space takes the player back to the start for free."""

    can_be_won = False

    def _move(self, state, key):
        if key in "q ":
            return replace(self.start(state.level, 0), moves=state.moves)
        return replace(super()._move(state, key), outcome="playing")

    def controls(self, level):
        return [Controls("Move", "wasd"), Controls("Home", "q ")]


ROOMS = toy("rooms", extensions=(".rooms.ber",), format=SeveralRooms)
STROLL = toy("stroll", extensions=(".stroll.ber",), engine=Stroll, generator=None)


def use_games(monkeypatch, *games):
    """Put them before the built-in games, for the length of a test."""
    monkeypatch.setattr(BUILT_IN, "_loaders", [lambda: games, *BUILT_IN._loaders])
