"""Add, remove, retitle and reorder the levels of a file that holds several."""

from collections.abc import Sequence
from dataclasses import replace

from mapkit.core.errors import MapkitError
from mapkit.core.level import Level
from mapkit.core.map_file import MapFile
from mapkit.core.parts import format_of
from mapkit.core.text import Text
from mapkit.core.words import visible
from mapkit.formats.level_io import (
    as_saved,
    blank_level,
    level_bytes,
    map_bytes,
    read_map,
)
from mapkit_editor.model.document import Document


def turn(document: Document, by: int) -> None:
    document.turn_to(max(0, min(document.index + by, document.level_count - 1)))


def add(document: Document, copy: bool = False) -> None:
    """Insert a blank level, or a copy of the current one, after the current level."""
    level, file = document.level(), _with_first_title(document.file())
    blank, levels = blank_level(document.game, document.options), list(file.levels)
    layout = level.layout._replace(bom=False, final_newline=True)
    levels.insert(file.index + 1, replace(level if copy else blank, source=None, layout=layout))
    _arrange(document, file, levels, file.index + 1)


def remove(document: Document) -> None:
    file = _with_first_title(document.file())
    levels = list(file.levels)
    if len(levels) == 1:
        raise MapkitError("a file needs one level at least")
    del levels[file.index]
    _arrange(document, file, levels, min(file.index, len(levels) - 1))


def move(document: Document, places: int) -> None:
    file = _with_first_title(document.file())
    levels, index = list(file.levels), file.index + places
    if 0 <= index < len(levels):
        levels.insert(index, levels.pop(file.index))
        _arrange(document, file, levels, index)


def title(file: MapFile, index: int) -> str:
    level = (_with_first_title(file) if index == 0 else file).levels[index]
    return visible(format_of(file.game).title(level))


def retitle(document: Document, new: str) -> None:
    """Give the current level another title, in one undo step."""
    file, format = _with_first_title(document.file()), format_of(document.game)
    if new == title(file, file.index):
        return
    if not new.isprintable():
        raise MapkitError("a title is one line of plain text")
    texts = [format.write(level) for level in file.levels]
    texts[file.index] = format.retitled(as_saved(file.level), new)
    before, after = _read(file, map_bytes(file)), _read(file, format.join(file.heading, texts))
    if len(before.levels) != len(file.levels):
        raise MapkitError("the file would not be read back with these levels: mend that first")
    if _grids(after) != _grids(before) or not title(after, file.index):
        raise MapkitError(f"'{visible(new)}' would not be read back as this level's title")
    document.arrange(after.levels, file.index, after.heading)


def _arrange(document: Document, file: MapFile, levels: Sequence[Level], index: int) -> None:
    if file.game.embedded:
        raise MapkitError("levels that stand in source code are added, removed and moved there")
    file = replace(file, levels=tuple(levels), index=index)
    # Reading the saved text back gives each level its new line numbers.
    saved = _read(file, map_bytes(file))
    if _grids(saved) == _grids(file):
        file = _under_heading(saved, file.heading)
    document.arrange(file.levels, index, file.heading)


def _with_first_title(file: MapFile) -> MapFile:
    """Move a line that touches the first level's rows from the heading to that level.

    While the other levels have no titles, the first one's is read as a part of the heading.
    """
    heading, source = file.heading, file.levels[0].source
    if not (heading and source and source.lines and source.lines[0] == heading.last_line + 1):
        return file
    is_around_levels = heading.last_line >= source.text.first_line  # as an XML document is
    if file.game.embedded or is_around_levels or format_of(file.game).title(file.levels[0]):
        return file
    whole = _under_heading(file, None).levels[0].source
    if whole and heading.last_line in whole.prose_lines:
        shorter = heading.edited({heading.last_line: []})
        return _under_heading(file, shorter if shorter.data else None)
    return file


def _under_heading(file: MapFile, heading: Text | None) -> MapFile:
    """The same text, with the border between its heading and its first level moved."""
    old, new = (text.data if text else b"" for text in (file.heading, heading))
    if old == new:
        return file
    first, line = file.levels[0], heading.string.count("\n") + 1 if heading else 1
    text = Text.decode((old + level_bytes(first))[len(new) :], first.layout.encoding, line)
    first = format_of(file.game).read(text, file.game, first.options, first.filename)
    return replace(file, heading=heading, levels=(first, *file.levels[1:]))


def _read(file: MapFile, data: bytes) -> MapFile:
    return read_map(Text.decode(data), file.game, file.settings, file.path, file.path)


def _grids(file: MapFile) -> list[object]:
    return [level.grid for level in file.levels]
