"""Reads with a size limit, a walk through folders, and writes that never leave half a file."""

import os
import signal
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import BinaryIO

from mapkit.core.errors import LoadError, MapkitError, reason
from mapkit.core.words import visible
from mapkit.formats.locations import stays_within

StrPath = str | os.PathLike[str]

MAX_BYTES = 64 << 20
_FIRST_READ = 1 << 16
_ENDING_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
_IN_USE = (5, 32)
"""Windows's errors for a file that is open elsewhere: access denied, and sharing violation."""
_RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5)


def read_file(path: StrPath) -> bytes:
    try:
        with open(path, "rb", buffering=0) as stream:
            size = os.fstat(stream.fileno()).st_size
            if size > MAX_BYTES:
                raise too_large()
            return read_stream(stream, size)
    except OSError as error:
        raise LoadError("unreadable", f"cannot read the file: {reason(error)}") from None
    except ValueError as error:
        raise LoadError("unreadable", f"cannot read the file: {error}") from None


def read_stream(stream: BinaryIO, expected: int = 0) -> bytes:
    """Read to the end, or fail at the size limit. A stream of NUL bytes is cut short at once."""
    chunks: list[bytes] = []
    size = 0
    while chunk := stream.read(max(_FIRST_READ, expected - size, min(size, MAX_BYTES + 1 - size))):
        if not chunks and chunk.startswith(bytes(4)):
            return chunk  # `Text.decode` will refuse it as binary
        chunks.append(chunk)
        size += len(chunk)
        if size > MAX_BYTES:
            raise too_large()
    return b"".join(chunks)


def too_large() -> LoadError:
    return LoadError("too-large", f"the file is larger than {MAX_BYTES >> 20} MiB")


def stamp(path: StrPath) -> tuple[int, int, int] | None:
    """The file's time, size and inode, to notice a change by. None if the file is missing."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def file_id(path: StrPath) -> tuple[int, int] | None:
    """The device and inode, which all links to a file share. None if the file is missing."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_dev, status.st_ino


def is_other_spelling(path: str, other: str) -> bool:
    """Whether `other` finds the file only because the disk ignores case, as on Windows or macOS."""
    folder, name = os.path.split(other := os.path.abspath(other))
    if os.path.abspath(path).casefold() != other.casefold():
        return False
    with suppress(OSError):
        return os.path.samefile(path, other) and name not in os.listdir(folder)
    return False


def walk(
    top: str, on_error: Callable[[OSError], None] | None = None
) -> Iterator[tuple[str, list[str], list[str]]]:
    """Like `os.walk`, but sorted, without hidden folders, and at any depth.

    Before Python 3.12, `os.walk` recurses, and fails at about 1,000 nested folders.
    """
    stack = [top]
    while stack:
        for folder, folders, names in islice(os.walk(stack.pop(), onerror=on_error), 1):
            folders = sorted(name for name in folders if not name.startswith("."))
            yield folder, folders, sorted(names)
            paths = (os.path.join(folder, name) for name in reversed(folders))
            stack += (path for path in paths if not os.path.islink(path))


def write_file(
    path: StrPath, data: bytes, *, replace: bool = True, within: str | None = None
) -> None:
    with writing(path, replace=replace, within=within) as stream:
        stream.write(data)


def refuse_existing(path: StrPath) -> None:
    if os.path.isfile(path):
        error = MapkitError(f"{visible(os.fspath(path))} already exists")
        raise error.hinting("use --force to replace it")


def refuse_leaving(path: StrPath, root: str | None) -> None:
    """A link in somebody else's repository must not lead a write out of it."""
    if root is not None and not stays_within(os.fspath(path), root):
        name = visible(os.fspath(path))
        raise MapkitError(f"cannot write {name}: a link leads it out of the project")


def make_folder(path: StrPath, *, within: str | None = None) -> None:
    refuse_leaving(path, within)
    try:
        os.makedirs(path, exist_ok=True)
    except RecursionError:
        raise MapkitError(f"{visible(os.fspath(path))} is nested too deeply to be made") from None
    except OSError as error:
        name = visible(os.fspath(path))
        raise MapkitError(f"cannot make the folder {name}: {reason(error)}") from None


@contextmanager
def writing(
    path: StrPath, *, replace: bool = True, within: str | None = None
) -> Iterator[BinaryIO]:
    """Write to a temporary file, and rename it to `path` once all of it is on disk.

    A symbolic link is followed, and the file keeps its permissions and, if possible, its owner.
    For a path that the user did not name, give the project's root as `within`: no link is then
    followed out of it.
    """
    refuse_leaving(path, within)
    if not replace:
        refuse_existing(path)
    try:
        try:
            before = os.stat(path)
        except FileNotFoundError:
            before = None
        if before and not stat.S_ISREG(before.st_mode):
            # A device or pipe cannot be renamed over, and has no content to lose.
            with open(path, "wb") as stream:
                yield stream
            return
        if before and not os.access(path, os.W_OK):
            raise PermissionError(0, "the file is read-only")
        with _replacing(os.path.realpath(path), before) as stream:
            yield stream
    except OSError as error:
        raise MapkitError(f"cannot write {visible(os.fspath(path))}: {reason(error)}") from None


@contextmanager
def _replacing(target: str, before: os.stat_result | None) -> Iterator[BinaryIO]:
    draft = os.path.join(os.path.dirname(target), f".mapkit-{os.urandom(6).hex()}.tmp")
    with _deleting_on_failure(draft):
        with open(draft, "xb") as stream:
            if before:
                if hasattr(os, "chown"):
                    with suppress(OSError):
                        os.chown(draft, before.st_uid, before.st_gid)
                os.chmod(draft, stat.S_IMODE(before.st_mode))
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        retry_while_in_use(os.replace, draft, target)


def retry_while_in_use(change: Callable[..., None], *paths: str) -> None:
    """Rename, replace or delete a file, and give whoever is reading it a moment to finish.

    Windows refuses these while the file is open, as in a worker thread or a virus scanner.
    """
    for pause in _RETRY_SECONDS:
        try:
            return change(*paths)
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
        time.sleep(pause)
    return change(*paths)


@contextmanager
def _deleting_on_failure(path: str) -> Iterator[None]:
    """Delete a file if the block raises, or if SIGTERM or SIGHUP ends the process during it."""

    def delete_and_end(number: int, frame: object) -> None:
        with suppress(OSError):
            os.unlink(path)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    handled = []
    try:
        with suppress(ValueError):  # only the main thread can set a handler
            for number in _ENDING_SIGNALS:
                if signal.getsignal(number) == signal.SIG_DFL:
                    signal.signal(number, delete_and_end)
                    handled.append(number)
        yield
    except BaseException:
        with suppress(OSError):
            os.unlink(path)
        raise
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)


def read_linked_file(path: str) -> bytes:
    """Read a file that another file names. A pipe or device is refused: it could block for ever."""
    if os.path.exists(path) and not os.path.isfile(path):
        kind = "a folder" if os.path.isdir(path) else "a pipe or a device"
        raise LoadError("unreadable", f"this is {kind}, not a file")
    return read_file(path)
