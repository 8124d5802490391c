"""Read MLX42's own sprite format: a header, colours in RGBA and rows, all without quotes."""

import re

import numpy as np
from PIL import Image

from mapkit.core.errors import MapkitError
from mapkit.core.words import visible
from mapkit.formats.images.xpm import paint_rows, read_header

SIGNATURE = b"!XPM42"

_COLOUR = re.compile(rb" #([0-9a-zA-Z]+)\s*")
_HEX_DIGITS = re.compile(rb"[0-9a-fA-F]*")
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)


def read_xpm42(data: bytes) -> Image.Image:
    """Read the file as RGBA. As in MLX42, a pixel whose colour is not listed is transparent."""
    header, *lines = data.splitlines()[1:] or [b""]
    width, height, colours, chars = read_header(header, len(lines))
    mode = header.split()[4:5]
    if mode not in ([b"c"], [b"m"]):
        raise MapkitError("the header must end in c for colour, or m for monochrome")
    palette = {line[:chars]: _colour(line, chars) for line in lines[:colours]}
    if mode == [b"m"]:
        palette = {key: _grey(colour) for key, colour in palette.items()}
    return paint_rows(lines[colours : colours + height], width, chars, palette, bytes(4))


def _colour(line: bytes, chars: int) -> bytes:
    """Parse a colour line. A channel that is left out is 0, so `#RRGGBB` is transparent."""
    if not (found := _COLOUR.fullmatch(line, chars)):
        shown = visible(line[:40].decode("latin-1"))
        raise MapkitError(f"the colour line '{shown}' needs the pixel, a space and #RRGGBBAA")
    channels = (_HEX_DIGITS.findall(found[1], start, start + 2) for start in range(0, 8, 2))
    return bytes(int(b"0" + b"".join(digits[:1]), 16) for digits in channels)


def _grey(colour: bytes) -> bytes:
    """Convert a colour to grey as MLX42 does, rounding each channel's share down first."""
    shares = _LUMA * np.frombuffer(colour[:3], np.uint8)
    return bytes([int(shares.astype(np.uint8).sum())] * 3) + colour[3:]
