"""`mapkit games`."""

import sys
from typing import Annotated

import typer

from mapkit.cli.common import completing, game_names, say
from mapkit.core.style import Style
from mapkit.games import all_games, game_named
from mapkit.lint.manual import describe_game

EXAMPLES = ("mapkit games", "mapkit games copa")


def command(
    game: Annotated[
        str | None,
        typer.Argument(help="Show only this game.", autocompletion=completing(game_names)),
    ] = None,
) -> None:
    """List each game's tiles, keys and options."""
    for shown in [game_named(game)] if game else all_games():
        say(*describe_game(shown, Style.of(sys.stdout)), "")
