"""Watch a run, and say what the program did and printed."""

import re
import signal
import time
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from mapkit.core.words import visible
from mapkit.tester.running.run import Run

Behaviour = Literal["window", "alive", "exit", "crash", "hang"]
"""What a program did. `alive` means that it kept running where no window can be seen."""

AFTER_WINDOW = "it opened a window; then "
STILL_PRINTING = "it was still printing; if it needs more time, raise --timeout"
ERROR_WORD = re.compile(r"^\W*Error\b", re.MULTILINE | re.IGNORECASE)

_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-9;:?]*[ -/]*[@-~]|\(B|[c78=>])")
_ERROR_LINE = re.compile(r"^[^\S\n]*Error[^\S\n]*$", re.MULTILINE)
_COMPLAINT = re.compile(r"error|invalid|wrong|usage", re.IGNORECASE)
_SANITIZER = re.compile(r"^==\d+==ERROR: (\w+Sanitizer): ([\w -]+?)(?: on |\W*$|:)", re.MULTILINE)
_SHOWN_LINES, _SHOWN_COLUMNS = 6, 100
_END_BYTES = 16 << 10


class Output(NamedTuple):
    """Both streams, without terminal codes, NUL bytes and the white space around them."""

    out: str = ""
    err: str = ""

    @classmethod
    def of(cls, streams: Iterable[bytes | bytearray]) -> "Output":
        texts = (stream.replace(b"\0", b"").decode(errors="replace") for stream in streams)
        return cls(*(_TERMINAL_CODE.sub("", text).strip() for text in texts))

    @property
    def shown(self) -> str:
        """The first and last lines of the output, for a report."""
        ends = (_ends(text.encode()).decode(errors="replace") for text in self)
        lines = [line.strip() for text in ends for line in text.split("\n") if line.strip()]
        if len(lines) > _SHOWN_LINES + 1:
            lines[_SHOWN_LINES // 2 : -_SHOWN_LINES // 2] = ["..."]
        return "\n".join(visible(line.expandtabs()[:_SHOWN_COLUMNS]) for line in lines)

    def has(self, pattern: re.Pattern[str]) -> bool:
        return any(map(pattern.search, self))

    @property
    def has_error_line(self) -> bool:
        return self.has(_ERROR_LINE)

    @property
    def well_worded(self) -> bool:
        """Whether there is a line `Error`, with a message after it or on the other stream."""
        return any(
            (line := _ERROR_LINE.search(text)) and (line.end() < len(text) or other)
            for text, other in (self, self[::-1])
        )

    @property
    def complains(self) -> bool:
        return self.has(_COMPLAINT)

    @property
    def sanitizer_report(self) -> tuple[str, str] | None:
        """Which sanitizer stopped a program built with -fsanitize, and for what."""
        found = _SANITIZER.search(self.err)
        return (found[1], found[2]) if found else None


def _ends(stream: bytes | bytearray) -> bytes | bytearray:
    long = len(stream) > 2 * _END_BYTES
    return stream[:_END_BYTES] + b"\n" + stream[-_END_BYTES:] if long else stream


class Watch(NamedTuple):
    """How long to watch, in seconds. Some programs open a window first, and check the map after."""

    timeout: float
    """How long the program has to end or to open a window."""
    settle: float
    """How long to keep watching once the window is open."""
    loading: float = 0
    """How long to wait first for a blank window to be drawn."""
    unseen: float | None = None
    """Where no window can be seen, how long a program must run to count as having opened one."""


class Observation(NamedTuple):
    behaviour: Behaviour
    description: str
    """What happened, in words."""
    output: Output
    status: int | None = None
    seconds: float = 0
    """The time until the window opened or the program ended."""
    window_width: int = 0
    drew: bool = False

    @property
    def running(self) -> bool:
        return self.behaviour in ("window", "alive")

    @property
    def ended_quietly(self) -> bool:
        """Whether the program exited with status 0 and printed no complaint."""
        return self.behaviour == "exit" and self.status == 0 and not self.output.complains


def printed(run: Run) -> Output:
    """The run's output. The scratch folder is cut from paths, being long and new in each run."""
    output = Output.of(map(_ends, run.streams) if run.flooding else run.streams)
    return Output(*(text.replace(f"{run.scratch}/", "") for text in output))


def record_output(run: Run) -> Callable[[], Output]:
    """Returns a callback that gives what the program has printed since this call."""
    run.wait(0, lambda: True)  # Read what is already waiting.
    starts = [(stream, len(stream)) for stream in run.streams]
    return lambda: Output.of(stream[start:] for stream, start in starts)


def observe(run: Run, watch: Watch) -> Observation:
    started, opened = time.monotonic(), False
    limit = watch.timeout if watch.unseen is None else watch.unseen
    while run.wait(started + limit - time.monotonic(), lambda: run.flooding or run.window()):
        seconds, drew = time.monotonic() - started, False
        if run.window():
            opened, drew = True, run.wait_for_picture(watch.loading)
            run.wait(watch.settle)
        if run.ended:
            seen = observe_exit(run)._replace(seconds=seconds)
            return seen._replace(description=AFTER_WINDOW + seen.description) if opened else seen
        if window := run.window():
            description = "it opened a window"
            return Observation(
                "window", description, printed(run), None, seconds, window.width, drew
            )
        if run.flooding or seconds > limit:
            break
    output = printed(run)
    if run.flooding:
        return Observation("hang", "it printed without end, and opened no window", output)
    if watch.unseen is not None and not output.has(ERROR_WORD):
        return Observation("alive", f"it ran for {limit:g} s and printed no Error", output)
    description = f"it neither ended nor opened a window in {limit:g} s"
    if run.still_printing:
        description += f", but {STILL_PRINTING}"
    return Observation("hang", description, output)


def observe_exit(run: Run) -> Observation:
    """Describe how a run that has ended did so: by a crash, or by an exit."""
    status, output = run.status, printed(run)
    assert status is not None
    if status < 0:
        known = -status in list(signal.Signals)
        name = signal.Signals(-status).name if known else f"signal {-status}"
        return Observation("crash", f"it was killed by {name}", output, status)
    # A sanitizer catches the signal and exits with a status, which would look like a refusal.
    if (report := output.sanitizer_report) and report[0] != "LeakSanitizer":
        return Observation("crash", "{} stopped it: {}".format(*report), output, status)
    return Observation("exit", f"it ended with status {status}", output, status)
