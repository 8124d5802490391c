"""Play a program through its window. Every game is checked for Esc, closing and redrawing."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from mapkit.tester.cases import Case, Result, Verdict
from mapkit.tester.observation import (
    ERROR_WORD,
    Output,
    Watch,
    observe,
    observe_exit,
    printed,
    record_output,
)
from mapkit.tester.plan import Check
from mapkit.tester.running.run import LOOK_SECONDS, Run
from mapkit.tester.running.runner import Runner
from mapkit.tester.running.window import drawn_again

QUICK, SLOW = 0.04, 0.25
"""The seconds that a key press takes. A game that animates each step may drop quick keys."""
SETTLE_SECONDS, ENDING_SECONDS = 0.4, 4


class Keys(NamedTuple):
    up: str
    left: str
    down: str
    right: str


WASD, ZQSD = Keys("w", "a", "s", "d"), Keys("z", "q", "s", "d")
ARROWS = Keys("Up", "Left", "Down", "Right")
MENU_KEYS = ("Return", "space")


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

    def confirm(self, script: Script, case: Case) -> Verdict:
        """Play, and play again after a wrong answer, since a busy machine may delay a key."""
        verdict = self.play(script, case)
        return self.play(script, case) if verdict.result == "wrong-play" else verdict

    def window_checks(self, control: Case) -> Iterator[Check]:
        for name, expected, script in (
            ("escape", "Esc ends the program, with no Error", _escape),
            ("close-button", "the close button ends the program, with no Error", _close_button),
            ("redraw", "the picture is drawn again after it was covered", _redraw),
        ):
            case = replace(control, name=f"play/{name}", expected=expected)
            yield Check(case, partial(self.confirm, script))


def _escape(run: Run) -> tuple[Result, str]:
    said = record_output(run)
    if _quit_with("Escape", run, ENDING_SECONDS):
        return _ended_by("Esc", said())
    if _quit_with("q", run, ENDING_SECONDS / 4):
        return "disputed", "Q ends the program, where the subject asks for Esc"
    return "wrong-play", "Esc did not end the program"


def _quit_with(key: str, run: Run, seconds: float) -> bool:
    run.tap_repeatedly([key], seconds)
    return run.wait(0 if run.window() else seconds)


def _close_button(run: Run) -> tuple[Result, str]:
    said = record_output(run)
    if (window := run.window()) and not window.ask_to_close():
        return "wrong-play", "the window takes no request to close (WM_DELETE_WINDOW)"
    if not run.wait(ENDING_SECONDS):
        return "wrong-play", "the close button did not end the program"
    return _ended_by("the close button", said())


def _ended_by(what: str, output: Output) -> tuple[Result, str]:
    # Xlib prints this when a window is destroyed while the program's loop still uses it.
    if output.has(ERROR_WORD) or "X Error of failed request" in output.err:
        return "wrong-play", f"{what} ended the program, but it printed Error"
    return "pass", f"{what} ended the program"


def _redraw(run: Run) -> tuple[Result, str]:
    window, before = run.window(), run.picture()
    if not (window and before) or window.is_blank():
        return "not-checked", "no picture can be seen in the window"
    window.cover_briefly()
    if run.wait(ENDING_SECONDS, lambda: drawn_again(before, run.picture()), LOOK_SECONDS):
        if run.ended:
            return "wrong-play", "the program ended when its window was covered"
        return "pass", "the picture was drawn again"
    return "wrong-play", "the picture was not drawn again; draw it in the expose or the loop hook"


def wait_for_game(run: Run, patience: float) -> None:
    """Wait until the window is drawn. Under valgrind it opens long before it takes keys."""
    run.wait(patience, run.window)
    run.wait_for_picture(patience / 2)


def finish_by_escape(run: Run, patience: float) -> None:
    wait_for_game(run, patience)
    run.tap_repeatedly(["Escape"], patience / 2)
    run.tap_repeatedly(["q"], patience / 8)
    _wait_for_report(run, patience)


def finish_by_button(run: Run, patience: float) -> None:
    wait_for_game(run, patience)
    for _ in range(int(patience / 2)):
        if not ((window := run.window()) and window.ask_to_close()) or run.window_closes(1):
            break
    _wait_for_report(run, patience)


def _wait_for_report(run: Run, patience: float) -> None:
    """Wait for valgrind's slow search for leaks, during which the window may stay open."""
    run.wait(patience / 4 if run.window() else patience)
