"""One game from start to end. The engine makes the moves; this keeps the history and the clock."""

import time
from collections.abc import Callable
from typing import Any

from mapkit.core.engine import (
    FirstPersonEngine,
    Motion,
    RealTimeEngine,
    SelfMovingEngine,
    SideViewEngine,
    Stat,
    State,
)
from mapkit.core.level import Level
from mapkit.core.parts import engine_of
from mapkit.play.held_keys import HeldKeys, JumpKeys

_LONGEST_FRAME = 0.25
"""The most seconds that one tick may simulate, so that a stall does not make the game leap."""


class Playthrough:
    """The level, the seed and the accepted keys are the whole game: replaying them restores it.

    That does not hold for what `hold` does in real time, which cannot be undone or saved.
    """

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
        self.real_time: RealTimeEngine[Any] | None = (
            self.engine if isinstance(self.engine, RealTimeEngine) else None
        )
        self.first_person: FirstPersonEngine[Any] | None = (
            self.engine if isinstance(self.engine, FirstPersonEngine) else None
        )
        self.side_view: SideViewEngine[Any] | None = (
            self.engine if isinstance(self.engine, SideViewEngine) else None
        )
        self.first: State = self.engine.start(level, seed, at)
        self.state: State = self.first
        self.keys: list[str] = []
        self.seconds = 0.0
        """Time spent playing, menus aside."""
        self._earlier: list[State] = []
        self._undone: list[str] = []
        self._held = JumpKeys() if self.side_view else HeldKeys()
        self._at = at
        self._clock = clock
        self._last_tick = clock()
        self._idle_for = 0.0

    @property
    def over(self) -> bool:
        return self.state.outcome != "playing"

    @property
    def own_keys(self) -> str:
        """The keys that the level's game gives a meaning."""
        return "".join(controls.keys for controls in self.engine.controls(self.level))

    def press(self, key: str) -> None:
        self._idle_for = 0
        before, self.state = self.state, self.engine.step(self.state, key)
        # A key may change the game, as by turning on the spot, and yet not count as a move.
        if self.state.moves > before.moves or self.state.saying() != before.saying():
            self._earlier.append(before)
            self.keys.append(key)
            self._undone = []

    def motions_since(self, earlier: State) -> list[Motion]:
        """What the last move carried, if it was made from the state `earlier`."""
        if not self._earlier or self._earlier[-1] is not earlier:
            return []
        motions = self.engine.motions(earlier, self.keys[-1], self.state)
        return [motion for motion in motions if motion.steps(self.level.grid)]

    def steps_since(self, earlier: State) -> int:
        """The most steps that anything made in the last move, if that was made from `earlier`."""
        grid = self.level.grid
        return max((len(motion.steps(grid)) for motion in self.motions_since(earlier)), default=0)

    def hold(self, key: str, until_released: bool) -> None:
        """Press a key in a real-time game. Without `until_released`, it is held only briefly."""
        assert self.real_time
        is_repeat = key in self._held.at(self._clock())
        if until_released:
            self._held.press(key)
        elif key in self.real_time.held_keys:
            self._held.type(key, self._clock())
        if key not in self.real_time.held_keys and not is_repeat:
            self.press(key)

    def release(self, key: str) -> None:
        self._held.release(key, self._clock())

    def release_all(self) -> None:
        self._held.clear()

    def undo(self) -> None:
        self._idle_for = 0
        if self._earlier:
            self._undone.append(self.keys.pop())
            self.state = self._earlier.pop().saying("Move undone.")
        else:
            self.say("There is no move to undo.")

    def redo(self) -> None:
        if undone := self._undone:
            self.press(undone.pop())
            self._undone = undone
        else:
            self.say("There is no move to redo.")

    def restart(self) -> None:
        self.state, self.keys, self._earlier, self._undone = self.first, [], [], []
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
            self.release_all()
            return
        self.seconds += passed
        if self.real_time:
            # On a slow screen a short hold may be over by now, and must still count.
            held = self._held.at(now - passed)
            self.state = self.real_time.advance(self.state, held, min(passed, _LONGEST_FRAME))
            if self.side_view and isinstance(self._held, JumpKeys):
                self._held.follow(self.side_view.body(self.state).is_in_air, now - passed)
        self._idle_for += passed
        if not isinstance(self.engine, SelfMovingEngine):
            return
        patience = self.engine.idle_seconds(self.level)
        if patience and self._idle_for >= patience and (key := self.engine.idle(self.state)):
            self.press(key)
            if not self.over:
                self.say("You were idle, so the game moved for you.")

    def status(self) -> list[Stat]:
        return [*self.figures(), *self.counters()]

    def figures(self) -> list[Stat]:
        """The game's own figures that are shown."""
        return [stat for stat in self.engine.status(self.state) if stat.text]

    def counters(self) -> list[Stat]:
        """The moves and the time."""
        minutes, seconds = divmod(int(self.seconds), 60)
        moves = Stat("moves", self.state.moves, "Moves", str(self.state.moves))
        return [
            *([] if self.real_time else [moves]),
            Stat("seconds", int(self.seconds), "Time", f"{minutes}:{seconds:02}"),
        ]
