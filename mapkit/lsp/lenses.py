"""The lenses above each level: its verdict and shortest route, and two commands."""

from lsprotocol import types

from mapkit.core.errors import MapkitError
from mapkit.core.level import Level
from mapkit.core.map_file import MapFile
from mapkit.core.words import counted
from mapkit.lsp.checking import Checked
from mapkit.lsp.levels import findings_of, top_line, verdict_of

SEARCH_SECONDS = 2.0
MAX_LEVELS_WITH_LENSES = 1000

_routes: dict[object, str] = {}
"""What the solver said of recent levels, so that typing in one does not solve the others again."""


def lenses(checked: Checked) -> list[types.CodeLens] | None:
    """A verdict that needs the solver is left without a command, to be resolved when it is seen."""
    if checked.map is None:
        return None
    found, buffer = [], checked.buffer
    for number in range(1, min(len(checked.map.levels), MAX_LEVELS_WITH_LENSES) + 1):
        file = checked.map.at(number)
        where = buffer.range(*[(top_line(file), 1)] * 2)
        verdict = None if _is_worth_solving(checked, file) else label(verdict_of(checked, file))
        data = {"uri": buffer.uri, "level": number}
        found.append(types.CodeLens(where, verdict, data))
        found += [types.CodeLens(where, command) for command in _commands(checked, file)]
    return found


def label(text: str) -> types.Command:
    return types.Command(text, "")


def _commands(checked: Checked, file: MapFile) -> list[types.Command]:
    arguments = [checked.buffer.uri, file.index + 1]
    offered = [types.Command("Open in mapkit", "mapkit.edit", arguments=arguments)]
    if file.game.engine and not _has_errors(checked, file):
        offered.append(types.Command("Play", "mapkit.play", arguments=arguments))
    return offered


def _is_worth_solving(checked: Checked, file: MapFile) -> bool:
    return bool(file.game.solver) and not _has_errors(checked, file)


def _has_errors(checked: Checked, file: MapFile) -> bool:
    return any(finding.severity == "error" for finding in findings_of(checked, file))


def verdict_with_route(checked: Checked, file: MapFile) -> str:
    verdict = verdict_of(checked, file)
    return (
        f"{verdict} · {_route_summary(file.level)}" if _is_worth_solving(checked, file) else verdict
    )


def _route_summary(level: Level) -> str:
    """A few words on the level's shortest route, after a search of at most `SEARCH_SECONDS`."""
    key = level.game, tuple(level.options.items()), hash(level.grid), level.header
    if key not in _routes:
        if len(_routes) >= MAX_LEVELS_WITH_LENSES:
            del _routes[next(iter(_routes))]
        _routes[key] = _search(level)
    return _routes[key]


def _search(level: Level) -> str:
    from mapkit.tasks.solve import find_route, first_state

    try:
        route = find_route(first_state(level), SEARCH_SECONDS)
    except MapkitError as error:
        return str(error)
    if route is None:
        return "it cannot be won"
    moves = counted(len(route.steps), "move")
    return f"shortest route: {moves}" if route.optimal else f"best route found: {moves}"
