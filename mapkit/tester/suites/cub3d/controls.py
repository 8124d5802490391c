"""Check that each of cub3D's keys moves the player its own way, at whatever speed.

The player looks down a corridor whose three visible walls differ in hue. Walking forward narrows
both side walls, and walking back widens them. A step or a turn widens one and narrows the other,
and only a turn ever shows the wall behind.
"""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle
from typing import NamedTuple

from mapkit.tester.cases import Case, Result, Verdict
from mapkit.tester.plan import Check
from mapkit.tester.running.run import LOOK_SECONDS, Run
from mapkit.tester.suites.cub3d.scenes import Scenes
from mapkit.tester.suites.cub3d.sight import (
    PALETTES,
    UNCLEAR,
    Palette,
    Sight,
    first_sight,
    painted_case,
    steady_sight,
)
from mapkit.tester.window_games.player import MENU_KEYS, SLOW, Player

_HALL = "11110001111"
_NORTHWARD = (*["1" * 11] * 2, *[_HALL] * 4, "11110N01111", *[_HALL] * 3, *["1" * 11] * 2)
_EASTWARD = tuple("".join(row).replace("N", "E") for row in zip(*_NORTHWARD[::-1], strict=True))


class Control(NamedTuple):
    keys: Sequence[str]
    """The key, followed by the one that a French keyboard has in its place."""
    way: str
    turns: bool = False
    rows: Sequence[str] = _NORTHWARD


_CONTROLS = {
    "walk-forward": Control(("w", "z"), "forward"),
    "walk-back": Control(("s",), "back"),
    "step-left": Control(("a", "q"), "left"),
    "step-right": Control(("d",), "right"),
    "turn-left": Control(("Left",), "left", turns=True),
    "turn-right": Control(("Right",), "right", turns=True),
    # Swapped or missing terms of a direction may show only when the player faces another way.
    "walk-forward-facing-east": Control(("w", "z"), "forward", rows=_EASTWARD),
    "step-right-facing-east": Control(("d",), "right", rows=_EASTWARD),
}
_WAYS = {
    (False, False): "forward",
    (True, True): "back",
    (True, False): "left",
    (False, True): "right",
}
"""The way of a move, by whether the left wall and the right wall grew."""
_HOLDS = (0.005, 0.01, 0.02, 0.02, 0.04, 0.04, 0.08, 0.08, 0.16, *[0.02] * 8, 0.4)
"""How long each press lasts. The first are brief, since a fast game could turn right round."""
_LONG_HOLD = 1.5
_LEAST_CHANGE, _LEAST_WALL = 0.01, 0.04
"""Shares of the picture's width."""
_ANSWER_SECONDS, _STEADY_SECONDS = 1.0, 5.0
_BURST, _FOLLOWING_LOOKS = (*[0.02] * 6, 0.2), 20


def control_checks(player: Player, scenes: Scenes) -> Iterator[Check]:
    def check(name: str, control: Control, case: Case) -> Verdict:
        verdict = player.play(partial(_try, control, PALETTES[0], player.timeout, False), case)
        if verdict.result != "wrong-play":
            return verdict
        other = painted_case(scenes, PALETTES[1], name, control.rows)
        again = player.play(partial(_try, control, PALETTES[1], player.timeout, True), other)
        if again.result == "wrong-play" and again.detail != verdict.detail:
            return Verdict(case, "not-checked", UNCLEAR)
        return again._replace(case=case)

    for name, control in _CONTROLS.items():
        case = painted_case(scenes, PALETTES[0], name, control.rows)
        expected = f"the key {control.keys[0]} makes the player {name.replace('-', ' ')}"
        yield Check(replace(case, expected=expected), partial(check, name, control))


def _try(
    control: Control, palette: Palette, timeout: float, patient: bool, run: Run
) -> tuple[Result, str]:
    """Judge one key. A `patient` try allows for slow frames, and for a game that starts paused."""
    if patient:
        run.press(MENU_KEYS, SLOW)
    started = time.monotonic()
    sight = first_sight(run, palette, timeout)
    # A program that was slow to draw its first frame is given longer to answer a key.
    patience = _ANSWER_SECONDS + 2 * (time.monotonic() - started)
    if not (sight and (corridor := _Corridor.seen_in(sight, run, palette))):
        return "not-checked", UNCLEAR
    holds = (*_HOLDS, _LONG_HOLD) if patient else _HOLDS
    for key in control.keys:
        way = corridor.press_until_moved(key, holds, patience)
        # A program may quit on Q, which is then no key for walking.
        if way != "nowhere" and not (run.ended and key != control.keys[0]):
            break
    else:
        return "wrong-play", f"the key {control.keys[0]} does nothing"
    if not way:
        return "not-checked", UNCLEAR
    if way != control.way:
        return "wrong-play", f"the key {key} goes {way}"
    if way in ("left", "right"):
        turns = corridor.is_turning(key, (*_BURST, _LONG_HOLD) if patient else _BURST, patience)
        if turns is not None and turns != control.turns:
            does = "turns, and takes no side step" if turns else "steps aside, and does not turn"
            return "wrong-play", f"the key {key} {does}"
    return "pass", f"the key {key} goes {way}"


class _Corridor(NamedTuple):
    run: Run
    palette: Palette
    row: int
    """The picture's row at the horizon."""
    walls: Sequence[str]
    """The walls seen at the start: on the left, ahead and on the right."""
    start: Sight

    @classmethod
    def seen_in(cls, sight: Sight, run: Run, palette: Palette) -> "_Corridor | None":
        if not (sight.wall and sight.is_square_on()):
            return None
        row = sight.wall.horizon
        wide = (wall for wall, share in sight.horizon(row) if wall and share > _LEAST_WALL)
        walls = list(dict.fromkeys(wide))
        if len(walls) != 3 or walls[1] != sight.wall.element:
            return None
        return cls(run, palette, row, walls, sight)

    def _shares(self, sight: Sight) -> list[float]:
        horizon = sight.horizon(self.row)
        return [sum(share for seen, share in horizon if seen == wall) for wall in self.walls]

    def _look_after(self, key: str, holds: Sequence[float]) -> Sight | None:
        for hold in holds:
            self.run.hold([key], hold)
        return steady_sight(self.run, self.palette, self._shares, LOOK_SECONDS, _STEADY_SECONDS)

    def press_until_moved(self, key: str, holds: Sequence[float], seconds: float) -> str | None:
        """The way that the key moves the player: one of `_WAYS`, "nowhere", or None if unclear."""
        started, start, stirred = time.monotonic(), self._shares(self.start), False
        for presses, hold in enumerate(cycle(holds)):
            deadline = started + (3 * seconds if stirred else seconds)
            if presses >= len(holds) and time.monotonic() > deadline:
                break
            if not (sight := self._look_after(key, [hold])):
                return None
            shares = self._shares(sight)
            left, _, right = (now - then for now, then in zip(shares, start, strict=True))
            # The bricks show even a move that is too small to have a direction.
            stirred |= shares != start or sight.sides(self.row) != self.start.sides(self.row)
            # Less wall than at the start is a half-drawn frame, or a turn to the wall behind.
            if sum(shares) < sum(start) - _LEAST_WALL:
                return None
            if min(abs(left), abs(right)) > _LEAST_CHANGE:
                return _WAYS[left > 0, right > 0]
        return None if stirred else "nowhere"

    def is_turning(self, key: str, holds: Sequence[float], seconds: float) -> bool | None:
        """Keep pressing. A turn shows the wall behind, and a side step comes to a stop."""
        shares, since = None, time.monotonic()
        for _ in range(_FOLLOWING_LOOKS):
            if not (sight := self._look_after(key, holds)):
                break
            others = (s for wall, s in sight.horizon(self.row) if wall and wall not in self.walls)
            # From inside a wall, where no floor shows, a program may draw any texture.
            if sum(others) > 2 * _LEAST_WALL and sight.has_floor:
                return True
            if (now := self._shares(sight)) != shares:
                shares, since = now, time.monotonic()
            elif time.monotonic() - since > seconds:
                return False if now[1] > _LEAST_WALL else None
        return None
