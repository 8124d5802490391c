"""Plan the checks for a game whose program accepts a map by opening a window."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from mapkit.core.errors import MapkitError
from mapkit.core.words import visible
from mapkit.tester.cases import CONTROL, Case, Result, Verdict
from mapkit.tester.leaks import valgrind
from mapkit.tester.leaks.blame import sanitizer_blames_program, sanitizer_place
from mapkit.tester.observation import ERROR_WORD, Observation, Watch, observe, observe_exit
from mapkit.tester.plan import Check, Plan, Request, once, skipped
from mapkit.tester.running.run import Run
from mapkit.tester.running.runner import Runner
from mapkit.tester.window_games import player
from mapkit.tester.window_games.control import LATE_SECONDS, Control

LARGE = "valid/large"

_STAYS_OPEN = "valid/stays-open"
_SETTLE_SECONDS, _STAYS_OPEN_SECONDS, _STAYS_OPEN_IN_PLAY = 0.25, 2.0, 6.0
_LEAST_TIMEOUT = 2.0
_ABOUT_SIZE = re.compile(r"big|large|wide|tall|screen|monitor|max|limit|exceed", re.IGNORECASE)


class Ending(NamedTuple):
    """A way for a run under valgrind to end."""

    case: Case
    prepare: Callable[[], valgrind.Finish | str]
    """Returns the callback that ends the run, or why there is none. It may run the program."""


def executable_command(request: Request) -> list[str]:
    if not os.access(request.program, os.X_OK):
        raise MapkitError(f"{visible(request.program)} is not executable")
    return [os.path.abspath(request.program)]


def wrong_names(stem: str, extension: str) -> list[str]:
    endings = (".txt", "", extension[1:], extension[:-1], extension + extension[-1])
    return [stem + ending for ending in (*endings, f"{extension}.txt", extension.upper())]


def argument_cases(control: Case) -> Iterator[Case]:
    def case(name: str, why: str, **changes: Any) -> Case:
        return replace(control, name=f"arguments/{name}", expect="reject", why=why, **changes)

    yield case("none", "no map is named", data=None, argument_count=0)
    yield case("two", "two maps are named", argument_count=2)
    yield case("missing-file", "the file does not exist", data=None)
    yield case("folder", "the map is a folder", data=None, filename=f"folder{control.extension}/")


class Planner:
    """Turns a suite's cases into checks, timed by how the control case went."""

    def __init__(
        self, request: Request, runner: Runner, control: Control[Any], menu_keys: Sequence[str] = ()
    ) -> None:
        self.request, self.runner, self.control = request, runner, control
        self._menu_keys = menu_keys
        self._memory_obstacle = once(partial(valgrind.why_unusable, request.program))

    def plan(
        self,
        cases: Iterable[Check],
        play: Iterable[Check],
        endings: Iterable[Ending],
        style: str,
    ) -> Plan:
        """Assemble the plan. `endings` are the ways to end besides Esc and the close button."""
        stays_open = replace(self.control.case, name=_STAYS_OPEN)
        checks = [self.check(stays_open), *cases]  # This case takes longest, so it starts first.
        if self.request.leaks:
            checks += [*self._memory_at_endings(endings), *self._memory_at_refusals(checks)]
        if self.request.play:
            obstacle = self._play_obstacle()
            checks += (skipped(check.case, obstacle) if obstacle else check for check in play)
        verdict, notes = self._judge(self.control.case, self.control.seen), list(self._notes())
        if self.control.accepted:
            asked = {"--leaks": self.request.leaks, "--play": self.request.play}
            notes.append(f"{style}; every case is written so.")
            untried = [flag for flag in asked if not asked[flag]]
            return Plan(verdict, checks, notes, untried=untried, locate=self._locate)
        # A program that accepts no valid map earns no pass for refusing broken ones.
        if not (self.runner.screen or self.request.native_window):
            why = "with no display the program fails on a valid map too, so a refusal shows nothing"
            return Plan(Verdict(verdict.case, "not-checked", why), checks, notes, why)
        detail = (
            f"{verdict.detail}, run from {visible(self.runner.folder)}/; "
            "no other way of writing the map did better"
        )
        why = "the program accepts no valid map, so a refusal shows nothing"
        return Plan(verdict._replace(detail=detail), checks, notes, why, locate=self._locate)

    def check(self, case: Case) -> Check:
        if os.geteuid() == 0 and not all(asset.readable for asset in case.assets):
            return skipped(case, "no file is unreadable to root")
        return Check(case, self.run)

    def _locate(self, crash: Verdict, check: Check | None) -> Verdict:
        if self._memory_obstacle() or crash.case.group == "leaks":
            return crash
        run = check.run if check and crash.case.group == "play" else self.run
        return valgrind.locate_crash(self.runner, crash, run)

    def _notes(self) -> Iterator[str]:
        runner = self.runner
        if self.control.seen.behaviour == "alive":
            yield (
                "The program's window cannot be seen through X. A program that stays alive and "
                "prints no Error is judged to accept the map, so a hang looks the same."
            )
        elif not runner.screen and not self.request.native_window:
            yield "There is no display and no Xvfb; install the package xvfb."
        elif runner.screen and not runner.screen.private:
            yield "Xvfb is not available, so the windows open on your display."
        if not runner.in_copy:
            yield "The program fails in a copy of its folder, so it runs in the folder itself."
        elif runner.folder != (os.path.dirname(self.request.program) or os.curdir):
            yield "The program fails in its own folder, so it runs from this one."

    def _watch(self, case: Case) -> Watch:
        control, timeout = self.control.seen, self.request.timeout
        slack, late = min(2.0, 2 * control.seconds), min(LATE_SECONDS, timeout)
        unseen = late if control.behaviour == "alive" else None
        if case.wrapper:
            return Watch(valgrind.SLOWDOWN * timeout, timeout, timeout)
        if case.expect == "reject":
            # A large map may take its time, but a refusal should not.
            patience = min(timeout, max(_LEAST_TIMEOUT, 20 * control.seconds))
            return Watch(patience, slack + late, unseen=unseen)
        if case.name == _STAYS_OPEN:
            seconds = _STAYS_OPEN_IN_PLAY if self.request.play else _STAYS_OPEN_SECONDS
            return Watch(timeout, seconds, unseen=unseen and max(unseen, seconds))
        return Watch(timeout, slack + _SETTLE_SECONDS, timeout if control.drew else 0, unseen)

    def run(self, case: Case) -> Verdict:
        watch = self._watch(case)
        with self.runner.running(case, terminal=watch.unseen is not None) as run:
            seen = observe(run, watch)
            if case.expect == "reject" and seen.behaviour == "window":
                seen = self._refusal_behind_menu(run) or seen
        verdict = self._judge(case, seen)
        refused = case.name == LARGE and verdict.result == "rejected-valid"
        if refused and seen.output.well_worded and seen.output.has(_ABOUT_SIZE):
            detail = "rejected: the program has a size limit of its own"
            return verdict._replace(result="disputed", detail=detail)
        return verdict

    def _judge(self, case: Case, seen: Observation) -> Verdict:
        def verdict(result: Result, detail: str = seen.description) -> Verdict:
            return Verdict(case, result, detail, seen.output.shown)

        if seen.behaviour == "crash" and seen.output.sanitizer_report:
            return verdict("crash")._replace(place=sanitizer_place(seen.output.err))
        if seen.behaviour == "crash" or seen.behaviour == "hang":
            return verdict(seen.behaviour)
        # A program that opened no window for the control case accepts a map by ending quietly.
        accepted = seen.running or (seen.ended_quietly and not self.control.seen.running)
        if case.expect == "either":
            return verdict("disputed", f"{'accepted' if accepted else 'rejected'}: {case.why}")
        if case.expect == "reject":
            return verdict("accepted-invalid") if accepted else verdict(*_judge_refusal(seen))
        if accepted and not seen.running:
            why = "the program opens no window, so acceptance cannot be seen"
            return verdict("not-checked", why)
        return verdict("pass" if accepted else "rejected-valid")

    def _refusal_behind_menu(self, run: Run) -> Observation | None:
        """Leave the menu and look for a refusal, since some programs load their files only then."""
        if not self._menu_keys or self._play_obstacle():
            return None
        run.press(self._menu_keys, player.SLOW)
        if not run.wait(2 * _SETTLE_SECONDS):
            return None
        seen = observe_exit(run)
        return seen if seen.behaviour == "crash" or seen.output.has(ERROR_WORD) else None

    def _play_obstacle(self) -> str | None:
        if self.control.seen.behaviour == "alive":
            return "the program's window cannot be seen through X"
        if self.control.seen.behaviour != "window" or not self.runner.screen:
            return "the program opens no window"
        if not self.runner.screen.knows_owners:
            return "this display does not tell whose a window is, so no key is sent"
        return None

    def _memory_at_endings(self, own: Iterable[Ending]) -> Iterator[Check]:
        control = self.control.case
        button = replace(control, name="valid/close-button")
        for way in (
            Ending(control, lambda: player.finish_by_escape),
            Ending(button, lambda: player.finish_by_button),
            *own,
        ):
            if obstacle := self._play_obstacle():
                yield skipped(valgrind.leak_case(way.case), obstacle)
            else:
                yield self._memory_check(way, CONTROL)

    def _memory_at_refusals(self, checks: list[Check]) -> Iterator[Check]:
        refusals = [check.case for check in checks if check.case.expect == "reject"]
        # Each spoilt sprite costs a start of the graphics, which is slow under valgrind.
        spoilt = [case for case in refusals if case.replaced]
        for case in refusals:
            if case not in spoilt[1:-1]:
                yield self._memory_check(Ending(case, lambda: self._finish_refusal), case.name)

    def _finish_refusal(self, run: Run, patience: float) -> None:
        for _ in range(int(patience)):
            if not run.wait(1) and not self._play_obstacle():
                run.press(self._menu_keys, player.SLOW)

    def _memory_check(self, way: Ending, repeats: str) -> Check:
        def run(case: Case) -> Verdict:
            finish = self._memory_obstacle() or way.prepare()
            if isinstance(finish, str):
                return Verdict(case, "not-checked", finish)
            request = self.request
            return valgrind.check_memory(self.runner, case, request.timeout, finish, request.strict)

        return Check(valgrind.leak_case(way.case), run, repeats)


def _judge_refusal(seen: Observation) -> tuple[Result, str]:
    """Judge how a program refused a map that it had to refuse."""
    output = seen.output
    if output.well_worded and output.sanitizer_report and sanitizer_blames_program(output.err):
        return "leak", "LeakSanitizer found memory that was lost"
    if output.well_worded:
        return "pass", "it printed Error and a message"
    if not any(output):
        return "bad-message", f"{seen.description}, and printed nothing"
    if output.has_error_line:
        return "bad-message", "it printed Error, but no message after it"
    return "bad-message", "it refused, but no line was just `Error`"
