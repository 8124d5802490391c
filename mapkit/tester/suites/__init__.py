"""A suite for each game, and the parts that the games with a window share."""

import os
import re
from importlib import import_module
from typing import cast

from mapkit.core.errors import MapkitError
from mapkit.core.words import listed
from mapkit.tester.suite import Suite

_GAMES = ("so_long", "cub3d", "amazeing")
"""The first is the default."""


def game_of_program(program: str) -> str:
    """From names such as `cub3D_bonus` and `a_maze_ing.py`."""
    name = re.sub(r"[-_ ]", "", os.path.basename(program)).lower()
    return next((game for game in _GAMES if game.replace("_", "") in name), _GAMES[0])


def suite_for(game: str) -> Suite:
    if game not in _GAMES:
        raise MapkitError(f"programs can be tested for {listed(_GAMES)}, not for {game}")
    return cast(Suite, import_module(f"{__name__}.{game}"))
