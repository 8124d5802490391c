"""Documents from files and back."""

import os
from dataclasses import replace
from pathlib import Path

from mapkit.config.settings import Settings
from mapkit.core.errors import LoadError, MapkitError
from mapkit.core.level import Level
from mapkit.core.words import counted, listed, visible
from mapkit.files.disk import make_folder, read_file, stamp, write_file
from mapkit.files.names import is_tiled
from mapkit.files.writer import level_bytes
from mapkit.games import default_game
from mapkit.tasks.load import STDIN, Loader
from mapkit_editor.model.document import Document


def open_or_create(loader: Loader, path: str) -> Document:
    if path == STDIN or os.path.lexists(path) or is_tiled(path):
        return open_document(loader, path)
    game = loader.game_of(path) or default_game()
    settings = loader.settings(game, os.path.dirname(path))
    return Document(game.blank(settings.options), settings, path)


def open_document(loader: Loader, path: str) -> Document:
    """A Tiled map opens as a copy with no name: saving over it would lose its layers and art."""
    before = stamp(path)
    try:
        # A new loader, since a `mapkit.toml` may have changed while the editor was open.
        _, level, settings = replace(loader).load(path)
    except LoadError as error:
        raise MapkitError(f"cannot open {visible(path)}: {error}") from None
    if path == STDIN or is_tiled(path):
        document = unsaved_document(level, settings)
        document.stem = document.stem if path == STDIN else Path(path).stem
        return document
    if level.grid.cells:
        document = Document(level, settings, path)
    else:
        document = Document(level.game.blank(level.options), settings, path)
        document.empty_file = level_bytes(level)
    document.disk_stamp = before
    return document


def unsaved_document(level: Level, settings: Settings, path: str | None = None) -> Document:
    if not level.grid.cells:
        level = level.game.blank(level.options)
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


def tidying(document: Document) -> str:
    """What the file had that a save will no longer write, now that the map is edited."""
    steps = document.history.done
    source = steps[0].backward.form.source if steps and not document.form.source else None
    if source is None:
        return ""
    changes = (
        (source.blank_count, "drops the blank lines"),
        (source.padded_rows, "drops the padding"),
        (source.prose_lines, f"drops {counted(len(source.prose_lines), 'line')} of text"),
        (source.separated_rows, "drops the separators"),
        (source.odd_rows, "fills out the short rows"),
        (source.folds, "writes pieces in capitals"),
    )
    return listed([change for applies, change in changes if applies], limit=len(changes))
