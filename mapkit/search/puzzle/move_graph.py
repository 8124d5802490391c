"""The moves that a course may allow, as a directed graph in which to count the fewest."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence

from mapkit.search.course import DEADLY, ICE, MAY_BLOCK, MAY_STOP, Course


class MoveGraph:
    """Every move that may be possible from a start, whatever the doors and boxes do.

    A node is a cell that the player stands on, or a number past the last cell for a cell that
    they slide over in one way. An edge that leaves a standing node costs a move, and others none.
    """

    def __init__(self, course: Course, start: int) -> None:
        self._course, self._size = course, len(course.kinds)
        self._onward: dict[int, list[int]] = {start: []}
        self._back: dict[int, list[int]] = defaultdict(list)
        queue = [start]
        for node in queue:
            for after in self._following(node):
                self._onward[node].append(after)
                self._back[after].append(node)
                if after not in self._onward:
                    self._onward[after] = []
                    queue.append(after)

    def __len__(self) -> int:
        return len(self._onward)

    @property
    def stops(self) -> Iterator[int]:
        """The cells on which a move can end."""
        return (node for node in self._onward if node < self._size)

    def nodes_at(self, cell: int) -> list[int]:
        """The nodes in which the player is on a cell, standing or sliding."""
        return [node for node in range(cell, 5 * self._size, self._size) if node in self._onward]

    def moves_to(self, nodes: Iterable[int]) -> dict[int, int]:
        """For each node from which one of `nodes` can be reached, the fewest further moves."""
        return self._fewest(nodes, self._back, is_forward=False)

    def moves_from(self, cell: int) -> dict[int, int]:
        """For each node that can be reached from standing on `cell`, the fewest moves."""
        return self._fewest([cell], self._onward, is_forward=True)

    def _fewest(
        self, origins: Iterable[int], edges: Mapping[int, Sequence[int]], is_forward: bool
    ) -> dict[int, int]:
        """Breadth-first search in which the edges that cost nothing are followed first."""
        moves: dict[int, int] = {}
        queue = deque((node, 0) for node in origins)
        while queue:
            node, count = queue.popleft()
            if node in moves:
                continue
            moves[node] = count
            for other in edges.get(node, ()):
                if other in moves:
                    continue
                if (node if is_forward else other) < self._size:
                    queue.append((other, count + 1))
                else:
                    queue.appendleft((other, count))
        return moves

    def _following(self, node: int) -> Iterator[int]:
        course, kinds = self._course, self._course.kinds
        sliding, cell = divmod(node, self._size)
        for way in [sliding - 1] if sliding else range(4):
            near = course.beside(cell, way)
            kind, closed = kinds[near], 1 << way
            if sliding and (kind & (closed | MAY_BLOCK) or kinds[cell] & MAY_STOP):
                yield cell
            if kind & (closed | DEADLY):
                continue
            yield near + (way + 1) * self._size if kind & ICE else course.teleports.get(near, near)
