"""A map's visible layers and objects, as blocks of tiles at the cells where Tiled draws them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapkit.core.errors import LoadError
from mapkit.core.grid import MAX_CELLS, Rect
from mapkit.formats.cells import refuse_too_many_cells
from mapkit.formats.tiled.documents import Node, NotALevelError, is_visible
from mapkit.formats.tiled.geometry import cell_at, in_cells, layer_shift, object_box, pair
from mapkit.formats.tiled.layer_data import TILE_ID, Ids, TileData, decode
from mapkit.formats.tiled.tilesets import LinkedFiles, TiledTile, Tilesets, object_id

MAX_LAYER_CELLS = 48 * MAX_CELLS
MAX_PARTS = 250_000
"""Of objects and chunks together."""

_WIDEST_OBJECT = 1.5
"""In cells. Art may overhang its cell, but past this an object is nearer to two cells than one."""

_BAND_CELLS = 1 << 16


class Patch(NamedTuple):
    """A layer, a chunk of one, or a tile object. It stays packed, since a map can have many."""

    label: str
    rect: Rect
    data: TileData
    compression: str | None
    classes: dict[int, str]
    """By id, the tiles that are placed. Those that an offset moves elsewhere are another patch."""

    def bands(self) -> Iterator[tuple[Rect, Ids]]:
        """The ids, a few rows at a time, so that the work on them stays in the cache."""
        top, left, height, width = self.rect
        ids = decode(self.data, self.compression, height * width).reshape(height, width)
        rows = max(1, _BAND_CELLS // width)
        for row in range(0, height, rows):
            band = ids[row : row + rows] & np.uint32(TILE_ID)
            yield Rect(top + row, left, len(band), width), band

    def translated(self, values: dict[int, int]) -> Iterator[tuple[Rect, NDArray[np.uint8]]]:
        """The bands with a byte for each id, and 0 for an id that `values` lacks."""
        if values:
            table = np.zeros(max(values) + 2, np.uint8)  # higher ids are clipped to the last entry
            table[list(values)] = list(values.values())
            for rect, ids in self.bands():
                yield rect, table.take(ids, mode="clip")


def find_patches(document: Node, folder: str) -> list[Patch]:
    """From the lowest up."""
    layers = list(_visible_layers(document["layers"], 0j))
    if sum(len(_parts(layer)) + len(layer.get("objects", ())) for layer, _ in layers) > MAX_PARTS:
        raise LoadError("too-large", f"the map has more than {MAX_PARTS:,} objects and chunks")
    _refuse_too_much(_rect(part) for layer, _ in layers for part in _parts(layer))

    cell = pair(document, "tilewidth", "tileheight")
    if min(cell.real, cell.imag) <= 0:
        raise ValueError("its cells have no size")
    files = LinkedFiles(folder, cell)
    tilesets = Tilesets(document["tilesets"], folder, files)
    patches: list[Patch] = []
    for layer, offset in layers:
        patches += _tile_patches(layer, offset, tilesets, cell)
        patches += _object_patches(layer, offset, tilesets, files)
    _refuse_too_much(patch.rect for patch in patches)  # tile offsets can split a layer into many
    return patches


def _visible_layers(layers: list[Node], offset: complex) -> Iterator[tuple[Node, complex]]:
    """Each with its offset, to which those of the groups around it add."""
    for layer in filter(is_visible, layers):
        total = offset + pair(layer, "offsetx", "offsety")
        yield layer, total
        yield from _visible_layers(layer.get("layers", []), total)


def _parts(layer: Node) -> list[Node]:
    return list(layer.get("chunks", [layer] if len(layer.get("data", ())) else []))


def _rect(part: Node) -> Rect:
    rect = Rect(*(int(part.get(key, 0)) for key in ("y", "x", "height", "width")))
    if min(rect.width, rect.height) < 1:
        raise ValueError("a layer has no size")
    refuse_too_many_cells(rect.width, rect.height)
    return rect


def _refuse_too_much(rects: Iterable[Rect]) -> None:
    if sum(rect.width * rect.height for rect in rects) > MAX_LAYER_CELLS:
        raise LoadError(
            "too-large",
            f"the visible layers have more than {MAX_LAYER_CELLS:,} cells in all "
            f"({MAX_LAYER_CELLS // MAX_CELLS} layers of 4096 x 4096); merge or hide some",
        )


def _tile_patches(
    layer: Node, offset: complex, tilesets: Tilesets, cell: complex
) -> Iterator[Patch]:
    label = f"a tile of the layer '{layer.get('name', '')}'"
    for part in _parts(layer):
        whole = Patch(label, _rect(part), part["data"], layer.get("compression"), {})
        tiles: dict[int, TiledTile] = {}
        for _, ids in whole.bands():
            tiles |= tilesets.tiles(id for id in _distinct(ids) if id and id not in tiles)
        by_shift: dict[tuple[int, int], dict[int, str]] = defaultdict(dict)
        for id, tile in tiles.items():
            by_shift[layer_shift(tile.picture, offset, cell)][id] = tile.class_name
        top, left, height, width = whole.rect
        # Where two tiles meet in a cell, the one that was moved less far down is drawn later.
        for (down, right), classes in sorted(by_shift.items(), reverse=True):
            yield whole._replace(
                rect=Rect(top + down, left + right, height, width), classes=classes
            )


def _distinct(ids: Ids) -> list[int]:
    highest = ids.max()
    if highest == ids.min():
        return [int(highest)]
    # Counting is much faster than sorting, but needs room for every id up to the highest.
    found = np.flatnonzero(np.bincount(ids.ravel())) if highest < ids.size else np.unique(ids)
    return list(found.tolist())


def _object_patches(
    layer: Node, offset: complex, tilesets: Tilesets, files: LinkedFiles
) -> Iterator[Patch]:
    things = layer.get("objects", [])
    if layer.get("draworder") != "index":
        things = sorted(things, key=lambda thing: float(thing.get("y", 0)))
    for own in things:
        thing, its_tilesets = _with_template(own, tilesets, files)
        if not object_id(thing) or not is_visible(thing):
            continue
        tile = its_tilesets.of_object(thing)
        position, size = pair(own, "x", "y"), pair(thing, "width", "height", tile.picture.size)
        box = object_box(tile.picture, offset + position, size, float(thing.get("rotation", 0)))
        name = f"object {own['id']}" if "id" in own else "an object"
        label = f"{name} ({tile.class_name}, at x={position.real:g}, y={position.imag:g})"
        span = in_cells(box.size, files.cell)
        if max(abs(span.real), abs(span.imag)) > _WIDEST_OBJECT:
            raise NotALevelError(
                f"{label} covers several cells ({span.real:.3g} x {span.imag:.3g}); "
                "shrink it to one, or paint those cells on a tile layer"
            )
        rect = Rect(*cell_at(box.centre, files.cell), 1, 1)
        yield Patch(label, rect, [1], None, {1: tile.class_name})


def _with_template(own: Node, tilesets: Tilesets, files: LinkedFiles) -> tuple[Node, Tilesets]:
    """The object with what it inherits, and the tilesets in which its id counts."""
    if not own.get("template"):
        return own, tilesets
    template = files.template(own["template"])
    thing = template.thing | own
    size = pair(own, "width", "height")
    if not (size.real and size.imag):  # Tiled inherits the size as a whole
        thing |= {key: template.thing.get(key) for key in ("width", "height")}
    if object_id(own):
        return thing, tilesets
    return thing | {"gid": object_id(template.thing)}, template.tilesets
