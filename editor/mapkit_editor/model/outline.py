"""Move the sides of a map of tiles, with its outer walls, and find the room that it does not use.

The helpers work on the top side. The other three are handled by rotating the map.
"""

import numpy as np
from numpy.typing import NDArray

from mapkit.core.grid import Grid, Rect
from mapkit.core.tiles import Role, Tileset
from mapkit.search.flood import REACHED, flood
from mapkit_editor.model.history import Codes, reframed

Mask = NDArray[np.bool_]

SMALLEST_SIDE = 3


def resize(codes: Codes, tiles: Tileset, frame: Rect, with_walls: bool) -> Codes:
    """The part of the map under `frame`, which may reach outside it."""
    if not (with_walls and tiles.wall):
        return reframed(codes, frame, _blank(tiles))
    height, width = codes.shape
    gains = -frame.top, frame.columns.stop - width, frame.rows.stop - height, -frame.left
    for turns, gain in enumerate(gains):
        if gain:
            codes = np.rot90(_with_top_moved(np.rot90(codes, turns), tiles, gain), -turns)
    return np.ascontiguousarray(codes)


def content_of(codes: Codes, tiles: Tileset, keep_lane: bool) -> Rect:
    """The smallest frame to which the map can shrink and lose only empty room or spare wall.

    With `keep_lane`, one row of empty floor stays inside each outer wall that has any.
    """
    losses, before = [0, 0, 0, 0], None
    while codes.shape != before:  # cropping one side can make rows of another spare
        before = codes.shape
        for turns in range(4):
            turned = np.rot90(codes, turns)
            if spare := _spare_rows(turned, tiles, keep_lane):
                losses[turns] += spare
                codes = np.rot90(_with_top_moved(turned, tiles, -spare), -turns)
    return Rect(losses[0], losses[3], *codes.shape)


def has_outside(tiles: Tileset) -> bool:
    return bool(tiles.with_role("outside"))


def _blank(tiles: Tileset) -> int:
    return tiles.filler.code if has_outside(tiles) else tiles.floor.code


def _has_role(codes: Codes, tiles: Tileset, *roles: Role) -> Mask:
    table = np.zeros(256, bool)
    table[list(tiles.with_role(*roles))] = True
    return table[codes]


def _with_top_moved(codes: Codes, tiles: Tileset, gain: int) -> Codes:
    if gain < 0:
        return np.vstack([_new_top(codes, tiles, -gain), codes[1 - gain :]])
    edge = codes[0]
    moving, lane = _top_wall(edge, codes[min(1, len(codes) - 1)], tiles)
    empty = np.where(_has_role(edge, tiles, "outside"), edge, np.uint8(tiles.floor.code))
    empty[_has_role(edge, tiles, "solid")] = _blank(tiles)
    between = np.tile(np.where(moving, lane, empty), (gain - 1, 1))
    top, old_top = np.where(moving, edge, empty), np.where(moving, lane, edge)
    return np.vstack([top, between, old_top, codes[1:]])


def _top_wall(edge: Codes, below: Codes, tiles: Tileset) -> tuple[Mask, Codes]:
    """Find the cells of the top row that move with it, and the row that they leave behind.

    Each stretch of wall leaves floor between two walls, so that a closed map stays closed.
    """
    walled = np.pad(_in_wall(edge, tiles), 1)
    clear = np.pad(~_has_role(below, tiles, "outside"), 1)
    fits = walled & clear
    opened = np.pad(fits[:-2] & fits[1:-1] & fits[2:], 1)
    moving = opened[:-2] | opened[1:-1] | opened[2:]
    lane = np.where(moving & ~_has_role(edge, tiles, "solid"), _wall(tiles), edge)
    lane[opened[1:-1]] = tiles.floor.code
    return moving, lane


def _wall(tiles: Tileset) -> np.uint8:
    return np.uint8((tiles.wall or tiles.floor).code)


def _in_wall(row: Codes, tiles: Tileset) -> Mask:
    """The row's walls, and any piece that is set between two of them, such as an exit."""
    solid = np.pad(_has_role(row, tiles, "solid"), 1)
    is_set = solid[:-2] & solid[2:] & ~_has_role(row, tiles, "floor", "outside")
    in_wall: Mask = solid[1:-1] | is_set
    return in_wall


def _new_top(codes: Codes, tiles: Tileset, row: int) -> Codes:
    """The row as it is once those above it are cut off: walled wherever it was inside the map."""
    edge = codes[0]
    cut: Codes = codes[row]
    if (outside := _outside(codes, tiles)) is None:
        is_walled = _top_wall(edge, codes[1], tiles)[0].any()
        return np.where(_in_wall(edge, tiles), edge, cut) if is_walled else cut
    closed = np.where(_has_role(cut, tiles, "solid"), cut, _wall(tiles))
    return np.where(outside[row], cut, np.where(_in_wall(edge, tiles), edge, closed))


def _outside(codes: Codes, tiles: Tileset) -> Mask | None:
    """The cells beyond the outer walls. None if the walls do not enclose the pieces."""
    if has_outside(tiles):
        return _has_role(codes, tiles, "outside")
    grid = Grid(codes.shape[1], codes.shape[0], codes.tobytes())
    if not (seeds := grid.border_cells(tiles.floor.code)):
        return np.zeros(codes.shape, bool)
    passable = tiles.codes.translate(None, tiles.with_role("solid"))
    left = np.frombuffer(flood(grid, passable, seeds), np.uint8).reshape(codes.shape)
    outside: Mask = left == REACHED
    return outside if _has_role(codes[outside], tiles, "floor").all() else None


def _spare_rows(codes: Codes, tiles: Tileset, keep_lane: bool) -> int:
    """Count the rows by which the top can come down: a margin, more wall, or empty lanes."""
    edge, inner = codes[0], codes[1:]
    if (edge == _blank(tiles)).all():
        spare = 1 + _leading(inner == edge)
    elif (closed := _leading(_has_role(codes, tiles, "solid", "outside"))) > 1:
        spare = closed - 1
    elif has_outside(tiles):  # such a game's floor is its content
        return 0
    else:
        moving, lane = _top_wall(edge, edge, tiles)
        spare = _leading(inner == lane) if moving.any() else 0
        if keep_lane:
            spare -= 1
    return max(0, min(spare, len(codes) - SMALLEST_SIDE))


def _leading(mask: Mask) -> int:
    """Count the rows at the top that are true throughout."""
    return int(np.logical_and.accumulate(mask.all(1)).sum())
