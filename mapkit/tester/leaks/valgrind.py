"""Run a case under valgrind, to judge its use of memory or to find where it crashes."""

import os
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from mapkit.core.words import counted, listed, visible
from mapkit.tester.cases import Case, Result, Verdict
from mapkit.tester.leaks.blame import Frame, place_in
from mapkit.tester.leaks.log import REACHABLE, SIGNAL, Complaint, complaints
from mapkit.tester.observation import Observation, observe_exit
from mapkit.tester.running.run import Run
from mapkit.tester.running.runner import Runner

T = TypeVar("T")

Finish = Callable[[Run, float], object]
"""A callback that makes the program end, allowing it that many seconds for each step."""

SLOWDOWN = 16
"""How many times as long a program may take under valgrind."""

_FLAGS = (
    "--command-line-only=yes",  # VALGRIND_OPTS and .valgrindrc could hide leaks, or the report
    "--xml=yes",
    "--vgdb=no",
    "--leak-check=full",
    "--show-leak-kinds=all",
    "--num-callers=50",  # enough to get from a driver's depths to its caller
    "--child-silent-after-fork=yes",
)
_SANITIZED = re.compile(rb"__[almt]san_init")
_MAX_LOG = _MAX_PROGRAM = 64 << 20
_SHOWN_CALLS = 4
_STILL_REACHABLE = "Memory is still reachable at exit. Some evaluators count it, like --strict."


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


def check_memory(
    runner: Runner, case: Case, timeout: float, finish: Finish, strict: bool
) -> Verdict:
    """Judge a run that `finish` ends. If `strict`, memory that is still reachable is a leak."""

    def run_to_end(wrapped: Case) -> Observation | None:
        with runner.running(wrapped) as run:
            finish(run, SLOWDOWN * timeout)
            return observe_exit(run) if run.wait(0) else None

    seen, xml = _logged(runner, case, run_to_end)
    if not seen:
        return Verdict(case, "not-checked", "the program did not end under valgrind")
    if not xml:
        return Verdict(case, "not-checked", "valgrind wrote no report", seen.output.shown)
    found = complaints(xml)
    if faults := [each for each in found if each.what not in (REACHABLE, SIGNAL)]:
        return _verdict(case, "leak", faults)
    if seen.behaviour == "crash":
        return _placed(Verdict(case, "crash", seen.description, seen.output.shown), found)
    if "</valgrindoutput>" not in xml:
        return Verdict(case, "not-checked", "valgrind did not finish", seen.output.shown)
    if not found:
        return Verdict(case, "pass", "no memory was lost or misused")
    if strict:
        return _verdict(case, "leak", found)
    return _verdict(case, "disputed", found)._replace(notes=(_STILL_REACHABLE,))


def locate_crash(runner: Runner, crash: Verdict, run: Callable[[Case], object]) -> Verdict:
    """Run the crashed case again under valgrind, and add the place in the source to its verdict."""
    return _placed(crash, complaints(_logged(runner, crash.case, run)[1]))


def _logged(runner: Runner, case: Case, run: Callable[[Case], T]) -> tuple[T, str]:
    """Call `run` on the case wrapped in valgrind. Returns its result, and valgrind's XML."""
    with tempfile.NamedTemporaryFile("r", dir=runner.scratch, errors="replace") as log:
        path = os.path.abspath(log.name).replace("%", "%%")
        result = run(replace(case, wrapper=["valgrind", *_FLAGS, f"--xml-file={path}"]))
        return result, log.read(_MAX_LOG)


def _placed(crash: Verdict, found: Sequence[Complaint]) -> Verdict:
    """Place a crash at its fatal signal, or else at the first misuse of memory."""
    signals = [each for each in found if each.what == SIGNAL]
    misuses = [each for each in found if each.size is None]
    places = (place_in(each.stack) for each in (*signals, *misuses))
    return crash._replace(place=next(filter(None, places), ""))


def _verdict(case: Case, result: Result, faults: Sequence[Complaint]) -> Verdict:
    misuses = [fault for fault in faults if fault.size is None]
    lost: Counter[str] = Counter()
    for fault in faults:
        if fault.size is not None:
            lost[fault.what] += fault.size
    times = Counter(fault.what for fault in misuses)
    words = [what if count == 1 else f"{what} in {count} places" for what, count in times.items()]
    words += [f"{counted(size, 'byte')} {how}" for how, size in lost.items()]
    # What is lost indirectly is freed along with the block that was lost definitely.
    definite = [fault for fault in faults if fault.what == "definitely lost"]
    first = (misuses or definite or faults)[0]
    trace = "\n".join(map(_call, first.stack[:_SHOWN_CALLS]))
    label = first.what.replace(" ", "-") if misuses else ""
    return Verdict(case, result, listed(words), trace, place=place_in(first.stack), label=label)


def _call(frame: Frame) -> str:
    place = f" ({frame.place})" if frame.place else ""
    return visible(f"in {frame.function}{place}")
