"""Change a map's size: around an anchor, or by whole rows and columns."""

import numpy as np

from mapkit.core.grid import Rect
from mapkit.core.tiles import Tileset
from mapkit_editor.model.history import Codes, reframed

Anchor = tuple[int, int]
"""The part that a resize keeps in place, down and across: 0 start, 1 middle, 2 end."""


def resize(
    codes: Codes, tiles: Tileset, width: int, height: int, anchor: Anchor
) -> tuple[Codes, tuple[int, int]]:
    """Return the resized map and its top left cell on the old one. The outer wall moves along."""
    top = int((codes.shape[0] - height) * anchor[0] / 2)
    left = int((codes.shape[1] - width) * anchor[1] / 2)
    frame = Rect(top, left, height, width)
    if tiles.filler is not tiles.wall:  # the map's walls do not follow its rectangle
        return reframed(codes, frame, tiles.filler.code), (top, left)
    inside = codes.copy()
    for edge in _edges(inside):
        edge[edge == tiles.filler.code] = tiles.floor.code
    resized = reframed(inside, frame, tiles.floor.code)
    for edge in _edges(resized):
        edge[:] = tiles.filler.code
    return resized, (top, left)


def with_row(codes: Codes, tiles: Tileset, index: int) -> Codes:
    """Insert a row at `index`. It continues the walls that cross it, and is floor elsewhere."""
    above, below = codes[max(0, index - 1)], codes[min(index, len(codes) - 1)]
    structure = [tile.code for tile in (tiles.wall, tiles.filler) if tile]
    crossed = np.isin(above, structure) & np.isin(below, structure)
    row = np.where(crossed, np.where(above == below, above, structure[0]), tiles.floor.code)
    return np.insert(codes, index, row, axis=0)


def count_pieces(codes: Codes, tiles: Tileset) -> int:
    return int(np.isin(codes, [tile.code for tile in tiles.pieces]).sum())


def _edges(codes: Codes) -> list[Codes]:
    return [codes[0], codes[-1], codes[:, 0], codes[:, -1]]
