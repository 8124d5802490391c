"""Files that a map or its settings lead to: sprites, tilesets and templates."""

import os

from mapkit.core.errors import LoadError
from mapkit.files.disk import read_file


def read_linked_file(path: str) -> bytes:
    """Unlike a map, it may not be a pipe or a device, where a read could wait for ever."""
    if os.path.exists(path) and not os.path.isfile(path):
        kind = "a folder" if os.path.isdir(path) else "a pipe or a device"
        raise LoadError("unreadable", f"this is {kind}, not a file")
    return read_file(path)
