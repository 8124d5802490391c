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
from mapkit.formats.images.xpm import MAX_SIDE, XPM42_SIGNATURE, is_xpm, read_xpm, read_xpm42

TEXTURE_EXTENSIONS = (".xpm", ".xpm42", ".png")
"""The formats that MiniLibX and MLX42 read."""
EXTENSIONS = (
    *TEXTURE_EXTENSIONS,
    *(".jpg", ".jpeg", ".bmp", ".gif", ".webp", ".tga", ".tif", ".tiff", ".ico", ".pcx"),
    *(".ppm", ".pgm", ".pbm", ".qoi", ".dds", ".avif"),
)
"""The files that count as images in a folder. A file that is named may have any name."""

_PNG_SIGNATURE = b"\x89PNG"
_PNG_DEPTH_AT = 24  # The bit depth's offset. The header is always a PNG's first chunk.
_LEFT_OUT = {"EPS", "XPM"}
"""Pillow reads EPS by running it in Ghostscript, and refuses many real XPM files."""


def read_sprite(path: str, is_texture: bool = False) -> Image.Image:
    """Read an image, or an animation's first frame, as RGBA. An error starts with the path.

    A texture must be in a format that MiniLibX or MLX42 reads.
    """
    try:
        data = read_linked_file(path).removeprefix(codecs.BOM_UTF8)
        if data.startswith(XPM42_SIGNATURE):
            return read_xpm42(data)
        if not is_xpm(data) and (image := _read_with_pillow(data, is_texture)):
            return image
        if is_xpm(data) or path.lower().endswith(".xpm"):
            return read_xpm(data)
        why = "it is damaged, or in an unknown format" if data else "it is empty"
        raise MapkitError(f"this cannot be read as an image: {why}")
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


def _read_with_pillow(data: bytes, is_texture: bool) -> Image.Image | None:
    """Decode the image, or return None if Pillow does not know its format."""
    if data.startswith(_PNG_SIGNATURE):
        formats = ["PNG"]  # loading Pillow's other readers takes longer than reading a sprite
    else:
        Image.init()
        formats = [name for name in Image.ID if name not in _LEFT_OUT]
    kind = "PNG" if formats == ["PNG"] else None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            image = Image.open(io.BytesIO(data), formats=formats)
            kind = image.format
            if max(image.size) > MAX_SIDE:
                raise Image.DecompressionBombError
            rgba = _as_rgba(image, data[_PNG_DEPTH_AT] if kind == "PNG" else 8)
    except Image.DecompressionBombError:
        raise MapkitError(f"a sprite may be at most {MAX_SIDE}x{MAX_SIDE} pixels") from None
    except Exception:  # Pillow's many readers raise errors of many types on a damaged file
        if kind is None:
            return None
        raise MapkitError(f"the {kind} file is damaged or cut off") from None
    if is_texture and kind != "PNG":
        raise MapkitError(f"its format is {kind}, which neither MiniLibX nor MLX42 reads")
    return rgba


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
