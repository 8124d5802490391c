"""Find the route that wins a level of Copa in the fewest turns."""

from collections.abc import Iterator

from mapkit.core.level import Level
from mapkit.core.solver import Route, Solver
from mapkit.core.words import counted
from mapkit.games.copa.engine import ENGINE, Race
from mapkit.games.copa.routes import survivable_route
from mapkit.games.copa.turn import rival_step


def _fastest_win(state: Race) -> str | None:
    return survivable_route(state.level, state.player, state.cup, state.life, state.taken)


def _rival_arrival(state: Race, turns: int) -> int | None:
    """The turn on which the rival takes the cup, or None if it needs `turns` turns or more."""
    rival, slot = state.rival, state.rival_slot
    for turn in range(1, turns):
        rival, slot = rival_step(state.level.grid, rival, slot)
        if rival == state.cup:
            return turn
    return None


def why_unwinnable(level: Level) -> tuple[str, str] | None:
    """Why the level cannot be won, and a hint for mending it. None if it can be won."""
    state = ENGINE.start(level, seed=0)
    steps = _fastest_win(state)
    if steps is None:
        return "life runs out on every route", "shorten the way to the cup, or put potions on it"
    if arrival := _rival_arrival(state, len(steps)):
        return (
            f"the rival arrives first, on turn {arrival}, "
            f"and the player needs {counted(len(steps), 'turn')}",
            "move the rival further along the corridors, or shorten the player's way",
        )
    return None


class CopaSolver(Solver[Race]):
    def routes(self, state: Race, deadline: float) -> Iterator[Route]:
        steps = _fastest_win(state)
        if steps is not None and not _rival_arrival(state, len(steps)):
            yield Route(state.player, steps, len(steps))


SOLVER = CopaSolver()
