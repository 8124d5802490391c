"""The camera: which part of a large board is on screen."""

from typing import NamedTuple

from mapkit.core.engine import Body
from mapkit.core.grid import Grid, Rect


class Placement(NamedTuple):
    """Where the visible cells are on a screen, in its pixels or characters."""

    grid: Grid
    window: Rect
    left: int
    top: int
    cell_width: int
    cell_height: int

    def cell_at(self, x: int, y: int) -> int | None:
        row = self.window.top + (y - self.top) // self.cell_height
        column = self.window.left + (x - self.left) // self.cell_width
        return row * self.grid.width + column if self.window.holds(row, column) else None

    def index_of(self, cell: int) -> int | None:
        """A cell's place among the visible ones, in reading order. None if it is not visible."""
        window, (row, column) = self.window, divmod(cell, self.grid.width)
        if not window.holds(row, column):
            return None
        return (row - window.top) * window.width + column - window.left

    def corner_of(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell, self.grid.width)
        return (
            self.left + (column - self.window.left) * self.cell_width,
            self.top + (row - self.window.top) * self.cell_height,
        )


def follow(
    window: Rect | None, grid: Grid, focus: int, rows: int, columns: int, evenly: bool = False
) -> Rect:
    """Return the visible cells, at most `rows` by `columns`, given the previous ones.

    The view holds still until `focus` nears its edge, and then jumps to show twice as much ahead as
    behind. A board that scrolled on every move would be hard to read, and cost a full redraw each
    time. A game in real time cannot wait for the eye, so there the view scrolls `evenly`.
    """
    row, column = divmod(focus, grid.width)
    rows, columns = min(rows, grid.height), min(columns, grid.width)
    start = _even_start if evenly else _start
    top = start(window.top if window else None, rows, row, grid.height)
    left = start(window.left if window else None, columns, column, grid.width)
    return Rect(top, left, rows, columns)


def trailing(
    before: Placement | None, grid: Grid, body: Body, size: int, width: int, height: int
) -> Placement:
    """Place cells of `size` pixels on a screen that scrolls with the body, pixel by pixel.

    The window always has the same number of cells, of which the outer ones show only in part.
    """

    def along(corner: int | None, room: int, focus: float, cells: int) -> tuple[int, int, int]:
        """The first cell, the number of cells, and the pixel where the first one starts."""
        middle = round(focus * size) + size // 2
        start = _even_start(None if corner is None else -corner, room, middle, cells * size)
        count = min(cells, room // size + 2)
        first = max(0, min(start // size, cells - count))
        return first, count, first * size - start

    x, y = before.corner_of(0) if before else (None, None)
    column, columns, left = along(x, width, body.x, grid.width)
    row, rows, top = along(y, height, body.y, grid.height)
    return Placement(grid, Rect(row, column, rows, columns), left, top, size, size)


def _start(start: int | None, span: int, focus: int, whole: int) -> int:
    margin = min(3, span // 4)
    if start is None:
        start = focus - span // 2
    elif focus < start + margin:
        start = focus - 2 * span // 3
    elif focus >= start + span - margin:
        start = focus - span // 3
    return max(0, min(start, whole - span))


def _even_start(start: int | None, span: int, focus: int, whole: int) -> int:
    """Along one axis, where a view starts that scrolls evenly, given where it started before.

    It keeps `focus` in its middle sixth. A board that is shorter than the view is centred, so the
    start is then negative.
    """
    if whole <= span:
        return (whole - span) // 2
    centred, slack = focus - span // 2, span // 12
    start = centred if start is None else max(centred - slack, min(start, centred + slack))
    return max(0, min(start, whole - span))
