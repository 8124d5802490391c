"""Tiled's files as plain data: XML is brought into the shape of the JSON format.

This is not left to pytiled-parser, which cannot read Tiled's XML layer encoding and puts no
bound on what a compressed layer unpacks to.
"""

import base64
import json
import sys
import zlib
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from mapkit.files.disk import read_file

Node = dict[str, Any]

_TILE_ID = 0x0FFFFFFF  # the bits above say how the tile is flipped
_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}


class NotALevelError(ValueError):
    """The file is sound, but is nothing that mapkit can use."""


def read_document(path: str) -> Node:
    """A map or a tileset. Raises ValueError and the like if it is malformed."""
    data = read_file(path)
    if data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
        return dict(json.loads(data))
    root = ElementTree.fromstring(data)
    if root.tag == "tileset":
        return _tileset(root)
    if root.tag != "map":
        raise NotALevelError("it is not a Tiled map")
    properties = root.findall("properties/property")
    return {
        **root.attrib,
        "properties": [
            {"name": p.get("name"), "value": p.get("value", p.text)} for p in properties
        ],
        "tilesets": [_tileset(element) for element in root.findall("tileset")],
        "layers": _layers(root),
    }


def _tileset(element: Element) -> Node:
    return {**element.attrib, "tiles": [tile.attrib for tile in element.findall("tile")]}


def _layers(parent: Element) -> list[Node]:
    layers = []
    for element in (child for child in parent if child.tag in _LAYER_TYPES):
        layer: Node = {**element.attrib, "type": _LAYER_TYPES[element.tag]}
        layer["visible"] = element.get("visible") != "0"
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


def _data(element: Element, encoding: str | None) -> str | list[int]:
    text = (element.text or "").strip()
    if encoding == "base64":
        return text
    if encoding == "csv":
        return [int(number) for number in text.split(",")] if text else []
    return [int(tile.get("gid", 0)) for tile in element.findall("tile")]


def tile_ids(data: str | list[int], compression: str | None, count: int) -> NDArray[np.uint32]:
    """The `count` tile ids of a layer or chunk, in any of Tiled's encodings."""
    if isinstance(data, str):
        # One id more than expected is enough to tell that there are too many.
        raw = _unpack(base64.b64decode(data), compression, 4 * (count + 1))
        ids = np.frombuffer(raw, "<u4")
    else:
        ids = np.array(data, np.uint32)
    if ids.shape != (count,):
        raise ValueError(f"a layer does not hold the {count:,} tiles that its size needs")
    return np.asarray(ids & _TILE_ID, np.uint32)


def _unpack(packed: bytes, compression: str | None, limit: int) -> bytes:
    if not compression:
        return packed
    if compression not in ("zlib", "gzip", "zstd"):
        raise NotALevelError(f"its layers use the unknown compression {compression!r}")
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
