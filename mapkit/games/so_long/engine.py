"""so_long is played by its tiles' roles. Only the words and the open exit's colour are its own."""

from mapkit.games.roles.engine import RoleEngine
from mapkit.games.roles.step import Wording

_WALL = "A wall is in the way."
_SHUT = "The exit is shut: {collectibles} to go."


class SoLongEngine(RoleEngine):
    echoes_moves = True
    greeting = "Collect everything, then reach the exit."
    open_colour = "#2fb457"
    wording = Wording(
        edge=_WALL,
        solid=_WALL,
        shut_exit=_SHUT,
        early_exit=_SHUT,
        all_collected="That is all of them. The exit is open.",
        deadly="An enemy caught you.",
    )


ENGINE = SoLongEngine()
