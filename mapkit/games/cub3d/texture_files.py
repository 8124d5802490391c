"""Find and read the image that a scene names."""

import os
import re
from functools import lru_cache
from typing import TYPE_CHECKING

from mapkit.core.level import Level
from mapkit.formats.disk import stamp
from mapkit.formats.locations import project_root

if TYPE_CHECKING:
    from PIL.Image import Image

_CACHED_IMAGES = 16


def find_texture(level: Level, path: str) -> str | None:
    """Look for the file in the working folder, the project's root and the scene's folder."""
    own, path = os.path.dirname(level.filename or ""), re.sub(r"^\./+", "", path)
    files = (os.path.join(folder, path) for folder in ("", project_root(own), own))
    return next((f for f in files if os.path.exists(f) and not os.path.isdir(f)), None)


def read_texture(file: str) -> "Image":
    """Read an RGBA image, which is cached until its file changes. Raises MapkitError."""
    return _read(file, stamp(file))


@lru_cache(_CACHED_IMAGES)
def _read(file: str, stamp: tuple[int, ...] | None) -> "Image":
    """Read the image. `stamp` is here only as a part of the cache's key."""
    from mapkit.formats.images.sprite_files import read_sprite

    return read_sprite(file, is_texture=True)
