"""Tiled's files as plain data: XML is brought into the shape of the JSON format.

This is not left to pytiled-parser, which cannot read Tiled's XML layer encoding and puts no
bound on what a compressed layer unpacks to.
"""

import json
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from mapkit.core.errors import LoadError
from mapkit.formats.tiled.layer_data import TileData, from_csv

Node = dict[str, Any]

MAX_ELEMENTS = 3_000_000

_PADDING = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"  # byte order marks and blanks, in any encoding
_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
# Before Tiled 1.0 a JSON file had no "type", and only its other keys tell what it is.
_TELLING_KEYS = {"map": "orientation", "tileset": "tilewidth", "template": "object"}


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
        return from_csv(text)
    return [int(tile.get("gid", 0)) for tile in element.findall("tile")]
