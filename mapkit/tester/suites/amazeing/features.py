"""Check what the subject asks of a maze beyond validity: the "42", its message, and the board."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from mapkit.core.level import Level
from mapkit.games.amazeing import wall_rules
from mapkit.games.amazeing.walls import walls_of
from mapkit.tester.cases import Case, Result, Verdict
from mapkit.tester.observation import Output
from mapkit.tester.plan import Check
from mapkit.tester.suites.amazeing.configs import TOO_SMALL_FOR_42, Configs, sized
from mapkit.tester.suites.amazeing.trial import Trials

_ROOMY = (20, 15)
"""The size in the subject's example, at which every program has room for its "42"."""
_FORTY_TWOS = {"perfect": (_ROOMY, "True"), "imperfect": ((25, 18), "False")}
_BOARDS = {"odd-sides": (15, 11), "even-sides": (20, 14), "large": (25, 18)}
_LATE_MESSAGE_SECONDS = 3
_WORD = re.compile(r"[^\W\d_]{2,}|\b42\b")
_PATH_OR_CELLS = re.compile(r"[NESW]+|[A-F]+|(.)\1+", re.IGNORECASE)


def feature_checks(trials: Trials, configs: Configs, wants_board: bool) -> Iterator[Check]:
    for name, (size, perfect) in _FORTY_TWOS.items():
        changes = {**sized(*size), "PERFECT": perfect}
        case = configs.valid(f"forty-two/{name}", changes, 'a "42" of solid cells in the maze')
        yield Check(case, partial(_judge_maze, trials, _has_42))
    expected = 'a message, in any words, since the maze is too small for the "42"'
    small = configs.valid("forty-two/message", sized(*TOO_SMALL_FOR_42), expected)
    roomy = configs.valid("forty-two/roomy", sized(*_ROOMY), "")
    yield Check(small, partial(_judge_message, trials, roomy))
    for name, size in _BOARDS.items() if wants_board else ():
        expected = "a board, since PERFECT=False (with --set subject=old, any maze)"
        case = configs.valid(f"board/{name}", {**sized(*size), "PERFECT": "False"}, expected)
        yield Check(case, partial(_judge_maze, trials, _is_board))


def _judge_maze(
    trials: Trials, judge: Callable[[Level], tuple[Result, str]], case: Case
) -> Verdict:
    trial = trials.run(case)
    return Verdict(case, *judge(trial.maze)) if trial.maze else trials.without_valid_maze(trial)


def _has_42(maze: Level) -> tuple[Result, str]:
    if fault := next(wall_rules.no_42(maze), None):
        return "wrong-output", f"no-42: {fault.message}; {fault.hint}"
    return "pass", "the maze has solid cells"


def _is_board(maze: Level) -> tuple[Result, str]:
    if fault := next(wall_rules.not_a_board(maze), None):
        return "wrong-output", f"not-a-board: {fault.message}"
    row, column = maze.grid.height // 2, maze.grid.width // 2
    if walls_of(maze).solid[row * maze.grid.width + column]:
        why = f"the cell {column},{row} in the middle is solid, which the older analyzer refuses"
        return "disputed", why
    return "pass", "the maze is a board"


def _judge_message(trials: Trials, roomy: Case, case: Case) -> Verdict:
    """Look for a line of words that the program prints for a small maze, but not a roomy one."""
    usual = trials.run(roomy)
    if not usual.maze or not any(walls_of(usual.maze).solid):
        return Verdict(case, "not-checked", 'no valid maze with a "42" was written')
    for linger in (0, _LATE_MESSAGE_SECONDS):
        trial = trials.run(case, linger)
        if trial.verdict.result != "crash" and _phrases(trial.output) - _phrases(usual.output):
            return Verdict(case, "pass", "it printed a message")
        if not trial.maze:
            return trials.without_valid_maze(trial)
        if any(walls_of(trial.maze).solid):
            return Verdict(case, "not-checked", 'its "42" fits even a small maze')
    detail = 'it left out the "42", but printed only what it prints for a maze that has one'
    return Verdict(case, "wrong-output", detail)


def _phrases(output: Output) -> set[tuple[str, ...]]:
    """The words of each line. Numbers, paths and the drawing of the maze are left out."""
    lines = "\n".join(output).splitlines()
    words = ((w for w in _WORD.findall(line) if not _PATH_OR_CELLS.fullmatch(w)) for line in lines)
    return set(map(tuple, words)) - {()}
