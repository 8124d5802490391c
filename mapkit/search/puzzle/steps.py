"""Best-first search, one move at a time, for a level with any mix of items, boxes and patrols."""

import sys
from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush

from mapkit.search.puzzle.board import (
    BOX_FLOOR,
    EXIT,
    FAR,
    KEYS,
    PATROL_FLOOR,
    WALKABLE,
    BestRoute,
    PuzzleBoard,
    Search,
)
from mapkit.search.puzzle.estimates import Estimates

Patrols = tuple[tuple[int, int], ...]
Node = tuple[int, int, frozenset[int], Patrols]
"""The player's cell, the items taken, the boxes and the patrols.

Where a push is needed to win, one more bit after the items' says that it was made.
"""

SLICE = 250
"""How many states are expanded between two yields."""

_WEIGHTS = (3.0, 2.0, 1.5, 1.2)
_BYTES_A_NODE = 520
_BYTES_A_PATROL = 96
_CACHED_PATROLS = 512


class StepSearch:
    def __init__(self, board: PuzzleBoard, record: BestRoute, estimates: Estimates) -> None:
        self._board, self._record, self._estimates = board, record, estimates
        self._item_at = {cell: index for index, cell in enumerate(board.items)}
        self._goals = frozenset(board.goals)
        self._pushed = 1 << len(board.items) if board.must_push else 0
        self._needed = board.needed | self._pushed
        self._first: Node = board.start, 0, frozenset(board.boxes), board.patrols
        self._patrol = lru_cache(_CACHED_PATROLS)(self._step_patrols)
        self._slice = max(1, SLICE * 20 // (20 + len(board.boxes) + len(board.patrols)))

    def any_route(self, max_bytes: int) -> Search:
        """Greedy search: go for whatever is nearest, and backtrack only from a dead end."""
        return self._search(None, max_bytes)

    def better_routes(self, max_bytes: int) -> Search:
        """Greedy search, and then weighted A* with ever lower weights."""
        yield from self.any_route(max_bytes)
        for weight in _WEIGHTS:
            yield from self._search(weight, max_bytes)

    def shortest_route(self, max_bytes: int) -> Search:
        """A* search, which proves its route the shortest."""
        return self._search(1, max_bytes)

    def _search(self, weight: float | None, max_bytes: int) -> Search:
        record, estimates, is_exact = self._record, self._estimates, weight == 1
        size = _BYTES_A_NODE + sys.getsizeof(1 << len(self._board.items))
        size += sys.getsizeof(self._first[2]) + _BYTES_A_PATROL * len(self._board.patrols)
        came: dict[Node, tuple[int, Node | None, int]] = {self._first: (0, None, 0)}
        # Ties go to the deepest node, and then to the newest.
        queue: list[tuple[float, int, int, Node]] = [(0, 0, 0, self._first)]
        made = expanded = 0
        while queue:
            rank, depth, _, node = heappop(queue)
            moves = came[node][0]
            if moves != -depth:
                continue
            if is_exact:
                record.prove(int(rank))
            if self._is_won(node):
                record.offer(_route_to(node, came))
                return
            moves, limit = moves + 1, record.length
            for way, after in self._moves(node):
                if after in came and not (is_exact and moves < came[after][0]):
                    continue
                player, taken, boxes, _ = after
                if weight is None:
                    rank = moves + estimates.greedy_score(player, taken, boxes)
                    is_hopeless = rank >= FAR * FAR
                else:
                    least = estimates.least(player, taken, boxes)
                    rank, is_hopeless = moves + weight * least, moves + least >= limit
                if not is_hopeless:
                    came[after], made = (moves, node, way), made + 1
                    heappush(queue, (rank, -moves, -made, after))
            if made * size > max_bytes:
                return
            expanded += 1
            if expanded % self._slice == 0:
                yield
        if is_exact or weight is None:
            record.prove(FAR)

    def _is_won(self, node: Node) -> bool:
        board = self._board
        player, taken, boxes, _ = node
        is_there = not board.needs_exit or bool(board.ground[player] & EXIT)
        return is_there and not self._needed & ~taken and self._goals <= boxes

    def _moves(self, node: Node) -> Iterator[tuple[int, Node]]:
        """Each move that is neither refused nor deadly, with the node that it leads to."""
        board, ground = self._board, self._board.ground
        player, held, standing, patrols = node
        guarded = {cell for cell, _ in patrols} if patrols else ()
        for way, offset in enumerate(board.offsets):
            cell, taken, boxes = player + offset, held, standing
            if not ground[cell] & WALKABLE or cell in guarded:
                continue
            if cell in board.doors and not board.doors[cell] & held:
                continue
            if ground[cell] & EXIT and board.shuts_exit & ~held:
                continue
            if cell in boxes:
                beyond = cell + offset
                if not self._has_room(beyond, held, boxes) or beyond in guarded:
                    continue
                boxes, taken = boxes ^ {cell, beyond}, taken | self._pushed
            if cell in self._item_at:
                taken |= 1 << self._item_at[cell]
            if not patrols:
                yield way, (cell, taken, boxes, patrols)
            elif after := self._patrolled((cell, taken, boxes, patrols), boxes):
                yield way, after

    def _has_room(self, cell: int, taken: int, boxes: frozenset[int]) -> bool:
        """Whether a box can be pushed onto a cell, patrols aside."""
        if not self._board.ground[cell] & BOX_FLOOR or cell in boxes:
            return False
        item = self._item_at.get(cell)
        return item is None or not (self._board.stops_boxes & ~taken) >> item & 1

    def _patrolled(self, node: Node, blocked: frozenset[int]) -> Node | None:
        """The node after the patrols' step, which a win spares. None if the player is caught."""
        if self._is_won(node):
            return node
        player, taken, boxes, patrols = node
        stepped, cells = self._patrol(patrols, blocked)
        return None if player in cells else (player, taken, boxes, stepped)

    def _step_patrols(self, patrols: Patrols, blocked: frozenset[int]) -> tuple[Patrols, set[int]]:
        ground, offsets, course = self._board.ground, self._board.offsets, self._board.course
        stepped = []
        for cell, ahead in patrols:
            for way in (ahead, ahead ^ 2):
                near = course.beside(cell, way) if course else cell + offsets[way]
                if ground[near] & PATROL_FLOOR and near not in blocked:
                    stepped.append((near, way))
                    break
            else:
                stepped.append((cell, ahead ^ 2))
        return tuple(stepped), {cell for cell, _ in stepped}


def _route_to(node: Node, came: dict[Node, tuple[int, Node | None, int]]) -> str:
    keys = []
    _, before, way = came[node]
    while before:
        keys.append(KEYS[way])
        _, before, way = came[before]
    return "".join(reversed(keys))
