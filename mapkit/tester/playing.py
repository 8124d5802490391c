"""Play the program through its window, and see when the game ends."""

import shutil
from collections.abc import Iterator
from typing import NamedTuple

from mapkit.core.level import Level
from mapkit.files.writer import level_text
from mapkit.play.background_solver import DEFAULT_SECONDS
from mapkit.tasks.solve import find_route, first_state
from mapkit.tester.cases import Case, Verdict
from mapkit.tester.judging import ending, observe
from mapkit.tester.pictures import is_blank, moved_to, picture
from mapkit.tester.runner import Bench
from mapkit.tester.running import Run
from mapkit.tester.suite import Suite, from_rows, generated

KEY_SETS = ({key: key for key in "wasd"}, {"w": "Up", "a": "Left", "s": "Down", "d": "Right"})

_CORRIDOR = "1P0000000C0E1"
_LOOK_AFTER = 5
"""Steps along the corridor after which the picture is compared with the first."""
_SETTLE, _ENDING_SECONDS = 0.4, 4
_QUICK_MS, _SLOW_MS = 40, 250
_NOT_BY_TILES = "the player does not move one tile for each key"


class Script(NamedTuple):
    case: Case
    steps: str
    """The game must end on the last, and not before. Empty for the test of Esc."""


def scripts(suite: Suite) -> Iterator[Script]:
    def script(name: str, why: str, text: str, steps: str) -> Script:
        return Script(Case(f"play/{name}", "accept", why, suite.dialect.spell(text)), steps)

    def winning(name: str, level: Level) -> Script:
        # A route that never crosses the exit wins under either exit rule.
        route = find_route(
            first_state(level.with_options(level.game.configure({"exit-blocks": True}))),
            DEFAULT_SECONDS,
        )
        assert route
        return script(name, f"the keys {route.keys} win on the last", level_text(level), route.keys)

    wall, steps = "1" * len(_CORRIDOR), "d" * (len(_CORRIDOR) - 3)
    yield script(
        "corridor",
        f"the keys {steps} win on the last",
        from_rows(f"{wall} {_CORRIDOR} {wall}"),
        steps,
    )
    control = suite.control
    yield winning("shortest-route", control)
    size = control.grid.width, control.grid.height
    yield winning("shortest-route-in-a-maze", generated(control.options, suite.seed, size, "maze"))
    # Whether or not the exit lets the player on, the three `d` leave them against the far wall.
    early = from_rows("1111111 1EP0C11 1111111")
    yield script(
        "exit-too-early", "the exit ends the game only once all is collected", early, "adddaaa"
    )
    walled = from_rows("1111111 1P1C0E1 1000001 1111111")
    yield script("walls", "the keys wad meet walls, and sddwdd then win", walled, "wadsddwdd")
    yield script("escape", "Esc ends the program", level_text(control), "")


def play_all(bench: Bench, suite: Suite, wanted: list[Script]) -> Iterator[Verdict]:
    if not shutil.which("xdotool"):
        yield from (Verdict(s.case, "not-checked", "xdotool is not installed") for s in wanted)
        return
    corridor = next(scripts(suite))
    keys, calibration = None, None
    for key_set in KEY_SETS if any(script.steps for script in wanted) else ():
        calibration = _calibrate(bench, corridor, key_set)
        if calibration.detail != _NOT_BY_TILES:
            keys = key_set if calibration.result == "pass" else None
            break

    def play(script: Script) -> Verdict:
        if not script.steps:
            return _escape(bench, script.case)
        assert calibration
        if script == corridor:
            return calibration
        if keys is None:
            same_cause = calibration.result == "not-checked"
            return Verdict(
                script.case,
                "not-checked",
                calibration.detail if same_cause else "play/corridor failed",
            )
        verdict = _follow(bench, script, keys, _QUICK_MS)
        # A game that animates each step may drop keys that come too fast.
        return _follow(bench, script, keys, _SLOW_MS) if verdict.result == "wrong-play" else verdict

    yield from bench.in_parallel(play, wanted)


def _is_over(run: Run, seconds: float) -> bool:
    return run.wait(seconds, lambda: not run.window())


def _unless_crashed(run: Run, verdict: Verdict) -> Verdict:
    if (
        run.wait(0 if run.window() else _ENDING_SECONDS)
        and (seen := ending(run)).behaviour == "crash"
    ):
        return Verdict(verdict.case, "crash", seen.account, seen.output)
    return verdict


def _no_window(bench: Bench, run: Run, case: Case) -> Verdict | None:
    seen = observe(run, bench.timeout, _SETTLE)
    if seen.behaviour == "window":
        # A game that is still loading its sprites shows a blank window.
        run.wait(bench.timeout, lambda: not is_blank(picture(run.window())))
        return None
    return Verdict(case, "not-checked", f"the map was not opened: {seen.account}", seen.output)


def _calibrate(bench: Bench, script: Script, keys: dict[str, str]) -> Verdict:
    """Walk a corridor key by key, to learn whether one key moves the player one tile."""
    case, length = script.case, len(script.steps)
    with bench.running(case) as run:
        if refusal := _no_window(bench, run, case):
            return refusal
        before, by_tiles, ended_on = picture(run.window()), False, None
        for step in range(1, length + 1):
            run.press([keys["d"]], _QUICK_MS)
            if _is_over(run, _ENDING_SECONDS if step == length else _SLOW_MS / 1000):
                ended_on = step
                break
            if step == _LOOK_AFTER:
                by_tiles = moved_to(before, picture(run.window()), 1 + step, len(_CORRIDOR))
        if ended_on == length:
            verdict = Verdict(case, "pass", "the game ended on the last move")
        elif ended_on and (by_tiles or ended_on == _CORRIDOR.index("C") - 1):
            verdict = Verdict(case, "wrong-play", f"the game ended on move {ended_on} of {length}")
        elif by_tiles:
            verdict = _still_open(run, case, keys["a"])
        else:
            verdict = Verdict(case, "not-checked", _NOT_BY_TILES)
        return _unless_crashed(run, verdict)


def _still_open(run: Run, case: Case, back: str) -> Verdict:
    """At the corridor's end: a victory screen takes no more moves, and a missed exit does."""
    before = picture(run.window())
    run.press([back] * _LOOK_AFTER, _SLOW_MS)
    after, width = picture(run.window()), len(_CORRIDOR)
    from_exit = _CORRIDOR.index("E") - _LOOK_AFTER
    # The player may have been kept off the exit.
    if any(moved_to(before, after, column, width) for column in (from_exit, from_exit - 1)):
        return Verdict(case, "wrong-play", "the game went on after the player reached the exit")
    why = "the game stops on the exit but keeps its window, and mapkit sees only a window close"
    return Verdict(case, "not-checked", why)


def _follow(bench: Bench, script: Script, keys: dict[str, str], milliseconds: int) -> Verdict:
    case = script.case
    with bench.running(case) as run:
        if refusal := _no_window(bench, run, case):
            return refusal
        *first, last = (keys[step] for step in script.steps)
        run.press(first, milliseconds)
        if _is_over(run, _SETTLE):
            return _unless_crashed(
                run, Verdict(case, "wrong-play", "the game ended before the last move")
            )
        run.press([last], milliseconds)
        if not _is_over(run, _ENDING_SECONDS):
            return Verdict(case, "wrong-play", "the game did not end on the last move")
        return _unless_crashed(run, Verdict(case, "pass", "the game ended on the last move"))


def _escape(bench: Bench, case: Case) -> Verdict:
    with bench.running(case) as run:
        if refusal := _no_window(bench, run, case):
            return refusal
        run.press(["Escape"], _QUICK_MS)
        if not run.wait(_ENDING_SECONDS):
            return Verdict(case, "wrong-play", "Esc did not end the program")
        return _unless_crashed(run, Verdict(case, "pass", "Esc ended the program"))
