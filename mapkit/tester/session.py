"""A whole test run: the suite's plan, the checks that were asked for, and their verdicts."""

import os
import resource
from collections.abc import Callable, Sequence
from typing import NamedTuple

from mapkit.core.errors import MapkitError
from mapkit.core.words import unknown_name, visible
from mapkit.tester.cases import CONTROL, Verdict
from mapkit.tester.plan import Check, Request, Suite
from mapkit.tester.running.runner import Runner, open_runner


class SuiteResult(NamedTuple):
    verdicts: list[Verdict]
    notes: list[str]
    """Remarks for the user on how the run went."""
    command: list[str]
    folder: str
    """The user's folder in which, or in a copy of which, the program ran."""
    untried: Sequence[str]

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
        checks = _selected(plan.checks, request)
        verdicts = [plan.control]
        if plan.obstacle:
            verdicts += (Verdict(check.case, "not-checked", plan.obstacle) for check in checks)
        else:
            verdicts += _run_checks(runner, checks, plan.control, progress)
    notes = [*plan.notes, *(note for verdict in verdicts for note in verdict.notes)]
    return SuiteResult(verdicts, list(dict.fromkeys(notes)), command, runner.folder, plan.untried)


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


def _selected(checks: list[Check], request: Request) -> list[Check]:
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
    flags = {"play": request.play, "leaks": request.leaks, "own": request.own_maps}
    if group in flags and not flags[group]:
        return MapkitError(f"the {group} cases run only with --{group.replace('own', 'maps')}")
    groups = [name.partition("/")[0] for name in names]
    return unknown_name("case", wanted, names if group in groups else groups)
