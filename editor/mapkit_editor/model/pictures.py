"""Small pictures of levels."""

import math

import numpy as np
from PIL import Image

from mapkit.core.errors import MapkitError
from mapkit.core.grid import Rect
from mapkit.core.level import Level
from mapkit.core.map_file import MapFile
from mapkit.render.overlays import Marks
from mapkit.render.own_sprites import load_skin
from mapkit.render.painter import Painter, as_array
from mapkit.render.skin import SMALLEST_SPRITE, Skin
from mapkit_editor.model.history import Codes

_LARGEST_TILE = 72
_MOST_PIXELS = 1 << 20


def picture_of(
    codes: Codes, skin: Skin, width: int, height: int, marks: Marks | None = None
) -> Image.Image:
    """Draw the cells to fit the given size. The cost does not grow with the map."""
    rows, columns = codes.shape
    scale = min(width / columns, height / rows, _LARGEST_TILE)
    stride, size = max(1, int(1 / scale)), math.ceil(scale)
    if codes.size * SMALLEST_SPRITE**2 <= _MOST_PIXELS:  # sprites keep thin walls visible
        stride, size = 1, max(size, SMALLEST_SPRITE)
    painter = Painter(skin, size)
    pixels = painter.pixels(painter.slots(codes, Rect(0, 0, rows, columns), marks, stride))
    fitted = max(1, round(columns * scale)), max(1, round(rows * scale))
    return Image.fromarray(np.ascontiguousarray(pixels)).resize(fitted, Image.Resampling.BOX)


def thumbnail(level: Level, width: int, height: int, skin: Skin | None = None) -> Image.Image:
    if not level.grid.cells:
        return Image.new("RGBA", (1, 1))
    return picture_of(as_array(level.grid), skin or Skin(level), width, height, Marks.of(level))


class Skins:
    """Draws thumbnails, and caches the skins so that each set of sprites is read once."""

    def __init__(self) -> None:
        self._skins: dict[object, Skin] = {}

    def thumbnail(self, file: MapFile, width: int, height: int) -> Image.Image:
        level, settings = file.level, file.settings
        folder, files = settings.sprites, settings.sprite_files
        clear = settings.black_is_transparent
        if (key := (level.tiles, folder, tuple(files.items()), clear)) not in self._skins:
            try:
                self._skins[key] = load_skin(level, folder, files, clear).skin
            except MapkitError:
                self._skins[key] = Skin(level)
        return thumbnail(level, width, height, self._skins[key])
