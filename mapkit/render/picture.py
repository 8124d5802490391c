"""A whole board as an image, with or without rulers."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from mapkit.core.errors import MapkitError
from mapkit.core.grid import Grid, Rect
from mapkit.render.overlays import Marks
from mapkit.render.painter import Bytes, Painter, as_array, assemble, strips
from mapkit.render.pen import font
from mapkit.render.shared_art import INK
from mapkit.render.skin import Skin

MAX_PIXELS = 150_000_000
MAX_TILE_SIZE = 512
USABLE_SIDE = 4096

PAPER = "#f6f4ef"
_LEAST_FOR_LINES = 2
_FULL_COLOUR_PIXELS = 4_000_000


def tile_size_for(grid: Grid, skin: Skin, wanted: int | None, side: int = USABLE_SIDE) -> int:
    """Check and return `wanted`. Without it, choose a size that fits the image within `side`."""
    if wanted is None:
        least = _LEAST_FOR_LINES if skin.thin_walls else 1
        return max(least, min(skin.natural_size, side // max(grid.width, grid.height, 1)))
    check_tile_size(grid, wanted)
    return wanted


def check_tile_size(grid: Grid, wanted: int) -> None:
    if not 1 <= wanted <= MAX_TILE_SIZE:
        raise MapkitError(f"the tile size must be from 1 to {MAX_TILE_SIZE} pixels, not {wanted}")
    width, height = grid.width * wanted, grid.height * wanted
    if width * height > MAX_PIXELS:
        fitting = math.isqrt(MAX_PIXELS // len(grid.cells))
        raise MapkitError(
            f"a {width}x{height} image is past the limit of {MAX_PIXELS // 1_000_000} million "
            f"pixels; use a tile size of {fitting} or less"
        )


class BoardPicture:
    """The picture of a grid, which can be assembled whole or one band at a time.

    A large picture uses a palette where that loses little or nothing, since a palette needs a third
    of the memory and the work.
    """

    def __init__(self, grid: Grid, painter: Painter, marks: Marks | None = None) -> None:
        self.tile_size = size = painter.size
        self.size = grid.width * size, grid.height * size
        self.bands = list(strips(grid.bounds, size))
        self._slots = np.empty((grid.height, grid.width), np.int32)
        for band in strips(grid.bounds, 1):
            self._slots[band.slices] = painter.slots(as_array(grid), band, marks)
        self._atlas = painter.atlas
        self.palette: list[int] | None = None
        is_large = len(grid.cells) * size * size > _FULL_COLOUR_PIXELS
        # The user's own colours are never changed to make them fit.
        if is_large and (not painter.skin.own or _as_image(self._atlas).getcolors(256)):
            self._atlas, self.palette = indexed(self._atlas)

    def pixels(self, band: Rect) -> Bytes:
        return assemble(self._atlas, self._slots[band.slices])

    def image(self, lines: Sequence[int] | None = None) -> Image.Image:
        """Assemble the picture. It gets rulers if `lines` gives the file's line for each row."""
        mode = "P" if self.palette else "RGB"
        image = Image.new(mode, self.size, None)
        for band in self.bands:
            pixels = self.pixels(band)
            strip = Image.frombuffer(mode, pixels.shape[1::-1], pixels, "raw", mode, 0, 1)
            image.paste(strip, (0, band.top * self.tile_size))
        if self.palette:
            image.putpalette(self.palette)
        return with_rulers(image, self.tile_size, lines) if lines else image


def _as_image(atlas: Bytes) -> Image.Image:
    return Image.fromarray(atlas.reshape(-1, atlas.shape[2], 3))


def indexed(atlas: Bytes) -> tuple[Bytes, list[int]]:
    """Convert the atlas to palette indexes. No colour changes if there are 256 or fewer."""
    image = _as_image(atlas).quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    return np.asarray(image).reshape(atlas.shape[:3]), image.getpalette() or []


def with_rulers(board: Image.Image, size: int, lines: Sequence[int]) -> Image.Image:
    """Number the columns and the rows; `lines` has the line of each row in the file."""
    height = _ruler_font_height(size)
    face = font(height)
    label_width, top = ruler_margins(board.width // size, size, lines)
    image = Image.new("RGB", (board.width + label_width, board.height + top), PAPER)
    image.paste(board, (label_width, top))
    draw = ImageDraw.Draw(image)
    every = _round_step(label_width / size)
    for column in range(every, board.width // size + 1, every):
        draw.text((label_width + (column - 0.5) * size, top / 2), str(column), INK, face, "mm")
    every = _round_step((height + 2) / size)
    for row in range(every - 1, len(lines), every):
        draw.text((label_width - 4, top + (row + 0.5) * size), str(lines[row]), INK, face, "rm")
    return image


def ruler_margins(columns: int, size: int, lines: Sequence[int]) -> tuple[int, int]:
    """The pixels that the rulers add to the left of a board, and above it."""
    height = _ruler_font_height(size)
    return math.ceil(font(height).getlength(str(max(lines[-1], columns)))) + 8, height + 10


def _ruler_font_height(size: int) -> int:
    return max(10, min(16, size // 2))


def _round_step(least: float) -> int:
    return next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, 500) if step >= least)
