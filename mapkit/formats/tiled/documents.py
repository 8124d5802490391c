"""Tiled's files as plain data, in the shape of its JSON format, and their layers' tile ids.

This is not left to pytiled-parser, which cannot read Tiled's XML layer encoding and puts no
bound on what a compressed layer unpacks to.
"""

import base64
import json
import re
import sys
import zlib
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from mapkit.core.errors import LoadError

Node = dict[str, Any]
Ids = NDArray[np.uint32]
TileData = str | list[int] | Ids
"""The tiles of a layer: base64 text, or ids that are already decoded."""

TILE_ID = 0x0FFFFFFF  # the bits above say how the tile is flipped

MAX_ELEMENTS = 3_000_000

_PADDING = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"  # byte order marks and blanks, in any encoding
_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
# Before Tiled 1.0 a JSON file had no "type", and only its other keys tell what it is.
_TELLING_KEYS = {"map": "orientation", "tileset": "tilewidth", "template": "object"}
# Split all at once, the numbers of a large layer would take gigabytes as strings.
_CSV_PIECE = re.compile(r"[^,].{0,65536}[^,]*", re.DOTALL)


class NotALevelError(ValueError):
    """The file is well formed, but mapkit cannot make a level of it."""


def parse_document(data: bytes, kind: str) -> Node:
    """Parse a `map`, `tileset` or `template`. Raises ValueError and the like if it is malformed."""
    if sum(map(data.count, b"<{[")) > MAX_ELEMENTS:
        raise LoadError("too-large", f"the file has more than {MAX_ELEMENTS:,} elements")
    opening = data.lstrip(_PADDING)[:1]
    if opening == b"<":
        root = ElementTree.fromstring(data)
        _expect(kind, root.tag, "XML")
        return {"map": _map, "tileset": _tileset, "template": _template}[kind](root)
    if opening not in (b"{", b"["):
        raise NotALevelError(f"it is not a Tiled {kind}, which is XML or a JSON object")
    document = json.loads(data)
    fields: Node = document if isinstance(document, dict) else {}
    likely = next((name for name, key in _TELLING_KEYS.items() if key in fields), None)
    _expect(kind, str(fields.get("type", likely)), "JSON")
    return fields


def _expect(kind: str, found: str, syntax: str) -> None:
    if found != kind:
        what = f"a Tiled {found}" if found in _TELLING_KEYS else syntax
        raise NotALevelError(f"it is {what}, but not a Tiled {kind}")


def is_visible(node: Node) -> bool:
    return node.get("visible") not in (False, "0")


def _map(root: Element) -> Node:
    properties = root.findall("properties/property")
    return {
        **root.attrib,
        "properties": [
            {"name": p.get("name"), "value": p.get("value", p.text)} for p in properties
        ],
        "tilesets": [_tileset(element) for element in root.findall("tileset")],
        "layers": _layers(root),
    }


def _template(root: Element) -> Node:
    return {child.tag: child.attrib for child in root}


def _tileset(element: Element) -> Node:
    tileset: Node = {**element.attrib, "tiles": [_tile(tile) for tile in element.findall("tile")]}
    if (offset := element.find("tileoffset")) is not None:
        tileset["tileoffset"] = offset.attrib
    return tileset


def _tile(element: Element) -> Node:
    if (image := element.find("image")) is None:
        return element.attrib
    return {**element.attrib, "imagewidth": image.get("width"), "imageheight": image.get("height")}


def _layers(parent: Element) -> list[Node]:
    layers = []
    for element in (child for child in parent if child.tag in _LAYER_TYPES):
        layer: Node = {**element.attrib, "type": _LAYER_TYPES[element.tag]}
        layer["layers"] = _layers(element)
        layer["objects"] = [child.attrib for child in element.findall("object")]
        if (data := element.find("data")) is not None:
            encoding = data.get("encoding")
            chunks = data.findall("chunk")
            layer["compression"] = data.get("compression")
            if chunks:
                layer["chunks"] = [{**c.attrib, "data": _data(c, encoding)} for c in chunks]
            else:
                layer["data"] = _data(data, encoding)
        layers.append(layer)
    return layers


def _data(element: Element, encoding: str | None) -> TileData:
    text = (element.text or "").strip()
    if encoding == "base64":
        return text
    if encoding == "csv":
        return _from_csv(text)
    return [int(tile.get("gid", 0)) for tile in element.findall("tile")]


def _from_csv(text: str) -> TileData:
    pieces = [np.array(piece[0].split(","), np.uint32) for piece in _CSV_PIECE.finditer(text)]
    return np.concatenate(pieces) if pieces else []


def decode_ids(data: TileData, compression: str | None, count: int) -> Ids:
    """Decode exactly `count` tile ids, which keep their flip bits."""
    if isinstance(data, str):
        # One id more than expected is enough to tell that there are too many.
        raw = _unpack(base64.b64decode(data), compression, 4 * (count + 1))
        ids = np.frombuffer(raw, "<u4")
    else:
        ids = np.asarray(data, np.uint32)
    if ids.shape != (count,):
        raise ValueError(f"a layer does not hold the {count:,} tiles that its size needs")
    return ids


def _unpack(packed: bytes, compression: str | None, limit: int) -> bytes:
    if not compression:
        return packed
    if compression not in ("zlib", "gzip", "zstd"):
        raise ValueError(f"a layer uses the unknown compression {compression!r}")
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    try:
        if compression == "zstd":
            return zstd.ZstdDecompressor().decompress(packed, limit)
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, limit)
    except (zlib.error, zstd.ZstdError):
        raise ValueError(f"a layer's {compression} data is damaged") from None
