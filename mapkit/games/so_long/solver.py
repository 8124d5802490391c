"""The shortest route that collects everything and leaves."""

from collections.abc import Iterator
from itertools import pairwise

from mapkit.core.grid import DIRECTIONS, mask_of
from mapkit.core.solver import Route, Solver
from mapkit.games.so_long.engine import Walk
from mapkit.games.so_long.reach import is_complete, safe_ground
from mapkit.games.so_long.tiles import COLLECTIBLE, EXIT
from mapkit.search.flood import REACHED

_QUICK_CELLS = 10_000
_QUICK_COLLECTIBLES = 12


class SoLongSolver(Solver[Walk]):
    scores_play = True

    def is_quick(self, state: Walk) -> bool:
        return state.left <= _QUICK_COLLECTIBLES and len(state.level.grid.cells) <= _QUICK_CELLS

    def routes(self, state: Walk, deadline: float) -> Iterator[Route]:
        from mapkit.search.tour.walks import Task, shortest_walks

        board = state.board(state.level.grid.bounds)
        now = state.level.edited(board)
        reached = safe_ground(now, state.player)
        if not is_complete(now, reached):
            return
        task = Task(
            mask_of(reached, bytes([REACHED])),
            board.width,
            state.player,
            list(board.find(EXIT.code)),
            list(board.find(COLLECTIBLE.code)),
            state.level.options.flag("exit-blocks"),
        )
        keys = {down * board.width + right: key for key, (down, right) in DIRECTIONS.items()}
        for cells, lower_bound in shortest_walks(task, deadline):
            steps = "".join([keys[there - here] for here, there in pairwise(cells)])
            yield Route(state.player, steps, lower_bound)


SOLVER = SoLongSolver()
