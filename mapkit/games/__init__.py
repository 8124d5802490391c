"""The registry: every package in this folder is a game."""

import os
import pkgutil
from functools import cache

from mapkit.core.game import Game, game_in
from mapkit.core.words import unknown_name


@cache
def all_games() -> tuple[Game, ...]:
    """The default game first, the others by package name."""
    names = sorted(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
    games = [game_in(f"{__name__}.{name}") for name in names]
    return tuple(sorted(games, key=lambda game: not game.is_default))


def default_game() -> Game:
    return all_games()[0]


def game_named(name: str) -> Game:
    for game in all_games():
        if game.name == name.lower():
            return game
    raise unknown_name("game", name, (game.name for game in all_games()))


def game_for_filename(path: str) -> Game | None:
    name = os.path.basename(path).lower()
    return next((game for game in all_games() if name.endswith(game.notation.extension)), None)
