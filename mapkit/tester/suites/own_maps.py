"""The user's own maps as cases, with the verdicts of the validator and their `mapkit.toml`."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace

from mapkit.check.checker import check
from mapkit.core.errors import LoadError, MapkitError
from mapkit.core.game import Game
from mapkit.core.map_file import MapFile
from mapkit.core.options import Options
from mapkit.core.words import listed, visible
from mapkit.formats.names import is_tiled
from mapkit.tasks.find import find_maps
from mapkit.tester.cases import Case
from mapkit.tester.suite import Check, Request
from mapkit.tester.suites.windowed import Planner, skipped

Judged = Callable[[str, str, str, Options], Case]
"""Makes a case from its name, its text, its file's name and the options to judge it by."""


def own_checks(request: Request, game: Game, judged: Judged, planner: Planner) -> Iterator[Check]:
    folder = request.own_maps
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
    level, settings = file.level, file.settings
    assert level.source
    text = level.source.text.string + "\n" * (not level.layout.final_newline)
    filename = os.path.basename(file.path or "")
    case = judged(name, text, filename, level.options)

    def disputed(why: str) -> Case:
        return replace(case, expect="either", why=why)

    if settings.expect != "valid":
        expected = "mapkit.toml expects the map to fail, but it has no error"
        return case if case.expect == "reject" else disputed(expected)
    if case.expect == "reject":
        faults = [fault for fault in check(level) if fault.is_error]
        if faults and all(fault.rule.name in settings.ignore for fault in faults):
            return disputed(f"mapkit.toml ignores its fault: {case.why}")
        allowing = [f.setting for f in faults if f.setting and f.rule.name.startswith("unknown-")]
        if faults and len(allowing) == len(faults):
            return disputed("it may be a bonus map, valid with --set {}={}".format(*allowing[0]))
        return case
    known = request.loader.settings(file.game, request.program).options
    is_bonus = "bonus" in os.path.basename(request.program).lower()
    if not is_bonus and judged(name, text, filename, known).expect == "reject":
        needed = [f"{key}={value}" for key, value in level.options.items() if known[key] != value]
        return disputed(f"it is a bonus map, valid only with {listed(needed)}")
    return case
