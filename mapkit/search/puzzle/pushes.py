"""Any route for a level with only boxes: greedy search from both ends, one push at a time.

A set of cells is a number with a bit for each, so that a flood is a few shifts.
"""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import chain, cycle
from typing import NamedTuple, Optional

from mapkit.search.puzzle.board import (
    BOX_FLOOR,
    EXIT,
    FAR,
    KEYS,
    WALKABLE,
    BestRoute,
    PuzzleBoard,
    Search,
    bits,
)

_WORK_A_SLICE = 12_000
_BYTES_A_NODE = 420

_Move = tuple[int, int, int, tuple[int, int]]
"""A box's cell, its new cell, the player's new cell, and the push that is made or undone."""


class _Node(NamedTuple):
    boxes: int
    player: int
    order: tuple[int, ...]
    """The box that is meant for each target, and then the spare ones."""
    before: Optional["_Node"] = None
    push: tuple[int, int] = (0, 0)
    """The box's cell and the way of the push between this node and the one before."""

    def pushes(self) -> list[tuple[int, int]]:
        node, found = self, []
        while node.before:
            found.append(node.push)
            node = node.before
        return found


def any_route(board: PuzzleBoard, record: BestRoute, max_bytes: int, rough: bool = False) -> Search:
    """A `rough` search aims each box at the nearest target, and so needs no BFS for each target."""
    forward = _Pushing(board, board.boxes, board.goals, rough)
    forward.add_origins([board.start])
    sides: list[_Side] = [forward]
    ends = _set_of(board.cells(EXIT if board.needs_exit else WALKABLE))
    goals = _set_of(board.goals)
    if board.must_push:
        forward.leave_origin()
    elif not board.has_spare_boxes:
        sides.append(_Pulling(board, board.goals, board.boxes, rough))
        sides[1].add_origins(bits(ends & forward.floor & ~goals))
    size = _BYTES_A_NODE + 3 * sys.getsizeof(ends) + 8 * len(board.boxes)
    work = 0
    for side in cycle(sides):
        made = side.made
        if (found := side.expand_next()) is None:
            record.prove(FAR)
            return
        node, region = found
        met = [each.expanded.get((node.boxes, region)) for each in sides]
        is_won = side is forward and region & ends and not goals & ~node.boxes
        if is_won or (len(sides) > 1 and all(met)):
            pushed, *pulled = [node.pushes() for node in met if node]
            record.offer(_route(board, chain(reversed(pushed), *pulled)))
            return
        work += 16 + len(board.ground) // 16 + (side.made - made) * (8 + len(board.boxes))
        if work > _WORK_A_SLICE:
            if size * sum(each.made for each in sides) > max_bytes:
                return
            work = 0
            yield


def _set_of(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)


def _shifted(cells: int, offset: int) -> int:
    return cells << offset if offset > 0 else cells >> -offset


class _Side(ABC):
    """One direction of the search, which moves the boxes from `origins` toward `targets`."""

    def __init__(
        self, board: PuzzleBoard, origins: Sequence[int], targets: Sequence[int], rough: bool
    ) -> None:
        self.board, self.made = board, 0
        self.floor, self.rests = _set_of(board.cells(WALKABLE)), _set_of(board.cells(BOX_FLOOR))
        self.targets = _set_of(targets)
        self.expanded: dict[tuple[int, int], _Node] = {}
        """The expanded nodes, by their boxes and the region that the player can walk in."""
        self.live = self.rests if board.has_spare_boxes else _set_of(self._distances(targets))
        cells = range(len(board.ground))
        fields = map(self._distances, [targets] if rough else [[target] for target in targets])
        self._costs = [[field.get(cell, len(cells)) for cell in cells] for field in fields]
        if rough:
            self._costs *= len(targets)
        self._costs += [[0] * len(cells)] * (len(origins) - len(targets))
        self._order = tuple(origins)
        for box in () if rough else self._order * 2:
            self._order = self._reordered(self._order, box, box)
        self._seen: dict[int, int] = {}
        """For each placing of the boxes, the cells from which it was expanded."""
        self._queues: dict[int, list[tuple[int, int, int, _Node]]] = {}
        self._turns: list[int] = []

    @abstractmethod
    def _distances(self, targets: Sequence[int]) -> dict[int, int]: ...

    @abstractmethod
    def _moves(self, boxes: int, region: int) -> Iterator[_Move]: ...

    def add_origins(self, players: Iterable[int]) -> None:
        boxes, covered = _set_of(self._order), 0
        for player in players:
            if not covered >> player & 1:
                covered |= self._region(player, boxes)
                self._add(_Node(boxes, player, self._order))

    def leave_origin(self) -> None:
        """Queue the first pushes and forget the start, so that the search may come back to it."""
        self.expand_next()
        self._seen.clear()
        self.expanded.clear()

    def _add(self, node: _Node) -> None:
        self.made += 1
        cost = sum(map(list.__getitem__, self._costs, node.order))
        # Ties go to the nearest box, which makes for a shorter route.
        walk = self.board.manhattan(node.player, node.before.player) if node.before else 0
        placed = (node.boxes & self.targets).bit_count()
        heappush(self._queues.setdefault(placed, []), (cost, walk, self.made, node))

    def expand_next(self) -> tuple[_Node, int] | None:
        """Expand one node, and return it with the player's region. None if no node is left.

        There is a queue for each number of boxes on targets. They take turns, so that a
        promising dead end cannot hold up the search.
        """
        while self._queues:
            self._turns = self._turns or list(self._queues)
            queue = self._queues[placed := self._turns.pop()]
            node = heappop(queue)[-1]
            if not queue:
                del self._queues[placed]
            if (seen := self._seen.get(node.boxes, 0)) >> node.player & 1:
                continue
            region = self._region(node.player, node.boxes)
            self._seen[node.boxes], self.expanded[node.boxes, region] = seen | region, node
            for box, landing, player, push in self._moves(node.boxes, region):
                boxes = node.boxes ^ 1 << box ^ 1 << landing
                if not self._seen.get(boxes, 0) >> player & 1:
                    order = self._reordered(node.order, box, landing)
                    self._add(_Node(boxes, player, order, node, push))
            return node, region
        return None

    def _region(self, player: int, boxes: int) -> int:
        free, width, region = self.floor & ~boxes, self.board.width, 1 << player
        while True:
            # A carry runs along a row of free cells, and so fills all of it to the right.
            grown = (free + region) ^ free | region >> 1 | region << width | region >> width
            if (grown := grown & free | region) == region:
                return region
            region = grown

    def _reordered(self, order: tuple[int, ...], box: int, landing: int) -> tuple[int, ...]:
        """The order after a box moves. It swaps targets with another box if that saves pushes."""
        cells, costs = list(order), self._costs
        own = best = cells.index(box)
        own_costs, gain = costs[own], -costs[own][landing]
        for other, cell in enumerate(cells):
            saved = costs[other][cell] - costs[other][landing] - own_costs[cell]
            if saved > gain and other != own:
                best, gain = other, saved
        cells[own] = cells[best]
        cells[best] = landing
        return tuple(cells)


class _Pushing(_Side):
    def _distances(self, targets: Sequence[int]) -> dict[int, int]:
        return self.board.pushes_to(targets)

    def _moves(self, boxes: int, region: int) -> Iterator[_Move]:
        free = self.live & self.rests & ~boxes
        for way, offset in enumerate(self.board.offsets):
            behind = _shifted(region, offset) & self.floor
            for box in bits(boxes & behind & _shifted(free, -offset)):
                if not self._is_stuck(box + offset, boxes ^ 1 << box ^ 1 << box + offset):
                    yield box, box + offset, box, (box, way)

    def _is_stuck(self, box: int, boxes: int) -> bool:
        """Whether the box is one of a group that can never move again, and not all on goals."""
        width = self.board.width
        beside = 5 << box - 1 | 1 << box - width | 1 << box + width
        if not boxes & beside or self.board.has_spare_boxes:
            return False
        frozen = boxes
        while frozen >> box & 1:
            stand, land, loose = self.floor & ~frozen, self.live & ~frozen, 0
            for step in (1, width):
                loose |= stand << step & land >> step | stand >> step & land << step
            if not frozen & loose:
                return bool(frozen & ~self.targets)
            frozen &= ~loose
        return False


class _Pulling(_Side):
    def _distances(self, targets: Sequence[int]) -> dict[int, int]:
        return self.board.pushes_from(targets)

    def _moves(self, boxes: int, region: int) -> Iterator[_Move]:
        for way, offset in enumerate(self.board.offsets):
            room = _shifted(region & self.live & _shifted(region, offset), offset)
            for box in bits(boxes & self.rests & room):
                yield box, box - offset, box - 2 * offset, (box - offset, way)


def _route(board: PuzzleBoard, pushes: Iterable[tuple[int, int]]) -> str:
    """The keys that make these pushes, with the shortest walks between them."""
    offsets, boxes, player, keys = board.offsets, set(board.boxes), board.start, []
    goals = set(board.goals)

    def walk(ends: Iterable[int]) -> None:
        steps, cell = board.steps_from(set(ends) - boxes, boxes, player), player
        while steps[cell]:
            way = min(range(4), key=lambda way: steps.get(cell + offsets[way], FAR))
            cell += offsets[way]
            keys.append(KEYS[way])

    for box, way in pushes:
        # The two halves of the search may pass a win before they meet.
        if keys and goals <= boxes and _can_end(board, player, boxes):
            break
        walk([box - offsets[way]])
        boxes ^= {box, box + offsets[way]}
        player = box
        keys.append(KEYS[way])
    if board.needs_exit:
        walk(cell for cell in board.cells(EXIT) if board.ground[cell] & WALKABLE)
    return "".join(keys)


def _can_end(board: PuzzleBoard, player: int, boxes: set[int]) -> bool:
    reached = board.steps_from([player], boxes)
    return not board.needs_exit or any(board.ground[cell] & EXIT for cell in reached)
