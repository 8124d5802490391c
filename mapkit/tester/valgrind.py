"""Run a case under valgrind, and judge its report."""

import os
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from html import unescape

from mapkit.core.words import counted, listed, visible
from mapkit.tester.cases import Case, Verdict
from mapkit.tester.leak_blame import Frame, blames_program
from mapkit.tester.observation import Observation, observe_exit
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
_LOSSES = {"Leak_DefinitelyLost": "definitely", "Leak_IndirectlyLost": "indirectly"}
_ACCESSES = {
    "InvalidRead": "invalid read",
    "InvalidWrite": "invalid write",
    "InvalidFree": "invalid free",
}
_ERROR = re.compile(r"<error>.*?<kind>(\w+)</kind>(.*?)</error>", re.DOTALL)
_SHOWN_CALLS = 5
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
    with runner.running(replace(case, wrapper=valgrind)) as run:
        finish(run, _SLOWDOWN * timeout)
        if not run.wait(0):
            return Verdict(case, "not-checked", "the program did not end under valgrind")
        seen = observe_exit(run)
    if not os.path.exists(log):
        return Verdict(case, "not-checked", "valgrind wrote no report", seen.output.shown)
    with open(log, errors="replace") as stream:
        xml = stream.read(_MAX_LOG)
    os.unlink(log)
    return _judge(case, xml, seen)


def _judge(case: Case, xml: str, seen: Observation) -> Verdict:
    """Judge valgrind's XML. It is cut short if the program is killed, so no XML parser will do."""
    lost: Counter[str] = Counter()
    misused: Counter[str] = Counter()
    trace, still_reachable = "", 0
    for kind, body in _ERROR.findall(xml):
        stack = _stack(body)
        if not blames_program(stack, kind.startswith("Leak")):
            continue
        if kind in _ACCESSES:
            misused[_ACCESSES[kind]] += 1
        elif kind in _LOSSES:
            lost[_LOSSES[kind]] += _size(body)
        else:
            still_reachable += _size(body)
            continue
        trace = trace or "\n".join(map(_call, stack[:_SHOWN_CALLS]))
    losses = [f"{counted(size, 'byte')} {how} lost" for how, size in lost.items()]
    if faults := losses + [counted(count, what) for what, count in misused.items()]:
        return Verdict(case, "leak", listed(faults), trace)
    if seen.behaviour == "crash":
        return Verdict(case, "crash", seen.description, seen.output.shown)
    if "</valgrindoutput>" not in xml:
        return Verdict(case, "not-checked", "valgrind did not finish", seen.output.shown)
    detail = "no memory was lost or misused"
    if still_reachable:
        detail += f"; {counted(still_reachable, 'byte')} still reachable"
    return Verdict(case, "pass", detail, notes=(_STILL_REACHABLE,) if still_reachable else ())


def _size(loss: str) -> int:
    """The bytes lost directly. A definite loss's total would include the indirect ones too."""
    size = re.search(r"\(([\d,]+) direct", loss) or re.search(r"<leakedbytes>(\d+)", loss)
    return int(size[1].replace(",", "")) if size else 0


def _stack(error: str) -> list[Frame]:
    stack = []
    for frame in error.partition("</stack>")[0].split("<frame>")[1:]:
        parts = {tag: unescape(text) for tag, text in re.findall(r"<(\w+)>(.*)</", frame)}
        place = f"{parts['file']}:{parts.get('line')}" if "file" in parts else ""
        stack.append(Frame(parts.get("fn", "?"), parts.get("obj", ""), place))
    return stack


def _call(frame: Frame) -> str:
    place = f" ({frame.place})" if frame.place else ""
    return visible(f"in {frame.function}{place}")
