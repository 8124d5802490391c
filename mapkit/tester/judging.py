"""From what a program did to a verdict."""

import re
import signal
import time
from itertools import chain
from typing import Literal, NamedTuple

from mapkit.core.words import visible
from mapkit.tester.cases import Case, Result, Verdict
from mapkit.tester.running import Run

Behaviour = Literal["window", "exit", "crash", "hang"]

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;:?]*[ -/]*[@-~]")
_COMPLAINT = re.compile(r"error|invalid|wrong|usage", re.IGNORECASE)
_SANITIZER = re.compile(r"^==\d+==ERROR: (\w+Sanitizer): ([\w -]+?)(?: on |\W*$|:)")
_SHOWN_LINES, _SHOWN_COLUMNS = 6, 100


class Observation(NamedTuple):
    behaviour: Behaviour
    account: str
    """What happened, in words."""
    streams: tuple[list[str], ...]
    """The lines of each stream, without colour codes, NUL bytes and empty lines."""
    status: int | None = None
    seconds: float = 0
    window_width: int = 0

    @property
    def output(self) -> str:
        lines = list(chain(*self.streams))
        if len(lines) > _SHOWN_LINES + 1:
            lines[_SHOWN_LINES // 2 : -_SHOWN_LINES // 2] = ["..."]
        return "\n".join(visible(line[:_SHOWN_COLUMNS]) for line in lines)

    @property
    def well_worded(self) -> bool:
        """The line `Error`, and a message after it or on the other stream."""
        return any(
            "Error" in lines and (lines.index("Error") < len(lines) - 1 or bool(other))
            for lines, other in (self.streams, self.streams[::-1])
        )

    @property
    def sanitizer_report(self) -> tuple[str, str] | None:
        """Which sanitizer stopped a program built with -fsanitize, and for what."""
        found = next(filter(None, map(_SANITIZER.match, self.streams[1])), None)
        return (found[1], found[2]) if found else None

    @property
    def content(self) -> bool:
        """Whether it ended as if all were well."""
        return self.status == 0 and not any(map(_COMPLAINT.search, chain(*self.streams)))


def observe(run: Run, timeout: float, settle: float) -> Observation:
    """Some programs open their window first and check the map after, hence `settle`."""
    started = time.monotonic()
    while run.wait(started + timeout - time.monotonic(), lambda: run.flooding or run.window()):
        seconds = time.monotonic() - started
        if run.window():
            run.wait(settle)
        if run.ended:
            return ending(run)._replace(seconds=seconds)
        if width := run.window_width():
            return Observation("window", "it opened a window", _lines(run), None, seconds, width)
        if run.flooding or seconds > timeout:
            break
    if run.flooding:
        return Observation("hang", "it printed without end, and opened no window", _lines(run))
    return Observation(
        "hang", f"it neither ended nor opened a window in {timeout:g} s", _lines(run)
    )


def ending(run: Run) -> Observation:
    status = run.status
    assert status is not None
    if status < 0:
        name = (
            signal.Signals(-status).name if -status in list(signal.Signals) else f"signal {-status}"
        )
        return Observation("crash", f"it was killed by {name}", _lines(run), status)
    seen = Observation("exit", f"it ended with status {status}", _lines(run), status)
    # A sanitizer catches the signal, and exits as a refusal would.
    if (report := seen.sanitizer_report) and report[0] != "LeakSanitizer":
        return seen._replace(behaviour="crash", account="{} stopped it: {}".format(*report))
    return seen


def _lines(run: Run) -> tuple[list[str], ...]:
    texts = (
        _COLOUR_CODE.sub("", kept.replace(b"\0", b"").decode(errors="replace"))
        for kept in run.streams
    )
    return tuple([line.strip() for line in text.split("\n") if line.strip()] for text in texts)


def judge(case: Case, seen: Observation, windowless: bool = False) -> Verdict:
    """`windowless` is for a program that takes a valid map by ending quietly, with no window."""

    def verdict(result: Result, detail: str = seen.account) -> Verdict:
        return Verdict(case, result, detail, seen.output)

    if seen.behaviour == "crash" or seen.behaviour == "hang":
        return verdict(seen.behaviour)
    accepted = seen.behaviour == "window" or (windowless and seen.content)
    if case.expect == "either":
        return verdict("disputed", f"{'accepted' if accepted else 'rejected'}: {case.why}")
    if case.expect == "accept":
        if accepted and seen.behaviour != "window":
            return verdict(
                "not-checked", "the program opens no window, so acceptance cannot be seen"
            )
        return verdict("pass" if accepted else "rejected-valid")
    if accepted:
        return verdict("accepted-invalid")
    if seen.well_worded and seen.sanitizer_report:
        return verdict("leak", "LeakSanitizer found memory that was lost")
    if seen.well_worded:
        return verdict("pass", "it printed Error and a message")
    if not any(seen.streams):
        return verdict("bad-message", f"{seen.account}, and printed nothing")
    if any("Error" in lines for lines in seen.streams):
        return verdict("bad-message", "it printed Error, but no message after it")
    return verdict("bad-message", "it refused, but no line was just `Error`")
