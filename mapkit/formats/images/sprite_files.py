"""Read a sprite file, whose format is told from its content rather than its name."""

import codecs
import io
import warnings

import numpy as np
from PIL import Image

from mapkit.core.errors import MapkitError
from mapkit.core.tiles import SpriteSheet
from mapkit.core.words import visible
from mapkit.formats.disk import read_linked_file
from mapkit.formats.images.xpm import MAX_SIDE, XPM42_SIGNATURE, read_xpm, read_xpm42

EXTENSIONS = (".xpm", ".xpm42", ".png")

_PNG_DEPTH_AT = 24  # The bit depth's offset. The header is always a PNG's first chunk.


def read_sprite(path: str) -> Image.Image:
    """Read a PNG, XPM or XPM42 file as an RGBA image. An error's message starts with the path."""
    try:
        data = read_linked_file(path).removeprefix(codecs.BOM_UTF8)
        if data.startswith(b"\x89PNG"):
            return _read_png(data)
        return read_xpm42(data) if data.startswith(XPM42_SIGNATURE) else read_xpm(data)
    except MapkitError as error:
        raise MapkitError(f"{visible(path)}: {error}") from None


class Squares:
    """The squares of a sprite sheet. A strip that is left over at an edge is none of them."""

    def __init__(self, sheet: SpriteSheet) -> None:
        self._image, self._size = read_sprite(sheet.image), sheet.size
        self._step = sheet.size + sheet.spacing
        self.columns, self.rows = ((n + sheet.spacing) // self._step for n in self._image.size)
        if not len(self):
            width, height = self._image.size
            problem = f"it is {width}x{height} pixels, too small for a square of {sheet.size}"
            raise MapkitError(f"{visible(sheet.image)}: {problem}")

    def __len__(self) -> int:
        return self.columns * self.rows

    def __getitem__(self, number: int) -> Image.Image:
        if not 0 <= number < len(self):
            raise IndexError(number)
        top, left = (place * self._step for place in divmod(number, self.columns))
        return self._image.crop((left, top, left + self._size, top + self._size))


def _read_png(data: bytes) -> Image.Image:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            image = Image.open(io.BytesIO(data), formats=["PNG"])
        if max(image.size) > MAX_SIDE:
            raise Image.DecompressionBombError
        return _as_rgba(image, data[_PNG_DEPTH_AT])
    except Image.DecompressionBombError:
        raise MapkitError(f"a sprite may be at most {MAX_SIDE}x{MAX_SIDE} pixels") from None
    except (OSError, SyntaxError, ValueError):
        raise MapkitError("the PNG file is damaged or cut off") from None


def _as_rgba(image: Image.Image, depth: int) -> Image.Image:
    """Convert to RGBA, working around two faults of Pillow's.

    It clips 16-bit grey to white, and it leaves a transparent colour at the file's bit depth.
    """
    clear = image.info.get("transparency")
    if image.mode.startswith("I"):
        levels = np.asarray(image)
        grey = (levels >> 8).astype(np.uint8)
        alpha = np.where(levels == clear, np.uint8(0), np.uint8(255))
        return Image.fromarray(np.dstack([grey, grey, grey, alpha]))
    if clear is not None and image.mode == "L" and clear < 1 << depth:
        image.info["transparency"] = clear * 255 // ((1 << depth) - 1)
    elif clear is not None and image.mode == "RGB" and depth == 16:
        image.info["transparency"] = tuple(channel >> 8 for channel in clear)
    return image.convert("RGBA")
