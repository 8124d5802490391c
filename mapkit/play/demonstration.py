"""Play a solution automatically, with keys to pause, step and change the speed."""

import time
from collections.abc import Callable

from mapkit.play.playthrough import Playthrough
from mapkit.play.walk import STEP_SECONDS, move_seconds

_USUAL_SECONDS = 25
_SLOWEST_USUAL_STEP = 0.18
_LEAD_IN_SECONDS = 0.5
_SLOWEST, _FASTEST = 0.125, 16


class Demonstration:
    def __init__(
        self, play: Playthrough, keys: str, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.paused = False
        self.speed = 1.0
        self._play, self._keys, self._clock = play, keys, clock
        self._played = 0
        self._usual_step = min(_SLOWEST_USUAL_STEP, _USUAL_SECONDS / max(1, len(keys)))
        self._due = clock() + _LEAD_IN_SECONDS

    @property
    def done(self) -> bool:
        return self._played == len(self._keys) or self._play.over

    def legend(self) -> list[tuple[str, str]]:
        return [
            ("Space", "Go on" if self.paused else "Pause"),
            ("Left Right", "Step"),
            ("- +", f"Speed {self.speed:g}x"),
        ]

    def key(self, key: str) -> bool:
        """Handle a playback key. Returns False for any other key."""
        if key == " ":
            self.paused = not self.paused
        elif key in ("right", "."):
            self.paused = True
            self._step()
        elif key in ("left", ","):
            self.paused = True
            self._step_back()
        elif key in ("+", "=", "up"):
            self.speed = min(_FASTEST, self.speed * 2)
        elif key in ("-", "down"):
            self.speed = max(_SLOWEST, self.speed / 2)
        else:
            return False
        self._due = self._clock() + self._usual_step / self.speed
        return True

    def tick(self) -> None:
        while not (self.paused or self.done) and self._clock() >= self._due:
            before = self._play.state
            self._step()
            stretch = move_seconds(self._play.steps_since(before)) / STEP_SECONDS
            self._due += stretch * self._usual_step / self.speed

    def _step(self) -> None:
        if not self.done:
            self._play.press(self._keys[self._played])
            self._played += 1

    def _step_back(self) -> None:
        if self._played:
            self._play.undo()
            self._played -= 1
