"""List and read the files of the working folder, leaving out other people's code."""

import os
import posixpath
import re
from collections.abc import Sequence

from mapkit.core.errors import MapkitError, reason
from mapkit.core.text import Text
from mapkit.core.words import visible
from mapkit.formats.disk import read_file, walk
from mapkit.formats.locations import CONFIG_NAME

MAX_ENTRIES = 100_000
MAX_FILE_BYTES = 1 << 20
"""A larger map or source file is not read."""
MAX_TOTAL_BYTES = 128 << 20

_LIBRARY_NAME = re.compile(
    r"([0-9]+[-_]?)?(lib_?ft|mini_?libx|mlx42|glfw|(ft_?)?printf|get_next_line|gnl)([-_.].*)?"
    r"|node_modules|site-packages|__pycache__",
    re.IGNORECASE,
)
_LIBRARY_FILES = {"mlx_int.h", "mlx_init.c", "mlx_init.m", "mlx_init.swift", "libmlx.a"}
_GENERATED_FILES = {"pyvenv.cfg", "CMakeCache.txt"}


class Tree:
    """The regular files, by relative paths with `/`. No link to a folder is followed."""

    def __init__(
        self, map_extensions: tuple[str, ...], root: str = "", only: Sequence[str] = ()
    ) -> None:
        """List the working folder, or else take `only` these files, from the folder `root`."""
        self.files = list(only)
        self._root = root
        self.excluded: dict[str, str] = {}
        """For each folder that is left out, the reason."""
        self.unread: set[str] = set()
        """Files and folders that are too large, or could not be read."""
        self._map_extensions = map_extensions
        self._bytes_left = MAX_TOTAL_BYTES
        modules = self.read(".gitmodules") if os.path.isfile(".gitmodules") else None
        self._submodules = re.findall(r"(?m)^[ \t]*path *= *(.*\S)", os.fsdecode(modules or b""))
        if not only:
            self._list_files()

    def read(self, path: str) -> bytes | None:
        try:
            full = os.path.join(self._root, path)
            data = read_file(full) if os.path.getsize(full) <= MAX_FILE_BYTES else None
        except (OSError, MapkitError):
            data = None
        if data is None:
            self.unread.add(path)
            return None
        self._bytes_left -= len(data)
        if self._bytes_left < 0:
            raise _too_large(f"{MAX_TOTAL_BYTES >> 20} MiB of maps, text and source")
        return data

    def _list_files(self) -> None:
        entries = 0
        for place, folders, names in walk(os.curdir, self._note_unlisted):
            entries += len(folders) + len(names)
            if entries > MAX_ENTRIES:
                raise _too_large(f"{MAX_ENTRIES:,} files and folders")
            folder = _relative(place)
            files = [name for name in names if os.path.isfile(os.path.join(place, name))]
            if folder and CONFIG_NAME in files:  # a project of its own
                folders.clear()
            elif folder and (why := self._why_foreign(folder, folders, files)):
                self.excluded[folder] = why
                folders.clear()
            else:
                self.files += (posixpath.join(folder, name) for name in files)
        self.files.sort()

    def _note_unlisted(self, error: OSError) -> None:
        if not (folder := _relative(error.filename)):
            raise MapkitError(f"cannot read {visible(os.getcwd())}: {reason(error)}")
        self.unread.add(folder)

    def _why_foreign(self, folder: str, folders: list[str], files: list[str]) -> str:
        """Why a folder is not the user's own work; empty if it is."""
        if folder in self._submodules:
            return "a submodule"
        if not _GENERATED_FILES.isdisjoint(files):
            return "made by a tool"
        if "maps" in folders or any(name.lower().endswith(self._map_extensions) for name in files):
            return ""
        name = posixpath.basename(folder)
        is_mlx = "mlx.h" in files and (
            "mlx" in name.lower() or len(_LIBRARY_FILES.intersection(files)) > 1
        )
        return "a library" if is_mlx or _LIBRARY_NAME.fullmatch(name) else ""


def text_of(data: bytes | None) -> str:
    """Decode a file's bytes. A binary or unread file gives an empty string."""
    try:
        return Text.decode(data or b"").string
    except MapkitError:
        return ""


def _relative(place: str) -> str:
    return place.partition(os.sep)[2].replace(os.sep, "/")


def _too_large(limit: str) -> MapkitError:
    place = visible(os.getcwd())
    return MapkitError(f"{place} holds more than {limit}; name the folder of one project")
