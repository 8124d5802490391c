"""Which keys are down, whatever a keyboard's repeat makes of that."""

import math
from typing import NamedTuple

_BETWEEN_REPEATS = 0.04
"""X11 repeats a key by releasing it and pressing it again. A gap this short is no release."""

# A terminal sends no releases: only the key, and after a delay its repeats.
_REPEAT_DELAY, _REPEAT_INTERVAL = 0.7, 0.13
_UNTIL_REPEATED = 0.2
"""The strength of a key that may have been only tapped: a tap goes a short way, and a key that
is held does not stall while its repeats are awaited."""


class Hold(NamedTuple):
    strength: float
    until: float


class HeldKeys:
    """Times are in seconds, on any one clock."""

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
        """For a key whose release will not be heard of. Only the last one typed repeats."""
        if key in self.at(now):
            self._holds = {key: Hold(1, now + _REPEAT_INTERVAL)}
        else:
            self._holds = {key: Hold(_UNTIL_REPEATED, now + _REPEAT_DELAY)}

    def clear(self) -> None:
        self._holds = {}
