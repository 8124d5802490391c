"""Find the best order of a block's stops, with the first and the last one fixed."""

import math
import time
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from mapkit.search.graphs import Edge, adjacency

if TYPE_CHECKING:
    from mapkit.search.tour.relaxation import Relaxation

Matrix = NDArray[np.int32]

EXACT_STOPS = 12
"""Up to this many stops between the ends are ordered without a solver library."""
_REPEATABLE_STOPS = 130
_SECONDS_A_STOP = 0.0003
_HEURISTIC_RANGE = 21_000  # three times this still fits fast-tsp's 16-bit distances


class Ordering:
    """The shortest order found so far, and a lower bound on the length of any order."""

    def __init__(self, matrix: Matrix, step: int) -> None:
        """`step` divides the difference in length of any two orders."""
        self._matrix, self._step = matrix, step
        exact = len(matrix) <= EXACT_STOPS + 2
        self.order = _held_karp(matrix) if exact else _nearest_first(matrix)
        self.length = self._length_of(self.order)
        self.bound = self.length if exact else 0
        if not exact:
            ways_in = np.partition(matrix[1:-1, :-1], 1, axis=1)[:, 1]
            self._raise_bound(int(ways_in.sum() + matrix[-1, 1:-1].min()))

    @property
    def proven(self) -> bool:
        return self.bound >= self.length

    def improve(self, deadline: float) -> Iterator[None]:
        """Work until the order is proven, pausing often so that other blocks get their turn."""
        from mapkit.search.tour.relaxation import Relaxation

        def share(part: float) -> float:
            return time.monotonic() + part * (deadline - time.monotonic())

        if len(self._matrix) <= _REPEATABLE_STOPS:
            # The local search stops on a clock, so which of the shortest orders it finds varies.
            # Raising the target from the bound up needs no clock, and gives the same order always.
            until = share(0.2)
            relaxation = Relaxation(self._matrix, self.order)
            yield from self._tighten(relaxation, until)
            while not self.proven and time.monotonic() < until:
                yield from self._search_exactly(relaxation, self.bound, until)
        effort = _SECONDS_A_STOP * len(self._matrix)
        self._search_locally(effort, share(0.2))
        yield
        relaxation = Relaxation(self._matrix, self.order)
        yield from self._tighten(relaxation, share(0.5))
        self._search_locally(5 * effort, share(0.4))
        yield
        yield from self._search_exactly(relaxation, self.length - self._step, share(0.85))
        self._search_locally(math.inf, deadline)
        yield

    def _tighten(self, relaxation: "Relaxation", deadline: float) -> Iterator[None]:
        for bound in relaxation.tighten(self.length - self._step, deadline):
            self._raise_bound(bound)
            yield

    def _search_exactly(
        self, relaxation: "Relaxation", target: int, deadline: float
    ) -> Iterator[None]:
        for bound, edges in relaxation.search(target, self._step, deadline):
            self._raise_bound(min(bound, target + self._step))
            if edges:
                self._offer(_join_cycles(self._matrix, edges))
            yield

    def _length_of(self, order: Sequence[int]) -> int:
        return int(self._matrix[order[:-1], order[1:]].sum())

    def _offer(self, cycle: list[int]) -> None:
        """Adopt a closed tour as the order, if it is shorter and its two ends are adjacent."""
        at = cycle.index(0)
        order = cycle[at:] + cycle[:at]
        if order[1] == len(order) - 1:
            order[1:] = order[:0:-1]
        if order[-1] == len(order) - 1 and (length := self._length_of(order)) < self.length:
            self.order, self.length = order, length

    def _raise_bound(self, bound: float) -> None:
        whole = math.ceil(bound)
        self.bound = max(self.bound, whole + (whole - self.length) % self._step)

    def _search_locally(self, seconds: float, deadline: float) -> None:
        import fast_tsp

        seconds = min(seconds, deadline - time.monotonic())
        if seconds <= 0:
            return
        scale = -(-int(self._matrix.max()) // _HEURISTIC_RANGE)
        costs = self._matrix // scale
        # Costly edges at both ends, and a free edge between them, turn the tour into a path.
        toll = int(costs.max()) + 1
        for end in (0, -1):
            costs[end] += toll
            costs[:, end] += toll
        costs[np.ix_((0, -1), (0, -1))] = 0
        self._offer(fast_tsp.find_tour(costs.astype(np.uint16), seconds))


def _nearest_first(matrix: Matrix) -> list[int]:
    left = np.ones(len(matrix), np.bool_)
    left[[0, -1]] = False
    order = [0]
    while (candidates := np.flatnonzero(left)).size:
        order.append(int(candidates[matrix[order[-1], candidates].argmin()]))
        left[order[-1]] = False
    return [*order, len(matrix) - 1]


def _held_karp(matrix: Matrix) -> list[int]:
    """The exact best order, by dynamic programming.

    `cost[visited, stop]` is the length of the shortest walk over a set of stops that ends on
    `stop`.
    """
    count = len(matrix) - 2
    if count < 2:
        return list(range(count + 2))
    between = matrix[1:-1, 1:-1].astype(np.int64)
    sets = np.arange(1 << count)
    sizes = np.bitwise_count(sets)
    cost = np.full((len(sets), count), 1 << 40)
    cost[1 << np.arange(count), np.arange(count)] = matrix[0, 1:-1]
    for size in range(2, count + 1):
        layer = sets[sizes == size]
        for stop in range(count):
            visited = layer[layer & (1 << stop) != 0]
            cost[visited, stop] = (cost[visited ^ (1 << stop)] + between[stop]).min(axis=1)
    order, remaining = [count + 1], len(sets) - 1
    while remaining:
        stop = int((cost[remaining] + matrix[order[-1], 1:-1]).argmin())
        order.append(stop + 1)
        remaining ^= 1 << stop
    return [0, *reversed(order)]


def _join_cycles(matrix: Matrix, edges: Sequence[Edge]) -> list[int]:
    """Join cycles that cover every node into one tour, by the cheapest exchanges of two edges."""
    closing = {0, len(matrix) - 1}
    cycles = sorted(_cycles(edges), key=len, reverse=True)
    while len(cycles) > 1:
        small = np.array(cycles.pop())
        best: tuple[float, int, list[int]] = (math.inf, 0, [])
        for index, cycle in enumerate(cycles):
            for other in (np.array(cycle), np.array(cycle[::-1])):
                a, b, c, d = small, np.roll(small, -1), other, np.roll(other, -1)
                extra = (
                    matrix[np.ix_(a, d)]
                    + matrix[np.ix_(b, c)]
                    - matrix[a, b][:, None]
                    - matrix[c, d]
                )
                extra[[{*edge} == closing for edge in zip(a, b, strict=True)]] = 1 << 30
                extra[:, [{*edge} == closing for edge in zip(c, d, strict=True)]] = 1 << 30
                i, j = divmod(int(extra.argmin()), len(other))
                if extra[i, j] < best[0]:
                    joined = [*np.roll(small, -i - 1).tolist(), *np.roll(other, -j - 1).tolist()]
                    best = extra[i, j], index, joined
        cycles[best[1]] = best[2]
    return cycles[0]


def _cycles(edges: Sequence[Edge]) -> Iterator[list[int]]:
    neighbours = adjacency(edges)
    while neighbours:
        cycle = [next(iter(neighbours))]
        while onward := [near for near in neighbours.pop(cycle[-1]) if near in neighbours]:
            cycle.append(onward[0])
        yield cycle
