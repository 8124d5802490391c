"""What cub3D adds to the editor: the header's fields, two commands, and a view from the cursor."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from mapkit.core.editing import Action, Cone, Editing, HeaderField
from mapkit.core.errors import MapkitError
from mapkit.core.level import Level
from mapkit.core.text import Position
from mapkit.formats.locations import project_root
from mapkit.games.cub3d.closing import walled_in
from mapkit.games.cub3d.header import (
    BLANKS,
    COLOURS,
    IMAGE_ENDINGS,
    KNOWN,
    colour_of,
    optional,
    required,
    textures,
    value_of,
    with_value,
)
from mapkit.games.cub3d.lines import scene_source
from mapkit.games.cub3d.pose import Pose, start_cell, start_pose
from mapkit.games.cub3d.texture_files import find_texture
from mapkit.games.cub3d.tiles import START, ground_codes

if TYPE_CHECKING:
    from PIL.Image import Image

_CLOCKWISE = bytes.maketrans(START.codes, START.codes[1:] + START.codes[:1])


def _turn_start(level: Level) -> Level:
    return level.edited(level.grid.with_cells(level.grid.cells.translate(_CLOCKWISE)))


def _wall_in(level: Level) -> Level:
    return level.edited(walled_in(level.grid, ground_codes(level.tiles)))


class SceneEditing(Editing):
    keys_are_typed = True
    actions = (
        Action("Turn the start", "t", _turn_start, "turn"),
        Action("Wall in all floor", "w", _wall_in, "enclose"),
    )

    def fields(self, level: Level) -> Sequence[HeaderField]:
        names = (*required(level.options), *optional(level.options))
        return [_field(level, name)._replace(span=_value_span(level, name)) for name in names]

    def with_field(self, level: Level, key: str, value: str) -> Level:
        value = value.strip(BLANKS)
        if any(character in value for character in "\r\n\0"):
            raise MapkitError("an element's value must fit on one line")
        old = value_of(level, key)
        if key in COLOURS and value.startswith("#"):
            colour = _parse_colour(value)
            if colour_of(old or "") == colour:  # The colour is unchanged, so keep its spelling.
                return level
            value = ",".join(map(str, colour))
        elif os.path.isabs(value) and value != old:
            value = _as_the_program_finds_it(level, value)
        return level if value == (old or "") else with_value(level, key, value)

    def preview(
        self, level: Level, cell: int | None, size: tuple[int, int], turn: float = 0
    ) -> "Image | None":
        from mapkit.games.cub3d.view import render

        pose = _viewer(level, cell, turn)
        return pose and render(level, pose, size, [pose.cell(level.grid)])

    def cone(self, level: Level, cell: int | None, turn: float = 0) -> Cone | None:
        from mapkit.games.cub3d.view import sight_lines

        pose = _viewer(level, cell, turn)
        return pose and Cone((pose.x, pose.y), sight_lines(level, pose, [pose.cell(level.grid)]))


def _viewer(level: Level, cell: int | None, turn: float) -> Pose | None:
    """The pose on `cell`, or on the start if nobody can stand on `cell`."""
    grid = level.grid
    if cell is None or cell >= len(grid.cells) or grid.cells[cell] not in ground_codes(level.tiles):
        cell = start_cell(grid)
    if cell is None:
        return None
    pose = start_pose(grid, cell)
    return pose._replace(angle=pose.angle + turn)


def _field(level: Level, identifier: str) -> HeaderField:
    value = value_of(level, identifier) or ""
    is_known = identifier in required(level.options)
    label = KNOWN[identifier].name.capitalize() if is_known else identifier
    if identifier in COLOURS:
        colour = colour_of(value)
        return HeaderField(
            identifier, label, "colour", f"#{bytes(colour).hex()}" if colour else value
        )
    if identifier in textures(level.options) or value.endswith(IMAGE_ENDINGS):
        return HeaderField(identifier, label, "image", value, find_texture(level, value))
    return HeaderField(identifier, label, "text", value)


def _value_span(level: Level, identifier: str) -> tuple[Position, Position] | None:
    if source := scene_source(level):
        for element, line in zip(source.header, source.element_lines, strict=True):
            if element.identifier == identifier:
                return line.value_at, (line.number, line.value_at[1] + len(line.value))
    return None


def _parse_colour(value: str) -> tuple[int, int, int]:
    try:
        red, green, blue = bytes.fromhex(value[1:])
    except ValueError:
        raise MapkitError(f"'{value}' is no colour such as #80c0ff") from None
    return red, green, blue


def _as_the_program_finds_it(level: Level, file: str) -> str:
    """Make a texture's path relative to the project's root, where the user's program is started.

    A file outside the project keeps its absolute path.
    """
    root = project_root(os.path.dirname(level.filename or "") or os.curdir)
    # With no repository the root is just the scene's folder, and textures are often beside that.
    for folder in (root, os.getcwd()):
        if file.startswith(os.path.join(folder, "")):
            path = "./" + os.path.relpath(file, folder).replace(os.sep, "/")
            found = find_texture(level, path)
            if found is None or (os.path.exists(file) and os.path.samefile(found, file)):
                return path
    return file


EDITING = SceneEditing()
