"""The checks of `--play` for cub3D. Those here walk about a small room, and expect no crash."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

from mapkit.tester.cases import Case, Result, Verdict
from mapkit.tester.plan import Check, once
from mapkit.tester.running.run import Run
from mapkit.tester.suites.cub3d.scenes import ROOM, Scenes
from mapkit.tester.window_games.player import (
    ARROWS,
    MENU_KEYS,
    SETTLE_SECONDS,
    SLOW,
    WASD,
    ZQSD,
    Keys,
    Player,
)

_WAYS = {
    "north-wall": (0, -1),
    "south-wall": (0, 1),
    "west-wall": (-1, 0),
    "east-wall": (1, 0),
    "north-west-corner": (-1, -1),
    "north-east-corner": (1, -1),
    "south-west-corner": (-1, 1),
    "south-east-corner": (1, 1),
}
_PUSH_SECONDS, _TURN_SECONDS = 2.5, 1.0
_CHORD_SECONDS = 0.25
_OTHER_KEYS = ("Shift_L", "Control_L", "F1", "7")


class Controls(NamedTuple):
    menu: Sequence[str]
    keys: Keys


class PlayChecks:
    def __init__(self, player: Player, scenes: Scenes) -> None:
        self._player, self._scenes = player, scenes
        self._controls = once(self._find_controls)

    def checks(self) -> Iterator[Check]:
        # These import numpy, which a run without `--play` does not need.
        from mapkit.tester.suites.cub3d.controls import control_checks
        from mapkit.tester.suites.cub3d.picture import PictureChecks

        yield from self._player.window_checks(self._scenes.control_case())
        yield from PictureChecks(self._player, self._scenes).checks()
        yield from control_checks(self._player, self._scenes)
        yield self._many_keys()
        for name, way in _WAYS.items():
            yield self._walk(name, way, _room(*way))
        gap = _room(-1, -1)
        yield self._walk("diagonal-gap", (-1, -1), [f" {gap[0][1:]}", *gap[1:]])

    def _walk(self, name: str, way: tuple[int, int], rows: list[str]) -> Check:
        def run(case: Case) -> Verdict:
            return self._player.play(partial(_push, self._controls(), way), case)

        expected = f"walking into the {name.replace('-', ' ')} and turning there is no crash"
        return Check(replace(self._scenes.with_map(f"play/{name}", rows), expected=expected), run)

    def _many_keys(self) -> Check:
        def run(case: Case) -> Verdict:
            return self._player.play(partial(_press_many, self._controls()), case)

        case = self._scenes.with_map("play/many-keys", ROOM)
        return Check(replace(case, expected="many keys at once are no crash"), run)

    def _find_controls(self) -> Controls | None:
        """Find the keys that walk: after the menu keys, or without them if they end the game."""
        found: list[Controls] = []

        def walk(menu: Sequence[str], run: Run) -> tuple[Result, str]:
            _leave_menu(run, menu)
            for keys in (WASD, ZQSD, ARROWS):
                before = run.picture()
                run.tap_repeatedly([keys.up], SETTLE_SECONDS)
                if run.picture_changes(before, 2 * SETTLE_SECONDS):
                    found.append(Controls(menu, keys))
                    break
            return "pass", ""

        for menu in (MENU_KEYS, ()):
            if not found:
                self._player.play(partial(walk, menu), self._scenes.control_case())
        return found[0] if found else None


def _room(x: int, y: int) -> list[str]:
    """A 3x3 room whose start faces north, beside the wall or in the corner at (`x`, `y`)."""
    inside = ("".join("N" if (i, j) == (x, y) else "0" for i in (-1, 0, 1)) for j in (-1, 0, 1))
    return ["11111", *(f"1{row}1" for row in inside), "11111"]


def _push(controls: Controls | None, way: tuple[int, int], run: Run) -> tuple[Result, str]:
    menu, keys = controls or Controls((), WASD)
    x, y = way
    pushing = []
    if y:
        pushing.append(keys.up if y < 0 else keys.down)
    if x:
        pushing.append(keys.left if x < 0 else keys.right)
    _leave_menu(run, menu)
    run.tap_repeatedly(pushing, _PUSH_SECONDS)
    # Turn as well, since rays and steps at an angle slip through where straight ones do not.
    run.tap_repeatedly(list(dict.fromkeys([*pushing, ARROWS.right])), _TURN_SECONDS)
    if run.wait(SETTLE_SECONDS):
        return "wrong-play", "the program ended while the player walked"
    if not controls:
        return "not-checked", "no key changes the picture, so the player was not seen to walk"
    return "pass", "the program ran on"


def _press_many(controls: Controls | None, run: Run) -> tuple[Result, str]:
    menu, keys = controls or Controls((), WASD)
    _leave_menu(run, menu)
    everything = list(dict.fromkeys([*keys, *ARROWS]))
    chords = product((keys.up, keys.down), (keys.left, keys.right), (ARROWS.left, ARROWS.right))
    for chord in (*chords, everything, [*everything, *_OTHER_KEYS]):
        run.tap_repeatedly(chord, _CHORD_SECONDS)
    if run.wait(SETTLE_SECONDS):
        return "not-checked", "one of the keys ends the program"
    return "pass", "the program ran on"


def _leave_menu(run: Run, menu: Sequence[str]) -> None:
    run.press(menu, SLOW)
    run.wait(SETTLE_SECONDS if menu else 0)
