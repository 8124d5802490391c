"""The fewest turns that win a level of Copa."""

from collections.abc import Iterator

from mapkit.core.grid import DIRECTIONS
from mapkit.core.level import Level
from mapkit.core.solver import Route, Solver
from mapkit.core.words import counted
from mapkit.games.copa.engine import ENGINE, Race
from mapkit.games.copa.turn import EFFECTS, corridor_beside, life_after, rival_step


def _fastest_win(state: Race) -> str | None:
    """The rival aside. It never touches the player, so all it does is set a deadline.

    Breadth-first over cell and pieces taken; coming back later is worth it only with more life.
    """
    grid, cost = state.level.grid, state.level.options.whole("step-cost")
    most_life = {(state.player, state.taken): state.life}
    queue = [(state.player, state.taken, state.life, "")]
    for cell, taken, life, steps in queue:
        if life <= cost:
            continue
        for direction in DIRECTIONS:
            target = corridor_beside(grid, cell, direction)
            if target == state.cup:
                return steps + direction
            if target is None:
                continue
            now_taken, now_life = taken, life - cost
            if grid.cells[target] in EFFECTS and target not in taken:
                now_taken, now_life = taken | {target}, life_after(grid, now_life, target, taken)
            if now_life > most_life.get((target, now_taken), 0):
                most_life[target, now_taken] = now_life
                queue.append((target, now_taken, now_life, steps + direction))
    return None


def _rival_arrival(state: Race, turns: int) -> int | None:
    """The turn on which the rival takes the cup, if that is before the player's `turns`."""
    rival, slot = state.rival, state.rival_slot
    for turn in range(1, turns):
        rival, slot = rival_step(state.level.grid, rival, slot)
        if rival == state.cup:
            return turn
    return None


def why_unwinnable(level: Level) -> tuple[str, str] | None:
    """The reason and a hint, or None if the level can be won."""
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
