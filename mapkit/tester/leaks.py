"""Memory checks with valgrind."""

import os
import re
import shutil
from collections import Counter
from dataclasses import replace

from mapkit.core.words import counted, listed, visible
from mapkit.tester.cases import Case, Verdict
from mapkit.tester.judging import ending
from mapkit.tester.runner import Bench

_SLOWDOWN = 8
_LOSSES = {"Leak_DefinitelyLost": "definitely", "Leak_IndirectlyLost": "indirectly"}
_ACCESSES = {
    "InvalidRead": "invalid read",
    "InvalidWrite": "invalid write",
    "InvalidFree": "invalid free",
}
_ERROR = re.compile(r"<error>.*?<kind>(\w+)</kind>(.*?)</error>", re.DOTALL)
_SANITIZED = re.compile(rb"__[almt]san_init")
_MAX_LOG = _MAX_PROGRAM = 64 << 20

STILL_REACHABLE = "still reachable"


def leak_case(case: Case) -> Case:
    return replace(case, name=f"leaks/{case.name}")


def why_not(bench: Bench) -> str | None:
    if not shutil.which("valgrind"):
        return "valgrind is not installed"
    with open(bench.program, "rb") as program:
        code = program.read(_MAX_PROGRAM)
    if _SANITIZED.search(code):
        return "valgrind cannot run a program built with -fsanitize; build it without"
    return "the program is a script" if code.startswith(b"#!") else None


def check_memory(bench: Bench, case: Case) -> Verdict:
    """A rejection runs to its end; a valid map is ended by Esc."""
    if case.expect == "accept" and not shutil.which("xdotool"):
        return Verdict(case, "not-checked", "xdotool is not installed")
    log = f"{case.path(bench.scratch)}.valgrind"
    valgrind = ["valgrind", "--xml=yes", f"--xml-file={log.replace('%', '%%')}", "--vgdb=no"]
    valgrind += [
        "--leak-check=full",
        "--show-leak-kinds=definite,indirect,reachable",
        "--undef-value-errors=no",
    ]
    valgrind += ["--child-silent-after-fork=yes"]
    patience = _SLOWDOWN * bench.timeout
    with bench.running(case, valgrind) as run:
        if case.expect == "accept":
            run.wait(patience, run.window)
            if not run.window():
                return Verdict(case, "not-checked", "the program opened no window under valgrind")
            # Under valgrind a program may show its window long before it listens.
            for _ in range(int(patience)):
                if not run.wait(1):
                    run.press(["Escape"], 30)
        if not run.wait(patience if case.expect != "accept" else 0):
            return Verdict(case, "not-checked", "the program did not end under valgrind")
        seen = ending(run)
    if not os.path.exists(log):
        return Verdict(case, "not-checked", "valgrind wrote no report", seen.output)
    with open(log, errors="replace") as stream:
        report = stream.read(_MAX_LOG)
    if findings := _findings(report):
        return Verdict(case, "leak", findings, _first_trace(report))
    if seen.behaviour == "crash":
        return Verdict(case, "crash", seen.account, seen.output)
    if "</valgrindoutput>" not in report:
        return Verdict(case, "not-checked", "valgrind did not finish", seen.output)
    held = sum(
        _size(body) for kind, body in _ERROR.findall(report) if kind == "Leak_StillReachable"
    )
    aside = f"; {counted(held, 'byte')} {STILL_REACHABLE}" if held else ""
    return Verdict(case, "pass", f"no memory was lost or misused{aside}")


def _size(loss: str) -> int:
    """A definite loss counts the indirect ones in its total, and names its own part apart."""
    size = re.search(r"\(([\d,]+) direct", loss) or re.search(r"<leakedbytes>(\d+)", loss)
    return int(size[1].replace(",", "")) if size else 0


def _findings(report: str) -> str:
    lost: Counter[str] = Counter()
    misused: Counter[str] = Counter()
    for kind, body in _ERROR.findall(report):
        if kind in _ACCESSES:
            misused[_ACCESSES[kind]] += 1
        elif kind in _LOSSES:
            lost[_LOSSES[kind]] += _size(body)
    losses = [f"{counted(size, 'byte')} {how} lost" for how, size in lost.items()]
    return listed(losses + [counted(count, what) for what, count in misused.items()])


def _first_trace(report: str) -> str:
    """The calls that led to the first fault, innermost first."""
    body = next(body for kind, body in _ERROR.findall(report) if kind in _LOSSES | _ACCESSES)
    frames = re.findall(r"<frame>(.*?)</frame>", body.partition("</stack>")[0], re.DOTALL)
    calls = []
    for frame in frames[:5]:
        parts = dict(re.findall(r"<(fn|file|line)>(.*?)</", frame))
        place = f" ({parts['file']}:{parts.get('line')})" if "file" in parts else ""
        calls.append(visible(f"in {parts.get('fn', '?')}{place}"))
    return "\n".join(calls)
