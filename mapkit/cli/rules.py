"""`mapkit rules`."""

import sys
from typing import Annotated

import typer

from mapkit.cli.common import GameFlag, completing, say
from mapkit.core.style import Style
from mapkit.games import all_games, game_named
from mapkit.lint import manual
from mapkit.lint.check import rule_names

EXAMPLES = ("mapkit rules", "mapkit rules unreachable", "mapkit rules spawn-distance --game copa")


def command(
    rule: Annotated[
        str | None,
        typer.Argument(help="The rule to explain.", autocompletion=completing(rule_names)),
    ] = None,
    game: GameFlag = None,
) -> None:
    """List the rules, or explain one with a bad and a good example."""
    games = [game_named(game)] if game else all_games()
    style = Style.of(sys.stdout)
    say(*(manual.explain_rule(rule, games, style) if rule else manual.list_rules(games, style)))
