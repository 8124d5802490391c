"""Play so_long through its window: learn its keys, see when it ends, and check its counting."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from mapkit.core.level import Level
from mapkit.formats.level_io import level_text
from mapkit.tasks.background_solver import DEFAULT_SECONDS
from mapkit.tasks.solve import find_route, first_state
from mapkit.tester.cases import Case, Result, Verdict, join_lines
from mapkit.tester.leaks.valgrind import Finish
from mapkit.tester.plan import Check, once
from mapkit.tester.running.run import Run
from mapkit.tester.running.window import moved_to
from mapkit.tester.suites.so_long import counting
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
_OPENING_TIMEOUTS = 2
_NOT_BY_TILES = "the player does not move one tile for each key"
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
        early = _shared(
            self._route(_play_case(maps, "exit-too-early", expected, "EP0C"), "adddaaa")
        )
        yield early
        expected = "taking one of two collectibles, and crossing its tile again, opens no exit"
        twice = _play_case(maps, "collectible-counts-once", expected, "EPC0C")
        yield _unless_failed([early], self._route(twice, "dadaa" + "dddd" + "aaaa"))
        expected = "the keys wad meet walls, and sddwdd then win"
        yield self._route(_play_case(maps, "walls", expected, "P1C0E 00000"), "wadsddwdd")
        for option, name, rows, steps in _OLDER_ROUTES:
            if maps.control.options.flag(option):
                expected = f"the keys {steps} win on the last"
                yield self._route(_play_case(maps, name, expected, rows), steps)
        case = self._corridor.case("picture", "the picture changes on a move")
        yield Check(case, partial(self._with_keys, _changes_picture))
        yield from self._count_checks()

    def _count_checks(self) -> Iterator[Check]:
        def check(name: str, expected: str, rows: str, script: counting.CountScript) -> Check:
            case = _play_case(self._maps, f"move-count-{name}", expected, rows)
            return Check(case, partial(self._with_keys, partial(counting.with_count, script)))

        case = self._corridor.case("move-count", "each move prints a count that is one higher")
        yield (rises := _shared(Check(case, partial(self._with_keys, counting.counts_moves))))
        expected, hall = "a step into a wall is not counted", self._corridor.rows
        yield (wall := _shared(check("at-a-wall", expected, hall, counting.ignores_walls)))
        expected = "a key that is no move is not counted"
        yield check("on-other-keys", expected, hall, counting.ignores_other_keys)
        expected = "a move in each direction, or onto a collectible, is counted once"
        yield _unless_failed(
            [rises], check("all-ways", expected, counting.ROUND, counting.counts_every_move)
        )
        expected = "a step at the closed exit is counted once if it moves the player, else not"
        at_exit = check(
            "at-the-exit", expected, counting.BESIDE_THE_EXIT, counting.counts_at_the_exit
        )
        yield _unless_failed([rises, wall], at_exit)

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
        return self._player.confirm(partial(script, keys), case)


def _shared(check: Check) -> Check:
    """The check, with its verdict cached for the checks that depend on it."""
    verdict = once(partial(check.run, check.case))
    return check._replace(run=lambda case: verdict() if case is check.case else check.run(case))


def _unless_failed(others: Sequence[Check], check: Check) -> Check:
    """The check, skipped if one of the `others` fails, since it would fail for the same cause."""

    def run(case: Case) -> Verdict:
        for other in others:
            if other.run(other.case).failed:
                return Verdict(case, "not-checked", f"{other.case.name} failed")
        return check.run(case)

    return check._replace(run=run)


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
        self.rows = "P" + "0" * (self.steps - 3) + "C0E"
        self._look_after = min(_LOOK_AFTER, self.steps - 2)
        """The steps after which the picture is compared with the first."""

    def case(self, name: str = "corridor", expected: str = "") -> Case:
        expected = expected or f"the keys {'d' * self.steps} win on the last"
        return _play_case(self.maps, name, expected, self.rows)

    def find_controls(self) -> CorridorResult:
        for keys in (WASD, ARROWS):
            controls = self._try(keys)
            if controls.verdict.detail != _NOT_BY_TILES:
                break
        return controls

    def _try(self, keys: Keys) -> CorridorResult:
        found: list[Keys] = []

        def walk(run: Run) -> tuple[Result, str]:
            found.clear()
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

        verdict = self.player.confirm(walk, self.case())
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
        came_from = self._walk_back(run, keys)
        if came_from == self.steps - 1:
            # The exit kept the player off. It may open only at the end of an animation.
            if run.picture_changes(run.picture(), _OPENING_TIMEOUTS * self.player.timeout):
                return "not-checked", "the exit stayed shut, but it may still have been opening"
            run.press([keys.right] * (self._look_after + 1), SLOW)
            came_from = self._walk_back(run, keys)
        if came_from:
            return "wrong-play", "the game went on after the player reached the exit"
        if not run.window():
            return "not-checked", "the exit opens only some time after the last collectible"
        why = "the game stops on the exit but keeps its window, and mapkit sees only a window close"
        return "not-checked", why

    def _walk_back(self, run: Run, keys: Keys) -> int | None:
        """How many steps from the start the player stood, or None if the player moves no more."""
        for back in (keys.left, ZQSD.left):
            before = run.picture()
            run.press([back] * self._look_after, SLOW)
            after = run.picture()
            for steps in (self.steps, self.steps - 1):
                if moved_to(before, after, 1 + steps - self._look_after, self.maps.size[0]):
                    return steps
        return None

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
