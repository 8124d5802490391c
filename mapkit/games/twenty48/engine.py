"""Playing 2048, and drawing its random starting boards."""

from dataclasses import dataclass, replace

from mapkit.core.chance import Chance
from mapkit.core.engine import Motion, SelfMovingEngine, Stat, State, View
from mapkit.core.generator import GridGenerator
from mapkit.core.grid import DIRECTIONS, Grid, Rect
from mapkit.core.level import Level
from mapkit.core.options import Options
from mapkit.games.twenty48.board import EMPTY, GOAL, can_move, destinations, slide, with_new_tiles

_TIE_ORDER = "adws"


@dataclass(frozen=True, kw_only=True)
class Round(State):
    board: Grid
    chance: int
    score: int = 0


class Twenty48Engine(SelfMovingEngine[Round]):
    cell_columns = 8
    cell_lines = 3
    walks = False

    def start(self, level: Level, seed: int, at: int | None = None) -> Round:
        board, chance = level.grid, Chance(seed)
        if not board.cells.strip(bytes([EMPTY.code])):
            board = with_new_tiles(board, 2, level.options.number("four-chance"), chance)
        state = Round(level=level, board=board, chance=chance.state)
        return state.saying("Merge equal tiles until one is 2048.")

    def _move(self, state: Round, key: str) -> Round:
        if key not in DIRECTIONS:
            return state.saying("Slide with w, a, s and d.")
        board, points = slide(state.board, key)
        if board == state.board:
            return state.saying("Nothing can slide that way.")
        chance = Chance(state.chance)
        board = with_new_tiles(board, 1, state.level.options.number("four-chance"), chance)
        score, moves = state.score + points, state.moves + 1
        state = replace(state, board=board, chance=chance.state, score=score, moves=moves)
        if GOAL.code in board.cells:
            return state.won(f"You made 2048, with {score} points!")
        if not can_move(board):
            return state.lost(f"No move is left. You scored {score}.")
        return state.saying()

    def view(self, state: Round, window: Rect) -> View:
        # A level cannot hold the tile 2048, so the view draws it above an empty cell.
        goals = list(state.board.find(GOAL.code))
        board = state.board.edited(dict.fromkeys(goals, EMPTY.code))
        return View(window, board.cropped(window), dict.fromkeys(goals, (GOAL.look,)))

    def status(self, state: Round) -> list[Stat]:
        return [Stat("score", state.score, "Score", str(state.score))]

    def focus(self, state: Round) -> int:
        return 0

    def motions(self, before: Round, key: str, after: Round) -> list[Motion]:
        board, tiles = before.board, before.level.tiles
        down, right = DIRECTIONS[key]
        step = down * board.width + right
        return [
            Motion(tiles.look(board.cells[start]), range(start, end + step, step))
            for start, end in destinations(board, key)
        ]

    def idle_seconds(self, level: Level) -> float:
        return level.options.number("idle-seconds")

    def idle(self, state: Round) -> str | None:
        """Choose the move that frees the most cells, for a player who has waited too long."""
        boards = {key: slide(state.board, key)[0] for key in _TIE_ORDER}
        valid = [key for key, board in boards.items() if board != state.board]
        return max(valid, key=lambda key: boards[key].cells.count(EMPTY.code), default=None)


ENGINE = Twenty48Engine()


class Twenty48Generator(GridGenerator):
    def draw(self, options: Options, size: tuple[int, int], style: str, chance: Chance) -> Grid:
        empty = Grid.filled(*size, EMPTY.code)
        return with_new_tiles(empty, 2, options.number("four-chance"), chance)


GENERATOR = Twenty48Generator()
