"""Write scenes and their textures as a program reads them, with the validator's verdicts."""

import io
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from mapkit.core.errors import MapkitError
from mapkit.core.options import Options
from mapkit.formats.level_io import read_level
from mapkit.games.cub3d import GAME, header
from mapkit.games.cub3d.texture_files import read_texture
from mapkit.tester.cases import ASSETS, CONTROL, Case, Dialect, File, join_lines

ROOM = ("111111111", "100000001", "100100001", "1000N0001", "100000101", "100000001", "111111111")
"""The control case's map: a rectangle, which every program accepts."""

IMAGE_KINDS = ("xpm", "png")
"""The formats of textures. MiniLibX reads XPM, and MLX42 reads PNG."""

_TEXTURES = {"NO": "north", "SO": "south", "WE": "west", "EA": "east", "S": "sprite"}
_VALUES = {"R": "640 480", "F": "96,88,80", "C": "140,180,220"}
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


@dataclass(frozen=True)
class Scenes:
    options: Options
    dialect: Dialect
    kind: str
    """The textures' format, one of `IMAGE_KINDS`."""
    extra_elements: Sequence[str] = ()

    def path(self, name: str) -> str:
        return f"./{ASSETS}/{name}.{self.kind}"

    def elements(self) -> dict[str, str]:
        """The whole line of each element, by its identifier."""
        return {
            name: f"{name} {_VALUES.get(name) or self.path(_TEXTURES.get(name, 'sprite'))}"
            for name in (*header.required(self.options), *self.extra_elements)
        }

    def header(self, changed: Mapping[str, str | None] | None = None) -> list[str]:
        """The header's lines, ending in a blank one. None in `changed` leaves an element out."""
        lines = {**self.elements(), **(changed or {})}.values()
        return [*(line for line in lines if line is not None), ""]

    def control_case(self) -> Case:
        return self.with_map(CONTROL, ROOM)

    def with_map(self, name: str, rows: Iterable[str]) -> Case:
        return self.case(name, [*self.header(), *rows])

    def with_elements(self, name: str, changed: Mapping[str, str | None], *files: File) -> Case:
        case = self.case(name, [*self.header(changed), *ROOM])
        return replace(case, assets=(*case.assets, *files))

    def case(self, name: str, lines: Iterable[str], filename: str = "") -> Case:
        """A case that expects the validator's verdict, which does not look at the textures."""
        case = self._judged(name, join_lines(lines), filename, self.options)
        return replace(case, assets=tuple(texture(stem, self.kind) for stem in _COLOURS))

    def own(self, folder: str, name: str, text: str, filename: str, options: Options) -> Case:
        """A case from one of the user's scenes, whose textures the program seeks from `folder`."""
        case = self._judged(name, text, filename, options)
        if case.expect == "reject":
            return case
        level = read_level(case.data or b"", GAME, options)
        paths = [header.value_of(level, element) or "" for element in header.textures(options)]
        for path in paths:
            try:
                read_texture(os.path.join(folder, path))
            except MapkitError:
                return replace(case, expect="reject", why=f"the texture {path} cannot be read")
        if case.expect == "accept" and not all(path.endswith(self.kind) for path in paths):
            return replace(case, expect="either", why=f"a texture is no {self.kind.upper()} file")
        return case

    def _judged(self, name: str, text: str, filename: str, options: Options) -> Case:
        case = Case(
            name, "accept", "the scene is valid", self.dialect.encode(text), filename, ".cub"
        )
        return case.validated(GAME, options.updated({"check-textures": False}))


def texture(name: str, kind: str, look: str = "") -> File:
    """A texture's file. It has the colour listed for `look`, or else for `name`."""
    return bricks(name, kind, _COLOURS[look or name], _MORTAR)


@cache
def bricks(name: str, kind: str, colour: str, mortar: str) -> File:
    """An image file of a brick wall, in two colours that are given in hexadecimal."""
    return File(f"{name}.{kind}", (_xpm if kind == "xpm" else _png)(colour, mortar))


def _xpm(colour: str, mortar: str) -> bytes:
    lines = [f"{_SIDE} {_SIDE} 2 1", f". c #{mortar}", f"# c #{colour}", *_ROWS]
    body = ",\n".join(f'"{line}"' for line in lines)
    return f"/* XPM */\nstatic char *texture[] = {{\n{body}\n}};\n".encode()


def _png(colour: str, mortar: str) -> bytes:
    from PIL import Image

    inks = {".": bytes.fromhex(f"{mortar}FF"), "#": bytes.fromhex(f"{colour}FF")}
    pixels, file = b"".join(inks[ink] for row in _ROWS for ink in row), io.BytesIO()
    Image.frombytes("RGBA", (_SIDE, _SIDE), pixels).save(file, "PNG")
    return file.getvalue()
