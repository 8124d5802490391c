"""A whole test run: the suite's plan, the checks that were asked for, and their verdicts."""

import os
import resource
from collections.abc import Callable, Sequence
from typing import NamedTuple

from mapkit.core.errors import MapkitError
from mapkit.core.words import listed, unknown_name, visible
from mapkit.tester.cases import CONTROL, Verdict
from mapkit.tester.causes import symptoms
from mapkit.tester.plan import Check, Plan, Request, Suite
from mapkit.tester.running.runner import Runner, open_runner

_MOST_LOCATED = 40
_CHECKED_BY = {"--leaks": "memory", "--play": "play"}


class SuiteResult(NamedTuple):
    verdicts: list[Verdict]
    notes: list[str]
    """Remarks for the user on how the run went."""
    command: list[str]
    """What starts the program. Empty if the program was built in a scratch copy."""
    folder: str
    """The user's folder in which, or in a copy of which, the program ran."""
    left_out: Sequence[str]
    """What the run had no case for, each with the way to have it checked."""

    @property
    def checked_any(self) -> bool:
        return any(verdict.result != "not-checked" for verdict in self.verdicts)


def run_suite(suite: Suite, request: Request, progress: Callable[[float], None]) -> SuiteResult:
    if not os.path.isfile(request.program):
        advice = "" if request.program.endswith(".py") else "; build it first, with make"
        raise MapkitError(f"there is no program {visible(request.program)}{advice}")
    command = suite.command(request)
    # A crash must not leave a core file behind.
    resource.setrlimit(resource.RLIMIT_CORE, (0, resource.getrlimit(resource.RLIMIT_CORE)[1]))
    folder = os.path.dirname(request.program) or os.curdir
    with open_runner(command, folder, request.jobs) as runner:
        plan = suite.plan(request, runner)
        checks = selected(plan.checks, request)
        verdicts = [plan.control]
        if plan.obstacle:
            verdicts += (Verdict(check.case, "not-checked", plan.obstacle) for check in checks)
        else:
            verdicts += _run_checks(runner, checks, plan.control, progress)
        verdicts = _with_crashes_located(runner, plan, verdicts)
    notes = [*plan.notes, *(note for verdict in verdicts for note in verdict.notes)]
    untried = [*plan.left_out, *left_out(request, plan.untried)]
    return SuiteResult(verdicts, list(dict.fromkeys(notes)), command, runner.folder, untried)


def left_out(request: Request, untried: Sequence[str] = ()) -> list[str]:
    lines = ["every other case: leave out --only"] if request.only else []
    if untried:
        lines.append(f"{listed([_CHECKED_BY[flag] for flag in untried])}: add {listed(untried)}")
    if not request.project:
        lines.append("the Makefile, the style and the other files: run `mapkit test FOLDER`")
    return [*lines, "the bonus part, and whether you can explain your code"]


def _with_crashes_located(runner: Runner, plan: Plan, verdicts: list[Verdict]) -> list[Verdict]:
    if not (locate := plan.locate):
        return verdicts
    crashes = [verdict for verdict in verdicts if verdict.result == "crash" and not verdict.place]
    # Each costs a run under valgrind, so those with different symptoms go first.
    different = {symptoms(crash): crash.case for crash in reversed(crashes)}.values()
    crashes.sort(key=lambda crash: crash.case not in different)
    checks = {check.case.name: check for check in plan.checks}
    found = runner.in_parallel(
        lambda crash: locate(crash, checks.get(crash.case.name)), crashes[:_MOST_LOCATED]
    )
    located = {verdict.case: verdict for verdict in found}
    return [located.get(verdict.case, verdict) for verdict in verdicts]


def _run_checks(
    runner: Runner, checks: list[Check], control: Verdict, progress: Callable[[float], None]
) -> list[Verdict]:
    verdicts = {CONTROL: control}

    def run(check: Check) -> Verdict:
        if check.repeats and verdicts[check.repeats].result not in ("pass", "bad-message"):
            return Verdict(check.case, "not-checked", "the case did not pass without valgrind")
        return check.run(check.case)

    for stage in ([c for c in checks if not c.repeats], [c for c in checks if c.repeats]):
        for check, verdict in zip(stage, runner.in_parallel(run, stage), strict=True):
            verdicts[check.case.name] = verdict
            progress(len(verdicts) / (1 + len(checks)))
    return [verdicts[check.case.name] for check in checks]


def selected(checks: list[Check], request: Request) -> list[Check]:
    """Keep the checks that `only` names, their runs under valgrind, and the cases those repeat."""
    if not request.only:
        return checks
    names = [CONTROL, *(check.case.name for check in checks)]
    chosen: set[str | None] = set()
    for wanted in request.only:
        prefix = f"{wanted.rstrip('/')}/"
        found = [name for name in names if f"{name}/".startswith((prefix, f"leaks/{prefix}"))]
        if not found:
            raise _unknown_case(wanted, names, request)
        chosen.update(found)
    chosen.update([check.repeats for check in checks if check.case.name in chosen])
    return [check for check in checks if check.case.name in chosen]


def _unknown_case(wanted: str, names: Sequence[str], request: Request) -> MapkitError:
    group = wanted.partition("/")[0]
    if group == "project" and not request.project:
        return MapkitError("the project cases run only on a folder").hinting("mapkit test .")
    flags = {"play": request.play, "leaks": request.leaks, "own": request.own_maps}
    if group in flags and not flags[group]:
        return MapkitError(f"the {group} cases run only with --{group.replace('own', 'maps')}")
    groups = [name.partition("/")[0] for name in names]
    return unknown_name("case", wanted, names if group in groups else groups)
