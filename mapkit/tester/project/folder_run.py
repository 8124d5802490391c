"""A test run on a folder: build the project, test its program, and check its repository."""

import os
from collections.abc import Callable
from pathlib import Path

from mapkit.core.errors import MapkitError
from mapkit.core.words import listed, visible
from mapkit.tester import GAMES
from mapkit.tester.plan import Request
from mapkit.tester.project.c_project import SUBJECTS, c_project
from mapkit.tester.project.checks import GROUP, Project
from mapkit.tester.project.python_project import PROGRAM, python_project
from mapkit.tester.project.repository import Repository, makefile_in, open_repository, text_of
from mapkit.tester.session import SuiteResult, left_out, run_suite, selected
from mapkit.tester.suites import game_named_in, suite_for


def game_of_folder(folder: str) -> str:
    """Guess the game from the program that the folder has or builds, or else from its name."""
    root = Path(folder).resolve()
    makefile = makefile_in(root)
    lines = text_of(makefile).splitlines() if makefile and os.access(makefile, os.R_OK) else []
    clues = [
        *([PROGRAM] if (root / PROGRAM).exists() else []),
        *(line for line in lines if line.startswith("NAME")),
        *lines,
        *(path.name for path in sorted(root.glob("*.*")) if path.suffix in (".c", ".h", ".py")),
        root.name,
    ]
    if game := next(filter(None, map(game_named_in, clues)), None):
        return game
    error = MapkitError(f"{visible(folder)} does not look like a project of {listed(GAMES, 'or')}")
    raise error.hinting("name the folder that has the Makefile, or add --game")


def run_folder(game: str, request: Request, progress: Callable[[float], None]) -> SuiteResult:
    folder, suite = request.program, suite_for(game)
    here = [name for name in request.only if name.partition("/")[0] == GROUP]
    elsewhere = [name for name in request.only if name not in here]
    request = request._replace(project=folder)
    with open_repository(folder) as repository:
        first, program, checks = _project(game, repository, request)
        wanted = selected([first, *checks], request._replace(only=here))
        checks = [check for check in checks if check in wanted and (here or not elsewhere)]
        built = first.run(first.case)
        not_run = ["the program itself, which was not run", *left_out(request)]
        outcome = SuiteResult([], [], [], folder, not_run)
        if (path := program()) and (elsewhere or not here):
            # The program goes first, since checking the Makefile's rules removes it.
            in_c = game in SUBJECTS
            tests = request._replace(program=path, only=elsewhere, leaks=in_c, play=in_c)
            outcome = run_suite(suite, tests, progress)
        verdicts = [built, *(check.run(check.case) for check in checks), *outcome.verdicts]
    return outcome._replace(verdicts=verdicts, command=[], folder=folder)


def _project(game: str, repository: Repository, request: Request) -> Project:
    if game in SUBJECTS:
        return c_project(repository, SUBJECTS[game])
    assert request.loader.named_game
    return python_project(repository, request.program, request.options(request.loader.named_game))
