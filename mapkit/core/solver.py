"""The contract for finding routes."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import pairwise
from typing import Generic, NamedTuple

from mapkit.core.engine import S
from mapkit.core.errors import MapkitError
from mapkit.core.grid import DIRECTIONS


class Visit(NamedTuple):
    """One pass of a route over a cell. The direction `.` is a start, an end or a teleport."""

    cell: int
    came: str
    goes: str
    move: int


class Route(NamedTuple):
    """A way to win from the cell `start`. No route is shorter than `lower_bound`."""

    start: int
    steps: str
    """The direction of each move, as one of `wasd`."""
    lower_bound: int
    controls: str = "wasd"
    """The player's keys for up, left, down and right."""
    legs: tuple[tuple[int, ...], ...] = ()
    """For each move, the cell that it starts from and those that it steps onto. It is left empty
    in a level where every move is one step to a neighbour."""

    @property
    def keys(self) -> str:
        return self.steps.translate(str.maketrans("wasd", self.controls))

    @property
    def optimal(self) -> bool:
        return self.lower_bound >= len(self.steps)

    def cells(self, width: int) -> list[int]:
        """Every cell on the way, the start included, for a route that has no `legs`."""
        offsets = {step: down * width + right for step, (down, right) in DIRECTIONS.items()}
        path = [self.start]
        for step in self.steps:
            path.append(path[-1] + offsets[step])
        return path

    def visits(self, width: int, moves: int | None = None) -> Iterator[Visit]:
        """Each time that the route, or its first `moves` moves, comes to a cell."""
        cell, came = self.start, "."
        legs = self.legs or pairwise(self.cells(width))
        steps = self.steps[:moves]
        for move, (goes, leg) in enumerate(zip(steps, legs, strict=False)):
            if leg[0] != cell:  # a teleport
                yield Visit(cell, came, ".", move)
                came = "."
            for passed in leg[:-1]:
                yield Visit(passed, came, goes, move)
                came = goes
            cell = leg[-1]
        yield Visit(cell, came, ".", len(steps))


def out_of_time() -> MapkitError:
    """The error for a search that ends with neither a route nor a proof that there is none."""
    return MapkitError("no route was found in time").hinting("allow more with --time-limit")


class Solver(ABC, Generic[S]):
    scores_play = False
    """Whether a win is shown beside the shortest route's length."""

    @abstractmethod
    def routes(self, state: S, deadline: float) -> Iterator[Route]:
        """Ever better routes from `state`, until one is proven or `time.monotonic()` passes
        `deadline`. Nothing is yielded when the game cannot be won."""

    def is_quick(self, state: S) -> bool:
        """Whether `routes` ends in a moment. Otherwise it is run in a process of its own."""
        return True

    def replay_options(self) -> dict[str, object]:
        """Option values to set so that a route can be replayed with no other player's turns."""
        return {}
