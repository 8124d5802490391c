"""Where Tiled draws a tile. A point or a size is a complex number of pixels, with y downward."""

import cmath
import math
from typing import NamedTuple

from mapkit.formats.tiled.documents import Node

ANCHORS = {
    "topleft": 0j,
    "top": 0.5 + 0j,
    "topright": 1 + 0j,
    "left": 0.5j,
    "center": 0.5 + 0.5j,
    "right": 1 + 0.5j,
    "bottomleft": 1j,
    "bottom": 0.5 + 1j,
    "bottomright": 1 + 1j,
}
"""The point of a tile object that its position names, as a share of its size."""


class TileImage(NamedTuple):
    """A tile's image, and how its tileset wants it drawn."""

    size: complex
    offset: complex
    anchor: complex
    keeps_proportions: bool
    fills_cell: bool


class Box(NamedTuple):
    centre: complex
    size: complex


def pair(node: Node, x: str, y: str, default: complex = 0j) -> complex:
    """Read two attributes as one point or size. As in Tiled, 0 counts as not given."""
    point = complex(
        float(node.get(x) or 0) or default.real, float(node.get(y) or 0) or default.imag
    )
    if not cmath.isfinite(point):
        raise ValueError(f"'{x}' or '{y}' is not a number")
    return point


def in_cells(pixels: complex, cell: complex) -> complex:
    return complex(pixels.real / cell.real, pixels.imag / cell.imag)


def cell_at(point: complex, cell: complex) -> tuple[int, int]:
    """The row and column at a point. A point on a grid line belongs to the cell below or right."""
    place = in_cells(point, cell)
    # Rounding keeps the error of a rotation from deciding between two cells.
    return math.floor(round(place.imag, 9)), math.floor(round(place.real, 9))


def object_box(picture: TileImage, position: complex, size: complex, degrees: float) -> Box:
    """The box that a tile object covers. The object rotates clockwise about its position."""
    centre, drawn = _stretched(picture, size, picture.anchor)
    turn = cmath.rect(1, math.radians(degrees))
    on_its_side = abs(turn.imag) > abs(turn.real)
    return Box(position + centre * turn, complex(drawn.imag, drawn.real) if on_its_side else drawn)


def layer_shift(picture: TileImage, layer_offset: complex, cell: complex) -> tuple[int, int]:
    """The rows and columns by which the layer's and the tileset's offsets move a tile.

    Art often overhangs its cell, so a tile stays in it for as long as it covers the cell's middle.
    """
    size = cell if picture.fills_cell else picture.size
    centre, drawn = _stretched(picture, size, ANCHORS["bottomleft"])
    centre += cell.imag * 1j
    away = centre - cell / 2
    covers_middle = abs(away.real) <= drawn.real / 2 and abs(away.imag) <= drawn.imag / 2
    overhangs = drawn.real > cell.real or drawn.imag > cell.imag
    return cell_at(layer_offset + (cell / 2 if overhangs and covers_middle else centre), cell)


def _stretched(picture: TileImage, size: complex, anchor: complex) -> Box:
    """The box of the picture drawn at `size`, relative to its anchor. Its offset scales too."""
    scale = in_cells(size, picture.size)
    if picture.keeps_proportions:
        scale = min(scale.real, scale.imag) * (1 + 1j)
    centre = size / 2 - _scaled(size, anchor) + _scaled(picture.offset, scale)
    return Box(centre, _scaled(picture.size, scale))


def _scaled(point: complex, scale: complex) -> complex:
    return complex(point.real * scale.real, point.imag * scale.imag)
