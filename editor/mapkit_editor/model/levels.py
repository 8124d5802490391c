"""Add, remove and reorder the levels of a file that holds several."""

from collections.abc import Sequence
from dataclasses import replace

from mapkit.core.errors import MapkitError
from mapkit.core.level import Level
from mapkit.core.text import Text
from mapkit.formats.level_io import blank_level, map_bytes, read_map
from mapkit_editor.model.document import Document


def turn(document: Document, by: int) -> None:
    document.turn_to(max(0, min(document.index + by, document.level_count - 1)))


def add(document: Document, copy: bool = False) -> None:
    """Insert a blank level, or a copy of the current one, after the current level."""
    level, levels = document.level(), list(document.file().levels)
    blank = blank_level(document.game, document.options)
    layout = level.layout._replace(bom=False, final_newline=True)
    levels.insert(document.index + 1, replace(level if copy else blank, source=None, layout=layout))
    _arrange(document, levels, document.index + 1)


def remove(document: Document) -> None:
    levels = list(document.file().levels)
    if len(levels) == 1:
        raise MapkitError("a file needs one level at least")
    del levels[document.index]
    _arrange(document, levels, min(document.index, len(levels) - 1))


def move(document: Document, places: int) -> None:
    levels, index = list(document.file().levels), document.index + places
    if 0 <= index < len(levels):
        levels.insert(index, levels.pop(document.index))
        _arrange(document, levels, index)


def _arrange(document: Document, levels: Sequence[Level], index: int) -> None:
    file = replace(document.file(), levels=tuple(levels), index=index)
    # Reading the saved text back gives each level its new line numbers.
    saved = read_map(Text.decode(map_bytes(file)), file.game, file.settings, file.path, file.path)
    # Beside a level with no title, the first one's title may be read as part of the heading.
    headings = [each.heading.data if each.heading else b"" for each in (saved, file)]
    grids = [[level.grid for level in each.levels] for each in (saved, file)]
    if headings[0] == headings[1] and grids[0] == grids[1]:
        file = saved
    document.arrange(file.levels, index, file.heading)
