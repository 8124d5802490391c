"""Find one player's shortest survivable route, as if the others stood still."""

from collections.abc import Iterator

from mapkit.core.errors import MapkitError
from mapkit.core.solver import Route, Solver
from mapkit.games.labirinto.engine import KEYS, Hunt
from mapkit.games.labirinto.routes import survivable_route


class LabirintoSolver(Solver[Hunt]):
    def routes(self, state: Hunt, deadline: float) -> Iterator[Route]:
        number = state.turn if state.moves else state.level.options.whole("player") - 1
        if number >= len(state.players):
            raise MapkitError(f"this level has no player {number + 1}")
        player = state.players[number]
        steps = survivable_route(state.board, player.cell, player.hp)
        if steps is not None:
            yield Route(player.cell, steps, len(steps), KEYS[number])

    def replay_options(self) -> dict[str, object]:
        return {"simultaneous": True}


SOLVER = LabirintoSolver()
