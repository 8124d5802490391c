"""A rectangle of tile codes. A *cell* is an index into it: `row * width + column`."""

import io
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

MAX_CELLS = 4096 * 4096

DIRECTIONS = {"w": (-1, 0), "a": (0, -1), "s": (1, 0), "d": (0, 1)}
"""Row and column steps, by the key that names each direction."""
OPPOSITE = dict(zip("wasd", "sdwa", strict=True))


class Rect(NamedTuple):
    """A block of cells."""

    top: int
    left: int
    height: int
    width: int

    @classmethod
    def around(cls, points: Iterable[tuple[int, int]]) -> "Rect":
        rows, columns = zip(*points, strict=True)
        top, left = min(rows), min(columns)
        return cls(top, left, max(rows) - top + 1, max(columns) - left + 1)

    @property
    def rows(self) -> range:
        return range(self.top, self.top + self.height)

    @property
    def columns(self) -> range:
        return range(self.left, self.left + self.width)

    @property
    def slices(self) -> tuple[slice, slice]:
        """The rows and columns as slices, to index a numpy array."""
        return slice(self.top, self.rows.stop), slice(self.left, self.columns.stop)

    def within(self, outer: "Rect") -> "Rect":
        """This block, counted from the corner of `outer`."""
        return self._replace(top=self.top - outer.top, left=self.left - outer.left)

    def holds(self, row: int, column: int) -> bool:
        return row in self.rows and column in self.columns

    def grown(self, margin: int) -> "Rect":
        top, left, height, width = self
        return Rect(top - margin, left - margin, height + 2 * margin, width + 2 * margin)

    def clipped(self, other: "Rect") -> "Rect":
        top, left = max(self.top, other.top), max(self.left, other.left)
        bottom = min(self.rows.stop, other.rows.stop)
        right = min(self.columns.stop, other.columns.stop)
        return Rect(top, left, max(0, bottom - top), max(0, right - left))


@dataclass(frozen=True, slots=True)
class Grid:
    """Each cell is one byte, so that `bytes.count`, `find` and `translate` do the per-cell work."""

    width: int
    height: int
    cells: bytes

    @classmethod
    def filled(cls, width: int, height: int, inside: int, border: int | None = None) -> "Grid":
        edge = bytes([inside if border is None else border])
        if width < 3 or height < 3:
            return cls(width, height, edge * (width * height))
        middle = edge + bytes([inside]) * (width - 2) + edge
        return cls(width, height, edge * width + middle * (height - 2) + edge * width)

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, self.height, self.width)

    def row(self, row: int) -> bytes:
        return self.cells[row * self.width : (row + 1) * self.width]

    def find(self, code: int) -> Iterator[int]:
        """Every cell that holds `code`, in reading order."""
        return find_all(self.cells, code)

    def only(self, code: int) -> int | None:
        """The cell that holds `code`, if exactly one does."""
        cell = self.cells.find(code)
        return cell if cell >= 0 and self.cells.find(code, cell + 1) < 0 else None

    def beside(self, cell: int, direction: str, wrap: bool = False) -> int | None:
        """The cell one step away. Off the board it is None, or with `wrap` on the opposite edge."""
        row, column = divmod(cell, self.width)
        down, right = DIRECTIONS[direction]
        if 0 <= row + down < self.height and 0 <= column + right < self.width:
            return cell + down * self.width + right
        if wrap:
            return (row + down) % self.height * self.width + (column + right) % self.width
        return None

    def neighbours(self, cell: int) -> list[int]:
        width = self.width
        column = cell % width
        found = []
        if cell >= width:
            found.append(cell - width)
        if column:
            found.append(cell - 1)
        if cell + width < len(self.cells):
            found.append(cell + width)
        if column + 1 < width:
            found.append(cell + 1)
        return found

    def on_border(self, cell: int) -> bool:
        row, column = divmod(cell, self.width)
        return row in (0, self.height - 1) or column in (0, self.width - 1)

    def border_cells(self, code: int) -> list[int]:
        """The cells of the border that hold `code`, in reading order."""
        width, codes, cells = self.width, self.cells, range(len(self.cells))
        sides = slice(width), slice(-width, None), slice(0, None, width), slice(-1, None, -width)
        return sorted({cells[side][at] for side in sides for at in find_all(codes[side], code)})

    def distance(self, first: int, second: int) -> int:
        """The Manhattan distance between two cells."""
        width = self.width
        return abs(first // width - second // width) + abs(first % width - second % width)

    def cropped(self, rect: Rect) -> "Grid":
        starts = (row * self.width + rect.left for row in rect.rows)
        cells = b"".join(self.cells[start : start + rect.width] for start in starts)
        return Grid(rect.width, rect.height, cells)

    def with_margin(self, code: int) -> "Grid":
        """This grid with one more cell of `code` on every side."""
        margin = bytes([code])
        edge = margin * (self.width + 2)
        rows = b"".join(margin + self.row(row) + margin for row in range(self.height))
        return Grid(self.width + 2, self.height + 2, edge + rows + edge)

    def edited(self, edits: Mapping[int, int]) -> "Grid":
        copy = io.BytesIO(self.cells)  # one copy, where a bytearray and back would make two
        with copy.getbuffer() as cells:
            for cell, code in edits.items():
                cells[cell] = code
        return Grid(self.width, self.height, copy.getvalue())

    def with_cells(self, cells: bytes | bytearray) -> "Grid":
        return Grid(self.width, self.height, bytes(cells))


def find_all(cells: bytes | bytearray, code: int) -> Iterator[int]:
    cell = cells.find(code)
    while cell >= 0:
        yield cell
        cell = cells.find(code, cell + 1)


def mask_of(cells: bytes, codes: bytes) -> bytes:
    """A byte for each cell: 1 if it holds one of `codes`, and otherwise 0."""
    table = bytearray(256)
    for code in codes:
        table[code] = 1
    return cells.translate(table)


def all_but(codes: bytes) -> bytes:
    """Every tile code that is not in `codes`. Zero is never a tile's code."""
    return _TILE_CODES.translate(None, codes)


_TILE_CODES = bytes(range(1, 256))
