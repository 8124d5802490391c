"""Hints during a game, and the shortest route's length after a win, solved in the background."""

from mapkit.core.engine import SelfMovingEngine, State
from mapkit.core.parts import solver_of
from mapkit.core.solver import Route
from mapkit.core.words import counted
from mapkit.play.playthrough import Playthrough
from mapkit.tasks.background_solver import RouteSearch

_HINT_SECONDS = 2.0
_DIRECTION_NAMES = {"w": "up", "a": "left", "s": "down", "d": "right"}


class Hints:
    def __init__(self, play: Playthrough) -> None:
        self._play = play
        self._solver = solver_of(play.level.game) if play.level.game.solver else None
        self._hint: tuple[list[str], RouteSearch] | None = None
        """The keys so far when a hint was asked for, and its search."""
        self._plan: tuple[str, Route] | None = None
        self._shortest: RouteSearch | None = None

    def hint(self) -> None:
        play = self._play
        if play.over:
            return
        if hint := play.engine.hint_while_hidden(play.state):
            step = hint.direction and f"{_step_text(hint.direction, hint.key)}, "
            play.say(f"Hint: {step}{hint.text}.")
        elif self._solver is None or not play.engine.can_be_won:
            key = (
                play.engine.idle(play.state) if isinstance(play.engine, SelfMovingEngine) else None
            )
            play.say(f"Hint: {_step_text(key, key)}." if key else "There is no hint.")
        elif not self._solver.is_quick(play.state) and (rest := self._rest_of_plan()):
            play.say(_hint_text(rest))
        else:
            self._stop_hint()
            self._hint = list(play.keys), RouteSearch(play.state, _HINT_SECONDS)
            play.say("Thinking...")
            self._hint[1].wait()
            self.tick()

    def tick(self) -> None:
        if self._hint is None:
            return
        keys, search = self._hint
        if keys != self._play.keys:
            self._stop_hint()
        elif search.done:
            self._hint = None
            if search.best:
                self._plan = "".join(keys), search.best
                self._play.say(_hint_text(search.best))
            elif search.error:
                self._play.say(f"No hint: {search.error}.")
            else:
                self._play.say("The game cannot be won from here. Press u to undo.")

    def verdict(self) -> list[str]:
        """How a win compares with the shortest route; the answer may improve on later calls."""
        play = self._play
        if play.state.outcome != "won" or not (self._solver and self._solver.scores_play):
            return []
        if self._shortest is None:
            self._shortest = RouteSearch(play.first)
            self._shortest.wait()
        if not self._shortest.done:
            return ["Looking for the shortest route..."]
        route = self._shortest.best
        return [comparison(play.state, route)] if route else []

    def close(self) -> None:
        self._stop_hint()
        if self._shortest:
            self._shortest.stop()

    def _stop_hint(self) -> None:
        if self._hint:
            self._hint[1].stop()
        self._hint = None

    def _rest_of_plan(self) -> Route | None:
        """Return the rest of the last hinted route, if the player is still following it."""
        if self._plan is None:
            return None
        before, route = self._plan
        played = "".join(self._play.keys)
        if not (played.startswith(before) and (before + route.keys).startswith(played)):
            return None
        return route._replace(steps=route.steps[len(played) - len(before) :])


def _hint_text(route: Route) -> str:
    to_go = counted(len(route.steps), "move")
    return f"Hint: {_step_text(route.steps[0], route.keys[0])}, {to_go} from a win."


def _step_text(direction: str, key: str) -> str:
    name = _DIRECTION_NAMES.get(direction)
    return f"{name} ({key})" if name else f"press {key.strip() or 'Space'}"


def comparison(won: State, route: Route) -> str:
    if won.moves <= route.lower_bound:
        return f"That is the shortest route there is: {counted(won.moves, 'move')}."
    if route.optimal:
        return f"The shortest route takes {counted(len(route.steps), 'move')}."
    return (
        f"The shortest route takes {route.lower_bound} to {min(won.moves, len(route.steps))} moves."
    )
