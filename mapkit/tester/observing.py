"""Watch a run, and say what the program did."""

import re
import signal
import time
from typing import Literal, NamedTuple

from mapkit.tester.output import Output
from mapkit.tester.running.run import Run

Behaviour = Literal["window", "alive", "exit", "crash", "hang"]
"""`alive` stands for a window that cannot be seen."""

AFTER_WINDOW = "it opened a window; then "
ERROR_WORD = re.compile(r"^\W*Error\b", re.MULTILINE | re.IGNORECASE)
LOOK_SECONDS = 0.03
"""How often a window's picture is fetched while waiting for it to change."""


class Watch(NamedTuple):
    """How long to look, in seconds. Some programs open their window first, and check after."""

    timeout: float
    settle: float
    """With the window open."""
    loading: float = 0
    """Before that, while the window is blank."""
    unseen: float | None = None
    """Where windows cannot be seen: until a program counts as having opened one."""


class Observation(NamedTuple):
    behaviour: Behaviour
    account: str
    """What happened, in words."""
    output: Output
    status: int | None = None
    seconds: float = 0
    """Until the window opened, or the program ended."""
    window_width: int = 0
    drew: bool = False

    @property
    def running(self) -> bool:
        return self.behaviour in ("window", "alive")

    @property
    def content(self) -> bool:
        """Whether it ended as if all were well."""
        return self.behaviour == "exit" and self.status == 0 and not self.output.complains


def printed(run: Run) -> Output:
    """Without the scratch folder in paths: it is long, and another in each run."""
    output = Output.of(run.streams, ends_only=run.flooding)
    return Output(*(text.replace(f"{run.scratch}/", "") for text in output))


def wait_for_picture(run: Run, seconds: float) -> bool:
    """False if the window is still blank after that time."""
    return run.wait(seconds, lambda: not ((w := run.window()) and w.is_blank()), LOOK_SECONDS)


def observe(run: Run, watch: Watch) -> Observation:
    started, opened = time.monotonic(), False
    limit = watch.timeout if watch.unseen is None else watch.unseen
    while run.wait(started + limit - time.monotonic(), lambda: run.flooding or run.window()):
        seconds, drew = time.monotonic() - started, False
        if run.window():
            opened, drew = True, wait_for_picture(run, watch.loading)
            run.wait(watch.settle)
        if run.ended:
            seen = ending(run)._replace(seconds=seconds)
            return seen._replace(account=AFTER_WINDOW * opened + seen.account)
        if window := run.window():
            account = "it opened a window"
            return Observation("window", account, printed(run), None, seconds, window.width, drew)
        if run.flooding or seconds > limit:
            break
    output = printed(run)
    if run.flooding:
        return Observation("hang", "it printed without end, and opened no window", output)
    if watch.unseen is not None and not output.has(ERROR_WORD):
        return Observation("alive", f"it ran for {limit:g} s and printed no Error", output)
    return Observation("hang", f"it neither ended nor opened a window in {limit:g} s", output)


def ending(run: Run) -> Observation:
    status, output = run.status, printed(run)
    assert status is not None
    if status < 0:
        known = -status in list(signal.Signals)
        name = signal.Signals(-status).name if known else f"signal {-status}"
        return Observation("crash", f"it was killed by {name}", output, status)
    # A sanitizer catches the signal, and exits as a refusal would.
    if (report := output.sanitizer_report) and report[0] != "LeakSanitizer":
        return Observation("crash", "{} stopped it: {}".format(*report), output, status)
    return Observation("exit", f"it ended with status {status}", output, status)
