"""Walking a maze, and finding the shortest way to its exit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from mapkit.core.engine import Engine, Motion, Stat, State, View
from mapkit.core.grid import Rect
from mapkit.core.level import Level
from mapkit.core.solver import Route, Solver
from mapkit.core.tiles import Look
from mapkit.core.words import cell_place, counted
from mapkit.games.amazeing.bfs import BfsTree
from mapkit.games.amazeing.footer import Point
from mapkit.games.amazeing.solution import endpoints, shortest_path
from mapkit.games.amazeing.tiles import ENTRY, EXIT, PLAYER, SIDE_OF_KEY
from mapkit.games.amazeing.walls import offsets, walls_of

_QUICK_CELLS = 1_000_000


@dataclass(frozen=True, kw_only=True)
class MazeState(State):
    player: int
    entry: int
    exit: int


class MazeEngine(Engine[MazeState]):
    cell_columns = 4
    cell_lines = 2

    def start(self, level: Level, seed: int, at: int | None = None) -> MazeState:
        ends = endpoints(level)
        assert ends
        return MazeState(
            level=level,
            player=ends[0] if at is None else at,
            entry=ends[0],
            exit=ends[1],
            messages=("Find the way to the exit.",),
        )

    def _move(self, state: MazeState, key: str) -> MazeState:
        if key not in SIDE_OF_KEY:
            return state.saying("Move with w, a, s and d.")
        if walls_of(state.level).closed[state.player] & SIDE_OF_KEY[key]:
            return state.saying("A wall is in the way.")
        cell = state.player + offsets(state.level.grid.width)[SIDE_OF_KEY[key]]
        state = replace(state, player=cell, moves=state.moves + 1, messages=())
        if cell == state.exit:
            return state.won(f"You won in {counted(state.moves, 'move')}.")
        return state

    def view(self, state: MazeState, window: Rect) -> View:
        above: dict[int, tuple[Look, ...]] = {state.entry: (ENTRY,), state.exit: (EXIT,)}
        above[state.player] = (PLAYER,)
        return View(window, state.level.grid.cropped(window), above)

    def status(self, state: MazeState) -> list[Stat]:
        here, exit = (Point.of(cell, state.level.grid) for cell in (state.player, state.exit))
        return [
            Stat("position", list(here), "Player", cell_place(here.y, here.x)),
            Stat("exit", list(exit), "Exit", cell_place(exit.y, exit.x)),
        ]

    def focus(self, state: MazeState) -> int:
        return state.player

    def motions(self, before: MazeState, key: str, after: MazeState) -> list[Motion]:
        return [Motion(PLAYER, (before.player, after.player))]


ENGINE = MazeEngine()


class MazeSolver(Solver[MazeState]):
    scores_play = True

    def is_quick(self, state: MazeState) -> bool:
        return len(state.level.grid.cells) <= _QUICK_CELLS

    def routes(self, state: MazeState, deadline: float) -> Iterator[Route]:
        if state.player == state.entry:
            path = shortest_path(state.level)  # known since the level was checked
        else:
            path = BfsTree(walls_of(state.level), state.player).path_to(state.exit)
        if path is not None:
            yield Route(state.player, path.translate(str.maketrans("NESW", "wdsa")), len(path))


SOLVER = MazeSolver()
