"""Thumbnails of image files, for the lists that offer them."""

import math
import tkinter as tk
from functools import partial

from PIL import Image

from mapkit.core.errors import MapkitError
from mapkit.formats.images.sprite_files import read_sprite
from mapkit_editor.model.background import Worker
from mapkit_editor.ui.compat import photo
from mapkit_editor.ui.widgets.controls import Timer
from mapkit_editor.ui.widgets.row_list import RowList

THUMBNAIL = 32
"""The side of a thumbnail, in logical pixels."""
_POLL_MS = 5


class Thumbnails:
    """Reads only the files whose rows are shown, one at a time on a worker."""

    def __init__(self, rows: RowList, side: int) -> None:
        self._rows, self._side = rows, side
        self._photos: dict[object, tk.PhotoImage | None] = {}
        self._worker: Worker[Image.Image | None] = Worker()
        self._timer = Timer(rows, self._collect)

    def of(self, path: str) -> tk.PhotoImage | None:
        """Return None for a file that is no image, or until it is read. That redraws the list."""
        if path not in self._photos and not self._timer.pending:
            self._worker.start(path, partial(_thumbnail, path, self._side))
            self._timer.start(_POLL_MS)
        return self._photos.get(path)

    def _collect(self) -> None:
        if job := self._worker.finished():
            picture = job.result()
            self._photos[self._worker.finished_key] = (
                photo(self._rows, picture) if picture else None
            )
            self._rows.redraw()
        else:
            self._timer.start(_POLL_MS)


def _thumbnail(path: str, side: int) -> Image.Image | None:
    try:
        image = read_sprite(path)
    except MapkitError:
        return None
    # Pixel art stays sharp when it is enlarged.
    method = Image.Resampling.NEAREST if max(image.size) < side else Image.Resampling.BOX
    scale = side / max(image.size)
    return image.resize((math.ceil(image.width * scale), math.ceil(image.height * scale)), method)
