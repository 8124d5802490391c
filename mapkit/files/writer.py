"""Levels to text, through the game's own format."""

from dataclasses import replace

from mapkit.core.grid import Grid
from mapkit.core.level import Level
from mapkit.core.map_file import MapFile
from mapkit.core.parts import format_of
from mapkit.core.text import Layout


def level_rows(level: Level, grid: Grid | None = None) -> list[str]:
    """Each row of the level, or of a part of it, in the game's notation."""
    return format_of(level.game).rows(level, grid or level.grid)


def level_text(level: Level) -> str:
    """The level typed afresh, header and all, with none of its file's slips or prose."""
    plain = Layout(floor=level.layout.floor, separator=level.layout.separator)
    return format_of(level.game).write(replace(level, source=None, layout=plain)).string


def level_bytes(level: Level) -> bytes:
    """The level's own text: the very bytes that were read, but for the lines that were edited."""
    return format_of(level.game).write(level).data


def map_bytes(file: MapFile) -> bytes:
    """What a save of the whole file writes."""
    format = format_of(file.game)
    return format.join(file.heading, [format.write(level) for level in file.levels])
