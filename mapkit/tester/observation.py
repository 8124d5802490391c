"""Watch a run, and say what the program did."""

import re
import signal
import time
from typing import Literal, NamedTuple

from mapkit.tester.output import Output
from mapkit.tester.running.run import Run

Behaviour = Literal["window", "alive", "exit", "crash", "hang"]
"""What a program did. `alive` means that it kept running where no window can be seen."""

AFTER_WINDOW = "it opened a window; then "
ERROR_WORD = re.compile(r"^\W*Error\b", re.MULTILINE | re.IGNORECASE)
LOOK_SECONDS = 0.03
"""How often a window's picture is fetched while waiting for it to change."""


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
    output = Output.of(run.streams, ends_only=run.flooding)
    return Output(*(text.replace(f"{run.scratch}/", "") for text in output))


def wait_for_picture(run: Run, seconds: float) -> bool:
    """Wait until the window is drawn. Returns False if it is still blank after `seconds`."""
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
    return Observation("hang", f"it neither ended nor opened a window in {limit:g} s", output)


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
