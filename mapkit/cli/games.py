"""`mapkit games`."""

import sys
from typing import Annotated

import typer

from mapkit.cli.common import completing, game_names, games_here, say
from mapkit.core.style import Style
from mapkit.lint.manual import describe_game

EXAMPLES = ("mapkit games", "mapkit games copa")


def command(
    game: Annotated[
        str | None,
        typer.Argument(help="Show only this game.", autocompletion=completing(game_names)),
    ] = None,
) -> None:
    """List each game's tiles, keys and options."""
    games = games_here()
    for shown in [games.named(game)] if game else games:
        say(*describe_game(shown, Style.of(sys.stdout)), "")
