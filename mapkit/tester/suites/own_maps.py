"""The user's own maps as cases, with the validator's verdicts."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace

from mapkit.core.errors import LoadError, MapkitError
from mapkit.core.game import Game
from mapkit.core.options import Options
from mapkit.core.words import visible
from mapkit.tasks.load import find_maps
from mapkit.tester.cases import Case
from mapkit.tester.suite import Check, Request
from mapkit.tester.suites.windowed import Planner, skipped

Judged = Callable[[str, str, str, Options], Case]
"""Makes a case from its name, its text, its file's name and the options to judge it by."""


def own_checks(
    request: Request, game: Game, options: Options, judged: Judged, planner: Planner
) -> Iterator[Check]:
    """`options` are those that the program is known to follow."""
    folder = request.own_maps
    if not folder:
        return
    extension = game.notation.extension
    paths = [path for path in find_maps([folder]).paths if path.lower().endswith(extension)]
    if not os.path.isdir(folder) or not paths:
        raise MapkitError(f"there are no {extension} files in {visible(folder)}")
    for path in paths:
        name = "own/" + os.path.relpath(path, folder).replace(os.sep, "/")
        try:
            loaded = request.loader.load(path)
        except LoadError as error:
            yield skipped(Case(name, "either", ""), f"mapkit cannot judge the file: {error}")
            continue
        level = loaded.level
        assert level.source
        text = level.source.text + "\n" * (not level.layout.final_newline)
        yield planner.check(replace(judged(name, text, os.path.basename(path), level.options)))
