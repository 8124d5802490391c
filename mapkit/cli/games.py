"""`mapkit games`."""

import sys
from typing import Annotated

import typer

from mapkit.check.manual import describe_game
from mapkit.cli.common import completing, game_names, games_here, say
from mapkit.core.errors import MapkitError
from mapkit.core.style import Style
from mapkit.tasks.load import Loader

EXAMPLES = ("mapkit games", "mapkit games copa", "mapkit games sokoban --toml")


def command(
    game: Annotated[
        str | None,
        typer.Argument(help="Show only this game.", autocompletion=completing(game_names)),
    ] = None,
    toml: Annotated[
        bool, typer.Option("--toml", help="Print a declared game's table, to copy.")
    ] = False,
) -> None:
    """List each game's tiles, keys and options."""
    games = games_here()
    if toml:
        if game is None:
            raise MapkitError("--toml needs the name of a game")
        say(*Loader().project().own_games.toml(games.named(game)).splitlines())
        return
    for shown in [games.named(game)] if game else games:
        say(*describe_game(shown, Style.of(sys.stdout)), "")
