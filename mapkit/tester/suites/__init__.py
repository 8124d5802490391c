"""A suite of test cases for each game."""

import os
import re
from importlib import import_module
from typing import cast

from mapkit.core.errors import MapkitError
from mapkit.core.words import listed
from mapkit.tester import GAMES
from mapkit.tester.plan import Suite


def game_of_program(program: str) -> str:
    """Guess the game from the program's name, such as `cub3D_bonus` or `a_maze_ing.py`."""
    return game_named_in(os.path.basename(program)) or GAMES[0]


def game_named_in(text: str) -> str | None:
    letters = re.sub(r"[-_ ]", "", text).lower()
    return next((game for game in GAMES if game.replace("_", "") in letters), None)


def suite_for(game: str) -> Suite:
    if game not in GAMES:
        raise MapkitError(f"programs can be tested for {listed(GAMES)}, not for {game}")
    return cast(Suite, import_module(f"{__name__}.{game}"))
