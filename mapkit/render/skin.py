"""One cell's picture, from the game's art or the user's own sprites."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from typing import Any

from PIL import Image

from mapkit.core.art import Art, DrawWall, Joins
from mapkit.core.level import Level
from mapkit.core.parts import art_of
from mapkit.core.tiles import Look
from mapkit.render.overlays import BETWEEN_LINES, Stack, lies_on_floor, overlay_drawing
from mapkit.render.pen import Drawing

SMALLEST_SPRITE = 8
"""Below this many pixels a cell is a flat colour."""

_TOUCHED = [
    (upright.value, across.value, diagonal.value)
    for upright, across, diagonal in (
        (Joins.N, Joins.W, Joins.NW),
        (Joins.N, Joins.E, Joins.NE),
        (Joins.S, Joins.W, Joins.SW),
        (Joins.S, Joins.E, Joins.SE),
    )
]
"""The three neighbours that each quarter of a cell touches, as `Joins` bits."""
_SYMMETRIES = [sum(set(sides)) for sides in zip(*_TOUCHED, strict=True)]
"""The `Joins` bits of north and south, of west and east, and of the four diagonals."""


class Skin:
    """How the tiles of a level look."""

    def __init__(self, level: Level, own: Mapping[str, Image.Image] | None = None) -> None:
        self.art = art_of(level.game)
        self.thin_walls = level.game.thin_walls is not None
        self.tiles = level.tiles
        self.wall = self.tiles.wall or self.tiles.filler
        self.own = own or {}
        """The user's pictures, by sprite name."""

    @property
    def natural_size(self) -> int:
        """The tile size that the pictures were made for."""
        for tile in self.tiles:
            if (picture := self.own.get(tile.look.sprite)) and picture.height <= 128:
                return picture.height * max(1, 32 // picture.height)
        return self.art.tile_size

    @cached_property
    def _sheet_colours(self) -> dict[Look, Any]:
        """The average colour of each floor and wall from a sheet, for cells too small to show it.

        A sheet has far more of them than the built-in colours could tell apart.
        """
        ground = (tile for tile in self.tiles if tile.roles in (("floor",), ("solid",)))
        return {
            tile.look: picture.resize((1, 1), Image.Resampling.BOX).getpixel((0, 0))
            for tile in ground
            if self.tiles.square(tile) is not None and (picture := self.own.get(tile.look.sprite))
        }

    def joins_walls(self, size: int) -> bool:
        wall = self.tiles.wall
        if self.thin_walls:
            return False
        return wall is not None and size >= SMALLEST_SPRITE and wall.look.sprite not in self.own

    def cell(self, code: int, size: int, joins: int = 0, above: Stack = ()) -> Image.Image:
        """Draw a cell as an opaque RGB square: the floor, the tile, and the looks `above` it."""
        floor = self.tiles.floor
        tile = () if code == floor.code else (self.tiles.look(code),)
        looks = [floor.look, *tile, *above]
        is_closed = code != floor.code and code in (self.wall.code, self.tiles.filler.code)
        if above and not (self.thin_walls or is_closed):
            first = 2 if tile and self._hides_floor(tile[0], size) else 1
            looks[first:] = sorted(looks[first:], key=lambda look: not lies_on_floor(look))
        # A variant, such as an open door, is drawn instead of the sprite that it varies.
        replaced = {self.art.variants.get(look.sprite, ("",))[0] for look in above}
        image = Image.new("RGBA", (size, size), floor.look.colour)
        for look in looks:
            if look.sprite not in replaced:
                image.alpha_composite(self.sprite(look, size, joins))
        return image.convert("RGB")

    def _hides_floor(self, look: Look, size: int) -> bool:
        """Whether a tile fills its cell, as ice does, so that a route must be drawn over it."""
        if size < SMALLEST_SPRITE:  # there a piece is a flat colour, and must stay in sight
            return look.solid or not look.glyph
        return self.sprite(look, size).getchannel("A").getextrema() == (255, 255)

    def sprite(self, look: Look, size: int, joins: int = 0) -> Image.Image:
        """The sprite as an RGBA square. It may be cached, so the caller must not change it."""
        if size < SMALLEST_SPRITE and not self.thin_walls:
            return Image.new("RGBA", (size, size), self._sheet_colours.get(look, look.colour))
        if look.sprite in self.own:
            fills = look in (self.tiles.floor.look, self.wall.look, self.tiles.filler.look)
            return fitted(self.own[look.sprite], size, fills)
        is_wall = self.tiles.wall is not None and look == self.tiles.wall.look
        if is_wall and self.art.wall:
            return _joined_wall(self.art.wall, size, joins)
        return _drawn(self.art, self.thin_walls, look, size)


@lru_cache(maxsize=1024)
def _drawn(art: Art, thin_walls: bool, look: Look, size: int) -> Image.Image:
    return _drawing(art, thin_walls, look).at(size)


@lru_cache(maxsize=64)
def _drawing(art: Art, thin_walls: bool, look: Look) -> Drawing:
    draw = art.sprites.get(look.sprite) or (thin_walls and BETWEEN_LINES.get(look))
    return Drawing(draw or overlay_drawing(look))


def quarters(size: int, joins: int) -> Iterator[tuple[tuple[int, int, int, int], int]]:
    """The box of each quarter of a wall, and the joins of a symmetric wall that looks alike there.

    A quarter shows only the neighbours that it touches, so five drawings make all 47.
    """
    half = size // 2
    boxes = (
        (0, 0, half, half),
        (half, 0, size, half),
        (0, half, half, size),
        (half, half, size, size),
    )
    return zip(boxes, _symmetric_joins(joins), strict=True)


@cache
def _symmetric_joins(joins: int) -> list[int]:
    return [
        sum(kind for side, kind in zip(touched, _SYMMETRIES, strict=True) if joins & side)
        for touched in _TOUCHED
    ]


@lru_cache(maxsize=1024)
def _joined_wall(wall: DrawWall, size: int, joins: int) -> Image.Image:
    if set(_symmetric_joins(joins)) == {joins}:
        return _wall_drawing(wall, joins).at(size)
    image = Image.new("RGBA", (size, size))
    for box, symmetric in quarters(size, joins):
        image.paste(_joined_wall(wall, size, symmetric).crop(box), box)
    return image


@lru_cache(maxsize=32)
def _wall_drawing(wall: DrawWall, joins: int) -> Drawing:
    return Drawing(lambda pen: wall(pen, Joins(joins)))


def fitted(picture: Image.Image, size: int, fills: bool = False) -> Image.Image:
    """Scale a sprite to the cell. Unless it `fills` the cell, it is centred in its proportions."""
    longest = max(picture.size)
    width, height = (size if fills else max(1, side * size // longest) for side in picture.size)
    # Pixel art stays sharp; only a much larger picture needs averaging to stay legible.
    method = Image.Resampling.BOX if longest > 2 * size else Image.Resampling.NEAREST
    square = Image.new("RGBA", (size, size))
    square.paste(
        picture.resize((width, height), method), ((size - width) // 2, (size - height) // 2)
    )
    return square
