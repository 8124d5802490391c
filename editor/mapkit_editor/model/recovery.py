"""Copies of unsaved work, kept apart from the real files and offered back after a crash."""

import glob
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO, NamedTuple

from mapkit.core.errors import MapkitError, reason
from mapkit.core.words import visible
from mapkit.formats.disk import make_folder, read_linked_file, write_file
from mapkit.formats.locations import data_folder
from mapkit.tasks.load import Loader
from mapkit_editor.model.document import Document
from mapkit_editor.model.recovery_record import Restored, decode, encode

_QUIET_SECONDS = 0.5
_LONGEST_WAIT = 5.0
_RETRY_SECONDS = 2.0


class Recovery:
    """One map's copy. A lock, which a crash releases, tells other windows that it is in use."""

    def __init__(self, document: Document, clock: Callable[[], float] = time.monotonic) -> None:
        name = f"{time.time_ns():020}-{os.urandom(4).hex()}.json"
        self._path = data_folder("recovery", name)
        self._document, self._clock = document, clock
        self._lock: BinaryIO | None = None
        self._written: object = None
        self._seen: object = None
        self._changed_at = self._behind_since = self._retry_at = 0.0

    def keep_up(self) -> None:
        """Call often: writes the copy at a pause in the work, or every few seconds without one."""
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
        """Leave the copy for the next start."""
        if self._lock:
            self._lock.close()
        self._lock = None

    @property
    def _version(self) -> object:
        return self._document.revision, self._document.path


class Orphan(NamedTuple):
    """A copy whose window is gone."""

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
    """In the order in which their maps were opened."""
    found = []
    for path in glob.glob(os.path.join(glob.escape(data_folder("recovery")), "*.json")):
        with suppress(MapkitError, OSError):
            _take_lock(path).close()
            found.append(Orphan(path, os.path.getmtime(path)))
    return sorted(found)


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
