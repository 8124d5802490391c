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
    name = re.sub(r"[-_ ]", "", os.path.basename(program)).lower()
    return next((game for game in GAMES if game.replace("_", "") in name), GAMES[0])


def suite_for(game: str) -> Suite:
    if game not in GAMES:
        raise MapkitError(f"programs can be tested for {listed(GAMES)}, not for {game}")
    return cast(Suite, import_module(f"{__name__}.{game}"))
