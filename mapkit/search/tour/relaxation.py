"""Lower bounds on a tour: a linear program over the promising edges, then its integer form.

The tour is closed by a free edge from the last node to the first, which it must use.
"""

import math
import time
from collections.abc import Iterator, Sequence

import highspy
import numpy as np
from numpy.typing import NDArray

from mapkit.search.graphs import Edge
from mapkit.search.tour.cuts import Cut, violated

Matrix = NDArray[np.int32]
Ints = NDArray[np.intp]

_NEIGHBOURS = 6
_SLACK = 1e-4
_STALLED_ROUNDS = 12
_MAX_INTEGER_EDGES = 40_000
_DISABLED_OPTIONS = (
    "mip_allow_restart",
    "mip_detect_symmetry",
    "mip_heuristic_run_feasibility_jump",
    "mip_heuristic_run_rens",
    "mip_heuristic_run_rins",
    "mip_heuristic_run_root_reduced_cost",
)
"""The HiGHS options to turn off. They help to find solutions, and most searches here have none."""


class LinearProgram:
    """A HiGHS model: a row for each node and each cut, and a column for each edge so far."""

    def __init__(self, matrix: Matrix, ends: tuple[Ints, Ints], cuts: Sequence[Cut] = ()) -> None:
        count = self.count = len(matrix)
        self.matrix = matrix
        self.highs = highspy.Highs()  # type: ignore[no-untyped-call]
        self.highs.setOptionValue("output_flag", False)
        self.highs.setOptionValue("threads", 1)
        two = np.full(count, 2.0)
        self.highs.addRows(count, two, two, 0, np.zeros(count, np.int32), _NO_INDEXES, _NO_VALUES)
        self.cuts: list[Cut] = []
        self.inside = np.zeros((0, count), np.bool_)
        self.first = self.second = np.zeros(0, np.intp)
        self.add_edges(np.array([0]), np.array([count - 1]))
        self.highs.changeColBounds(0, 1, 1)
        self.add_edges(*ends)
        self.add_cuts(cuts)

    def add_edges(self, first: Ints, second: Ints) -> int:
        """Add the edges that the model lacks, and return how many those were."""
        keys = np.minimum(first, second) * self.count + np.maximum(first, second)
        first, second = np.divmod(
            np.setdiff1d(keys, self.first * self.count + self.second), self.count
        )
        first, second = first[first != second], second[first != second]
        size = len(first)
        in_cut, edges = np.nonzero(self.inside[:, first] & self.inside[:, second])
        rows = np.concatenate([first, second, in_cut + self.count])
        columns = np.concatenate([np.arange(size), np.arange(size), edges])
        order = np.argsort(columns, kind="stable")
        starts = np.searchsorted(columns[order], np.arange(size)).astype(np.int32)
        costs, indexes = self.matrix[first, second].astype(float), rows[order].astype(np.int32)
        self.highs.addCols(
            size,
            costs,
            np.zeros(size),
            np.ones(size),
            len(rows),
            starts,
            indexes,
            np.ones(len(rows)),
        )
        self.first, self.second = np.append(self.first, first), np.append(self.second, second)
        return size

    def add_cuts(self, cuts: Sequence[Cut]) -> None:
        inside = np.zeros((len(cuts), self.count), np.bool_)
        keys = self.first * self.count + self.second
        for members, cut in zip(inside, cuts, strict=True):
            members[list(cut.nodes)] = True
            used = members[self.first] & members[self.second]
            for first, second in cut.teeth:
                used |= keys == first * self.count + second
            columns = np.flatnonzero(used).astype(np.int32)
            self.highs.addRow(-math.inf, cut.limit, len(columns), columns, np.ones(len(columns)))
        self.cuts += cuts
        self.inside = np.vstack([self.inside, inside])

    def run(self, deadline: float) -> highspy.HighsModelStatus:
        seconds = max(0.01, deadline - time.monotonic())
        self.highs.setOptionValue("time_limit", self.highs.getRunTime() + seconds)
        self.highs.run()
        return self.highs.getModelStatus()

    def weights(self, values: Sequence[float]) -> dict[Edge, float]:
        """The edges that a solution uses."""
        used = np.flatnonzero(np.asarray(values) > 1e-6).tolist()
        return {(int(self.first[e]), int(self.second[e])): values[e] for e in used}


_NO_INDEXES, _NO_VALUES = np.zeros(0, np.int32), np.zeros(0)


class Relaxation:
    def __init__(self, matrix: Matrix, order: Sequence[int]) -> None:
        count = len(matrix)
        self._matrix = matrix.copy()
        self._matrix[0, -1] = self._matrix[-1, 0] = 0
        nearest = np.argpartition(matrix, _NEIGHBOURS, axis=1)[:, : _NEIGHBOURS + 1]
        first = np.concatenate([np.repeat(np.arange(count), _NEIGHBOURS + 1), order[:-1]])
        self._program = LinearProgram(
            self._matrix, (first, np.concatenate([nearest.ravel(), order[1:]]))
        )
        self._bound = -math.inf
        self._reduced = np.zeros(matrix.shape)
        self._binding: list[Cut] = []

    def tighten(self, enough: float, deadline: float) -> Iterator[float]:
        """Yield rising lower bounds, until one passes `enough` or no cut helps."""
        program = self._program
        history: list[float] = []
        while time.monotonic() < deadline:
            if program.run(deadline) != highspy.HighsModelStatus.kOptimal:
                return
            solution, value = program.highs.getSolution(), program.highs.getObjectiveValue()
            history.append(value)
            stalled = len(history) > _STALLED_ROUNDS and value < history[-_STALLED_ROUNDS] + 0.01
            cuts = []
            if value <= enough + _SLACK:
                cuts = violated(program.count, program.weights(solution.col_value))
            if stalled:
                cuts = [cut for cut in cuts if not cut.teeth and len(history) < 4 * _STALLED_ROUNDS]
            added = 0
            if not cuts or len(history) % 4 == 1:
                added = self._price(np.asarray(solution.row_dual))
                yield self._bound - _SLACK
            if self._bound > enough + _SLACK or not (cuts or added):
                return
            program.add_cuts(cuts)

    def _price(self, duals: NDArray[np.float64]) -> int:
        """Bound every tour from the duals, and bring in the edges that would lower the optimum.

        The bound counts every edge, in the program or not, so it holds whatever the duals are.
        """
        program, count = self._program, self._program.count
        of_nodes, of_cuts = duals[:count], np.minimum(duals[count:], 0)
        binding = np.flatnonzero(of_cuts < -1e-9)
        reduced = self._matrix - of_nodes[:, None] - of_nodes
        bound = 2 * float(of_nodes.sum())
        for index in binding:
            cut, dual = program.cuts[index], float(of_cuts[index])
            nodes = np.flatnonzero(program.inside[index])
            reduced[np.ix_(nodes, nodes)] -= dual
            for tooth in cut.teeth:
                reduced[tooth] -= dual
                reduced[tooth[::-1]] -= dual
            bound += dual * cut.limit
        bound += reduced[0, -1]
        reduced[0, -1] = reduced[-1, 0] = 0
        np.fill_diagonal(reduced, math.inf)
        bound += float(reduced[reduced < 0].sum()) / 2
        if bound >= self._bound:
            self._bound, self._reduced = bound, reduced.copy()
            self._binding = [program.cuts[index] for index in binding]

        reduced[program.first, program.second] = reduced[program.second, program.first] = 0
        best = np.argpartition(reduced, 2, axis=1)[:, :3].ravel()
        nodes = np.repeat(np.arange(count), 3)
        promising = reduced[nodes, best] < -1e-6
        return program.add_edges(nodes[promising], best[promising])

    def search(self, target: int, step: int, deadline: float) -> Iterator[tuple[float, list[Edge]]]:
        """Look for a tour of at most `target`, in whole numbers. Lengths differ by `step`.

        Yields a bound for such tours (infinite if there is none), and the edges of the best
        solution, which may be several cycles; those are forbidden before the next round.
        """
        useful = np.triu(self._reduced <= target - self._bound + _SLACK, 1)
        if self._bound == -math.inf or useful.sum() > _MAX_INTEGER_EDGES:
            return
        first, second = np.nonzero(useful)
        program = LinearProgram(self._matrix, (first, second), self._binding)
        highs, size = program.highs, len(program.first)
        whole = np.full(size, highspy.HighsVarType.kInteger.value, np.uint8)
        highs.changeColsIntegrality(size, np.arange(size, dtype=np.int32), whole)
        highs.setOptionValue("objective_bound", target + 0.5)
        highs.setOptionValue("mip_rel_gap", 0.0)
        highs.setOptionValue("mip_abs_gap", step - 0.1)
        for name in _DISABLED_OPTIONS:
            highs.setOptionValue(name, False)
        while time.monotonic() < deadline:
            highs.setOptionValue("time_limit", max(0.01, deadline - time.monotonic()))
            highs.run()
            status, info = highs.getModelStatus(), highs.getInfo()
            done = status == highspy.HighsModelStatus.kOptimal
            if status == highspy.HighsModelStatus.kInfeasible or (
                done and info.objective_function_value > target + 0.5
            ):
                yield math.inf, []
                return
            if not done:
                timed_out = status == highspy.HighsModelStatus.kTimeLimit
                if timed_out and math.isfinite(info.mip_dual_bound):
                    yield info.mip_dual_bound - _SLACK, []
                return
            edges = program.weights([round(value) for value in highs.getSolution().col_value])
            yield info.mip_dual_bound - _SLACK, list(edges)
            program.add_cuts(violated(program.count, edges))
