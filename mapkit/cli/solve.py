"""`mapkit solve`."""

import os
import sys
from collections.abc import Sequence
from typing import Annotated, NamedTuple

import typer

from mapkit.check.checker import blockers, check
from mapkit.cli import common
from mapkit.cli.common import FAILED, NO, OK, GameFlag, SetFlag, say
from mapkit.cli.table import as_columns
from mapkit.core.engine import State
from mapkit.core.errors import MapkitError, with_flag_hint
from mapkit.core.level import Level
from mapkit.core.map_file import MapFile
from mapkit.core.solver import Route
from mapkit.core.style import Style
from mapkit.core.words import counted
from mapkit.tasks.find import find_maps, natural_order
from mapkit.tasks.levels import ListedLevel, levels_in, levels_of

JSON_VERSION = 1
_MAX_DRAWN_CELLS = 20_000

EXAMPLES = (
    "mapkit solve level1.ber",
    "mapkit solve maps/",
    "mapkit solve big.ber --time-limit 60 --format json",
    "mapkit solve microban.xsb --level 3 --lurd",
    "mapkit solve duel.lab --set player=2",
)


class Answer(NamedTuple):
    """The result for one level, in a run over several."""

    label: str
    keys: dict[str, object]
    """The JSON keys that say which level it is."""
    route: Route | None
    why_not: str = ""
    status: int = OK
    moves: str | None = None


def command(
    path: Annotated[
        str, typer.Argument(metavar="PATH", help="A map, a folder, or - for standard input.")
    ],
    game: GameFlag = None,
    assignments: SetFlag = None,
    number: common.LevelFlag = None,
    time_limit: common.TimeLimitFlag = 10,
    seed: common.SeedFlag = None,
    lurd: Annotated[
        bool, typer.Option("--lurd", help="Write moves as l, u, r and d, a capital for a push.")
    ] = False,
    output: common.TextOrJsonFlag = "text",
) -> None:
    """Find the shortest route that wins, and prove it shortest.

    A folder, or a file of several levels, gets a row for each. For one level, Ctrl+C prints the
    best route so far.
    """
    from mapkit.tasks.solve import check_time_limit

    check_time_limit(time_limit)
    is_folder = os.path.isdir(path)
    loader = common.make_loader(game, assignments, near=path, mixed=is_folder)
    if is_folder:
        found = find_maps([path])
        if found.complaint:
            raise found.complaint
        if number:
            raise MapkitError("--level goes with a file, not a folder")
        paths = common.with_progress(sorted(found.paths, key=natural_order), "Solving")
        answers = [_answer(entry, time_limit, seed, lurd) for entry in levels_of(loader, paths)]
        raise typer.Exit(_report(answers, "files", output, lurd))
    file = common.load_or_exit(loader, path)
    if number is None and len(file.levels) > 1:
        entries = common.with_progress(list(levels_in(file)), "Solving")
        answers = [_answer(entry, time_limit, seed, lurd) for entry in entries]
        raise typer.Exit(_report(answers, "levels", output, lurd))
    raise typer.Exit(_solve_one(file.at(number or 1), time_limit, seed, lurd, output))


def _solve_one(file: MapFile, seconds: float, seed: int | None, lurd: bool, output: str) -> int:
    from mapkit.tasks.solve import first_state

    state = first_state(common.require_playable(file).level, seed)
    route = common.find_route_with_progress(state, seconds)
    moves = _spelled(state, route, lurd) if route else None
    if output == "json":
        common.say_json({"version": JSON_VERSION, **_as_json(route, moves)})
    elif route:
        say(*_as_text(state.level, route, f"{'LURD' if lurd else 'Keys'}: {moves}"))
    else:
        say(*_why_not(state.level))
    return OK if route else NO


def _spelled(state: State, route: Route, lurd: bool) -> str:
    if not lurd:
        return route.keys
    from mapkit.tasks.lurd import as_lurd

    return as_lurd(state, route)


def _answer(entry: ListedLevel, seconds: float, seed: int | None, lurd: bool) -> Answer:
    from mapkit.tasks.solve import find_route, first_state

    keys: dict[str, object] = {"path": entry.path} | (
        {"level": entry.number} if entry.number else {}
    )
    answer, file = Answer(entry.label, keys, None), entry.file
    errors = blockers(file.level) if file else []
    if entry.expected_to_fail and (errors or file is None):
        return answer._replace(why_not="broken as expected")
    if file is None:
        return answer._replace(why_not=str(entry.error), status=FAILED)
    if errors:
        return answer._replace(why_not=f"invalid: {errors[0].message}", status=NO)
    if file.game.solver is None:
        return answer._replace(why_not=f"{file.game.title} {file.game.why_no_solver}")
    try:
        state = first_state(file.level, seed)
        route = find_route(state, seconds)
    except MapkitError as error:
        return answer._replace(why_not=with_flag_hint(error), status=FAILED)
    if route is None:
        return answer._replace(why_not="no route wins", status=OK if entry.expected_to_fail else NO)
    return answer._replace(route=route, moves=_spelled(state, route, lurd))


def _report(answers: Sequence[Answer], key: str, output: str, lurd: bool) -> int:
    routes = [answer.route for answer in answers if answer.route]
    if output == "json":
        rows = [
            {**a.keys, **_as_json(a.route, a.moves), "reason": a.why_not or None} for a in answers
        ]
        common.say_json({"version": JSON_VERSION, key: rows})
    else:
        lines = [
            (a.label, f"{len(a.route.steps):,}" if a.route else "-", a.why_not or _proof(a.route))
            for a in answers
        ]
        proven = sum(route.optimal for route in routes)
        say(*as_columns([("map", "moves", ""), *lines], "<><", Style.of(sys.stdout)))
        if lurd:
            say(*(f"{a.label}: {a.moves}" for a in answers if a.route))
        solved = f"Solved {len(routes):,} of {counted(len(answers), 'level')}"
        say(f"{solved}, {proven:,} proven shortest.")
    return max((answer.status for answer in answers), default=OK) or (OK if routes else FAILED)


def _as_json(route: Route | None, moves: str | None) -> dict[str, object]:
    return {
        "solvable": route is not None,
        "moves": moves,
        "length": len(route.steps) if route else None,
        "optimal": route.optimal if route else None,
        "lower_bound": route.lower_bound if route else None,
    }


def _proof(route: Route | None) -> str:
    if route and not route.optimal:
        return f"the best found; the lower bound is {route.lower_bound:,}"
    return "proven shortest"


def _as_text(level: Level, route: Route, moves: str) -> list[str]:
    from mapkit.tasks.solve import route_rows

    style = Style.of(sys.stdout)
    drawn = ["The map is too large to draw here; `mapkit export --route` makes a picture."]
    if len(level.grid.cells) <= _MAX_DRAWN_CELLS:
        drawn = route_rows(level, route, style)
    verdict = style("green" if route.optimal else "yellow", _proof(route))
    return [*drawn, "", moves, f"{counted(len(route.steps), 'move')}, {verdict}."]


def _why_not(level: Level) -> list[str]:
    reasons = [f"  {fault.message}" for fault in check(level) if fault.cells]
    return ["No route wins this level.", *reasons]
