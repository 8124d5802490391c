"""Swatches, links and completion, for a game whose header is lines of keys and values."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from lsprotocol import types
from pygls.uris import from_fs_path

from mapkit.core.editing import HeaderField
from mapkit.core.parts import editing_of
from mapkit.formats.locations import project_root
from mapkit.lsp.checking import Checked

_IMAGE_ENDINGS = (".xpm", ".png")
_MAX_LISTED_FILES = 2000
_KEY_SO_FAR = re.compile(r"[ \t]*([A-Za-z]*)")
_PATH_SO_FAR = re.compile(r"[ \t]*(\S+)[ \t]+(.*/)?([^/]*)")


def _fields(checked: Checked) -> Sequence[HeaderField]:
    file = checked.map
    if file is None or not (editing := editing_of(file.game)).keys_are_typed:
        return ()
    return editing.fields(file.level)


def colours(checked: Checked) -> list[types.ColorInformation]:
    swatches = []
    for field in _fields(checked):
        # A colour that cannot be read keeps its typed value, which may well be `#rrggbb`.
        if field.kind == "colour" and field.span and field.value.startswith("#"):
            line, column = field.span[0]
            if checked.buffer.line(line)[column - 1] != "#":
                red, green, blue = (part / 255 for part in bytes.fromhex(field.value[1:]))
                where = checked.buffer.range(*field.span)
                swatches.append(types.ColorInformation(where, types.Color(red, green, blue, 1.0)))
    return swatches


def spellings(
    checked: Checked, params: types.ColorPresentationParams
) -> list[types.ColorPresentation]:
    if not _fields(checked):
        return []
    colour = params.color
    text = ",".join(str(round(255 * part)) for part in (colour.red, colour.green, colour.blue))
    return [types.ColorPresentation(text, types.TextEdit(params.range, text))]


def links(checked: Checked) -> list[types.DocumentLink]:
    return [
        types.DocumentLink(
            checked.buffer.range(*field.span), from_fs_path(os.path.abspath(field.file))
        )
        for field in _fields(checked)
        if field.span and field.file
    ]


def completions(checked: Checked, where: types.Position) -> list[types.CompletionItem]:
    buffer, fields = checked.buffer, _fields(checked)
    line, column = buffer.from_client(where)
    typed = buffer.line(line)[: column - 1]
    if (key := _KEY_SO_FAR.fullmatch(typed)) and not buffer.line(line)[column - 1 :].strip():
        start, choices = key.start(1), _missing_keys(fields, line)
    elif (path := _PATH_SO_FAR.fullmatch(typed)) and _takes_path(fields, path[1]):
        start, choices = path.start(3), _files(os.path.dirname(buffer.path), path[2] or "")
    else:
        return []
    replaced = buffer.range((line, start + 1), (line, column))
    return [
        types.CompletionItem(
            text.rstrip(), kind=kind, detail=detail, text_edit=types.TextEdit(replaced, text)
        )
        for text, kind, detail in choices
    ]


Choice = tuple[str, types.CompletionItemKind, str | None]
"""The text to insert, its kind, and a few words about it."""


def _missing_keys(fields: Sequence[HeaderField], line: int) -> Iterator[Choice]:
    for field in fields:
        if field.span is None or field.span[0][0] == line:
            yield f"{field.key} ", types.CompletionItemKind.Keyword, field.label


def _takes_path(fields: Sequence[HeaderField], key: str) -> bool:
    """A key of the user's own, whose label is the key itself, may take anything."""
    return any(f.key == key and (f.kind == "image" or f.label == key) for f in fields)


def _files(own_folder: str, folder: str) -> Iterator[Choice]:
    """The images and folders in `folder`, counted from the project's root or the map's folder."""
    names = set()
    for root in (project_root(own_folder), own_folder):
        with suppress(OSError, ValueError), os.scandir(os.path.join(root, folder)) as entries:
            for entry in islice(entries, _MAX_LISTED_FILES):
                names.add(f"{entry.name}/" if entry.is_dir() else entry.name)
    for name in sorted(names):
        if name.isprintable() and not name.startswith("."):
            if name.endswith("/"):
                yield name, types.CompletionItemKind.Folder, None
            elif name.lower().endswith(_IMAGE_ENDINGS):
                yield name, types.CompletionItemKind.File, None
