"""Playing so_long."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from mapkit.core.engine import Engine, Stat, State, View
from mapkit.core.grid import DIRECTIONS, Grid, Rect
from mapkit.core.level import Level
from mapkit.core.tiles import Look
from mapkit.core.words import counted
from mapkit.games.so_long.tiles import COLLECTIBLE, EXIT, FLOOR, PLAYER, WALL, enemy_codes

OPEN_EXIT = Look("door-open", "><", "#2fb457", "E")


@dataclass(frozen=True, kw_only=True)
class Walk(State):
    player: int
    total: int
    left: int
    changed_rows: Mapping[int, bytes]
    """Only the rows that have lost a piece, so that a step never copies a large grid."""

    def row(self, row: int) -> bytes:
        return self.changed_rows.get(row) or self.level.grid.row(row)

    def code_at(self, cell: int) -> int:
        row, column = divmod(cell, self.level.grid.width)
        changed = self.changed_rows.get(row)
        return changed[column] if changed else self.level.grid.cells[cell]

    def without(self, cell: int) -> "Walk":
        """This state with the piece on `cell` taken off the board."""
        row, column = divmod(cell, self.level.grid.width)
        before = self.row(row)
        after = before[:column] + bytes([FLOOR.code]) + before[column + 1 :]
        left = self.left - (before[column] == COLLECTIBLE.code)
        return replace(self, left=left, changed_rows={**self.changed_rows, row: after})

    def board(self, window: Rect) -> Grid:
        rows = (self.row(row)[window.left : window.columns.stop] for row in window.rows)
        return Grid(window.width, window.height, b"".join(rows))


class SoLongEngine(Engine[Walk]):
    echoes_moves = True

    def start(self, level: Level, seed: int, at: int | None = None) -> Walk:
        cells = level.grid.cells
        home, total = cells.find(PLAYER.code), cells.count(COLLECTIBLE.code)
        return Walk(
            level=level,
            player=home if at is None else at,
            total=total,
            left=total,
            changed_rows=_rows_without_starts(level.grid),
            messages=("Collect everything, then reach the exit.",),
        )

    def _move(self, state: Walk, key: str) -> Walk:
        if key not in DIRECTIONS:
            return state.saying("Move with w, a, s and d.")
        options = state.level.options
        cell = state.level.grid.beside(state.player, key)
        if cell is None or (code := state.code_at(cell)) == WALL.code:
            return state.saying("A wall is in the way.")
        shut = f"The exit is shut: {counted(state.left, 'collectible')} to go."
        if code == EXIT.code and state.left and options.flag("exit-blocks"):
            return state.saying(shut)

        state = replace(state, player=cell, moves=state.moves + 1, messages=())
        if code == COLLECTIBLE.code:
            state = state.without(cell)
            return state if state.left else state.saying("That is all of them. The exit is open.")
        if code == EXIT.code:
            if state.left:
                return state.saying(shut)
            return replace(state, outcome="won").saying(
                f"You won in {counted(state.moves, 'move')}."
            )
        if code in enemy_codes(options):
            return replace(state, outcome="lost").saying("An enemy caught you.")
        return state

    def view(self, state: Walk, window: Rect) -> View:
        board, width = state.board(window), state.level.grid.width
        above: dict[int, tuple[Look, ...]] = {}
        for door in () if state.left else board.find(EXIT.code):
            row, column = divmod(door, window.width)
            above[(window.top + row) * width + window.left + column] = (OPEN_EXIT,)
        above[state.player] = (*above.get(state.player, ()), PLAYER.look)
        return View(window, board, above)

    def status(self, state: Walk) -> list[Stat]:
        collected = state.total - state.left
        return [Stat("collected", collected, "Collected", f"{collected}/{state.total}")]

    def focus(self, state: Walk) -> int:
        return state.player


def _rows_without_starts(grid: Grid) -> dict[int, bytes]:
    rows = {cell // grid.width for cell in grid.find(PLAYER.code)}
    return {row: grid.row(row).replace(bytes([PLAYER.code]), bytes([FLOOR.code])) for row in rows}


ENGINE = SoLongEngine()
