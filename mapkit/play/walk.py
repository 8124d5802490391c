"""Walk to a clicked cell by the shortest safe way, using only what the player can see.

A way is found by trying the engine's own moves, so it follows any game's rules of movement.
"""

import math
from collections import Counter, deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from mapkit.core.engine import Engine, State
from mapkit.core.grid import DIRECTIONS, Rect
from mapkit.play.playthrough import Playthrough
from mapkit.search.bfs import by_moves

STEP_SECONDS = 0.09
_LONGEST_MOVE = 1.0
_MOST_VISITS = 8_000
"""About the most states that a search tries. The cells in view get equal shares, which bounds how
long a way may dodge back and forth to let a patrol pass."""


class Step(NamedTuple):
    key: str
    cell: int
    """Where the move is expected to end."""


def move_seconds(steps: int) -> float:
    """How long a move is shown. A longer slide takes longer, but goes faster too."""
    return min(_LONGEST_MOVE, STEP_SECONDS * math.pow(max(1, steps), 0.7))


def safe_way(engine: Engine[Any], state: State, goal: int, window: Rect) -> list[Step] | None:
    """The fewest safe moves that end on `goal` without leaving `window`, or None."""
    grid = state.level.grid
    if "solid" in state.level.tiles.by_code.get(grid.cells[goal], state.level.tiles.floor).roles:
        return None
    share, visits = max(1, _MOST_VISITS // (window.height * window.width)), Counter[int]()

    def moves_from(before: State) -> Iterator[tuple[Step, State]]:
        here = engine.focus(before)
        visits[here] += 1
        if visits[here] > share:
            return
        for direction in DIRECTIONS:
            key = engine.arrow(before, direction)
            if after := _after_safe_move(engine, before, key):
                cell = engine.focus(after)
                if window.holds(*divmod(cell, grid.width)):
                    yield Step(key, cell), after

    return by_moves(
        engine.as_seen(state, window),
        moves_from,
        is_goal=lambda state: engine.focus(state) == goal,
        identity=lambda state: (engine.focus(state), engine.moving_dangers(state)),
    )


def _after_safe_move(engine: Engine[Any], before: State, key: str) -> State | None:
    """The state after a move, or None if the move is refused, loses or does harm."""
    after: State = engine.step(before, key)
    is_made = after.moves > before.moves and after.outcome != "lost"
    return after if is_made and engine.is_harmless(before, after) else None


class Walk:
    """Presses the keys of a way one by one, for as long as the next one still looks safe."""

    def __init__(self, play: Playthrough, steps: list[Step]) -> None:
        self._play, self._steps = play, deque(steps)
        self._due = play.seconds

    @property
    def done(self) -> bool:
        return not self._steps or self._play.over

    def tick(self) -> None:
        play, engine = self._play, self._play.engine
        if self.done or play.seconds < self._due:
            return
        key, cell = self._steps.popleft()
        after = _after_safe_move(engine, engine.as_seen(play.state, play.level.grid.bounds), key)
        if after is None or engine.focus(after) != cell:
            self._steps.clear()
            play.say(*play.state.messages, "The walk stops here.")
            return
        before = play.state
        play.press(key)
        self._due = play.seconds + move_seconds(play.steps_since(before))
