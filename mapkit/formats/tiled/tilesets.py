"""What a map's ids stand for: its tilesets, and the templates of its objects."""

import os
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import ParseError

from mapkit.core.errors import LoadError
from mapkit.core.words import listed
from mapkit.formats.disk import read_linked_file
from mapkit.formats.tiled.documents import TILE_ID, Node, NotALevelError, parse_document
from mapkit.formats.tiled.geometry import ANCHORS, TileImage, pair

_MOST_NAMED = 5


class TiledTile(NamedTuple):
    class_name: str
    picture: TileImage


class Tilesets:
    """The tilesets of a map or a template. An external tileset is read on first use."""

    def __init__(self, entries: list[Node], folder: str, files: "LinkedFiles") -> None:
        self._entries = sorted(entries, key=lambda entry: int(entry["firstgid"]))
        self._first_ids = [int(entry["firstgid"]) for entry in self._entries]
        self._folder, self._files = folder, files
        self._opened: dict[int, tuple[str, dict[int, TiledTile]]] = {}

    def tiles(self, ids: Iterable[int]) -> dict[int, TiledTile]:
        found: dict[int, TiledTile] = {}
        unnamed: list[str] = []
        for id in ids:
            # A later tileset takes over every id from its own first one.
            index = bisect_right(self._first_ids, id) - 1
            if index < 0:
                raise ValueError(f"tile {id} is in no tileset")
            (name, tiles), own_id = self._open(index), id - self._first_ids[index]
            if own_id in tiles:
                found[id] = tiles[own_id]
            elif len(unnamed) < _MOST_NAMED:
                unnamed.append(f"tile {own_id} of '{name}'")
            else:
                break
        if unnamed:
            raise NotALevelError(
                f"no class is set for {listed(unnamed)}; in Tiled's tileset editor, give each tile "
                "the class of what it is, such as wall"
            )
        return found

    def _open(self, index: int) -> tuple[str, dict[int, TiledTile]]:
        if index not in self._opened:
            tileset = self._entries[index]
            if "source" in tileset:
                tileset = self._files.read("tileset", self._folder, tileset["source"])
            self._opened[index] = tileset.get("name", ""), _named_tiles(tileset, self._files.cell)
        return self._opened[index]


class Template(NamedTuple):
    node: Node
    tilesets: Tilesets


class LinkedFiles:
    """Reads each of a map's tileset and template files once."""

    def __init__(self, folder: str, cell: complex) -> None:
        self.cell = cell
        self._folder = folder
        self._documents: dict[tuple[str, str], Node] = {}
        self._templates: dict[str, Template] = {}

    def read(self, kind: str, folder: str, name: str) -> Node:
        path = os.path.normpath(os.path.join(folder, name))
        if (kind, path) not in self._documents:
            try:
                self._documents[kind, path] = parse_document(read_linked_file(path), kind)
            except (LoadError, ParseError, ValueError) as error:
                raise NotALevelError(f"its {kind} {name}: {error}") from None
        return self._documents[kind, path]

    def template(self, name: str) -> Template:
        if name not in self._templates:
            document = self.read("template", self._folder, name)
            entries = [document["tileset"]] if "tileset" in document else []
            folder = os.path.dirname(os.path.join(self._folder, name))
            self._templates[name] = Template(document["object"], Tilesets(entries, folder, self))
        return self._templates[name]


def object_id(node: Node) -> int:
    """The id of an object's tile; 0 for a shape, a point or a text."""
    return int(node.get("gid", 0)) & TILE_ID


def _named_tiles(tileset: Node, cell: complex) -> dict[int, TiledTile]:
    usual = TileImage(
        size=pair(tileset, "tilewidth", "tileheight", cell),
        offset=pair(tileset.get("tileoffset", {}), "x", "y"),
        anchor=ANCHORS.get(tileset.get("objectalignment", ""), ANCHORS["bottomleft"]),
        keeps_proportions=tileset.get("fillmode") == "preserve-aspect-fit",
        fills_cell=tileset.get("tilerendersize") == "grid",
    )
    tiles = {}
    for tile in tileset.get("tiles", ()):
        if name := tile.get("class") or tile.get("type"):
            # In a collection of images, each tile has its own image or a part of one.
            size = pair(
                tile, "width", "height", pair(tile, "imagewidth", "imageheight", usual.size)
            )
            tiles[int(tile["id"])] = TiledTile(str(name), usual._replace(size=size))
    return tiles
