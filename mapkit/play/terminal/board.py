"""Draw a board as styled text, from its cells or from a rendered picture."""

import os
import sys
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from mapkit.core.engine import Stat, View
from mapkit.core.level import Level
from mapkit.core.tiles import Look

if TYPE_CHECKING:
    from PIL.Image import Image

Line = list[tuple[str, str]]
"""Pairs of a prompt_toolkit style and its text."""

_BAR, _BAR_COLUMNS = ("\N{FULL BLOCK}", "\N{LIGHT SHADE}"), 5


def has_tall_glyphs(level: Level) -> bool:
    return any("\n" in tile.look.glyph for tile in level.tiles)


def board_lines(view: View, level: Level, width: int, height: int) -> list[Line]:
    """Draw the cells in view, each `width` columns wide and `height` lines tall."""
    window, lines = view.window, []
    for row in window.rows:
        codes = view.grid.row(row - window.top)
        blocks = [
            _block((level.tiles.look(code), *view.above.get(cell, ())), width, height)
            for cell, code in enumerate(codes, row * level.grid.width + window.left)
        ]
        # An edge that neighbours share is drawn by the later one, or else closes the board.
        is_last = row == window.rows[-1]
        for line in range(max(map(len, blocks)) if is_last else height):
            cuts = [block[line] if line < len(block) else [("", " ")] * width for block in blocks]
            characters = [each for cut in cuts for each in cut[:width]] + cuts[-1][width:]
            runs = groupby(characters, key=lambda character: character[0])
            lines.append([(style, "".join(text for _, text in run)) for style, run in runs])
    return lines


@cache
def _block(looks: tuple[Look, ...], width: int, height: int) -> list[Line]:
    """Draw one cell as styled characters. A one-line glyph is centred inside a taller one."""
    top = looks[-1]
    frame = next((look for look in reversed(looks) if "\n" in look.glyph), None)
    if frame is None:
        # A wall's `##` fills every line of its cell; a label shows on the middle one.
        label, middle = top.glyph.center(width), (height - 1) // 2
        texts = [label if at == middle or _is_texture(top) else " " * width for at in range(height)]
        return [_styled(top, text) for text in texts]
    texts = frame.glyph.split("\n")
    columns = max(width, *map(len, texts))
    block = [_styled(frame, text.ljust(columns)) for text in texts]
    if top is not frame:
        label = top.glyph[:width]
        left = (columns - len(label) + 1) // 2
        block[len(block) // 2][left : left + len(label)] = _styled(top, label)
    return block


def stat_line(stat: Stat) -> Line:
    """Draw a figure's value: as a bar or icons if it has them, and always in words."""
    if stat.icons:
        icons = [
            [*_styled(look, look.glyph.strip()), ("bold", f" {name} ")] for look, name in stat.icons
        ]
        return [part for icon in icons for part in icon]
    if stat.bar is None:
        return [("bold", stat.text)]
    full, empty = _BAR if all(map(_can_show, _BAR)) else ("#", "-")
    filled = max(1, int(stat.bar * _BAR_COLUMNS)) if stat.bar else 0
    colour = "#e0443e" if stat.is_low else "#3aa655"
    bar = [(colour, full * filled), ("#8a8a8a", empty * (_BAR_COLUMNS - filled))]
    return [("bold", f"{stat.text} "), *bar]


def _is_texture(look: Look) -> bool:
    return look.solid and len(look.glyph) > 1 and not look.glyph.strip("#\n")


def _styled(look: Look, text: str) -> Line:
    if not look.solid:
        style = f"bold {look.colour}"
    elif _is_texture(look):
        style = f"bg:{look.colour} {look.colour}"  # the text shows only without colours
    else:
        is_light = sum(bytes.fromhex(look.colour[1:])) > 450
        style = f"bold bg:{look.colour} {'#000000' if is_light else '#ffffff'}"
    return [(style, character) for character in text]


_UPPER_HALF = "\N{UPPER HALF BLOCK}"
_SHADES = " .:-=+*#%@"
# prompt_toolkit keeps every pair of colours that it has seen, so there must not be too many.
_FEWER_LEVELS = [level & 0xF8 | level >> 5 for level in range(256)] * 3


def picture_lines(picture: "Image") -> list[Line]:
    """Draw a picture of even height with half blocks: two pixels per character."""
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
