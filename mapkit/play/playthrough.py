"""One game from start to end. The engine makes the moves; this remembers and times them."""

import time
from collections.abc import Callable

from mapkit.core.engine import Stat, State
from mapkit.core.level import Level
from mapkit.core.parts import engine_of


class Playthrough:
    """The level, the seed and the accepted keys are the whole game: replaying them restores it."""

    def __init__(
        self,
        level: Level,
        seed: int,
        path: str | None = None,
        at: int | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.level = level
        self.seed = seed
        self.path = path
        self.engine = engine_of(level.game)
        self.first: State = self.engine.start(level, seed, at)
        self.state: State = self.first
        self.keys: list[str] = []
        self.seconds = 0.0
        """Time spent playing, menus aside."""
        self._earlier: list[State] = []
        self._at = at
        self._clock = clock
        self._last_tick = clock()
        self._idle_for = 0.0

    @property
    def over(self) -> bool:
        return self.state.outcome != "playing"

    def press(self, key: str) -> None:
        self._idle_for = 0
        before, self.state = self.state, self.engine.step(self.state, key)
        # A key may change the game, as by turning on the spot, and yet not count as a move.
        if self.state.moves > before.moves or self.state.saying() != before.saying():
            self._earlier.append(before)
            self.keys.append(key)

    def undo(self) -> None:
        self._idle_for = 0
        if self._earlier:
            self.keys.pop()
            self.state = self._earlier.pop().saying("Move undone.")
        else:
            self.say("There is no move to undo.")

    def restart(self) -> None:
        self.state, self.keys, self._earlier = self.first, [], []
        self.seconds = self._idle_for = 0

    def again(self, seed: int) -> "Playthrough":
        """A new game on the same level."""
        return Playthrough(self.level, seed, self.path, self._at, self._clock)

    def say(self, *messages: str) -> None:
        self.state = self.state.saying(*messages)

    def tick(self, paused: bool = False) -> None:
        """Let the time since the last tick pass, and move if the player has been idle too long."""
        now = self._clock()
        passed, self._last_tick = now - self._last_tick, now
        if paused or self.over:
            return
        self.seconds += passed
        self._idle_for += passed
        patience = self.engine.idle_seconds(self.level)
        if patience and self._idle_for >= patience and (key := self.engine.idle(self.state)):
            self.press(key)
            if not self.over:
                self.say("You were idle, so the game moved for you.")

    def status(self) -> list[Stat]:
        minutes, seconds = divmod(int(self.seconds), 60)
        return [
            *self.engine.status(self.state),
            Stat("moves", self.state.moves, "Moves", str(self.state.moves)),
            Stat("seconds", int(self.seconds), "Time", f"{minutes}:{seconds:02}"),
        ]
