"""Change a map's size around an anchor."""

import numpy as np

from mapkit.core.grid import Rect
from mapkit.core.tiles import Tileset
from mapkit_editor.model.history import Codes, reframed

Anchor = tuple[int, int]
"""The side that stays put, down and across: 0 for the first, 1 for the middle, 2 for the last."""


def resize(
    codes: Codes, tiles: Tileset, width: int, height: int, anchor: Anchor
) -> tuple[Codes, tuple[int, int]]:
    """The new map, and where its top left cell lies on the old. The outer wall moves along."""
    top = int((codes.shape[0] - height) * anchor[0] / 2)
    left = int((codes.shape[1] - width) * anchor[1] / 2)
    inside = codes.copy()
    if tiles.wall:
        for edge in _edges(inside):
            edge[edge == tiles.wall.code] = tiles.floor.code
    resized = reframed(inside, Rect(top, left, height, width), tiles.floor.code)
    if tiles.wall:
        for edge in _edges(resized):
            edge[:] = tiles.wall.code
    return resized, (top, left)


def count_pieces(codes: Codes, tiles: Tileset) -> int:
    return int(np.isin(codes, [tile.code for tile in tiles.pieces]).sum())


def _edges(codes: Codes) -> list[Codes]:
    return [codes[0], codes[-1], codes[:, 0], codes[:, -1]]
