"""Write a level for Tiled."""

import json
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from mapkit.core.level import Level
from mapkit.formats import tiled


def tileset_codes(level: Level) -> bytes:
    """The tiles of the tileset, in order: all the game's, then the level's unknown ones."""
    unknown = set(level.grid.cells.translate(None, level.tiles.codes))
    return level.tiles.codes + bytes(sorted(unknown))


def _class_name(level: Level, code: int) -> str:
    if code in level.tiles.by_code:
        return level.tiles.by_code[code].slug
    return tiled.UNKNOWN_CLASS + level.symbol(code).encode("utf-8", "surrogateescape").hex()


def _document(level: Level, size: int, image: str) -> dict[str, Any]:
    """The map as TMJ data. `image` names the tileset's picture, which is one row of tiles."""
    grid, codes = level.grid, tileset_codes(level)
    properties = {
        tiled.VERSION_PROPERTY: str(tiled.FORMAT_VERSION),
        tiled.GAME_PROPERTY: level.game.name,
        tiled.OPTIONS_PROPERTY: json.dumps(level.options.changed()),
    }
    tileset = {
        "firstgid": 1,
        "name": level.game.name,
        "tilewidth": size,
        "tileheight": size,
        "tilecount": len(codes),
        "columns": len(codes),
        "margin": 0,
        "spacing": 0,
        "image": image,
        "imagewidth": size * len(codes),
        "imageheight": size,
        "tiles": [{"id": id, "type": _class_name(level, code)} for id, code in enumerate(codes)],
    }
    layer = {
        "id": 1,
        "name": "level",
        "type": "tilelayer",
        "x": 0,
        "y": 0,
        "width": grid.width,
        "height": grid.height,
        "opacity": 1,
        "visible": True,
        "data": list(grid.cells.translate(bytes.maketrans(codes, bytes(range(1, len(codes) + 1))))),
    }
    return {
        "type": "map",
        "version": "1.8",
        "tiledversion": "1.8.2",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "width": grid.width,
        "height": grid.height,
        "tilewidth": size,
        "tileheight": size,
        "infinite": False,
        "nextlayerid": 2,
        "nextobjectid": 1,
        "properties": [{"name": k, "type": "string", "value": v} for k, v in properties.items()],
        "tilesets": [tileset],
        "layers": [layer],
    }


def as_tmj(level: Level, size: int, image: str) -> bytes:
    return json.dumps(_document(level, size, image)).encode() + b"\n"


def as_tmx(level: Level, size: int, image: str) -> bytes:
    document = _document(level, size, image)
    (tileset,), (layer,) = document["tilesets"], document["layers"]
    root = Element("map", _attributes(document, "type"))
    properties = SubElement(root, "properties")
    for entry in document["properties"]:
        SubElement(properties, "property", _attributes(entry))
    tiles = SubElement(root, "tileset", _attributes(tileset, "image", "imagewidth", "imageheight"))
    picture = {"source": image, "width": tileset["imagewidth"], "height": size}
    SubElement(tiles, "image", _attributes(picture))
    for tile in tileset["tiles"]:
        SubElement(tiles, "tile", _attributes(tile))
    data = SubElement(SubElement(root, "layer", _attributes(layer, "type")), "data", encoding="csv")
    ids, width = layer["data"], layer["width"]
    rows = (",".join(map(str, ids[start : start + width])) for start in range(0, len(ids), width))
    data.text = "\n" + ",\n".join(rows) + "\n"
    ElementTree.indent(root, " ")
    return bytes(ElementTree.tostring(root, "UTF-8", xml_declaration=True)) + b"\n"


def _attributes(values: dict[str, Any], *left_out: str) -> dict[str, str]:
    return {
        key: str(int(value) if isinstance(value, bool) else value)
        for key, value in values.items()
        if key not in left_out and not isinstance(value, list)
    }
