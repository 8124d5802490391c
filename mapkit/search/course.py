"""Ground on which a move is more than a step to a neighbour, and what can be reached on it.

A *course* has ice, teleports, one-way cells, or edges that wrap. Its moves may be long, and may
have no way back, so a flood fill does not tell where they lead.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

CLOSED = 0b1111
"""A cell's four lowest bits: the ways (up, left, down, right) in which no step can enter it."""
ICE, DEADLY = 16, 32
MAY_STOP = 64
"""A slide may end on this ice, as it does on a breakable tile or before a box."""
MAY_BLOCK = 128
"""The cell is closed at first, and open later: a door, or an exit that is shut."""
WRAPS = 255
"""A cell of the frame that leads to the opposite edge."""

PASSED, STOOD = 1, 2
"""What `explore` says of a cell: that a move goes over it, or also that one ends on it."""


class Course(NamedTuple):
    kinds: bytes
    """The flags of each cell, within a frame of cells that are `CLOSED` or `WRAPS`."""
    width: int
    teleports: Mapping[int, int]

    def beside(self, cell: int, way: int) -> int:
        width = self.width
        near = cell + (-width, -1, width, 1)[way]
        if self.kinds[near] != WRAPS:
            return near
        rows = len(self.kinds) - 2 * width
        return near + (rows, width - 2, -rows, 2 - width)[way]


def explore(course: Course, start: int, keys: Mapping[int, int], locks: Mapping[int, int]) -> bytes:
    """For each cell, `STOOD` or `PASSED` if a move that the player survives gets there, else 0.

    `keys` gives a bit for each cell with a key, and `locks` the bits of which any one opens a
    cell. Any other cell that `MAY_BLOCK` is tried both open and closed.
    """
    return _Explorer(course, keys, locks).run(start)


class _Explorer:
    """A search over a cell and the keys held. It slides over a cell only once in each way."""

    def __init__(self, course: Course, keys: Mapping[int, int], locks: Mapping[int, int]) -> None:
        self._course, self._keys, self._locks = course, keys, locks
        size = len(course.kinds)
        self._marks = bytearray(size)
        self._queue: list[tuple[int, int]] = []
        # Each of these is kept apart for each set of keys.
        self._stood: dict[int, bytearray] = defaultdict(lambda: bytearray(size))
        self._slid: dict[int, bytearray] = defaultdict(lambda: bytearray(size))
        """For each cell, a bit for each way in which a slide has gone over it."""
        self._survived: dict[int, bytearray] = defaultdict(lambda: bytearray(size))
        """Those bits of `_slid` whose slide comes to an end, and not to a deadly one."""

    def run(self, start: int) -> bytes:
        self._stand(start, self._keys.get(start, 0))
        while self._queue:
            cell, held = self._queue.pop()
            for way in range(4):
                self._move(cell, held, way)
        return bytes(self._marks)

    def _stand(self, cell: int, held: int) -> None:
        if not self._stood[held][cell]:
            self._stood[held][cell], self._marks[cell] = True, STOOD
            self._queue.append((cell, held))

    def _move(self, cell: int, held: int, way: int) -> None:
        course, kinds, bit = self._course, self._course.kinds, 1 << way
        trail: list[tuple[int, int]] = []
        while True:
            near = course.beside(cell, way)
            kind, lock = kinds[near], self._locks.get(near)
            is_closed = kind & bit or (lock is not None and not lock & held)
            may_block = lock is None and kind & MAY_BLOCK
            if trail and (is_closed or may_block or kinds[cell] & MAY_STOP):
                self._survive(trail, bit)
                self._stand(cell, held)
            if is_closed or kind & DEADLY:
                return
            cell, held = near, held | self._keys.get(near, 0)
            if not kind & ICE or self._slid[held][cell] & bit:
                break
            self._slid[held][cell] |= bit
            trail.append((cell, held))
        if trail and (not kind & ICE or self._survived[held][cell] & bit):
            self._survive(trail, bit)
        if not kind & ICE:
            self._marks[cell] = self._marks[cell] or PASSED
            self._stand(course.teleports.get(cell, cell), held)

    def _survive(self, trail: list[tuple[int, int]], bit: int) -> None:
        """Mark the cells of a slide that the player survives, and empty `trail`."""
        for cell, held in trail:
            self._survived[held][cell] |= bit
            self._marks[cell] = self._marks[cell] or PASSED
        trail.clear()
