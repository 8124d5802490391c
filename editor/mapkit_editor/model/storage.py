"""Documents from files and back."""

import os
from dataclasses import replace
from pathlib import Path

from mapkit.core.errors import LoadError, MapkitError
from mapkit.core.level import Level
from mapkit.core.settings import Settings
from mapkit.core.words import visible
from mapkit.files.disk import make_folder, read_file, stamp, write_file
from mapkit.files.names import is_tiled
from mapkit.files.reader import blank_level
from mapkit.files.writer import level_bytes
from mapkit.tasks.load import STDIN, Loader
from mapkit_editor.model.document import Document


def open_or_create(loader: Loader, path: str) -> Document:
    if path == STDIN or os.path.lexists(path) or is_tiled(path):
        return open_document(loader, path)
    game = loader.game_of(path) or loader.games(path).default
    settings = loader.settings(game, path)
    return Document(blank_level(game, settings.options), settings, path)


def open_document(loader: Loader, path: str) -> Document:
    """A Tiled map opens as a copy with no name: saving over it would lose its layers and art."""
    before = stamp(path)
    try:
        # A new loader, since a `mapkit.toml` may have changed while the editor was open.
        file = replace(loader).load(path)
    except LoadError as error:
        raise MapkitError(f"cannot open {visible(path)}: {error}") from None
    level, settings = file.level, file.settings
    if path == STDIN or is_tiled(path):
        document = unsaved_document(level, settings)
        document.stem = document.stem if path == STDIN else Path(path).stem
        return document
    if level.grid.cells:
        document = Document(level, settings, path)
    else:
        document = Document(blank_level(level.game, level.options), settings, path)
        document.empty_file = level_bytes(level)
    document.disk_stamp = before
    return document


def unsaved_document(level: Level, settings: Settings, path: str | None = None) -> Document:
    if not level.grid.cells:
        level = blank_level(level.game, level.options)
    document = Document(level, settings, path)
    document.history.mark_unsaved()
    return document


def contents(document: Document) -> bytes:
    """What a save writes."""
    if document.empty_file is not None and not document.history.done:
        return document.empty_file
    return level_bytes(document.level())


def save(document: Document, path: str) -> None:
    document.commit()
    make_folder(os.path.dirname(path) or os.curdir)
    write_file(path, contents(document))
    document.path, document.disk_stamp = path, stamp(path)
    document.history.mark_saved()


def changed_on_disk(document: Document) -> bool:
    return document.path is not None and stamp(document.path) != document.disk_stamp


def matches_disk(document: Document) -> bool:
    """Whether the file, though touched, holds just what a save would write."""
    try:
        return document.path is not None and read_file(document.path) == contents(document)
    except LoadError:
        return False
