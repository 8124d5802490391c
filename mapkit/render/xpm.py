"""Read XPM sprites as leniently as MiniLibX does. Pillow's reader refuses many real ones."""

import re
from functools import cache
from importlib.resources import files
from itertools import takewhile

from PIL import Image

from mapkit.core.errors import MapkitError
from mapkit.core.words import visible

MAX_SIDE = 4096

# Comments are matched too, so that quotes inside them are passed over. As in MiniLibX, a
# backslash in a string is an ordinary character.
_STRING_OR_COMMENT = re.compile(rb'"([^"]*)"|/\*.*?(?:\*/|\Z)|//[^\n]*', re.DOTALL)
_HEX = re.compile(r"#([0-9a-f]+)")
_COLOUR_KEYS = ("c", "g", "g4", "m")
_TRANSPARENT, _BLACK = bytes(4), b"\0\0\0\xff"


def read_xpm(data: bytes) -> Image.Image:
    """An RGBA image, in which `None` is all zeros."""
    strings = [found[1] for found in _STRING_OR_COMMENT.finditer(data) if found[1] is not None]
    if not strings:
        raise MapkitError("this is not an XPM image: it has no quoted header")
    width, height, colours, chars = _header(strings[0])
    if len(strings) < 1 + colours + height:
        raise MapkitError(
            f"the file is cut off: its header promises {colours} colours and {height} rows, "
            f"but only {len(strings) - 1} lines follow"
        )
    palette = {line[:chars]: _colour(line[chars:]) for line in strings[1 : 1 + colours]}
    rows = []
    for number, row in enumerate(strings[1 + colours : 1 + colours + height], 1):
        if len(row) < width * chars:
            raise MapkitError(f"row {number} has {len(row) // chars} pixels, not {width}")
        keys = (row[start : start + chars] for start in range(0, width * chars, chars))
        rows.append(b"".join([palette.get(key, _BLACK) for key in keys]))
    return Image.frombytes("RGBA", (width, height), b"".join(rows))


def _header(line: bytes) -> tuple[int, int, int, int]:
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
        return _from_hex(hexadecimal[1]) + b"\xff"
    name = first + "".join(takewhile(lambda word: word not in (*_COLOUR_KEYS, "s"), rest))
    return _x11_colours().get(name.replace("grey", "gray"), _BLACK)  # MiniLibX's choice too


def _from_hex(digits: str) -> bytes:
    if len(digits) % 3:
        return bytes.fromhex(digits[-6:].zfill(6))
    each = len(digits) // 3
    channels = (digits[start : start + each] for start in range(0, len(digits), each))
    return bytes.fromhex("".join((channel * 2)[:2] for channel in channels))


@cache
def _x11_colours() -> dict[str, bytes]:
    text = files(__package__).joinpath("x11_colours.txt").read_text("ascii")
    return {name: bytes.fromhex(rgb + "ff") for name, rgb in re.findall(r"(\w+)=(\w+)", text)}
