"""The user's own maps as cases, with the verdicts of the validator and their `mapkit.toml`."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from mapkit.check.checker import check
from mapkit.core.errors import LoadError, MapkitError
from mapkit.core.game import Game
from mapkit.core.map_file import MapFile
from mapkit.core.options import Options
from mapkit.core.words import listed, visible
from mapkit.formats.names import is_tiled
from mapkit.tasks.find import find_maps
from mapkit.tester.cases import Case
from mapkit.tester.plan import Check, Request, skipped
from mapkit.tester.window_games.planner import Planner

Judged = Callable[[str, str, str, Options], Case]
"""A callback that makes a case from its name, text, file name and the options to judge it by."""


def own_checks(planner: Planner, game: Game, judged: Judged) -> Iterator[Check]:
    request, folder = planner.request, planner.request.own_maps
    if not folder:
        return
    by_project = replace(request.loader, game=None)
    found = find_maps([folder]).paths if os.path.isdir(folder) else []
    paths = [path for path in found if by_project.game_of(path) is game and not is_tiled(path)]
    if not paths:
        raise MapkitError(f"there are no {game.extension} files in {visible(folder)}")
    for path in paths:
        name = "own/" + os.path.relpath(path, folder).replace(os.sep, "/")
        try:
            file = request.loader.load(path)
        except LoadError as error:
            yield skipped(Case(name, "either", ""), f"mapkit cannot judge the file: {error}")
        else:
            yield planner.check(_own_case(request, name, file, judged))


def _own_case(request: Request, name: str, file: MapFile, judged: Judged) -> Case:
    level = file.level
    assert level.source
    text = level.source.text.string
    if not level.layout.final_newline:
        text += "\n"
    case_with = partial(judged, name, text, os.path.basename(file.path or ""))
    case = case_with(level.options)
    if case.expect == "reject":
        why = _why_it_may_be_accepted(file, case)
    else:
        why = _why_it_may_be_rejected(request, file, case_with)
    return replace(case, expect="either", why=why) if why else case


def _why_it_may_be_accepted(file: MapFile, case: Case) -> str | None:
    """The reason, if any, why a program may accept a map that the validator rejects."""
    if file.settings.expect != "valid":
        return None
    errors = [fault for fault in check(file.level) if fault.is_error]
    if errors and all(fault.rule.name in file.settings.ignore for fault in errors):
        return f"mapkit.toml ignores its fault: {case.why}"
    allowing = [f.setting for f in errors if f.setting and f.rule.name.startswith("unknown-")]
    if errors and len(allowing) == len(errors):
        return "it may be a bonus map, valid with --set {}={}".format(*allowing[0])
    return None


def _why_it_may_be_rejected(
    request: Request, file: MapFile, case_with: Callable[[Options], Case]
) -> str | None:
    """The reason, if any, why a program may reject a map that the validator accepts."""
    if file.settings.expect != "valid":
        return "mapkit.toml expects the map to fail, but it has no error"
    known = request.options(file.game)
    is_bonus = "bonus" in os.path.basename(request.program).lower()
    if is_bonus or case_with(known).expect != "reject":
        return None
    needed = [f"{key}={value}" for key, value in file.level.options.items() if known[key] != value]
    return f"it is a bonus map, valid only with {listed(needed)}"
