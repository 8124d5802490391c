"""Run a case under valgrind."""

import os
import re
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import replace

from mapkit.core.words import counted
from mapkit.tester.cases import Case, Verdict
from mapkit.tester.leaks.valgrind_xml import read_report
from mapkit.tester.observation import observe_exit
from mapkit.tester.running.run import Run
from mapkit.tester.running.runner import Runner

Finish = Callable[[Run, float], object]
"""A callback that makes the program end, allowing it that many seconds for each step."""

_SLOWDOWN = 16
_FLAGS = (
    "--command-line-only=yes",  # VALGRIND_OPTS and .valgrindrc could hide leaks, or the report
    "--xml=yes",
    "--vgdb=no",
    "--leak-check=full",
    "--show-leak-kinds=definite,indirect,reachable",
    "--num-callers=50",  # enough to get from a driver's depths to its caller
    "--undef-value-errors=no",
    "--child-silent-after-fork=yes",
)
_SANITIZED = re.compile(rb"__[almt]san_init")
_MAX_LOG = _MAX_PROGRAM = 64 << 20
_STILL_REACHABLE = (
    "Some memory is still reachable at exit. That is not judged here, but an evaluator may count "
    "it; --format json has the amounts."
)


def leak_case(case: Case) -> Case:
    return replace(case, name=f"leaks/{case.name}", expected="no memory is lost or misused")


def why_unusable(program: str) -> str | None:
    if not shutil.which("valgrind"):
        return "valgrind is not installed"
    with open(program, "rb") as stream:
        code = stream.read(_MAX_PROGRAM)
    if _SANITIZED.search(code):
        return "valgrind cannot run a program built with -fsanitize; build it without"
    return "the program is a script" if code.startswith(b"#!") else None


def check_memory(runner: Runner, case: Case, timeout: float, finish: Finish) -> Verdict:
    log = os.path.join(tempfile.mkdtemp(dir=runner.scratch), "valgrind.xml")
    valgrind = ["valgrind", *_FLAGS, f"--xml-file={log.replace('%', '%%')}"]
    with runner.running(case, valgrind) as run:
        finish(run, _SLOWDOWN * timeout)
        if not run.wait(0):
            return Verdict(case, "not-checked", "the program did not end under valgrind")
        seen = observe_exit(run)
    if not os.path.exists(log):
        return Verdict(case, "not-checked", "valgrind wrote no report", seen.output.shown)
    with open(log, errors="replace") as stream:
        report = read_report(stream.read(_MAX_LOG))
    os.unlink(log)
    if report.faults:
        return Verdict(case, "leak", report.faults, report.trace)
    if seen.behaviour == "crash":
        return Verdict(case, "crash", seen.description, seen.output.shown)
    if not report.finished:
        return Verdict(case, "not-checked", "valgrind did not finish", seen.output.shown)
    detail = "no memory was lost or misused"
    if held := report.still_reachable:
        detail += f"; {counted(held, 'byte')} still reachable"
    return Verdict(case, "pass", detail, notes=(_STILL_REACHABLE,) if held else ())
