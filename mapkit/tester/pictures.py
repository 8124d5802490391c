"""What a program's window shows, without knowing its sprites."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from Xlib import X, error

Picture: TypeAlias = NDArray[np.uint32] | None
"""Rows of pixels, or None if they cannot be had."""


def picture(window: Any) -> Picture:
    try:
        size = window.get_geometry()
        data = window.get_image(0, 0, size.width, size.height, X.ZPixmap, 0xFFFFFF).data
        pixels = data.encode() if isinstance(data, str) else data
        return np.frombuffer(pixels, np.uint32).reshape(size.height, size.width)
    except (error.XError, AttributeError, ValueError):
        return None


def is_blank(seen: Picture) -> bool:
    return seen is not None and bool(seen.min() == seen.max())


def moved_to(before: Picture, after: Picture, column: int, columns: int) -> bool:
    """Whether that column of tiles changed, and those beside it hardly did."""
    if before is None or after is None or before.shape != after.shape:
        return False
    changed = [int(part.sum()) for part in np.array_split(before != after, columns, axis=1)]
    return changed[column] > 4 * max(changed[column - 1], changed[column + 1])
