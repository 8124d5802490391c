"""Playing Dash."""

from dataclasses import dataclass, replace

from mapkit.core.engine import Engine, Stat, State, View
from mapkit.core.grid import DIRECTIONS, Rect
from mapkit.core.level import Level

from . import FLAG, FLOOR, RUNNER, WALL
from .format import allowed_moves


@dataclass(frozen=True, kw_only=True)
class Run(State):
    runner: int
    left: int


class DashEngine(Engine[Run]):
    def start(self, level: Level, seed: int, at: int | None = None) -> Run:
        runner = level.grid.cells.find(RUNNER.code) if at is None else at
        return Run(level=level, runner=runner, left=allowed_moves(level.header) or 0)

    def _move(self, state: Run, key: str) -> Run:
        grid = state.level.grid
        cell = grid.beside(state.runner, key) if key in DIRECTIONS else None
        if cell is None or grid.cells[cell] == WALL.code:
            return state.saying("You cannot go that way.")
        state = replace(state, runner=cell, left=state.left - 1, moves=state.moves + 1)
        if grid.cells[cell] == FLAG.code:
            return state.won("You made it.")
        return state.saying() if state.left > 0 else state.lost()

    def view(self, state: Run, window: Rect) -> View:
        grid = state.level.grid
        board = grid.edited(dict.fromkeys(grid.find(RUNNER.code), FLOOR.code))
        return View(window, board.cropped(window), {state.runner: (RUNNER.look,)})

    def status(self, state: Run) -> list[Stat]:
        return [Stat("left", state.left, "Moves left", str(state.left))]

    def focus(self, state: Run) -> int:
        return state.runner


ENGINE = DashEngine()
