"""A picture as styled text: each character is two pixels, one above the other."""

import os
import sys
from functools import cache
from itertools import groupby

from PIL import Image

from mapkit.play.terminal.board import Line

_UPPER_HALF = "\N{UPPER HALF BLOCK}"
_SHADES = " .:-=+*#%@"
# prompt_toolkit keeps every pair of colours that it has seen, so there must not be too many.
_FEWER_LEVELS = [level & 0xF8 | level >> 5 for level in range(256)] * 3


def picture_lines(picture: Image.Image) -> list[Line]:
    """The picture's height is even."""
    width, height = picture.size
    if os.environ.get("NO_COLOR"):
        grey = picture.convert("L").reduce((1, 2)).tobytes()
        text = "".join(_SHADES[level * len(_SHADES) // 256] for level in grey)
        return [[("", text[start : start + width])] for start in range(0, len(text), width)]
    colours = picture.point(_FEWER_LEVELS).tobytes().hex(" ", 3).split()
    block, lines = _UPPER_HALF if _can_show(_UPPER_HALF) else " ", []
    for top in range(0, width * height, 2 * width):
        pairs = zip(colours[top : top + width], colours[top + width : top + 2 * width], strict=True)
        lines.append(
            [
                (f"#{upper} bg:#{lower}", (" " if upper == lower else block) * len(list(run)))
                for (upper, lower), run in groupby(pairs)
            ]
        )
    return lines


@cache
def _can_show(character: str) -> bool:
    return bool(character.encode(sys.stdout.encoding or "ascii", "ignore"))
