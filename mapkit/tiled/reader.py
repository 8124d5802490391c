"""Read a Tiled map as a level. Tiles are matched by their class name."""

import json
import os
from collections.abc import Callable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import ParseError

import numpy as np
from numpy.typing import NDArray

from mapkit import tiled
from mapkit.core.errors import LoadError, MapkitError
from mapkit.core.game import Game
from mapkit.core.grid import Grid, Rect
from mapkit.core.level import Level
from mapkit.core.options import Options
from mapkit.core.tiles import Tileset
from mapkit.core.words import listed, visible
from mapkit.files.reader import Strays, refuse_too_many_cells
from mapkit.games import all_games, game_named
from mapkit.tiled.documents import Node, NotALevelError, read_document, tile_ids


class Patch(NamedTuple):
    """A layer, a chunk of one, or a tile placed as an object."""

    rect: Rect
    ids: NDArray[np.uint32]


def read_tiled(path: str, game: Game | None, options_for: Callable[[Game], Options]) -> Level:
    try:
        return _read(path, game, options_for)
    except NotALevelError as error:
        raise LoadError("unreadable", f"this cannot be a level: {visible(str(error))}") from None
    except KeyError as error:
        raise LoadError("unreadable", f"the Tiled file lacks {visible(str(error))}") from None
    except (
        ParseError,
        ValueError,
        TypeError,
        AttributeError,
        ArithmeticError,
        RecursionError,
        LookupError,
    ) as error:
        raise LoadError("unreadable", f"the Tiled file is damaged: {visible(str(error))}") from None


def _read(path: str, game: Game | None, options_for: Callable[[Game], Options]) -> Level:
    document = read_document(path)
    if document["orientation"] != "orthogonal":
        raise NotALevelError(f"the map is {document['orientation']}, and must be orthogonal")
    properties = {entry["name"]: entry["value"] for entry in document.get("properties", ())}
    if int(properties.get(tiled.VERSION_PROPERTY, 1)) > tiled.FORMAT_VERSION:
        raise NotALevelError("a newer mapkit wrote it")

    refuse_too_many_cells(int(document["width"]), int(document["height"]))
    patches = list(_patches(document["layers"], document))
    used = sorted({int(id) for patch in patches for id in np.unique(patch.ids)} - {0})
    if not used:
        raise NotALevelError("no visible layer holds a tile")
    classes = _class_names(document["tilesets"], used, os.path.dirname(path))

    try:
        stored = (
            game_named(properties[tiled.GAME_PROPERTY])
            if tiled.GAME_PROPERTY in properties
            else None
        )
        own_options = dict(json.loads(properties.get(tiled.OPTIONS_PROPERTY, "{}")))
        if stored:
            stored.configure(own_options)
    except MapkitError as error:
        raise NotALevelError(str(error)) from None
    if game and stored not in (game, None):
        raise NotALevelError(
            f"it was made for {properties[tiled.GAME_PROPERTY]}, not for {game.name}"
        )
    game = game or stored or _likeliest_game(classes)
    options = options_for(game).updated(own_options if game is stored else {})

    tiles, strays = game.tiles(options), Strays()
    codes = {id: _code(name, game, tiles, strays) for id, name in classes.items()}
    grid = _flatten(patches, _extent(document, patches), codes, tiles.floor.code)
    return Level(game, grid, options, strays=strays.spellings)


def _patches(layers: list[Node], document: Node) -> Iterator[Patch]:
    """From the lowest visible layer up."""
    for layer in (layer for layer in layers if layer.get("visible", True)):
        yield from _patches(layer.get("layers", []), document)
        for part in layer.get("chunks", [layer] if layer.get("data") else []):
            rect = Rect(*(int(part.get(key, 0)) for key in ("y", "x", "height", "width")))
            refuse_too_many_cells(rect.width, rect.height)
            if min(rect.width, rect.height) < 1:
                raise ValueError("a layer has no size")
            ids = tile_ids(part["data"], layer.get("compression"), rect.width * rect.height)
            yield Patch(rect, ids.reshape(rect.height, rect.width))
        for thing in (thing for thing in layer.get("objects", ()) if "gid" in thing):
            # A tile object is anchored at its bottom left corner.
            row = round(float(thing["y"]) / int(document["tileheight"])) - 1
            column = round(float(thing["x"]) / int(document["tilewidth"]))
            yield Patch(
                Rect(row, column, 1, 1), tile_ids([int(thing["gid"])], None, 1).reshape(1, 1)
            )


def _class_names(tilesets: list[Node], used: list[int], folder: str) -> dict[int, str]:
    names = {}
    for tileset in sorted(tilesets, key=lambda tileset: int(tileset["firstgid"])):
        first = int(tileset["firstgid"])
        if "source" in tileset:
            try:
                tileset = read_document(os.path.join(folder, tileset["source"]))
            except LoadError as error:
                raise NotALevelError(f"its tileset {tileset['source']}: {error}") from None
        classes = {int(t["id"]): t.get("class") or t.get("type") for t in tileset.get("tiles", ())}
        # A later tileset takes over every id from its own first one.
        for id in (id for id in used if id >= first):
            names[id] = classes.get(id - first), f"tile {id - first} of '{tileset.get('name')}'"
    unnamed = [
        names.get(id, (None, f"tile {id}"))[1] for id in used if not names.get(id, [None])[0]
    ]
    if unnamed:
        raise NotALevelError(
            f"no class is set for {listed(unnamed)}; in Tiled's tileset editor, give each tile "
            "the class of what it is, such as wall"
        )
    return {id: str(names[id][0]) for id in used}


def _likeliest_game(classes: dict[int, str]) -> Game:
    names = {name.lower() for name in classes.values()}

    def matches(game: Game) -> int:
        return len(names & {tile.slug.lower() for tile in game.tiles(game.configure())})

    game = max(all_games(), key=matches)
    if not matches(game):
        raise LoadError("unknown-game", "no tile's class is the name of a tile of any game")
    return game


def _code(name: str, game: Game, tiles: Tileset, strays: Strays) -> int:
    if name.startswith(tiled.UNKNOWN_CLASS):
        spelled = bytes.fromhex(name.removeprefix(tiled.UNKNOWN_CLASS))
        symbol = spelled.decode("utf-8", "surrogateescape")
        plain = len(spelled) == 1 and "\0" < symbol < "\x7f" and not game.notation.separated
        return spelled[0] if plain else strays.code(symbol)
    exact = [tile for tile in tiles if name in (tile.slug, tile.name)]
    try:
        return (exact[0] if exact else tiles.named(name.replace(" ", "-"))).code
    except MapkitError as error:
        raise NotALevelError(f"for {game.name} it has the {error}") from None


def _extent(document: Node, patches: list[Patch]) -> Rect:
    """The map's own size, or for an infinite map the box around its tiles."""
    if document.get("infinite") not in (True, "1"):
        return Rect(0, 0, int(document["height"]), int(document["width"]))
    corners = []
    for (top, left, _, _), ids in patches:
        rows, columns = np.nonzero(ids)
        if rows.size:
            corners.append((top + int(rows.min()), left + int(columns.min())))
            corners.append((top + int(rows.max()), left + int(columns.max())))
    extent = Rect.around(corners)
    refuse_too_many_cells(extent.width, extent.height)
    return extent


def _flatten(patches: list[Patch], extent: Rect, codes: dict[int, int], floor: int) -> Grid:
    """Each cell takes its topmost tile that is not floor."""
    ids = np.array([0, *codes], np.uint32)
    table = np.array([floor, *codes.values()], np.uint8)
    cells = np.full((extent.height, extent.width), floor, np.uint8)
    for rect, patch in patches:
        shared = rect.clipped(extent)
        if shared.width and shared.height:
            found = table[np.searchsorted(ids, patch[shared.within(rect).slices])]
            np.copyto(cells[shared.within(extent).slices], found, where=found != floor)
    return Grid(extent.width, extent.height, cells.tobytes())
