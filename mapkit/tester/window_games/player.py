"""Play a program through its window. Every game is checked for Esc, closing and redrawing."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from mapkit.tester.cases import Case, Result, Verdict
from mapkit.tester.observation import (
    ERROR_WORD,
    LOOK_SECONDS,
    Watch,
    observe,
    observe_exit,
    printed,
    wait_for_picture,
)
from mapkit.tester.output import Output
from mapkit.tester.plan import Check
from mapkit.tester.running.run import Run
from mapkit.tester.running.runner import Runner
from mapkit.tester.screen.pictures import drawn_again
from mapkit.tester.screen.window import Picture

QUICK, SLOW = 0.04, 0.25
"""The seconds that a key press takes. A game that animates each step may drop quick keys."""
SETTLE_SECONDS, ENDING_SECONDS = 0.4, 4

_STROKE_SECONDS = 0.05


class Keys(NamedTuple):
    up: str
    left: str
    down: str
    right: str


WASD, ZQSD = Keys("w", "a", "s", "d"), Keys("z", "q", "s", "d")
ARROWS = Keys("Up", "Left", "Down", "Right")


Script = Callable[[Run], tuple[Result, str]]
"""A callback that plays in an open window, and returns the result with its detail."""


class Player(NamedTuple):
    runner: Runner
    timeout: float

    def play(self, script: Script, case: Case) -> Verdict:
        """Run `script` in the program's window. A crash overrides the script's result."""
        with self.runner.running(case, terminal=True) as run:
            seen = observe(run, Watch(self.timeout, SETTLE_SECONDS, loading=self.timeout))
            if seen.behaviour != "window":
                why = f"the map was not opened: {seen.description}"
                return Verdict(case, "not-checked", why, seen.output.shown)
            result, detail = script(run)
            if run.wait(0 if run.window() else ENDING_SECONDS):
                seen = observe_exit(run)
                if seen.behaviour == "crash":
                    return Verdict(case, "crash", seen.description, seen.output.shown)
            return Verdict(case, result, detail, printed(run).shown)

    def window_checks(self, control: Case) -> Iterator[Check]:
        for name, expected, script in (
            ("escape", "Esc ends the program, with no Error", _escape),
            ("close-button", "the close button ends the program, with no Error", _close_button),
            ("redraw", "the picture is drawn again after it was covered", _redraw),
        ):
            case = replace(control, name=f"play/{name}", expected=expected)
            yield Check(case, partial(self.play, script))


def picture(run: Run) -> Picture | None:
    return window.picture() if (window := run.window()) else None


def picture_changes(run: Run, before: Picture | None, seconds: float) -> bool:
    return run.wait(seconds, lambda: picture(run) != before, LOOK_SECONDS) and not run.ended


def tap_repeatedly(run: Run, keys: Sequence[str], seconds: float) -> None:
    """Press the keys again and again without pause, for `seconds` or until the window closes.

    Some programs act on each press or release, and others poll the keys once a frame.
    """
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline and not window_closes(run, 0):
        run.hold(keys, _STROKE_SECONDS)


def window_closes(run: Run, seconds: float) -> bool:
    """Wait for the window to close. Returns False if it is still open after `seconds`."""
    return run.wait(seconds, lambda: not run.window())


def output_mark(run: Run) -> list[int]:
    run.wait(0, lambda: True)
    return [len(stream) for stream in run.streams]


def printed_since(run: Run, mark: list[int]) -> Output:
    return Output.of([stream[start:] for stream, start in zip(run.streams, mark, strict=True)])


def _escape(run: Run) -> tuple[Result, str]:
    mark = output_mark(run)
    if _quit_with("Escape", run, ENDING_SECONDS):
        return _ended_by("Esc", printed_since(run, mark))
    if _quit_with("q", run, ENDING_SECONDS / 4):
        return "disputed", "Q ends the program, where the subject asks for Esc"
    return "wrong-play", "Esc did not end the program"


def _quit_with(key: str, run: Run, seconds: float) -> bool:
    tap_repeatedly(run, [key], seconds)
    return run.wait(0 if run.window() else seconds)


def _close_button(run: Run) -> tuple[Result, str]:
    mark = output_mark(run)
    if (window := run.window()) and not window.ask_to_close():
        return "wrong-play", "the window takes no request to close (WM_DELETE_WINDOW)"
    if not run.wait(ENDING_SECONDS):
        return "wrong-play", "the close button did not end the program"
    return _ended_by("the close button", printed_since(run, mark))


def _ended_by(what: str, output: Output) -> tuple[Result, str]:
    # Xlib prints this when a window is destroyed while the program's loop still uses it.
    if output.has(ERROR_WORD) or "X Error of failed request" in output.err:
        return "wrong-play", f"{what} ended the program, but it printed Error"
    return "pass", f"{what} ended the program"


def _redraw(run: Run) -> tuple[Result, str]:
    window, before = run.window(), picture(run)
    if not (window and before) or window.is_blank():
        return "not-checked", "no picture can be seen in the window"
    window.cover_briefly()
    if run.wait(ENDING_SECONDS, lambda: drawn_again(before, picture(run)), LOOK_SECONDS):
        if run.ended:
            return "wrong-play", "the program ended when its window was covered"
        return "pass", "the picture was drawn again"
    return "wrong-play", "the picture was not drawn again; draw it in the expose or the loop hook"


def wait_for_game(run: Run, patience: float) -> None:
    """Wait until the window is drawn. Under valgrind it opens long before it takes keys."""
    run.wait(patience, run.window)
    wait_for_picture(run, patience / 2)


def finish_by_escape(run: Run, patience: float) -> None:
    wait_for_game(run, patience)
    tap_repeatedly(run, ["Escape"], patience / 2)
    tap_repeatedly(run, ["q"], patience / 8)
    _wait_for_report(run, patience)


def finish_by_button(run: Run, patience: float) -> None:
    wait_for_game(run, patience)
    for _ in range(int(patience / 2)):
        if not ((window := run.window()) and window.ask_to_close()) or window_closes(run, 1):
            break
    _wait_for_report(run, patience)


def _wait_for_report(run: Run, patience: float) -> None:
    """Wait for valgrind's slow search for leaks, during which the window may stay open."""
    run.wait(patience / 4 if run.window() else patience)
