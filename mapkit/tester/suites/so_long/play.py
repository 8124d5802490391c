"""Play so_long through its window: learn its keys, see when it ends, and read its move count."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from mapkit.core.level import Level
from mapkit.formats.level_io import level_text
from mapkit.tasks.background_solver import DEFAULT_SECONDS
from mapkit.tasks.solve import find_route, first_state
from mapkit.tester.cases import Case, Result, Verdict, join_lines
from mapkit.tester.leaks.valgrind import Finish
from mapkit.tester.observation import record_output
from mapkit.tester.plan import Check, once
from mapkit.tester.running.run import Run
from mapkit.tester.running.window import moved_to
from mapkit.tester.suites.so_long.maps import Maps, generated
from mapkit.tester.window_games.planner import Ending
from mapkit.tester.window_games.player import (
    ARROWS,
    ENDING_SECONDS,
    QUICK,
    SETTLE_SECONDS,
    SLOW,
    WASD,
    ZQSD,
    Keys,
    Player,
    finish_by_escape,
    wait_for_game,
)

_LONGEST = 13
_LOOK_AFTER = 5
_NOT_BY_TILES = "the player does not move one tile for each key"
_NUMBER = re.compile(r"(?<!\d)\d{1,9}(?!\d)")
_FIRST_COUNTS = (1, 0)
"""The counts that the first move may print. Some programs print before they add one."""
_PRINT_SECONDS = 1.5
_OLDER_ROUTES = (
    ("several-exits", "first-exit", "EPC0E", "daa"),
    ("several-exits", "last-exit", "EPC0E", "ddd"),
    ("several-starts", "first-start", "PC0EP", "ddd"),
)


class PlayChecks:
    def __init__(self, player: Player, maps: Maps) -> None:
        self._player, self._maps = player, maps
        self._corridor = Corridor(player, maps)
        self._controls = once(self._corridor.find_controls)

    def checks(self) -> Iterator[Check]:
        maps = self._maps
        yield Check(self._corridor.case(), lambda case: self._controls().verdict)
        yield from self._player.window_checks(maps.control_case())
        yield self._shortest_route("shortest-route", maps.control)
        maze = generated(maps.control.options, maps.seed, maps.size, "maze")
        yield self._shortest_route("shortest-route-in-a-maze", maze)
        # Whether or not the player may step on the exit, the three `d` end at the far wall.
        expected = "the exit ends the game only once all is collected"
        yield self._route(_play_case(maps, "exit-too-early", expected, "EP0C"), "adddaaa")
        expected = "the keys wad meet walls, and sddwdd then win"
        yield self._route(_play_case(maps, "walls", expected, "P1C0E 00000"), "wadsddwdd")
        for option, name, rows, steps in _OLDER_ROUTES:
            if maps.control.options.flag(option):
                expected = f"the keys {steps} win on the last"
                yield self._route(_play_case(maps, name, expected, rows), steps)
        for name, expected, script in (
            ("picture", "the picture changes on a move", _changes_picture),
            ("move-count", "each move prints a count that is one higher", _counts_moves),
            ("move-count-at-a-wall", "a step into a wall is not counted", _ignores_blocked_moves),
        ):
            yield Check(self._corridor.case(name, expected), partial(self._with_keys, script))

    def winning(self) -> Ending:
        return Ending(replace(self._corridor.case(), name="valid/win"), self._win)

    def _win(self) -> Finish | str:
        verdict, keys = self._controls()
        if not keys or verdict.failed:
            return _why_no_route(verdict)

        def finish(run: Run, patience: float) -> None:
            wait_for_game(run, patience)
            # Press more keys than needed: valgrind's slowness may drop some, and the extra ones
            # only meet the far wall.
            for _ in range(3 * self._corridor.steps):
                before = run.picture()
                run.press([keys.right], SLOW)
                run.picture_changes(before, 1)
            if verdict.result == "pass":
                run.wait(patience)
            else:
                finish_by_escape(run, patience)  # from the victory screen

        return finish

    def _shortest_route(self, name: str, level: Level) -> Check:
        # A route that never crosses the exit wins under either exit rule.
        strict = level.with_options(level.game.configure({"exit-blocks": True}))
        route = find_route(first_state(strict), DEFAULT_SECONDS)
        assert route
        case = self._maps.case(f"play/{name}", level_text(level))
        expected = f"the keys {route.keys} win on the last"
        return self._route(replace(case, expected=expected), route.keys)

    def _route(self, case: Case, steps: str) -> Check:
        def follow(case: Case) -> Verdict:
            verdict, keys = self._controls()
            if not keys or verdict.result != "pass":
                return Verdict(case, "not-checked", _why_no_route(verdict))
            pressed = [keys[WASD.index(step)] for step in steps]
            for pace in (QUICK, SLOW):
                verdict = self._player.play(partial(_ends_on_last, pressed, pace), case)
                if verdict.result != "wrong-play":
                    break
            return verdict

        return Check(case, follow)

    def _with_keys(self, script: Callable[[Keys, Run], tuple[Result, str]], case: Case) -> Verdict:
        verdict, keys = self._controls()
        if not keys:
            return Verdict(case, "not-checked", _why_no_route(verdict))
        return self._player.play(partial(script, keys), case)


def _why_no_route(corridor: Verdict) -> str:
    return "play/corridor failed" if corridor.failed else corridor.detail


def _ends_on_last(keys: list[str], pace: float, run: Run) -> tuple[Result, str]:
    run.press(keys[:-1], pace)
    if run.window_closes(SETTLE_SECONDS):
        return "wrong-play", "the game ended before the last move"
    run.press(keys[-1:], pace)
    if not run.window_closes(ENDING_SECONDS):
        return "wrong-play", "the game did not end on the last move"
    return "pass", "the game ended on the last move"


class CorridorResult(NamedTuple):
    verdict: Verdict
    """The verdict on the walk to the exit."""
    keys: Keys | None
    """The keys that move the player, or None if no key moves the player by one tile."""


def _play_case(maps: Maps, name: str, expected: str, rows: str) -> Case:
    """A case of `rows`, padded with walls to the control map's size, which the program accepts."""
    width, height = maps.size
    lines = ["", *rows.split(), *[""] * height][:height]
    text = join_lines(f"1{line}".ljust(width, "1") for line in lines)
    return replace(maps.case(f"play/{name}", text), expected=expected)


class Corridor:
    """Walks a corridor key by key, to learn the program's keys and whether each moves one tile."""

    def __init__(self, player: Player, maps: Maps) -> None:
        self.player, self.maps = player, maps
        self.steps = min(_LONGEST, maps.size[0]) - 3
        self._look_after = min(_LOOK_AFTER, self.steps - 2)
        """The steps after which the picture is compared with the first."""

    def case(self, name: str = "corridor", expected: str = "") -> Case:
        expected = expected or f"the keys {'d' * self.steps} win on the last"
        return _play_case(self.maps, name, expected, "P" + "0" * (self.steps - 3) + "C0E")

    def find_controls(self) -> CorridorResult:
        for keys in (WASD, ARROWS):
            controls = self._try(keys)
            if controls.verdict.detail != _NOT_BY_TILES:
                break
        return controls

    def _try(self, keys: Keys) -> CorridorResult:
        found: list[Keys] = []

        def walk(run: Run) -> tuple[Result, str]:
            ended_on, by_tiles = self._walk(run, keys.right)
            if by_tiles or ended_on in (self.steps, self.steps - 2):
                found.append(keys)
            if ended_on == self.steps:
                return "pass", "the game ended on the last move"
            if not found:
                return "not-checked", _NOT_BY_TILES
            if ended_on:
                return "wrong-play", f"the game ended on move {ended_on} of {self.steps}"
            return self._still_open(run, keys)

        verdict = self.player.play(walk, self.case())
        if found == [WASD] and not self._goes_left(WASD) and self._goes_left(ZQSD):
            return CorridorResult(verdict, ZQSD)
        return CorridorResult(verdict, keys if found else None)

    def _walk(self, run: Run, key: str) -> tuple[int | None, bool]:
        """The step on which the game ended, and whether the player was seen to move by tiles."""
        before, by_tiles = run.picture(), False
        for step in range(1, self.steps + 1):
            run.press([key], QUICK)
            if run.window_closes(ENDING_SECONDS if step == self.steps else SLOW):
                return step, by_tiles
            if step == self._look_after:
                by_tiles = moved_to(before, run.picture(), 1 + step, self.maps.size[0])
        return None, by_tiles

    def _still_open(self, run: Run, keys: Keys) -> tuple[Result, str]:
        """Judge a window that is still open at the exit, by trying to walk back.

        A victory screen takes no more moves, but a game that missed the exit does.
        """
        column = 1 + self.steps - self._look_after
        for back in (keys.left, ZQSD.left):
            before = run.picture()
            run.press([back] * self._look_after, SLOW)
            after = run.picture()
            # The player may have been kept off the exit.
            if any(moved_to(before, after, at, self.maps.size[0]) for at in (column, column - 1)):
                return "wrong-play", "the game went on after the player reached the exit"
        why = "the game stops on the exit but keeps its window, and mapkit sees only a window close"
        return "not-checked", why

    def _goes_left(self, keys: Keys) -> bool:
        """Whether `keys.left` moves the player. It gets its own run, as a wrong key may quit."""

        def walk(run: Run) -> tuple[Result, str]:
            before = run.picture()
            for step in range(1, 5):
                run.press([keys.left], QUICK)
                if run.window_closes(ENDING_SECONDS / 2 if step == 4 else SLOW):
                    return "pass" if step > 1 else "not-checked", ""
                if step == 2 and moved_to(before, run.picture(), 3, self.maps.size[0]):
                    return "pass", ""
            return "not-checked", ""

        case = _play_case(self.maps, "leftward", "", "E0C0P")
        return self.player.play(walk, case).result == "pass"


def _changes_picture(keys: Keys, run: Run) -> tuple[Result, str]:
    if not (before := run.picture()):
        return "not-checked", "no picture can be seen in the window"
    run.press([keys.right], SLOW)
    if run.picture_changes(before, ENDING_SECONDS):
        return "pass", "the picture changed"
    return "wrong-play", "the picture stayed the same after a move"


def _counts_moves(keys: Keys, run: Run) -> tuple[Result, str]:
    """Check the printed count. Move right, left and right, so that no coordinate passes for it."""
    counts, views = [], []
    for key in (keys.right, keys.left, keys.right):
        counts.append(_numbers_after(run, key))
        views.append((run.picture(), (window := run.window()) and window.title()))
    if any(all(first + n in counts[n] for n in range(3)) for first in _FIRST_COUNTS):
        return "pass", "the count rose by one a move"
    if any(counts):
        said = "; ".join(" ".join(map(str, numbers[:4])) or "nothing" for numbers in counts)
        return "wrong-play", f"three moves printed these numbers: {said}"
    if views[0] != views[2] or not views[0][0]:
        return "not-checked", "no move count is printed, and one in the window cannot be read"
    return "wrong-play", "no move count is printed, and none is drawn in the window"


def _ignores_blocked_moves(keys: Keys, run: Run) -> tuple[Result, str]:
    first, second = (_numbers_after(run, key) for key in (keys.right, keys.left))
    count = next((n + 1 for n in _FIRST_COUNTS if n in first and n + 1 in second), None)
    if count is None:
        return "not-checked", "there is no printed count that rises by one a move"
    run.press([keys.up] * 2, SLOW)
    after = _numbers_after(run, keys.right)
    if count + 1 in after and count + 3 not in set(after) - {*first, *second}:
        return "pass", "two steps into a wall were not counted"
    said = " ".join(map(str, after[:4])) or "nothing"
    return "wrong-play", f"after {count}, two steps into a wall and one move, it printed {said}"


def _numbers_after(run: Run, key: str) -> list[int]:
    said = record_output(run)

    def numbers() -> list[int]:
        found = _NUMBER.findall("\n".join(said()))
        return list(dict.fromkeys(map(int, found)))

    run.press([key], QUICK)
    run.wait(_PRINT_SECONDS, numbers)
    run.wait(SETTLE_SECONDS)
    return numbers()
