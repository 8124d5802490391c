"""Heuristics for the step search: a lower bound for A*, and a score for the greedy search."""

from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from mapkit.search.puzzle.board import EXIT, FAR, PuzzleBoard, bits

_MAX_MEASURED = 1_500_000
"""The limit on cells times BFS sources. Beyond it, Manhattan distances are used instead."""
_MAX_SPANNED_ITEMS = 150
_MAX_TRIED_KEYS = 20
_CACHED = 20_000


class _Remaining(NamedTuple):
    """The items that are still needed."""

    distances: Sequence[Callable[[int], int]]
    beyond: int
    """A lower bound on the moves after the first of these items is reached."""


class Estimates:
    def __init__(self, board: PuzzleBoard) -> None:
        self._board = board
        self.needed = board.needed | board.shuts_exit if board.needs_exit else board.needed
        self._exits = board.cells(EXIT) if board.needs_exit else []
        self._measure()
        size = len(board.ground)
        self._to_any_goal = board.pushes_to(board.goals)
        each_goal = board.goals if size * len(board.goals) <= _MAX_MEASURED else ()
        self._to_goal = [board.pushes_to([goal]) for goal in each_goal]
        self._remaining = lru_cache(_CACHED)(self._measure_remaining)
        self._pushes = lru_cache(_CACHED)(self._count_pushes)
        self._targets: dict[int, Callable[[int], int]] = {}

    def least(self, player: int, taken: int, boxes: frozenset[int]) -> int:
        """A lower bound on the moves that are left. It is `FAR` or more if the game is lost."""
        walk = self._to_exit[player] if self._to_exit else 0
        if left := self.needed & ~taken:
            distances, beyond = self._remaining(left)
            walk = max(walk, min([to_item(player) for to_item in distances], default=1) + beyond)
        if boxes and (pushes := self._pushes(boxes)):
            return max(
                walk, pushes + min([self._board.manhattan(player, box) for box in boxes]) - 1
            )
        return walk

    def greedy_score(self, player: int, taken: int, boxes: frozenset[int]) -> int:
        """A score that is lower when more is done, or the next thing to do is nearer."""
        pushes = self._pushes(boxes) if self._board.goals else 0
        if pushes >= FAR:
            return FAR * FAR
        if left := self.needed & ~taken:
            if taken not in self._targets:
                distances = map(self._to_item.__getitem__, bits(left))
                self._targets[taken] = min(distances, key=lambda to_item: to_item(player))
            return left.bit_count() * FAR + 2 * self._targets[taken](player) + 6 * pushes
        return 6 * pushes or (2 * self._to_exit[player] if self._to_exit else 0)

    def _measure(self) -> None:
        """Work out the distances to the exits and to the needed items."""
        board = self._board
        self.needed |= self._needed_keys()
        self._one_move_each = self.needed
        """The needed items of which no move can take two."""
        self._is_measured = len(board.ground) * self.needed.bit_count() <= _MAX_MEASURED
        to_exit = self._field(board.steps_from(self._exits)) if board.needs_exit else None
        self._to_exit = to_exit
        self._exit_after: Callable[[int], int] = (to_exit or []).__getitem__
        """The moves to an exit after taking the item on a cell."""
        self._to_item = {item: self._distance_to(board.items[item]) for item in bits(self.needed)}
        self._between = self._to_item
        """For each item, the moves between taking it and the item on a cell, in either order."""

    def _needed_keys(self) -> int:
        """The keys without which a needed item, or every exit, is cut off."""
        board, needed = self._board, 0
        lone_keys = sorted({keys for keys in board.doors.values() if keys.bit_count() == 1})
        for key in lone_keys[: min(_MAX_TRIED_KEYS, _MAX_MEASURED // len(board.ground))]:
            shut = (door for door, keys in board.doors.items() if keys == key)
            reached = board.steps_from([board.start], shut)
            has_exit = not board.needs_exit or any(cell in reached for cell in self._exits)
            if not (has_exit and all(board.items[item] in reached for item in bits(self.needed))):
                needed |= key
        return needed

    def _field(self, steps: dict[int, int]) -> "array[int]":
        field = array("i", [FAR]) * len(self._board.ground)
        for cell, count in steps.items():
            field[cell] = count
        return field

    def _distance_to(self, cell: int) -> Callable[[int], int]:
        if self._is_measured:
            return self._field(self._board.steps_from([cell])).__getitem__
        return partial(self._board.manhattan, cell)

    def _measure_remaining(self, left: int) -> _Remaining:
        """Bound the walk through the items in `left` by their minimum spanning tree."""
        if left.bit_count() > _MAX_SPANNED_ITEMS:
            return _Remaining((), (left & self._one_move_each).bit_count() - 1)
        cells = [self._board.items[item] for item in bits(left)]
        distances = [self._to_item[item] for item in bits(left)]
        total = min(map(self._exit_after, cells)) if self._to_exit else 0
        outside = [self._between[item] for item in bits(left)]
        outside.pop()
        joined, gaps = cells.pop(), [FAR] * len(outside)
        while outside:
            gaps = list(map(min, gaps, [to_item(joined) for to_item in outside]))
            nearest = gaps.index(min(gaps))
            total += gaps.pop(nearest)
            joined = cells.pop(nearest)
            del outside[nearest]
        return _Remaining(distances, total)

    def _count_pushes(self, boxes: frozenset[int]) -> int:
        """A lower bound on the pushes left, from each goal's nearest box and each box's goal."""
        by_box = sorted([self._to_any_goal.get(box, FAR) for box in boxes])
        by_goal = (min([pushes.get(box, FAR) for box in boxes]) for pushes in self._to_goal)
        return max(sum(by_box[: len(self._board.goals)]), sum(by_goal))
