"""The shortest way to the exit."""

from collections.abc import Iterator

from mapkit.core.solver import Route, Solver
from mapkit.games.amazeing.bfs import BfsTree
from mapkit.games.amazeing.engine import MazeState
from mapkit.games.amazeing.solution import shortest_path
from mapkit.games.amazeing.walls import walls_of

_QUICK_CELLS = 1_000_000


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
