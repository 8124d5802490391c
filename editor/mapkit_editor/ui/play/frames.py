"""The frames of a game in real time, on a canvas."""

import math
import tkinter as tk
from contextlib import suppress
from typing import TYPE_CHECKING

from PIL import Image

from mapkit.play.playthrough import Playthrough
from mapkit_editor.ui.compat import photo

if TYPE_CHECKING:
    from PIL.ImageTk import PhotoImage

_MOST_PIXELS = 1_300_000
"""A larger view is drawn with larger pixels, to keep up the frame rate."""
_WIDEST = 2
"""Of width to height. A wider view would be no more than a slit."""


class Frames:
    """Fills a canvas of one size."""

    def __init__(self, canvas: tk.Canvas, width: int, height: int) -> None:
        self._canvas = canvas
        self._item = canvas.create_image(width // 2, height // 2)
        width = min(width, _WIDEST * height)
        self._zoom = math.ceil(math.sqrt(width * height / _MOST_PIXELS))
        self._size = max(1, width // self._zoom), max(1, height // self._zoom)
        self._shown: tk.PhotoImage | None = None
        self._reused = _reusable_photo(canvas, self._zoomed)
        if self._reused:
            canvas.itemconfigure(self._item, image=self._reused)

    @property
    def _zoomed(self) -> tuple[int, int]:
        return self._size[0] * self._zoom, self._size[1] * self._zoom

    def draw(self, play: Playthrough) -> None:
        assert play.real_time
        frame = play.real_time.picture(play.state, self._size)
        if self._zoom > 1:
            frame = frame.resize(self._zoomed, Image.Resampling.NEAREST)
        if self._reused:
            self._reused.paste(frame)
        else:
            new = photo(self._canvas, frame)
            self._canvas.itemconfigure(self._item, image=new)
            self._shown = new


def _reusable_photo(widget: tk.Misc, size: tuple[int, int]) -> "PhotoImage | None":
    """Pillow's ImageTk is the quickest way into Tk, but it is broken on some Pythons."""
    with suppress(ImportError, TypeError, tk.TclError):
        from PIL import ImageTk

        return ImageTk.PhotoImage(Image.new("RGB", size), master=widget)
    return None
