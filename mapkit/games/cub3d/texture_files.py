"""Find and read the image that a scene names."""

import os
import re
from functools import lru_cache
from typing import TYPE_CHECKING

from mapkit.core.level import Level
from mapkit.formats.locations import project_root

if TYPE_CHECKING:
    from PIL.Image import Image

_REMEMBERED_IMAGES = 16


def search_folders(level: Level) -> list[str]:
    """The working folder, the project's root and the scene's folder."""
    own = os.path.dirname(level.filename or "")
    return ["", project_root(own), own]


def find_texture(level: Level, path: str) -> str | None:
    files = (os.path.join(folder, re.sub(r"^\./+", "", path)) for folder in search_folders(level))
    return next((f for f in files if os.path.exists(f) and not os.path.isdir(f)), None)


def read_texture(file: str) -> "Image":
    """An RGBA image, read again only once its file changes. Raises MapkitError."""
    return _read(file, stamp(file))


def stamp(file: str) -> tuple[int, ...]:
    """Differs once the file is changed or replaced."""
    try:
        status = os.stat(file)
    except OSError:
        return ()
    return status.st_dev, status.st_ino, status.st_mtime_ns, status.st_size


@lru_cache(_REMEMBERED_IMAGES)
def _read(file: str, stamp: tuple[int, ...]) -> "Image":
    from mapkit.formats.images.sprite_files import read_sprite

    return read_sprite(file)
