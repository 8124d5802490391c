"""The walking distances between the stops of a block, and the shortest paths between them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.intp]

MAX_BYTES = 400_000_000
_BATCH_CELLS = 1 << 21
_MIN_BATCH = 16


class Distances:
    """A field of distances from each stop, over the box around the block."""

    def __init__(self, cells: Sequence[int], width: int) -> None:
        self._outer_width = width
        rows, columns = np.divmod(np.asarray(cells), width)
        self._top, self._left = int(rows.min()) - 1, int(columns.min()) - 1
        self._width = int(columns.max()) - self._left + 2
        self._area = (int(rows.max()) - self._top + 2) * self._width
        self._inside = (rows - self._top) * self._width + columns - self._left
        self._offsets: tuple[int, ...] = (-self._width, -1, self._width, 1)

    def bytes_for(self, stop_count: int) -> int:
        return 2 * stop_count * self._area

    def measure(self, stops: Sequence[int], ends: Sequence[int], dead_ends: Sequence[int]) -> None:
        """Fill in `matrix` with the distances between the stops. The nearest of `ends` comes last.

        No path may lead through a cell of `dead_ends`.
        """
        self._sources = self._in_box(stops)
        ends_in_box, closed = self._in_box(ends), self._in_box(dead_ends)
        if not self._fill(np.uint16, ends_in_box, closed):
            self._fill(np.uint32, ends_in_box, closed)
        self.matrix = np.zeros((len(stops) + 1, len(stops) + 1), np.int32)
        self.matrix[:, :-1] = self._fields[:, self._sources]
        self.matrix[:, -1] = self.matrix[-1]

    def _in_box(self, cells: Sequence[int]) -> Cells:
        rows, columns = np.divmod(np.asarray(cells, np.intp), self._outer_width)
        inside: Cells = (rows - self._top) * self._width + columns - self._left
        return inside

    def _fill(self, kind: type[np.uint16 | np.uint32], ends: Cells, dead_ends: Cells) -> bool:
        """Run a BFS from many stops at once. Returns False if a distance overflows `kind`."""
        unseen = np.iinfo(kind).max
        closed = unseen - 1
        empty = np.full(self._area, closed, kind)
        empty[self._inside] = unseen
        empty[dead_ends] = closed
        origins = [*self._sources[:, None], ends]
        self._fields = np.tile(empty, (len(origins), 1))
        batch = max(_MIN_BATCH, _BATCH_CELLS // self._area)
        for first in range(0, len(origins), batch):
            fields = self._fields[first : first + batch].reshape(-1)
            frontier = np.concatenate(
                [cells + at * self._area for at, cells in enumerate(origins[first : first + batch])]
            )
            fields[frontier] = steps = 0
            while frontier.size:
                steps += 1
                if steps == closed:
                    return False
                following = []
                # Marking between directions keeps any cell from joining the frontier twice.
                for offset in self._offsets:
                    near = frontier + offset
                    near = near.compress(fields.take(near) == unseen)
                    fields[near] = steps
                    following.append(near)
                frontier = np.concatenate(following)
        return True

    def walk(self, order: Sequence[int]) -> list[int]:
        """The cells of the walk that visits the stops in that order."""
        cell = int(self._sources[order[0]])
        cells = [cell]
        offsets = self._offsets
        for stop in order[1:]:
            field = self._fields[stop].data
            for remaining in range(field[cell] - 1, -1, -1):
                offset = next(offset for offset in offsets if field[cell + offset] == remaining)
                # Prefer going straight on, which makes a route easier to follow.
                if offset != offsets[0]:
                    offsets = (offset, *(other for other in self._offsets if other != offset))
                cell += offset
                cells.append(cell)
        origin = self._top * self._outer_width + self._left
        extra = self._outer_width - self._width
        return [origin + cell + cell // self._width * extra for cell in cells]
