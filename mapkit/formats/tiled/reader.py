"""Read a Tiled map as a level. Tiles are matched by their class name."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from xml.etree.ElementTree import ParseError

import numpy as np

from mapkit.core.errors import LoadError, MapkitError
from mapkit.core.game import Game
from mapkit.core.grid import Grid, Rect
from mapkit.core.level import Level
from mapkit.core.options import Options
from mapkit.core.parts import editing_of, format_of
from mapkit.core.registry import Registry
from mapkit.core.tiles import Tileset
from mapkit.core.words import visible
from mapkit.formats import tiled
from mapkit.formats.cells import Strays, refuse_too_many_cells
from mapkit.formats.tiled.documents import Node, NotALevelError, parse_document
from mapkit.formats.tiled.patches import Patch, find_patches


@contextmanager
def _as_load_errors() -> Iterator[None]:
    """Turn whatever a malformed Tiled file makes the reader raise into a LoadError."""
    try:
        yield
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


@_as_load_errors()
def read_tiled(
    path: str,
    data: bytes,
    games: Registry,
    game: Game | None,
    options_for: Callable[[Game], Options],
) -> Level:
    document = parse_document(data, "map")
    if document["orientation"] != "orthogonal":
        raise NotALevelError(f"the map is {document['orientation']}, and must be orthogonal")
    properties = {entry["name"]: entry["value"] for entry in document.get("properties", ())}
    if int(properties.get(tiled.VERSION_PROPERTY, 1)) > tiled.FORMAT_VERSION:
        raise NotALevelError("a newer mapkit wrote it")

    refuse_too_many_cells(int(document["width"]), int(document["height"]))
    patches = find_patches(document, os.path.dirname(path))
    if not patches:
        raise NotALevelError("no visible layer holds a tile")
    classes = dict.fromkeys(name for patch in patches for name in patch.classes.values())

    stored, own_options = _stored_game(properties, games)
    if game and stored not in (game, None):
        raise NotALevelError(
            f"it was made for {properties[tiled.GAME_PROPERTY]}, not for {game.name}"
        )
    game = game or stored or _likeliest_game(games, classes)
    options = options_for(game).updated(own_options if game is stored else {})

    tiles = game.tiles(options)
    strays = Strays.after(tiles)
    codes = {name: _code(name, game, tiles, strays) for name in classes}
    grid = _flatten(patches, _extent(document, patches), codes, tiles.floor.code)
    # Tiled keeps only the tiles, so the header is a new level's, brought in step with them.
    blank = format_of(game).blank(game, options, (grid.width, grid.height))
    return editing_of(game).settled(replace(blank, grid=grid, strays=strays.spellings))


def _stored_game(properties: Node, games: Registry) -> tuple[Game | None, dict[str, object]]:
    """The game and the options that mapkit recorded in the map, if it wrote the map."""
    try:
        has_game = tiled.GAME_PROPERTY in properties
        game = games.named(properties[tiled.GAME_PROPERTY]) if has_game else None
        options = dict(json.loads(properties.get(tiled.OPTIONS_PROPERTY, "{}")))
        if game:
            game.configure(options)
    except MapkitError as error:
        raise NotALevelError(str(error)) from None
    return game, options


def _likeliest_game(games: Registry, classes: Iterable[str]) -> Game:
    names = {name.lower() for name in classes}

    def matches(game: Game) -> int:
        return len(names & {tile.slug.lower() for tile in game.tiles(game.configure())})

    game = max(games, key=matches)
    if not matches(game):
        raise LoadError("unknown-game", "no tile's class is the name of a tile of any game")
    return game


def _code(name: str, game: Game, tiles: Tileset, strays: Strays) -> int:
    if name.startswith(tiled.UNKNOWN_CLASS):
        spelled = bytes.fromhex(name.removeprefix(tiled.UNKNOWN_CLASS))
        symbol = spelled.decode("utf-8", "surrogateescape")
        plain = len(spelled) == 1 and "\0" < symbol < "\x7f" and format_of(game).one_character_tiles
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
    for patch in patches:
        for rect, filled in patch.translated(dict.fromkeys(patch.classes, 1)):
            rows, columns = (np.flatnonzero(filled.any(axis)) for axis in (1, 0))
            if rows.size:
                corners += [(rect.top + int(rows[i]), rect.left + int(columns[i])) for i in (0, -1)]
    extent = Rect.around(corners)
    refuse_too_many_cells(extent.width, extent.height)
    return extent


def _flatten(patches: list[Patch], extent: Rect, codes: dict[str, int], floor: int) -> Grid:
    """Merge the patches into one grid. Each cell takes its topmost tile that is not floor."""
    cells = np.full((extent.height, extent.width), floor, np.uint8)
    for patch in patches:
        placed = {id: codes[name] for id, name in patch.classes.items() if codes[name] != floor}
        for rect, found in patch.translated(placed):
            shared = rect.clipped(extent)
            inside = found[shared.within(rect).slices]
            if inside.any():
                # This is a masked copy without branches, which is faster than `np.copyto`.
                below = cells[shared.within(extent).slices]
                below *= inside == 0
                below += inside
    return Grid(extent.width, extent.height, cells.tobytes())
