"""Run an A-Maze-ing program on a configuration, and judge what it wrote and said."""

import os
import re
import time
from contextlib import suppress
from typing import NamedTuple

from mapkit.check.checker import check
from mapkit.core.configuration import Request
from mapkit.core.errors import LoadError
from mapkit.core.format import LIKELY
from mapkit.core.level import Level
from mapkit.core.parts import configurations_of, format_of
from mapkit.core.rule import Fault
from mapkit.core.text import Text
from mapkit.core.words import visible
from mapkit.formats.disk import read_file, stamp
from mapkit.formats.level_io import read_level
from mapkit.games.amazeing import GAME
from mapkit.tester.cases import Case, Result, Verdict
from mapkit.tester.observation import STILL_PRINTING, Output, observe_exit, printed
from mapkit.tester.running.run import LOOK_SECONDS, Run
from mapkit.tester.running.runner import Runner

_TRACEBACK = re.compile(
    r"Traceback \(most recent call last\):|^(?:Syntax|Indentation)Error: ", re.M
)
_EXCEPTION = re.compile(r"^[\w.]*(?:Error|Exception|Interrupt)\b.*", re.MULTILINE)
_CHECKED_APART = ("no-42", "not-a-board")
"""The warnings that have cases of their own, in which they fail."""
_FOOTER_RULES = ("bad-footer", "bad-endpoint", "wrong-path", "long-path")
_QUIET_SECONDS = 0.4
_SECOND_LOOK_SECONDS = 1.5
"""How long to wait before judging a wrong maze again, since it may be half written."""
_ANIMATION_FACTOR = 6
"""How many timeouts a program gets while it keeps printing, as it does if it animates its work."""


class Trial(NamedTuple):
    verdict: Verdict
    wrote: bool
    """Whether the program got as far as a maze, however wrong."""
    output: Output
    maze: Level | None
    """The maze, if the case asked for one and its walls are valid."""


class Trials(NamedTuple):
    runner: Runner
    timeout: float
    control_failed: bool = False

    def run(self, case: Case, linger: float = 0) -> Trial:
        """Run a case. `linger` is how many more seconds to listen to a program that is idle."""
        with self.runner.running(case, terminal=True) as run:
            _wait_for_maze(run, self.timeout)
            run.wait(linger)
            verdict = _judge(case, run)
            if verdict.result == "wrong-output" and not run.ended:
                run.wait(_SECOND_LOOK_SECONDS)
                verdict = _judge(case, run)
            wrote = verdict.result in ("pass", "wrong-output") or bool(_new_mazes(run))
            is_maze = case.expect == "accept" and verdict.result in ("pass", "wrong-output")
            return Trial(verdict, wrote, printed(run), _sound_maze(case, run) if is_maze else None)

    def without_valid_maze(self, trial: Trial) -> Verdict:
        """The verdict of a check that needed a valid maze, which does not repeat the control's."""
        if self.control_failed or trial.verdict.result == "pass":
            return Verdict(trial.verdict.case, "not-checked", "no valid maze was written")
        return trial.verdict


def _wait_for_maze(run: Run, timeout: float) -> None:
    """Wait until the program ends, or has written a maze and gone quiet, or is silent too long."""
    activity, since = None, time.monotonic()

    def is_idle() -> bool:
        nonlocal activity, since
        mazes = _new_mazes(run)
        now = run.printed, [stamp(os.path.join(run.folder, name)) for name in mazes]
        if now != activity:
            activity, since = now, time.monotonic()
        # Wait a little after the maze, since the menu that follows may crash as it is first drawn.
        return time.monotonic() - since > (_QUIET_SECONDS if mazes else timeout)

    run.wait(_ANIMATION_FACTOR * timeout, lambda: is_idle() or _new_mazes(run), LOOK_SECONDS)
    if _new_mazes(run):
        run.wait(timeout, is_idle, LOOK_SECONDS)


def _new_mazes(run: Run) -> list[str]:
    return [name for name in run.files_written() if _is_maze(os.path.join(run.folder, name))]


def _is_maze(path: str) -> bool:
    with suppress(LoadError):
        text = Text.decode(read_file(path))
        likely = format_of(GAME).sniff(text.string, GAME) >= LIKELY
        return likely and not configurations_of(GAME).read(text)
    return False


def _judge(case: Case, run: Run) -> Verdict:
    output = printed(run)

    def verdict(result: Result, detail: str) -> Verdict:
        return Verdict(case, result, detail, output.shown)

    if output.has(_TRACEBACK):
        last = [found for text in output for found in _EXCEPTION.findall(text)][-1:]
        detail = ": ".join(["it printed a traceback", *last])[:200]
        calls = _innermost_calls(output.err)
        place = calls[-1] if calls else ""
        return Verdict(case, "crash", detail, "\n".join(calls) or output.shown, place=place)
    if run.ended and (seen := observe_exit(run)).behaviour == "crash":
        return verdict("crash", seen.description)
    request = _request_of(case)
    wanted = request.output if request else None
    is_there = wanted in run.files_written()
    if not (mazes := _new_mazes(run)) and not (is_there and case.expect != "reject"):
        return verdict(*_without_maze(case, run))
    if case.expect == "reject":
        return verdict("accepted-invalid", f"it wrote a maze to {mazes[0]}")
    if wanted and not is_there:
        return verdict("wrong-output", f"it wrote the maze to {mazes[0]}, not to {wanted}")
    if not wanted:
        return verdict("disputed", f"accepted: {case.why}")
    return _judge_maze(case, run, wanted)


def _request_of(case: Case) -> Request | None:
    return configurations_of(GAME).read(Text.decode(case.data or b""))


def _read_maze(case: Case, run: Run) -> Level:
    request = _request_of(case)
    assert request
    assert request.output
    data = read_file(os.path.join(run.folder, request.output))
    return request.attached_to(read_level(data, GAME, GAME.configure(request.options)))


def _sound_maze(case: Case, run: Run) -> Level | None:
    with suppress(LoadError):
        maze = _read_maze(case, run)
        if not any(fault.is_error for fault in check(maze, _FOOTER_RULES)):
            return maze
    return None


def _without_maze(case: Case, run: Run) -> tuple[Result, str]:
    output = printed(run)
    # A program may wait for a key under its message.
    if not (run.ended or (case.expect != "accept" and output.complains)):
        if run.flooding and case.expect != "either":
            return "hang", "it printed without end, and wrote no maze"
        if run.still_printing:
            return "not-checked", f"it wrote no maze in time, but {STILL_PRINTING}"
        return "hang", "it neither ended nor wrote a maze"
    if case.expect == "accept":
        return "rejected-valid", f"{observe_exit(run).description}, and wrote no maze"
    if not any(output):
        return "bad-message", f"{observe_exit(run).description}, and printed nothing"
    if case.expect == "either":
        return "disputed", f"rejected: {case.why}"
    return "pass", "it printed a message, and wrote no maze"


def _judge_maze(case: Case, run: Run, name: str) -> Verdict:
    try:
        maze = _read_maze(case, run)
    except LoadError as error:
        return Verdict(case, "wrong-output", f"{name}: {error}")
    faults = check(maze)
    errors = [fault for fault in faults if fault.is_error]
    if case.expect == "either" and {fault.rule.name for fault in errors} == {"config-mismatch"}:
        return Verdict(case, "disputed", f"accepted, with other values: {errors[0].message}")
    if errors:
        assert maze.source
        shown = Output(maze.source.text.string.strip()).shown
        return Verdict(case, "wrong-output", "; ".join(map(_named, errors[:3])), shown)
    notes = tuple(
        f"A maze has the warning {rule}, which fails nothing; `mapkit rules {rule}` explains it."
        for rule in dict.fromkeys(fault.rule.name for fault in faults)
        if rule not in _CHECKED_APART
    )
    if case.expect == "either":
        return Verdict(case, "disputed", f"accepted: {case.why}", notes=notes)
    return Verdict(
        case, "pass", "; ".join(["the maze is valid", *map(_named, faults)]), notes=notes
    )


def _named(fault: Fault) -> str:
    return f"{fault.rule.name}: {fault.message}"


def _innermost_calls(traceback: str) -> list[str]:
    calls = re.findall(r'^ +File "(?:.*/)?(.+)", line (\d+)(.*)', traceback, re.MULTILINE)
    return [visible(f"{name}:{line}{rest}") for name, line, rest in calls[-3:]]
