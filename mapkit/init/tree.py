"""The files of a repository, and the folders in it that are other people's."""

import os
import posixpath
import re
from typing import NamedTuple

from mapkit.core.errors import MapkitError, reason
from mapkit.core.words import visible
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
    """Regular files, by their paths from the root with `/`. No link to a folder is followed."""

    def __init__(self, root: str, map_extensions: tuple[str, ...]) -> None:
        self.root = root
        self.files: list[str] = []
        self.excluded: dict[str, str] = {}
        """Each folder, and why."""
        self.unread: set[str] = set()
        """Files and folders that are too large, or could not be read."""
        self._map_extensions = map_extensions
        self._entries_left, self._bytes_left = MAX_ENTRIES, MAX_TOTAL_BYTES
        self._walk()

    def path(self, relative: str) -> str:
        return os.path.join(self.root, *relative.split("/"))

    def read(self, relative: str) -> bytes | None:
        try:
            with open(self.path(relative), "rb") as stream:
                small = os.fstat(stream.fileno()).st_size <= MAX_FILE_BYTES
                data = stream.read(MAX_FILE_BYTES) if small else None
        except OSError:
            data = None
        if data is None:
            self.unread.add(relative)
            return None
        self._bytes_left -= len(data)
        if self._bytes_left < 0:
            raise self._too_large(f"{MAX_TOTAL_BYTES >> 20} MiB of maps, text and source")
        return data

    def _walk(self) -> None:
        waiting, submodules = [""], set[str]()
        while waiting:
            folder = waiting.pop()
            listing = self._list(folder)
            if folder and CONFIG_NAME in listing.files:  # a project of its own
                continue
            if not folder and ".gitmodules" in listing.files:
                text = os.fsdecode(self.read(".gitmodules") or b"")
                submodules = set(re.findall(r"(?m)^[ \t]*path *= *(.*\S)", text))
            why = "a submodule" if folder in submodules else self._why_foreign(folder, listing)
            if folder and why:
                self.excluded[folder] = why
                continue
            self.files += (posixpath.join(folder, name) for name in listing.files)
            waiting += (posixpath.join(folder, name) for name in listing.folders if name[0] != ".")
        self.files.sort()

    def _list(self, folder: str) -> "_Listing":
        listing = _Listing([], [])
        try:
            with os.scandir(self.path(folder)) as entries:
                for entry in entries:
                    self._entries_left -= 1
                    if self._entries_left < 0:
                        raise self._too_large(f"{MAX_ENTRIES:,} files and folders")
                    if entry.is_dir(follow_symlinks=False):
                        listing.folders.append(entry.name)
                    elif os.path.isfile(entry.path):
                        listing.files.append(entry.name)
        except OSError as error:
            if not folder:
                raise MapkitError(f"cannot read {visible(self.root)}: {reason(error)}") from None
            self.unread.add(folder)
        return listing

    def _why_foreign(self, folder: str, listing: "_Listing") -> str:
        if not _GENERATED_FILES.isdisjoint(listing.files):
            return "made by a tool"
        holds_maps = any(name.lower().endswith(self._map_extensions) for name in listing.files)
        if holds_maps or "maps" in listing.folders:
            return ""
        name = posixpath.basename(folder)
        is_mlx = "mlx.h" in listing.files and (
            "mlx" in name.lower() or len(_LIBRARY_FILES.intersection(listing.files)) > 1
        )
        return "a library" if is_mlx or _LIBRARY_NAME.fullmatch(name) else ""

    def _too_large(self, limit: str) -> MapkitError:
        place = visible(os.path.abspath(self.root))
        return MapkitError(f"{place} holds more than {limit}; name the folder of one project")


class _Listing(NamedTuple):
    files: list[str]
    folders: list[str]
