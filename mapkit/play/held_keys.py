"""Which keys are down in a real-time game, in a window and in a terminal."""

import math
from typing import NamedTuple

_BETWEEN_REPEATS = 0.01
"""X11 repeats a key by releasing it and pressing it again. A gap this short is no release.

Every real release is late by as much, and a runner must be able to stop on one tile.
"""

# A terminal sends no releases: only the key, and after a delay its repeats.
_REPEAT_DELAY, _REPEAT_INTERVAL = 0.7, 0.13
_UNTIL_REPEATED = 0.2
"""The strength of a key that has not repeated yet. It is low so that a tap moves only a little,
and above zero so that a held key does not stall before its first repeat."""
_JUMP_KEYS = {"w", " "}
_ENDED_BY = {"a": "d", "d": "a", "w": "s", "s": "ad"}
"""In a side view, the keys that typing each key lets go of."""


class Hold(NamedTuple):
    strength: float
    until: float


class HeldKeys:
    """Tracks which keys are held down, despite auto-repeat. Times are in seconds."""

    def __init__(self) -> None:
        self._holds: dict[str, Hold] = {}

    def at(self, now: float) -> dict[str, float]:
        """The strength of each key that is down."""
        return {key: hold.strength for key, hold in self._holds.items() if now < hold.until}

    def press(self, key: str) -> None:
        self._holds[key] = Hold(1, math.inf)

    def release(self, key: str, now: float) -> None:
        if key in self.at(now):
            self._holds[key] = Hold(1, now + _BETWEEN_REPEATS)

    def type(self, key: str, now: float) -> None:
        """Press a key in a terminal, which reports no release. Only the last key typed repeats."""
        if key in self.at(now):
            self._holds = {key: Hold(1, now + _REPEAT_INTERVAL)}
        else:
            self._holds = {key: Hold(_UNTIL_REPEATED, now + _REPEAT_DELAY)}

    def clear(self) -> None:
        self._holds = {}


class JumpKeys(HeldKeys):
    """The keys of a side view, where a jump needs two at once and a terminal repeats only one.

    So what is typed in a terminal stays down from the start of a jump until the player lands.
    """

    def __init__(self) -> None:
        super().__init__()
        self._typed: dict[str, float] = {}
        """For each key that was typed, when it is let go if there is no jump."""
        self._is_jumping = False

    def at(self, now: float) -> dict[str, float]:
        return super().at(now) | dict.fromkeys(self._still_typed(now), 1)

    def type(self, key: str, now: float) -> None:
        ended = _ENDED_BY.get(key, "")
        self._typed = {k: until for k, until in self._still_typed(now).items() if k not in ended}
        self._typed[key] = now + _REPEAT_INTERVAL

    def follow(self, is_in_air: bool, since: float) -> None:
        """Note where a frame left the player. It was played with the keys `at(since)`."""
        self._typed = self._still_typed(since)
        self._is_jumping = is_in_air and not _JUMP_KEYS.isdisjoint(self._typed)

    def clear(self) -> None:
        super().clear()
        self._typed, self._is_jumping = {}, False

    def _still_typed(self, now: float) -> dict[str, float]:
        return {key: until for key, until in self._typed.items() if now < until or self._is_jumping}
