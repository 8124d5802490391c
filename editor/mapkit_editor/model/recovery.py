"""Copies of unsaved work, kept apart from the real files and offered back after a crash."""

import glob
import json
import os
import sys
import time
from contextlib import suppress
from dataclasses import replace
from typing import Any, BinaryIO, NamedTuple

from mapkit.core.errors import MapkitError, reason
from mapkit.core.grid import Grid
from mapkit.core.level import Level
from mapkit.core.text import Layout
from mapkit.core.words import visible
from mapkit.files.disk import make_folder, read_file, write_file
from mapkit.files.user_data import data_folder
from mapkit.tasks.load import Loader
from mapkit_editor.model.document import Document
from mapkit_editor.model.storage import unsaved_document

RECOVERY_VERSION = 1

_QUIET_SECONDS = 0.5
_LONGEST_WAIT = 5.0


class Recovery:
    """One window's copy. A lock, which a crash releases, tells other windows that it is in use."""

    def __init__(self) -> None:
        self._path = data_folder("recovery", f"{time.time_ns():020}-{os.getpid()}.json")
        self._lock: BinaryIO | None = None
        self._written: object = None
        self._seen: object = None
        self._changed_at = self._behind_since = 0.0

    def keep_up(self, document: Document) -> None:
        """Call often: writes the copy at a pause in the work, or every few seconds without one."""
        if not document.modified:
            self.discard()
            return
        version, now = (id(document), document.revision), time.monotonic()
        if version != self._seen:
            if self._seen == self._written:
                self._behind_since = now
            self._seen, self._changed_at = version, now
        due = now - self._changed_at >= _QUIET_SECONDS or now - self._behind_since >= _LONGEST_WAIT
        if due and version != self._written:
            self.write(document)

    def write(self, document: Document) -> None:
        self._written = self._seen = id(document), document.revision
        level = document.level()
        record = {
            "version": RECOVERY_VERSION,
            "path": document.path and os.path.abspath(document.path),
            "disk-stamp": document.disk_stamp,
            "game": level.game.name,
            "options": level.options.changed(),
            "layout": level.layout._asdict(),
            "width": level.grid.width,
            "cells": level.grid.cells.decode("latin-1"),
            "strays": level.strays,
        }
        make_folder(os.path.dirname(self._path))
        self._lock = self._lock or _take_lock(self._path)
        write_file(self._path, json.dumps(record).encode())

    def discard(self) -> None:
        self._written = self._seen = None
        if self._lock:
            self.release()
            remove(self._path)

    def release(self) -> None:
        """Leave the copy for the next start."""
        if self._lock:
            self._lock.close()
        self._lock = None


class Orphan(NamedTuple):
    """A copy whose window is gone."""

    path: str

    @property
    def age(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(os.path.getmtime(self.path)))

    def restore(self, loader: Loader) -> Document:
        try:
            return _document(json.loads(read_file(self.path)), loader)
        except (MapkitError, ValueError, LookupError, TypeError, ArithmeticError) as error:
            cause = error if isinstance(error, MapkitError) else "it is damaged"
            raise MapkitError(f"cannot restore {visible(self.path)}: {cause}") from None


def _document(record: dict[str, Any], loader: Loader) -> Document:
    if record["version"] > RECOVERY_VERSION:
        raise MapkitError("a newer mapkit wrote it")
    game, path = loader.games(record["path"]).named(record["game"]), record["path"]
    cells, width = record["cells"].encode("latin-1"), record["width"]
    level = Level(
        game,
        Grid(width, len(cells) // width, cells),
        game.configure(record["options"]),
        layout=Layout(**record["layout"]),
        strays=tuple(record["strays"]),
    )
    settings = replace(loader, mixed=True).settings(game, path)
    document = unsaved_document(level, settings, path)
    document.disk_stamp = record["disk-stamp"] and tuple(record["disk-stamp"])
    return document


def orphans() -> list[Orphan]:
    """Newest first."""
    found = []
    for path in glob.glob(os.path.join(glob.escape(data_folder("recovery")), "*.json")):
        with suppress(MapkitError):
            _take_lock(path).close()
            found.append(Orphan(path))
    return sorted(found, reverse=True)


def remove(path: str) -> None:
    for file in (path, f"{path}.lock"):
        with suppress(OSError):
            os.remove(file)


def _take_lock(path: str) -> BinaryIO:
    lock = None
    try:
        lock = open(f"{path}.lock", "wb")  # noqa: SIM115
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        if lock:
            lock.close()
        raise MapkitError(f"cannot keep a recovery copy: {reason(error)}") from None
    return lock
