"""A scratch copy of the program's folder, which the program and mapkit may change freely."""

import errno
import os
import shutil
import stat
import time
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from mapkit.core.errors import MapkitError
from mapkit.core.words import visible

_MAX_ENTRIES, _MAX_BYTES = 5000, 128 << 20
_MAX_WHOLE_ENTRIES, _MAX_WHOLE_BYTES = 50_000, 1 << 30
_SECOND = 10**9
_NEVER_WRITTEN = (".c", ".h", ".cpp", ".o", ".d", ".a", ".so", ".dylib", ".whl", ".pdf", ".gif")


class FolderCopy:
    """Copies a folder. Files that no program writes, and all past the limits, become symlinks.

    A `standalone` copy has no symlinks, through which a build could change the original. It leaves
    out virtual environments and git's history, and a folder past the limits is refused.
    """

    def __init__(self, source: str, path: str, scratch: str, standalone: bool = False) -> None:
        self.path = path
        self._standalone = standalone
        self._scratch = os.path.realpath(scratch)
        self._entries = self._bytes = 0
        self._started = time.time_ns() - _SECOND
        self._copied: list[str] = []
        self._source = os.path.realpath(source)
        os.makedirs(path)
        # Copy breadth first, so that the limits cut off what lies deepest.
        waiting = deque(self._listed(""))
        while waiting:
            name = waiting.popleft()
            try:
                waiting += self._bring(name)
            except OSError as error:
                if standalone and error.errno == errno.ENOSPC:
                    raise
                with suppress(OSError):
                    self._link(name)

    def files_read(self) -> list[str]:
        """The copied files that a program has read; none where the disk keeps no access times."""
        read = []
        for name in self._copied:
            with suppress(OSError):
                if os.stat(os.path.join(self.path, name)).st_atime:
                    read.append(name)
        return read

    @contextmanager
    def replacing(self, contents: Mapping[str, bytes | None]) -> Iterator[None]:
        """Replace the contents of files until the block ends. None removes a file."""
        with ExitStack() as undo:
            for name, data in contents.items():
                path = Path(self.path, name)
                assert path.parent.resolve().is_relative_to(self._scratch)
                if os.path.lexists(path):
                    aside = path.rename(f"{path}.mapkit-aside")
                    undo.callback(_put_back, aside, path)
                else:
                    undo.callback(_remove, path)
                if data is not None:
                    path.write_bytes(data)
            yield

    def _listed(self, folder: str) -> list[str]:
        with suppress(OSError):
            names = sorted(os.listdir(os.path.join(self._source, folder)))
            self._entries += len(names)
            return [os.path.join(folder, name) for name in names if name != "__pycache__"]
        return []

    def _bring(self, name: str) -> list[str]:
        """Copy or link one entry. For a folder, returns the entries in it that are still to do."""
        source, target = os.path.join(self._source, name), os.path.join(self.path, name)
        status = os.stat(source)
        if self._standalone and (
            self._entries > _MAX_WHOLE_ENTRIES or self._bytes + status.st_size > _MAX_WHOLE_BYTES
        ):
            limits = f"{_MAX_WHOLE_ENTRIES:,} files or {_MAX_WHOLE_BYTES >> 20:,} MiB"
            raise MapkitError(f"{visible(self._source)} is too large to copy: over {limits}")
        if stat.S_ISDIR(status.st_mode) and self._worth_entering(source):
            os.mkdir(target)
            return self._listed(name)
        fits = self._bytes + status.st_size <= _MAX_BYTES and not name.endswith(_NEVER_WRITTEN)
        if stat.S_ISREG(status.st_mode) and (fits or self._standalone):
            self._bytes += status.st_size
            shutil.copy(source, target)
            # A file from the future would make `make` build again each time.
            os.utime(target, ns=(0, min(status.st_mtime_ns, self._started)))
            self._copied.append(name)
        else:
            self._link(name)
        return []

    def _worth_entering(self, folder: str) -> bool:
        name = os.path.basename(folder)
        if self._standalone:
            # A Makefile may run git to fetch its submodules.
            skipped = name == ".git" and not Path(self._source, ".gitmodules").exists()
        else:
            skipped = self._entries > _MAX_ENTRIES or name.startswith(".")
        return not (
            skipped
            or os.path.exists(os.path.join(folder, "pyvenv.cfg"))
            or os.path.realpath(folder) == self._scratch
            # A link that leads back up would be followed without end.
            or Path(folder).parent.resolve().is_relative_to(os.path.realpath(folder))
        )

    def _link(self, name: str) -> None:
        if not self._standalone:
            os.symlink(os.path.join(self._source, name), os.path.join(self.path, name))


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _put_back(aside: Path, path: Path) -> None:
    with suppress(OSError):
        aside.replace(path)
