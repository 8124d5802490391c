"""The camera: which part of a large board is on screen."""

from mapkit.core.grid import Grid, Rect


def follow(window: Rect | None, grid: Grid, focus: int, rows: int, columns: int) -> Rect:
    """Return the visible cells, at most `rows` by `columns`, given the previous ones.

    The view holds still until `focus` nears its edge, and then jumps to show twice as much ahead as
    behind. A board that scrolled on every move would be hard to read, and cost a full redraw each
    time.
    """
    row, column = divmod(focus, grid.width)
    rows, columns = min(rows, grid.height), min(columns, grid.width)
    top = _start(window.top if window else None, rows, row, grid.height)
    left = _start(window.left if window else None, columns, column, grid.width)
    return Rect(top, left, rows, columns)


def _start(start: int | None, span: int, focus: int, whole: int) -> int:
    margin = min(3, span // 4)
    if start is None:
        start = focus - span // 2
    elif focus < start + margin:
        start = focus - 2 * span // 3
    elif focus >= start + span - margin:
        start = focus - span // 3
    return max(0, min(start, whole - span))
