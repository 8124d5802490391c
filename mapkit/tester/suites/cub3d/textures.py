"""The textures that come with every scene."""

import io
from functools import cache

from mapkit.tester.cases import File

IMAGE_KINDS = ("xpm", "png")
"""The formats of textures. MiniLibX reads XPM, and MLX42 reads PNG."""

_SIDE = 64
_COLOURS = {
    "north": "B0413E",
    "south": "3E7CB0",
    "west": "4FA35A",
    "east": "D1A03C",
    "sprite": "8A56B8",
}
_MORTAR = "D8D2C4"
_ROWS = [
    "".join("." if y % 16 < 2 or (x + y // 16 * 16) % 32 < 2 else "#" for x in range(_SIDE))
    for y in range(_SIDE)
]
"""A pattern of bricks, so that the picture changes as the player walks."""


@cache
def texture(name: str, kind: str, look: str = "") -> File:
    """A texture's file. It has the colour listed for `look`, or else for `name`."""
    colour = _COLOURS[look or name]
    return File(f"{name}.{kind}", _xpm(colour) if kind == "xpm" else _png(colour))


def all_textures(kind: str) -> tuple[File, ...]:
    return tuple(texture(name, kind) for name in _COLOURS)


def _xpm(colour: str) -> bytes:
    lines = [f"{_SIDE} {_SIDE} 2 1", f". c #{_MORTAR}", f"# c #{colour}", *_ROWS]
    body = ",\n".join(f'"{line}"' for line in lines)
    return f"/* XPM */\nstatic char *texture[] = {{\n{body}\n}};\n".encode()


def _png(colour: str) -> bytes:
    from PIL import Image

    inks = {".": bytes.fromhex(f"{_MORTAR}FF"), "#": bytes.fromhex(f"{colour}FF")}
    pixels, file = b"".join(inks[ink] for row in _ROWS for ink in row), io.BytesIO()
    Image.frombytes("RGBA", (_SIDE, _SIDE), pixels).save(file, "PNG")
    return file.getvalue()
