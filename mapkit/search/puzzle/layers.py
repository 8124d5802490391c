"""Breadth-first search over a level with only boxes, a whole layer of states at a time.

A *placing* of the boxes has a row of marks, one for each cell: whether the player was seen there,
and by which move. So a step that moves no box, as most do, is a look into that row.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapkit.search.puzzle.board import BOX_FLOOR, KEYS, WALKABLE, PuzzleBoard

Indexes = NDArray[np.intp]
Rows = NDArray[Any]
"""For each placing, its boxes' cells in rising order."""

# A mark is the way of the move that led there, with these flags.
_MOVED_BOX, _ORIGIN, _FORWARD, _BACKWARD = 4, 8, 16, 32
_BOX, _WALL = 64, 128
_CHUNK = 30_000
_BYTES_A_KEY = 190


class CellNumbers:
    """The cells that the player or a box can enter, numbered from 0. The last number is wall."""

    def __init__(self, board: PuzzleBoard) -> None:
        walk = board.cells(WALKABLE)
        beside = (cell + offset for cell in walk for offset in board.offsets)
        kept = sorted(
            {*walk, *(cell for cell in beside if board.ground[cell] & BOX_FLOOR), board.start}
        )
        self.number = {cell: number for number, cell in enumerate(kept)}
        self.wall = len(kept)
        self.dtype = np.min_scalar_type(self.wall)

        def steps(flag: int) -> Indexes:
            numbers = {cell: n for cell, n in self.number.items() if board.ground[cell] & flag}
            return np.array(
                [
                    [*(numbers.get(cell + offset, self.wall) for cell in kept), self.wall]
                    for offset in board.offsets
                ],
                np.intp,
            )

        self.walked, self.pushed = steps(WALKABLE), steps(BOX_FLOOR)
        """For each way and cell, where the player, or a box, gets to."""

    def numbers(self, cells: Sequence[int]) -> list[int]:
        return sorted(self.number[cell] for cell in cells)


class Placings:
    """Every placing of the boxes met so far. A *state* is an index into `marks`."""

    def __init__(self, cells: CellNumbers, boxes: int) -> None:
        self.cells, self.stride = cells, cells.wall + 1
        self.marks: NDArray[np.uint8] = np.zeros(0, np.uint8)
        self.rows: Rows = np.zeros((0, boxes), cells.dtype)
        self._numbers: dict[object, int] = defaultdict(count().__next__)
        self._key = np.dtype((np.void, boxes * cells.dtype.itemsize))

    def __len__(self) -> int:
        return len(self._numbers)

    @property
    def bytes_used(self) -> int:
        return self.marks.nbytes + 2 * self.rows.nbytes + _BYTES_A_KEY * len(self)

    def numbered(self, rows: Rows) -> Indexes:
        known, keys = len(self), rows.view(self._key).ravel().tolist()
        numbers = np.fromiter(map(self._numbers.__getitem__, keys), np.intp, len(keys))
        if len(self) > len(self.rows):
            room = len(self) + len(self) // 8 + 256
            self.rows.resize((room, rows.shape[1]), refcheck=False)
            self.marks.resize(room * self.stride, refcheck=False)
        if len(self) > known:
            new = np.flatnonzero(numbers >= known)
            self.rows[numbers[new]] = rows.take(new, axis=0)
            firsts = np.arange(known, len(self)) * self.stride
            self.marks[firsts + self.cells.wall] = _WALL
            self.marks[firsts[:, None] + self.rows[known : len(self)]] = _BOX
        return numbers

    def seen(self, placings: Indexes, cells: Indexes) -> NDArray[np.bool_]:
        return (self.marks.take(placings * self.stride + cells) & (_FORWARD | _BACKWARD)) > 0


class Pattern(NamedTuple):
    """Where a box that has just moved may stand, among any few of the others."""

    allowed: NDArray[np.bool_]
    """Indexed by the way of the move, the moved box's cell, and the other boxes' cells."""

    def passes(self, way: int, moved: Indexes, rows: Rows) -> Indexes:
        """The indexes of the placings in `rows` that the pattern allows. Each has the moved box."""
        size, table = self.allowed.shape[1], self.allowed[way].ravel()
        columns = list(rows.T.astype(np.intp))
        good = np.ones(len(moved), np.bool_)
        for others in combinations(range(len(columns)), self.allowed.ndim - 2):
            index = moved
            for other in others:
                index = index * size + columns[other]
            good &= table.take(index)
        return np.flatnonzero(good)


class Frontier:
    """One side of a search: from the start by pushing, or from the goals by pulling."""

    def __init__(self, placings: Placings, backward: bool, pattern: Pattern | None = None) -> None:
        self.placings, self.backward, self.pattern = placings, backward, pattern
        self.depth = 0
        self.states: Indexes = np.zeros(0, np.intp)
        self.meeting: tuple[int, int] | None = None
        """A state that the other side has seen, and the mark that this side would give it."""
        self._own, self._other = (_BACKWARD, _FORWARD) if backward else (_FORWARD, _BACKWARD)
        self._next: list[Indexes] = []

    def begin(self, rows: Rows, players: Sequence[int]) -> None:
        firsts = self.placings.numbered(rows) * self.placings.stride
        states = (firsts[:, None] + np.array(players, np.intp)).ravel()
        self._enter(states, self.placings.marks.take(states), _ORIGIN)
        self.states, self._next = self._next[0], []

    def advance(self) -> Iterator[int]:
        """Expand one layer, yielding the number of states in each chunk that is done."""
        for first in range(0, len(self.states), _CHUNK):
            chunk = self.states[first : first + _CHUNK]
            self._expand(chunk)
            if self.meeting:
                return
            yield len(chunk)
        # Sorted, the states of one placing lie together in memory, as their marks do.
        self.states, self._next = np.sort(np.concatenate(self._next)), []
        self.depth += 1

    def _expand(self, states: Indexes) -> None:
        placings, cells = self.placings, self.placings.cells
        numbers = states // placings.stride
        firsts = numbers * placings.stride
        here = states - firsts
        for way in range(4):
            there = cells.walked[way].take(here)
            targets = firsts + there
            marks = placings.marks.take(targets)
            self._enter(targets, marks, way)
            if self.backward:
                boxes = cells.pushed[way ^ 2].take(here)
                can = (marks < _BOX) & (placings.marks.take(firsts + boxes) == _BOX)
                movers = np.flatnonzero(can)
                boxes, landings = boxes[movers], here[movers]
            else:
                movers = np.flatnonzero(marks == _BOX)
                landings = cells.pushed[way].take(there[movers])
                is_free = placings.marks.take(firsts[movers] + landings) < _BOX
                movers, landings = movers[is_free], landings[is_free]
                boxes = there[movers]
            if len(movers):
                self._move_boxes(way, numbers[movers], boxes, landings, there[movers])

    def _move_boxes(
        self, way: int, numbers: Indexes, boxes: Indexes, landings: Indexes, players: Indexes
    ) -> None:
        placings = self.placings
        rows = placings.rows.take(numbers, axis=0)
        rows[rows == boxes.astype(rows.dtype)[:, None]] = landings
        if self.pattern:
            kept = self.pattern.passes(way, landings, rows)
            rows, players = rows.take(kept, axis=0), players[kept]
        rows.sort(axis=1)
        states = placings.numbered(rows) * placings.stride + players
        self._enter(states, placings.marks.take(states), way | _MOVED_BOX)

    def _enter(self, states: Indexes, marks: NDArray[np.uint8], move: int) -> None:
        """Mark and queue the unseen states. They are distinct, as a move has only one inverse."""
        new = states.compress(marks == 0)
        self.placings.marks[new] = self._own | move
        self._next.append(new)
        met = marks & self._other
        if not self.meeting and met.any():
            self.meeting = int(states[met.argmax()]), self._own | move


def route_through(placings: Placings, state: int, marks: Sequence[int]) -> str:
    """The route from the start to a goal, given the state's mark from each side that saw it."""
    cells, halves = placings.cells, {_FORWARD: "", _BACKWARD: ""}
    for mark in marks:
        side, ways = mark & (_FORWARD | _BACKWARD), []
        number, cell = divmod(state, placings.stride)
        while not mark & _ORIGIN:
            way = mark & 3
            before = int(cells.walked[way ^ 2, cell])
            if mark & _MOVED_BOX:
                box, origin = cells.pushed[way, cell], cell
                if side == _BACKWARD:
                    box, origin = before, cells.pushed[way ^ 2, before]
                row = placings.rows[number]
                moved = np.sort(np.where(row == box, origin, row)).astype(row.dtype)
                number = int(placings.numbered(moved[None])[0])
            ways.append(way)
            cell = before
            mark = int(placings.marks[number * placings.stride + cell])
        halves[side] = "".join(KEYS[way ^ 2] if side == _BACKWARD else KEYS[way] for way in ways)
    return halves[_FORWARD][::-1] + halves[_BACKWARD]
