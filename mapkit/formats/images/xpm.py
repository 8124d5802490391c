"""Read XPM sprites as leniently as MiniLibX does, and MLX42's own variant, XPM42.

Pillow's reader refuses many real XPM files.
"""

import re
from functools import cache
from importlib.resources import files

import numpy as np
from PIL import Image

from mapkit.core.errors import MapkitError
from mapkit.core.words import visible

MAX_SIDE = 4096
XPM42_SIGNATURE = b"!XPM42"

# Comments are matched too, so that quotes inside them are passed over. As in MiniLibX, a
# backslash in a string is an ordinary character.
_STRING_OR_COMMENT = re.compile(rb'"([^"]*)"|/\*.*?(?:\*/|\Z)|//[^\n]*', re.DOTALL)
_OPENING_COMMENT = re.compile(rb"\s*/\* *XPM")
_FOUR_NUMBERS = re.compile(rb"(?:\s*[0-9]+\b){4}")
_SIGNATURE_BYTES = 16
_HEX = re.compile(r"#(?:0x)?([0-9a-f]*)")
_COLOUR_KEYS = ("c", "g", "g4", "m")
_TRANSPARENT, _BLACK = bytes(4), b"\0\0\0\xff"
_LONG_MAX = 2**63 - 1
_NONE_PIXELS = (0xFFFFFFFF, 0xFF000000)  # what MiniLibX reads `None` as, and what it stores for it
_XPM42_COLOUR = re.compile(rb" #([0-9a-zA-Z]+)\s*")
_HEX_DIGITS = re.compile(rb"[0-9a-fA-F]*")
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)

# MiniLibX reads two words of a name, and takes the first X11 colour that begins with them.
_THIRD_WORDS = {
    "dark olive": "green",
    "dark sea": "green",
    "dark slate": "gray",
    "deep sky": "blue",
    "light goldenrod": "yellow",
    "light sea": "green",
    "light sky": "blue",
    "light slate": "gray",
    "light steel": "blue",
    "medium sea": "green",
    "medium slate": "blue",
    "medium spring": "green",
    "medium violet": "red",
    "pale violet": "red",
}


def is_xpm(data: bytes) -> bool:
    """Whether the data is text that opens with XPM's comment or its header of four numbers."""
    strings = (found[1] for found in _STRING_OR_COMMENT.finditer(data) if found[1] is not None)
    is_text = b"\0" not in data[:_SIGNATURE_BYTES]
    return is_text and bool(_OPENING_COMMENT.match(data) or _FOUR_NUMBERS.match(next(strings, b"")))


def read_xpm(data: bytes) -> Image.Image:
    """Read an XPM file as an RGBA image. Pixels of the colour `None` are all zeros."""
    strings = [found[1] for found in _STRING_OR_COMMENT.finditer(data) if found[1] is not None]
    if not strings:
        why = "it has no quoted header" if data.strip() else "it is empty"
        raise MapkitError(f"this is not an XPM image: {why}")
    header, *lines = strings
    # Errors quote the file, so one that is no XPM at all must be refused before they can.
    if not is_xpm(data):
        raise MapkitError("this is not an XPM image: it has no header of four numbers")
    width, height, colours, chars = _read_header(header, len(lines))
    palette = {line[:chars]: _colour(line[chars:]) for line in lines[:colours]}
    return _paint_rows(lines[colours : colours + height], width, chars, palette, _BLACK)


def _paint_rows(
    rows: list[bytes], width: int, chars: int, palette: dict[bytes, bytes], unlisted: bytes
) -> Image.Image:
    """Build an RGBA image from rows that have `chars` characters for each pixel."""
    pixels = []
    for number, row in enumerate(rows, 1):
        if len(row) < width * chars:
            raise MapkitError(f"row {number} has {len(row) // chars} pixels, not {width}")
        keys = (row[start : start + chars] for start in range(0, width * chars, chars))
        pixels.append(b"".join([palette.get(key, unlisted) for key in keys]))
    return Image.frombytes("RGBA", (width, len(rows)), b"".join(pixels))


def _read_header(line: bytes, lines_after: int) -> tuple[int, int, int, int]:
    """The width, the height, the number of colours, and the characters a pixel."""
    words = line.split()[:4]
    if len(words) < 4 or not all(word.isdigit() and len(word) < 20 for word in words):
        shown = visible(line[:40].decode("latin-1"))
        raise MapkitError(
            f'the header "{shown}" needs four numbers: width, height, colours, characters a pixel'
        )
    width, height, colours, chars = map(int, words)
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise MapkitError(f"the size {width}x{height} is not from 1x1 to {MAX_SIDE}x{MAX_SIDE}")
    if not colours or not chars:
        raise MapkitError("the header allows no colours, or no characters a pixel")
    if lines_after < colours + height:
        raise MapkitError(
            f"the file is cut off: its header promises {colours} colours and {height} rows, "
            f"but only {lines_after} lines follow"
        )
    return width, height, colours, chars


def _colour(definition: bytes) -> bytes:
    words = definition.decode("latin-1").lower().split()
    key = next((key for key in _COLOUR_KEYS if key in words[:-1]), None)
    if key is None:
        raise MapkitError(f"the colour line '{visible(' '.join(words)[:40])}' names no colour")
    first, *rest = words[words.index(key) + 1 :]
    if first == "none":
        return _TRANSPARENT
    if hexadecimal := _HEX.match(first):
        return _from_hex(hexadecimal[1])
    second = "" if not rest or rest[0] in (*_COLOUR_KEYS, "s") else rest[0]
    name = first + second + _THIRD_WORDS.get(f"{first} {second}", "")
    # MiniLibX too draws an unknown name as black.
    return _x11_colours().get(name.replace("grey", "gray"), _BLACK)


def _from_hex(digits: str) -> bytes:
    """MiniLibX reads the digits as one C `int`, so `#f80` is `#000f80`, not X11's `#ff8800`."""
    pixel = min(int(digits or "0", 16), _LONG_MAX) & 0xFFFFFFFF
    return _TRANSPARENT if pixel in _NONE_PIXELS else pixel.to_bytes(4, "big")[1:] + b"\xff"


@cache
def _x11_colours() -> dict[str, bytes]:
    text = files(__package__).joinpath("x11_colours.txt").read_text("ascii")
    return {name: bytes.fromhex(rgb + "ff") for name, rgb in re.findall(r"(\w+)=(\w+)", text)}


def read_xpm42(data: bytes) -> Image.Image:
    """Read an XPM42 file, which has no quotes. As in MLX42, an unlisted colour is transparent."""
    header, *lines = data.splitlines()[1:] or [b""]
    width, height, colours, chars = _read_header(header, len(lines))
    mode = header.split()[4:5]
    if mode not in ([b"c"], [b"m"]):
        raise MapkitError("the header must end in c for colour, or m for monochrome")
    palette = {line[:chars]: _xpm42_colour(line, chars) for line in lines[:colours]}
    if mode == [b"m"]:
        palette = {key: _grey(colour) for key, colour in palette.items()}
    return _paint_rows(lines[colours : colours + height], width, chars, palette, bytes(4))


def _xpm42_colour(line: bytes, chars: int) -> bytes:
    """Parse a colour line. A channel that is left out is 0, so `#RRGGBB` is transparent."""
    if not (found := _XPM42_COLOUR.fullmatch(line, chars)):
        shown = visible(line[:40].decode("latin-1"))
        raise MapkitError(f"the colour line '{shown}' needs the pixel, a space and #RRGGBBAA")
    channels = (_HEX_DIGITS.findall(found[1], start, start + 2) for start in range(0, 8, 2))
    return bytes(int(b"0" + b"".join(digits[:1]), 16) for digits in channels)


def _grey(colour: bytes) -> bytes:
    """Convert a colour to grey as MLX42 does, rounding each channel's share down first."""
    shares = _LUMA * np.frombuffer(colour[:3], np.uint8)
    return bytes([int(shares.astype(np.uint8).sum())] * 3) + colour[3:]
