"""`mapkit solve`."""

import sys
from typing import Annotated

import typer

from mapkit.cli import common
from mapkit.cli.common import NO, GameFlag, SetFlag, say
from mapkit.core.level import Level
from mapkit.core.solver import Route
from mapkit.core.style import Style
from mapkit.core.words import counted
from mapkit.lint.check import check

JSON_VERSION = 1
_MAX_DRAWN_CELLS = 20_000

EXAMPLES = (
    "mapkit solve level1.ber",
    "mapkit solve big.ber --time-limit 60 --format json",
    "mapkit solve duel.lab --set player=2",
)


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The map, or - for standard input.")],
    game: GameFlag = None,
    assignments: SetFlag = None,
    time_limit: common.TimeLimitFlag = 10,
    seed: common.SeedFlag = None,
    output: common.TextOrJsonFlag = "text",
) -> None:
    """Find the shortest route that wins, and prove it shortest.

    Ctrl+C prints the best route so far.
    """
    from mapkit.tasks.solve import first_state

    map_file = common.load_playable(common.make_loader(game, assignments, near=file), file)
    state = first_state(map_file.level, seed)
    route = common.find_route_with_progress(state, time_limit)
    if output == "json":
        common.say_json(_as_json(route))
    else:
        say(*(_as_text(state.level, route) if route else _why_not(state.level)))
    if route is None:
        raise typer.Exit(NO)


def _as_json(route: Route | None) -> dict[str, object]:
    return {
        "version": JSON_VERSION,
        "solvable": route is not None,
        "moves": route.keys if route else None,
        "length": len(route.steps) if route else None,
        "optimal": route.optimal if route else None,
        "lower_bound": route.lower_bound if route else None,
    }


def _as_text(level: Level, route: Route) -> list[str]:
    from mapkit.tasks.solve import route_rows

    style = Style.of(sys.stdout)
    drawn = ["The map is too large to draw here; `mapkit export --route` makes a picture."]
    if len(level.grid.cells) <= _MAX_DRAWN_CELLS:
        drawn = route_rows(level, route, style)
    verdict = style("green", "proven shortest")
    if not route.optimal:
        verdict = style("yellow", f"the best found; the lower bound is {route.lower_bound:,}")
    return [*drawn, "", f"Keys: {route.keys}", f"{counted(len(route.steps), 'move')}, {verdict}."]


def _why_not(level: Level) -> list[str]:
    reasons = [f"  {problem.message}" for problem in check(level) if problem.cells]
    return ["No route wins this level.", *reasons]
