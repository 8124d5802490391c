"""Any route for a level with only boxes: greedy search, one push at a time.

A set of cells is a number with a bit for each, so that a flood is a few shifts.
"""

import sys
from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple, Optional

from mapkit.search.puzzle.board import EXIT, FAR, KEYS, REST, WALK, Board, Record, Search, bits

_WORK_A_SLICE = 12_000
_BYTES_A_NODE = 420


class _Node(NamedTuple):
    boxes: int
    player: int
    order: tuple[int, ...]
    """The box that is meant for each goal, and then the spare ones."""
    before: Optional["_Node"] = None
    way: int = 0


def _set_of(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)


def _shifted(cells: int, offset: int) -> int:
    return cells << offset if offset > 0 else cells >> -offset


class PushSearch:
    def __init__(self, board: Board, record: Record) -> None:
        self._board, self._record = board, record
        self._floor, self._goals = _set_of(board.cells(WALK)), _set_of(board.goals)
        self._exits = _set_of(board.cells(EXIT))
        self._live = _set_of(board.cells(REST))
        if not board.has_spare_boxes:
            self._live &= _set_of(board.pushes_to(board.goals))
        size = len(board.ground)
        fields = (board.pushes_to([goal]) for goal in board.goals)
        self._costs = [[field.get(cell, size) for cell in range(size)] for field in fields]
        self._costs += [[0] * size] * (len(board.boxes) - len(board.goals))

    def any_route(self, max_bytes: int) -> Search:
        """It takes turns among the numbers of goals covered, so no false start holds it long."""
        board = self._board
        first = _Node(_set_of(board.boxes), board.start, board.boxes)
        for box in board.boxes * 2:
            first = first._replace(order=self._reordered(first.order, box, box))
        size = _BYTES_A_NODE + 2 * sys.getsizeof(self._floor) + 8 * len(board.boxes)
        queues: dict[int, list[tuple[int, int, _Node]]] = {0: [(0, 0, first)]}
        regions: dict[int, int] = {}
        """For each placing of the boxes, the cells from which it was expanded."""
        made, work = count(1), 0
        while queues:
            for covered, queue in list(queues.items()):
                node = heappop(queue)[2]
                if not queue:
                    del queues[covered]
                if (seen := regions.get(node.boxes, 0)) >> node.player & 1:
                    continue
                region = self._region(node.player, node.boxes)
                regions[node.boxes] = seen | region
                is_there = region & self._exits or not board.needs_exit
                if is_there and not self._goals & ~node.boxes:
                    self._record.offer(self._route_to(node))
                    return
                for after in self._pushes(node, region, regions):
                    cost = sum(map(list.__getitem__, self._costs, after.order))
                    entry = cost, next(made), after
                    heappush(queues.setdefault((after.boxes & self._goals).bit_count(), []), entry)
                    work += 8 + len(board.boxes)
                    if entry[1] * size > max_bytes:
                        return
                work += 16 + len(board.ground) // 16
                if work > _WORK_A_SLICE:
                    work = 0
                    yield
        self._record.prove(FAR)

    def _region(self, player: int, boxes: int) -> int:
        free, width, region = self._floor & ~boxes, self._board.width, 1 << player
        while True:
            # A carry runs along a row of free cells, and so fills all of it to the right.
            grown = (free + region) ^ free | region >> 1 | region << width | region >> width
            if (grown := grown & free | region) == region:
                return region
            region = grown

    def _pushes(self, node: _Node, region: int, regions: dict[int, int]) -> list[_Node]:
        found, free = [], self._live & ~node.boxes
        for way, offset in enumerate(self._board.offsets):
            movable = node.boxes & self._floor & _shifted(region, offset) & _shifted(free, -offset)
            for box in bits(movable):
                beyond = box + offset
                boxes = node.boxes ^ 1 << box ^ 1 << beyond
                if regions.get(boxes, 0) >> box & 1 or self._is_stuck(beyond, boxes):
                    continue
                found.append(_Node(boxes, box, self._reordered(node.order, box, beyond), node, way))
        return found

    def _is_stuck(self, box: int, boxes: int) -> bool:
        """Whether the box is one of a group that can never move again, and not all on goals."""
        width = self._board.width
        if self._board.has_spare_boxes or not boxes & (
            5 << box - 1 | 1 << box - width | 1 << box + width
        ):
            return False
        frozen = boxes
        while frozen >> box & 1:
            stand, land, loose = self._floor & ~frozen, self._live & ~frozen, 0
            for step in (1, width):
                loose |= stand << step & land >> step | stand >> step & land << step
            if not frozen & loose:
                return bool(frozen & ~self._goals)
            frozen &= ~loose
        return False

    def _reordered(self, order: tuple[int, ...], box: int, beyond: int) -> tuple[int, ...]:
        """After a push the box swaps goals with another, if that shortens their ways."""
        cells, costs = list(order), self._costs
        own = best = cells.index(box)
        own_costs, gain = costs[own], -costs[own][beyond]
        for other, cell in enumerate(cells):
            saved = costs[other][cell] - costs[other][beyond] - own_costs[cell]
            if saved > gain and other != own:
                best, gain = other, saved
        cells[own] = cells[best]
        cells[best] = beyond
        return tuple(cells)

    def _route_to(self, last: _Node) -> str:
        board, offsets = self._board, self._board.offsets
        legs = [self._walk(last, board.cells(EXIT))] if board.needs_exit else []
        node = last
        while node.before:
            legs.append(self._walk(node.before, [node.player - offsets[node.way]]) + KEYS[node.way])
            node = node.before
        return "".join(reversed(legs))

    def _walk(self, node: _Node, ends: list[int]) -> str:
        board, cell, keys = self._board, node.player, []
        steps = board.walks_from((end for end in ends if end not in node.order), node.order)
        while steps.get(cell, FAR):
            way = min(range(4), key=lambda way: steps.get(cell + board.offsets[way], FAR))
            cell += board.offsets[way]
            keys.append(KEYS[way])
        return "".join(keys)
