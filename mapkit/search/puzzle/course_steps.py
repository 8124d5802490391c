"""The step search on a course: ice, teleports, one-way and breakable cells, and edges that wrap."""

from collections.abc import Container, Iterator

from mapkit.search.course import DEADLY, ICE, Course
from mapkit.search.puzzle.board import EXIT, BestRoute, PuzzleBoard, bits
from mapkit.search.puzzle.course_estimates import CourseEstimates
from mapkit.search.puzzle.steps import Node, StepSearch


class CourseSearch(StepSearch):
    def __init__(self, board: PuzzleBoard, course: Course, record: BestRoute) -> None:
        self._course, estimates = course, CourseEstimates(board, course)
        record.conflict = estimates.conflict
        super().__init__(board, record, estimates)

    def _moves(self, node: Node) -> Iterator[tuple[int, Node]]:
        board, patrols = self._board, node[3]
        guarded = {cell for cell, _ in patrols}
        for way in range(4):
            after = self._move(node, way, guarded)
            if after and patrols:
                unbroken = [board.items[item] for item in bits(board.breakable & ~after[1])]
                after = self._patrolled(after, after[2].union(unbroken))
            if after:
                yield way, after

    def _move(self, node: Node, way: int, guarded: Container[int]) -> Node | None:
        """The node before the patrols step. None if the move is refused, endless or deadly."""
        course, (player, taken, boxes, patrols) = self._course, node
        cell = first = course.beside(player, way)
        if is_push := cell in boxes:
            beyond = course.beside(cell, way)
            if not self._has_room(beyond, taken, boxes) or beyond in guarded:
                return None
            boxes, taken = boxes ^ {cell, beyond}, taken | self._pushed
        if self._is_blocked(cell, way, taken, boxes):
            return None
        while not (course.kinds[cell] & DEADLY or cell in guarded):
            item = 1 << self._item_at[cell] if cell in self._item_at else 0
            breaks, taken = item & self._board.breakable & ~taken, taken | item
            if is_push or breaks or not course.kinds[cell] & ICE:
                end = course.teleports.get(cell, cell)
                return None if end in guarded else (end, taken, boxes, patrols)
            near = course.beside(cell, way)
            if self._is_blocked(near, way, taken, boxes):
                return cell, taken, boxes, patrols
            if near == first:
                break
            cell = near
        return None

    def _is_blocked(self, cell: int, way: int, taken: int, boxes: frozenset[int]) -> bool:
        board, course = self._board, self._course
        if course.kinds[cell] >> way & 1 or cell in boxes or course.teleports.get(cell) in boxes:
            return True
        if cell in board.doors and not board.doors[cell] & taken:
            return True
        return bool(board.shuts_exit & ~taken and board.ground[cell] & EXIT)
