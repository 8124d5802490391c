"""The geometry of edits: the cells that a stroke covers, as indexes, and new rows."""

import numpy as np

from mapkit.core.grid import Grid, Rect
from mapkit.core.tiles import Tileset
from mapkit.search.flood import REACHED, flood
from mapkit_editor.model.history import Cells, Codes

Point = tuple[int, int]
"""A row and a column, which may lie off the map."""


def line(start: Point, end: Point, bounds: Rect) -> Cells:
    """Return the cells of a line. It has no diagonal steps, so that a player can walk it."""
    down, across = end[0] - start[0], end[1] - start[1]
    length = abs(down) + abs(across)
    steps = np.arange(length + 1)
    vertical = (2 * steps * abs(down) + length) // max(1, 2 * length)
    rows = start[0] + np.sign(down) * vertical
    columns = start[1] + np.sign(across) * (steps - vertical)
    inside = (rows >= 0) & (rows < bounds.height) & (columns >= 0) & (columns < bounds.width)
    return np.asarray((rows * bounds.width + columns)[inside], np.intp)


def block(rect: Rect, bounds: Rect) -> Cells:
    rect = rect.clipped(bounds)
    rows, columns = (np.array(span, np.intp) for span in (rect.rows, rect.columns))
    return np.asarray(rows[:, None] * bounds.width + columns).reshape(-1)


def filled_rectangle(start: Point, end: Point, bounds: Rect) -> Cells:
    return block(Rect.around([start, end]), bounds)


def rectangle(start: Point, end: Point, bounds: Rect) -> Cells:
    corners = (start[0], end[1]), (end[0], start[1])
    return np.concatenate([line(tip, corner, bounds) for tip in (start, end) for corner in corners])


def region(codes: Codes, point: Point) -> Cells:
    """Flood fill: return the connected cells that hold the same tile as the point."""
    height, width = codes.shape
    grid = Grid(width, height, codes.tobytes())
    left = flood(grid, bytes([codes[point]]), [point[0] * width + point[1]])
    return np.flatnonzero(np.frombuffer(left, np.uint8) == REACHED)


def moved_inside(rect: Rect, bounds: Rect) -> Rect:
    top = max(0, min(rect.top, bounds.height - rect.height))
    return rect._replace(top=top, left=max(0, min(rect.left, bounds.width - rect.width)))


def mirrored(cells: Cells, bounds: Rect, left_right: bool, top_bottom: bool) -> Cells:
    if left_right:
        cells = np.append(cells, cells + bounds.width - 1 - 2 * (cells % bounds.width))
    if top_bottom:
        cells = np.append(
            cells, cells + (bounds.height - 1 - 2 * (cells // bounds.width)) * bounds.width
        )
    return cells


def with_row(codes: Codes, tiles: Tileset, index: int) -> Codes:
    """Insert a row at `index`. It continues the walls that cross it, and is floor elsewhere."""
    above, below = codes[max(0, index - 1)], codes[min(index, len(codes) - 1)]
    structure = [tile.code for tile in (tiles.wall, tiles.filler) if tile]
    crossed = np.isin(above, structure) & np.isin(below, structure)
    row = np.where(crossed, np.where(above == below, above, structure[0]), tiles.floor.code)
    return np.insert(codes, index, row, axis=0)


def count_pieces(codes: Codes, tiles: Tileset) -> int:
    return int(np.isin(codes, [tile.code for tile in tiles.pieces]).sum())
