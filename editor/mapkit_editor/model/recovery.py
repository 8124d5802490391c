"""Copies of unsaved work, kept apart from the real files and offered back after a crash."""

import glob
import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from mapkit.core.errors import MapkitError, reason
from mapkit.core.game import Game
from mapkit.core.grid import Grid
from mapkit.core.level import FIRST_STRAY, Level
from mapkit.core.map_file import MapFile
from mapkit.core.options import Options
from mapkit.core.parts import format_of
from mapkit.core.text import Layout, Text
from mapkit.core.words import visible
from mapkit.formats.disk import make_folder, read_linked_file, write_file
from mapkit.formats.level_io import level_bytes
from mapkit.formats.locations import data_folder
from mapkit.tasks.load import Loader
from mapkit_editor.model.document import Document

if TYPE_CHECKING:
    from filelock import BaseFileLock

RECOVERY_VERSION = 2
"""Version 2 holds the text of the file. Version 1 held a single grid."""

_QUIET_SECONDS = 0.5
_LONGEST_WAIT = 5.0
_RETRY_SECONDS = 2.0


Record = dict[str, Any]


class Restored(NamedTuple):
    document: Document
    warning: str = ""


class Recovery:
    """One document's recovery copy. A file lock, which a crash releases, marks it as in use."""

    def __init__(self, document: Document, clock: Callable[[], float] = time.monotonic) -> None:
        name = f"{time.time_ns():020}-{os.urandom(4).hex()}.json"
        self._path = data_folder("recovery", name)
        self._document, self._clock = document, clock
        self._lock: BaseFileLock | None = None
        self._written: object = None
        self._seen: object = None
        self._changed_at = self._behind_since = self._retry_at = 0.0

    def poll(self) -> None:
        """Write the copy at a pause in the edits, or every few seconds if there is no pause."""
        if not self._document.modified:
            self.discard()
            return
        version, now = self._version, self._clock()
        if version != self._seen:
            if self._seen == self._written:
                self._behind_since = now
            self._seen, self._changed_at = version, now
        due = now - self._changed_at >= _QUIET_SECONDS or now - self._behind_since >= _LONGEST_WAIT
        if due and version != self._written and now >= self._retry_at:
            self._retry_at = now + _RETRY_SECONDS
            self.write()
            self._retry_at = now

    def write(self) -> None:
        make_folder(os.path.dirname(self._path))
        self._lock = self._lock or _take_lock(self._path)
        write_file(self._path, encode(self._document))
        self._written = self._seen = self._version

    def discard(self) -> None:
        self._written = self._seen = None
        if self._lock:
            self.release()
            remove(self._path)

    def release(self) -> None:
        """Unlock the copy and leave it on disk, so that the next start offers it."""
        if self._lock:
            self._lock.release()
        self._lock = None

    @property
    def _version(self) -> object:
        return self._document.revision, self._document.path


class Orphan(NamedTuple):
    """A recovery copy whose editor is no longer running."""

    path: str
    written: float

    @property
    def age(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.written))

    def restore(self, loader: Loader) -> Restored:
        try:
            return decode(read_linked_file(self.path), loader)
        except MapkitError as error:
            raise MapkitError(f"cannot restore {visible(self.path)}: {error}") from None


def orphans() -> list[Orphan]:
    """List the copies that no editor has locked, in the order in which their maps were opened."""
    found = []
    for path in glob.glob(os.path.join(glob.escape(data_folder("recovery")), "*.json")):
        with suppress(MapkitError, OSError):
            _take_lock(path).release()
            found.append(Orphan(path, os.path.getmtime(path)))
    return sorted(found)


def remove(path: str) -> None:
    for file in (path, f"{path}.lock"):
        with suppress(OSError):
            os.remove(file)


def _take_lock(path: str) -> "BaseFileLock":
    """Lock a copy, or fail at once. Every release of mapkit must lock the same file."""
    from filelock import FileLock

    lock = FileLock(f"{path}.lock", timeout=0)
    try:
        lock.acquire()
    except OSError as error:
        raise MapkitError(f"cannot keep a recovery copy: {reason(error)}") from None
    return lock


def encode(document: Document) -> bytes:
    file, format = document.file(), format_of(document.game)
    record = {
        "version": RECOVERY_VERSION,
        "path": document.path and os.path.abspath(document.path),
        "folder": document.folder,
        "stem": document.stem,
        "disk-stamp": document.disk_stamp,
        "foreign": document.foreign,
        "game": document.game.name,
        "fingerprint": document.game.fingerprint,
        "options": document.options.changed(),
        "heading": file.heading and _spelled(file.heading),
        "levels": [_spelled(format.write(level)) for level in file.levels],
        "level": file.index,
    }
    return json.dumps(record).encode()


def decode(data: bytes, loader: Loader) -> Restored:
    try:
        return _restored(json.loads(data), replace(loader, mixed=True))
    except (ValueError, LookupError, TypeError, ArithmeticError, AttributeError, RecursionError):
        raise MapkitError("it is damaged") from None


def _restored(record: Record, loader: Loader) -> Restored:
    if _typed(record["version"], int) > RECOVERY_VERSION:
        raise MapkitError("a newer mapkit wrote it")
    path = None if record["path"] is None else _typed(record["path"], str)
    folder = _typed(record.get("folder", os.getcwd()), str)
    name = _typed(record["game"], str)
    if (game := loader.games(path or folder).find(name)) is None:
        place = visible(os.path.dirname(path) if path else folder)
        raise MapkitError(f"no mapkit.toml for {place} declares its game '{visible(name)}' now")
    options = game.configure(record["options"])
    settings = loader.settings(game, path or folder)
    if record["version"] == 1:
        file = MapFile(path, (_level_of_version_1(record, game, options),), settings)
    else:
        heading = _text(record["heading"]) if record["heading"] else None
        texts = list(map(_text, record["levels"]))
        if game.embedded:  # a literal is found only in the whole of its file
            whole = Text.decode(format_of(game).join(heading, texts))
            heading, texts = format_of(game).split(whole, game, options, path)
        game = format_of(game).fitted(game, texts)
        levels = tuple(format_of(game).read(text, game, options, path) for text in texts)
        index = range(len(levels))[_typed(record["level"], int)]
        file = MapFile(path, levels, settings, heading, index=index)
    document = Document(file)
    document.history.mark_unsaved()
    document.stem = _typed(record.get("stem", document.stem), str)
    document.folder = document.folder if path else folder
    document.disk_stamp = record["disk-stamp"] and tuple(record["disk-stamp"])
    document.foreign = bool(record.get("foreign"))
    if record.get("fingerprint", "") == game.fingerprint or record["version"] == 1:
        return Restored(document)
    change = f"the game '{visible(name)}' has changed since this work was copied"
    return Restored(document, f"{change}; its text is as it was, and is read by the new table")


def _level_of_version_1(record: Record, game: Game, options: Options) -> Level:
    cells, width = record["cells"].encode("latin-1"), _typed(record["width"], int)
    strays = tuple(_typed(spelling, str) for spelling in record["strays"])
    if width < 1 or len(cells) % width or max(cells) >= FIRST_STRAY + len(strays):
        raise ValueError("the cells make no grid")
    grid = Grid(width, len(cells) // width, cells)
    level = Level(game, grid, options, layout=Layout(**record["layout"]), strays=strays)
    level_bytes(level)  # a layout that cannot be written must fail now, not at the save
    return level


def _typed(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError(kind)
    return value


def _spelled(text: Text) -> Record:
    bytes_ = text.data.decode("latin-1")
    return {"bytes": bytes_, "encoding": text.layout.encoding, "line": text.first_line}


def _text(record: Record) -> Text:
    data = record["bytes"].encode("latin-1")
    return Text.decode(data, _typed(record["encoding"], str), _typed(record["line"], int))
