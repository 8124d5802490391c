"""`mapkit rules`."""

import sys
from typing import Annotated

import typer

from mapkit.check import manual
from mapkit.cli.common import GameFlag, completing, games_here, say
from mapkit.core.style import Style

EXAMPLES = ("mapkit rules", "mapkit rules unreachable", "mapkit rules spawn-distance --game copa")


def command(
    rule: Annotated[
        str | None,
        typer.Argument(
            help="The rule to explain.",
            autocompletion=completing(lambda: games_here().rule_names()),
        ),
    ] = None,
    game: GameFlag = None,
) -> None:
    """List the rules, or explain one with a bad and a good example."""
    games = [games_here().named(game)] if game else list(games_here())
    style = Style.of(sys.stdout)
    say(*(manual.explain_rule(rule, games, style) if rule else manual.list_rules(games, style)))
