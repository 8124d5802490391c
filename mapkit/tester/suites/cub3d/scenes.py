"""Write scenes as a program reads them, and take each one's verdict from the validator."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from mapkit.core.errors import MapkitError
from mapkit.core.options import Options
from mapkit.formats.level_io import read_level
from mapkit.games.cub3d import GAME, header
from mapkit.games.cub3d.texture_files import read_texture
from mapkit.tester.cases import ASSETS, CONTROL, Case, Dialect, File, join_lines
from mapkit.tester.suites.cub3d.textures import all_textures

ROOM = ("111111111", "100000001", "100100001", "1000N0001", "100000101", "100000001", "111111111")
"""The control case's map: a rectangle, which every program accepts."""

_TEXTURES = {"NO": "north", "SO": "south", "WE": "west", "EA": "east", "S": "sprite"}
_VALUES = {"R": "640 480", "F": "96,88,80", "C": "140,180,220"}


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
        return replace(case, assets=all_textures(self.kind))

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
