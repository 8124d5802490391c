"""A scene's textures and colours as pixels, each one number in the byte order R, G, B, A."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mapkit.core.errors import MapkitError
from mapkit.core.level import Level, per_level
from mapkit.core.words import listed, sentence
from mapkit.formats.disk import stamp
from mapkit.games.cub3d import default_textures
from mapkit.games.cub3d.header import (
    COLOURS,
    KNOWN,
    SPRITE,
    WALLS,
    Colour,
    colour_of,
    path_flaw,
    value_of,
)
from mapkit.games.cub3d.texture_files import find_texture, read_texture
from mapkit.games.cub3d.tiles import OUTSIDE, object_letters

Pixels = NDArray[np.uint32]

_BY_HEADING = ("NO", "EA", "SO", "WE")
_DOOR_ELEMENTS = ("DO", "D", "DOOR", "DR")
_OBJECT_ELEMENTS = (SPRITE, "SP", "SPRITE")
_VOID = "#101014"
_LARGEST_SIDE = 512


class Texture(NamedTuple):
    """The cache key of a texture: equal keys give equal pixels."""

    file: str | None
    stamp: tuple[int, ...] | None
    stand_in: str
    """The default texture: a wall's identifier, `door`, `void`, or an object's number."""


class Atlas(NamedTuple):
    """All textures, column by column, each column between a ceiling and a floor pixel."""

    pixels: Pixels
    starts: NDArray[np.intp]
    widths: NDArray[np.intp]
    heights: NDArray[np.intp]


class Surfaces(NamedTuple):
    atlas: Atlas
    texture_at: NDArray[np.intp]
    """A texture's index in the atlas, by the tile's code and the heading."""
    objects: dict[int, Pixels]
    """The sprite of each object, by its tile's code."""


def _texture(level: Level, identifiers: tuple[str, ...], stand_in: str) -> Texture:
    paths = (value_of(level, identifier) for identifier in identifiers)
    files = (find_texture(level, path) for path in paths if path and not path_flaw(path))
    file = next(filter(None, files), None)
    return Texture(file, stamp(file) if file else None, stand_in)


def colour(level: Level, identifier: str) -> Colour:
    found = colour_of(value_of(level, identifier) or "") or colour_of(KNOWN[identifier].default)
    assert found
    return found


def why_replaced(level: Level) -> str:
    """A sentence about the walls whose textures cannot be shown; empty if all can."""
    walls = {name: _texture(level, (name,), name) for name in WALLS}
    absent = [name for name, texture in walls.items() if not texture.file]
    damaged = [
        name for name, texture in walls.items() if texture.file and not _users_image(texture)
    ]
    causes = []
    if absent:
        causes.append(f"no image was found for {listed(absent)}")
    if damaged:
        causes.append(f"the image for {listed(damaged)} cannot be read")
    return sentence(f"{', and '.join(causes)}, so mapkit's own is shown") if causes else ""


@per_level
def surfaces_of(level: Level) -> Surfaces:
    textures = [_texture(level, (identifier,), identifier) for identifier in _BY_HEADING]
    texture_at = np.tile(np.arange(4), (256, 1))
    others = {OUTSIDE.code: Texture(None, None, "void")} | {
        code: _texture(level, (chr(code), *_DOOR_ELEMENTS), "door")
        for code in level.tiles.with_role("door")
    }
    for code, texture in others.items():
        texture_at[code] = len(textures)
        textures.append(texture)
    objects = {
        ord(letter): _pixels(_texture(level, (letter, *_OBJECT_ELEMENTS), str(kind)))
        for kind, letter in enumerate(object_letters(level.options))
    }
    floor, ceiling = (colour(level, identifier) for identifier in COLOURS)
    return Surfaces(_atlas(tuple(textures), floor, ceiling), texture_at, objects)


def _users_image(texture: Texture) -> Image.Image | None:
    with suppress(MapkitError):
        return read_texture(texture.file) if texture.file else None
    return None


def _stand_in(name: str) -> Image.Image:
    if name in WALLS:
        return default_textures.wall(name)
    if name.isdigit():
        return default_textures.gem(int(name))
    return default_textures.door() if name == "door" else Image.new("RGBA", (1, 1), _VOID)


@lru_cache(32)
def _pixels(texture: Texture) -> Pixels:
    image = _users_image(texture) or _stand_in(texture.stand_in)
    if max(image.size) > _LARGEST_SIDE:
        width, height = (min(side, _LARGEST_SIDE) for side in image.size)
        image = image.resize((width, height), Image.Resampling.BOX)
    pixels = np.frombuffer(image.tobytes(), "<u4").reshape(image.height, image.width)
    if texture.file and texture.stand_in.isdigit() and image.getchannel("A").getextrema()[0]:
        # MiniLibX draws no transparency, so its programs treat an object's black as clear.
        return np.where(pixels & 0xFFFFFF, pixels, np.uint32(0))
    return pixels


@lru_cache(4)
def _atlas(textures: tuple[Texture, ...], floor: Colour, ceiling: Colour) -> Atlas:
    ends = [int.from_bytes(bytes(end), "little") for end in (ceiling, floor)]
    images = [_pixels(texture) for texture in textures]
    columns = [np.pad(image.T, ((0, 0), (1, 1)), constant_values=ends).ravel() for image in images]
    heights, widths = np.array([image.shape for image in images]).T
    starts = np.cumsum([0, *map(len, columns)])
    return Atlas(np.concatenate(columns), starts, widths, heights)
