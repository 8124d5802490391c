"""Things that share a cell, and pieces of which there is one. Tables map each code to another."""

from functools import lru_cache

import numpy as np

from mapkit.core.tiles import Role, Tile, Tileset
from mapkit_editor.model.history import Codes


def rivals(tiles: Tileset, tile: Tile) -> list[Tile]:
    """The tiles, itself included, of which the map may hold one in all; none if it is no such."""
    counts = (count for count in tiles.counts if count.maximum == 1 and tile in count.tiles)
    return [rival for count in counts for rival in count.tiles]


@lru_cache(maxsize=256)
def painted(tiles: Tileset, tile: Tile) -> Codes:
    """What each cell becomes under the tile: a box that is painted on a goal is on the goal."""
    table = np.full(256, tile.code, np.uint8)
    for beneath in tiles:
        roles = {*tile.roles, *beneath.roles}
        if len(tile.roles) == 1 and len(roles) > 1 and (both := _with_roles(tiles, roles)):
            table[beneath.code] = both.code
    return table


def vacated(tiles: Tileset, arriving: Codes) -> Codes:
    """What each cell becomes when the unique pieces among `arriving` leave it."""
    table = np.arange(256, dtype=np.uint8)
    for tile in tiles:
        if (group := rivals(tiles, tile)) and tile.code in arriving:
            leaving = set.intersection(*(set(rival.roles) for rival in group))
            for rival in group:
                table[rival.code] = (
                    _with_roles(tiles, {*rival.roles} - leaving) or tiles.floor
                ).code
    return table


def _with_roles(tiles: Tileset, roles: set[Role]) -> Tile | None:
    return next((tile for tile in tiles if roles and set(tile.roles) == roles), None)
