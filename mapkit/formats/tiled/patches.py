"""A map's visible layers and objects, as blocks of tiles at the cells where Tiled draws them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapkit.core.errors import LoadError
from mapkit.core.grid import MAX_CELLS, Rect
from mapkit.formats.cells import refuse_too_many_cells
from mapkit.formats.tiled.documents import (
    TILE_ID,
    Ids,
    Node,
    NotALevelError,
    TileData,
    decode_ids,
    is_visible,
)
from mapkit.formats.tiled.geometry import cell_at, in_cells, layer_shift, object_box, pair
from mapkit.formats.tiled.tilesets import LinkedFiles, TiledTile, Tilesets, object_id

MAX_LAYER_CELLS = 48 * MAX_CELLS
MAX_PARTS = 250_000
"""The most objects and chunks that a map may have, counted together."""

_WIDEST_OBJECT = 1.5
"""The widest object, in cells. Art may overhang, but past this it is nearer two cells than one."""

_BAND_CELLS = 1 << 16


class Patch(NamedTuple):
    """A layer, a chunk of one, or a tile object. Its data stays compressed, to save memory."""

    rect: Rect
    data: TileData
    compression: str | None
    classes: dict[int, str]
    """The class of each tile id that this patch places. Tiles with other offsets get their own."""

    def bands(self) -> Iterator[tuple[Rect, Ids]]:
        """Yield the ids a few rows at a time, so that the work stays in the processor's cache."""
        top, left, height, width = self.rect
        ids = decode_ids(self.data, self.compression, height * width).reshape(height, width)
        rows = max(1, _BAND_CELLS // width)
        for row in range(0, height, rows):
            band = ids[row : row + rows] & np.uint32(TILE_ID)
            yield Rect(top + row, left, len(band), width), band

    def translated(self, values: dict[int, int]) -> Iterator[tuple[Rect, NDArray[np.uint8]]]:
        """Yield the bands with each id replaced by its byte in `values`, or by 0 if it has none."""
        if values:
            table = np.zeros(max(values) + 2, np.uint8)  # higher ids are clipped to the last entry
            table[list(values)] = list(values.values())
            for rect, ids in self.bands():
                yield rect, table.take(ids, mode="clip")


def find_patches(document: Node, folder: str) -> list[Patch]:
    """The patches of the visible layers, in drawing order from the lowest up."""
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
    """Yield each visible layer with its offset, which includes those of the groups around it."""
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
    for part in _parts(layer):
        whole = Patch(_rect(part), part["data"], layer.get("compression"), {})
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
    objects = layer.get("objects", [])
    if layer.get("draworder") != "index":
        objects = sorted(objects, key=lambda node: float(node.get("y", 0)))
    for own in objects:
        merged, its_tilesets = _with_template(own, tilesets, files)
        id = object_id(merged)
        if not id or not is_visible(merged):
            continue
        tile = its_tilesets.tiles([id])[id]
        position, size = pair(own, "x", "y"), pair(merged, "width", "height", tile.picture.size)
        box = object_box(tile.picture, offset + position, size, float(merged.get("rotation", 0)))
        span = in_cells(box.size, files.cell)
        if max(abs(span.real), abs(span.imag)) > _WIDEST_OBJECT:
            name = f"object {own['id']}" if "id" in own else "an object"
            raise NotALevelError(
                f"{name} ({tile.class_name}, at x={position.real:g}, y={position.imag:g}) "
                f"covers several cells ({span.real:.3g} x {span.imag:.3g}); "
                "shrink it to one, or paint those cells on a tile layer"
            )
        rect = Rect(*cell_at(box.centre, files.cell), 1, 1)
        yield Patch(rect, [1], None, {1: tile.class_name})


def _with_template(own: Node, tilesets: Tilesets, files: LinkedFiles) -> tuple[Node, Tilesets]:
    """Merge an object with its template. Also returns the tilesets that its tile id refers to."""
    if not own.get("template"):
        return own, tilesets
    template = files.template(own["template"])
    merged = template.node | own
    size = pair(own, "width", "height")
    if not (size.real and size.imag):  # Tiled inherits the size as a whole
        merged |= {key: template.node.get(key) for key in ("width", "height")}
    if object_id(own):
        return merged, tilesets
    return merged | {"gid": object_id(template.node)}, template.tilesets
