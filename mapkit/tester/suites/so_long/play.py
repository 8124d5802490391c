"""Play so_long through its window, and see when the game ends."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from mapkit.core.level import Level
from mapkit.formats.level_io import level_text
from mapkit.tasks.background_solver import DEFAULT_SECONDS
from mapkit.tasks.solve import find_route, first_state
from mapkit.tester.cases import Case, Result, Verdict
from mapkit.tester.leaks.valgrind import Finish
from mapkit.tester.plan import Check, once
from mapkit.tester.running.run import Run
from mapkit.tester.suites.so_long import move_count
from mapkit.tester.suites.so_long.corridor import Corridor, play_case
from mapkit.tester.suites.so_long.maps import Maps, generated
from mapkit.tester.window_games.planner import Ending
from mapkit.tester.window_games.player import (
    ENDING_SECONDS,
    QUICK,
    SETTLE_SECONDS,
    SLOW,
    WASD,
    Keys,
    Player,
    finish_by_escape,
    picture,
    picture_changes,
    wait_for_game,
    window_closes,
)

_OLDER_ROUTES = (
    ("several-exits", "first-exit", "EPC0E", "daa"),
    ("several-exits", "last-exit", "EPC0E", "ddd"),
    ("several-starts", "first-start", "PC0EP", "ddd"),
)
_ON_A_MOVE = (
    ("picture", "the picture changes on a move", move_count.changes_picture),
    ("move-count", "each move prints a count that is one higher", move_count.counts_moves),
    ("move-count-at-a-wall", "a step into a wall is not counted", move_count.ignores_blocked_moves),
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
        yield self._route(play_case(maps, "exit-too-early", expected, "EP0C"), "adddaaa")
        expected = "the keys wad meet walls, and sddwdd then win"
        yield self._route(play_case(maps, "walls", expected, "P1C0E 00000"), "wadsddwdd")
        for option, name, rows, steps in _OLDER_ROUTES:
            if maps.control.options.flag(option):
                expected = f"the keys {steps} win on the last"
                yield self._route(play_case(maps, name, expected, rows), steps)
        for name, expected, script in _ON_A_MOVE:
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
                before = picture(run)
                run.press([keys.right], SLOW)
                picture_changes(run, before, 1)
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
    if window_closes(run, SETTLE_SECONDS):
        return "wrong-play", "the game ended before the last move"
    run.press(keys[-1:], pace)
    if not window_closes(run, ENDING_SECONDS):
        return "wrong-play", "the game did not end on the last move"
    return "pass", "the game ended on the last move"
