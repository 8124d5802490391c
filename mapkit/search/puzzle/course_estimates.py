"""Heuristics for the search on a course, where one move may go far and have no way back."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from itertools import combinations

from mapkit.search.course import ICE, Course
from mapkit.search.puzzle.board import FAR, PuzzleBoard, bits
from mapkit.search.puzzle.estimates import Estimates
from mapkit.search.puzzle.move_graph import MoveGraph

_MAX_MEASURED = 600_000
"""The limit on nodes times needed items. Beyond it, only the distances to an exit are known."""
_NO_BOXES: frozenset[int] = frozenset()


class CourseEstimates(Estimates):
    def __init__(self, board: PuzzleBoard, course: Course) -> None:
        self._course, self._graph = course, MoveGraph(course, board.start)
        super().__init__(board)

    def least(self, player: int, taken: int, boxes: frozenset[int]) -> int:
        if self.conflict:
            return FAR
        left = bits(self.needed & ~taken)
        if not self._is_measured:
            walk = self._to_exit[player] if self._to_exit else 0
        else:
            farthest = max([self._to_item[item](player) for item in left], default=0)
            walk = max(farthest, super().least(player, taken, _NO_BOXES))
        walk = max(walk, (self.needed & ~taken & self._one_move_each).bit_count())
        return max(walk, self._pushes(boxes)) if boxes else walk

    def greedy_score(self, player: int, taken: int, boxes: frozenset[int]) -> int:
        left = (self._to_item[item] for item in bits(self.needed & ~taken))
        is_trapped = self._is_measured and any(to_item(player) >= FAR for to_item in left)
        if self.conflict or is_trapped or (self._to_exit and self._to_exit[player] >= FAR):
            return FAR * FAR
        return super().greedy_score(player, taken, boxes)

    @cached_property
    def conflict(self) -> tuple[int, ...]:
        """The cell of a needed item after which no exit can be reached, or else the cells of two
        of which taking either cuts the other off. It is empty if there are none."""
        cells = {item: self._board.items[item] for item in bits(self.needed)}
        for cell in cells.values() if self._board.needs_exit else ():
            if self._exit_after(cell) >= FAR:
                return (cell,)
        for one, other in combinations(cells, 2) if self._is_measured else ():
            if self._between[one](cells[other]) >= FAR:
                return cells[one], cells[other]
        return ()

    def _measure(self) -> None:
        board, graph = self._board, self._graph
        cells = {item: board.items[item] for item in bits(self.needed)}
        on_ice = [item for item, cell in cells.items() if self._course.kinds[cell] & ICE]
        self._one_move_each = self.needed - sum(1 << item for item in on_ice)
        self._is_measured = len(graph) * len(cells) <= _MAX_MEASURED
        nodes = {cell: graph.nodes_at(cell) for cell in cells.values()}

        def after(moves: Mapping[int, int], cell: int) -> int:
            return min([moves.get(node, FAR) for node in nodes[cell]], default=FAR)

        to_exit = graph.moves_to(self._exits)
        stops = {cell: to_exit[cell] for cell in graph.stops if cell in to_exit}
        self._to_exit = self._field(stops) if board.needs_exit else None
        self._exit_after = partial(after, to_exit)
        if not self._is_measured:  # these only steer the greedy search
            self._to_item = {item: partial(board.manhattan, cell) for item, cell in cells.items()}
            return
        to_cell = {cell: graph.moves_to(nodes[cell]) for cell in nodes}

        def between(one: int, other: int) -> int:
            return min(after(to_cell[one], other), after(to_cell[other], one))

        self._to_item = {item: _or_far(to_cell[cell]) for item, cell in cells.items()}
        self._between = {
            item: {other: between(cell, other) for other in nodes}.__getitem__
            for item, cell in cells.items()
        }


def _or_far(moves: Mapping[int, int]) -> Callable[[int], int]:
    return lambda cell: moves.get(cell, FAR)
