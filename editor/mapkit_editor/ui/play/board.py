"""The canvas that shows a game in play: tiles, or the frames of a real-time game."""

import math
import tkinter as tk
from contextlib import suppress
from typing import TYPE_CHECKING

from PIL import Image

from mapkit.core.grid import Rect
from mapkit.play.camera import follow
from mapkit.play.playthrough import Playthrough
from mapkit.render.overlays import Stack
from mapkit.render.painter import as_array, cell_keys, split_key
from mapkit.render.skin import Skin
from mapkit_editor.ui.compat import photo
from mapkit_editor.ui.theme import Theme

if TYPE_CHECKING:
    from PIL.ImageTk import PhotoImage

Content = int | tuple[int, Stack]
"""What a cell shows: its sprite's key, alone or with the looks drawn above it."""

_SMALLEST_TILE = 24
_SCROLLING_TILE = 32
_LARGEST_ZOOM = 3
_MOST_PIXELS = 1_300_000
"""The most pixels rendered per frame. A larger view is scaled up, to keep the frame rate."""
_WIDEST = 2
"""The largest ratio of a frame's width to its height. A wider view would look like a slit."""


class BoardCanvas(tk.Canvas):
    """Has one canvas item per visible cell, so that a move only swaps a few images."""

    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        super().__init__(parent, background=theme.colours.stage, highlightthickness=0)
        self._theme = theme
        self._layout: object = None
        self._window: Rect | None = None
        self._items: list[int] = []
        self._shown: list[Content] = []
        self._photos: dict[Content, tk.PhotoImage] = {}
        self._frames: Frames | None = None

    def clear(self) -> None:
        self.delete("all")
        self._layout = self._window = self._frames = None
        self._items, self._shown, self._photos = [], [], {}

    def draw(self, play: Playthrough, skin: Skin) -> None:
        width, height = self.winfo_width(), self.winfo_height()
        if not play.real_time:
            self._draw_cells(play, skin, width, height)
            return
        if self._frames is None or self._layout != (width, height):
            self.clear()
            self._frames, self._layout = Frames(self, width, height), (width, height)
        self._frames.draw(play)

    def _draw_cells(self, play: Playthrough, skin: Skin, width: int, height: int) -> None:
        grid = play.state.level.grid
        size = min(width // grid.width, height // grid.height)
        size = min(size, self._theme.px(_LARGEST_ZOOM * skin.art.tile_size))
        if size < self._theme.px(_SMALLEST_TILE):
            size = self._theme.px(_SCROLLING_TILE)
        rows, columns = max(1, height // size), max(1, width // size)
        window = follow(self._window, grid, play.engine.focus(play.state), rows, columns)
        if self._layout != (layout := (skin, size, width, height, window[2:])):
            self.clear()
            self._lay_out(window, size, width, height)
            self._layout = layout
        self._window = window

        # A wall's picture depends on its neighbours, so the view is one cell larger all round.
        view = play.engine.view(play.state, window.grown(1).clipped(grid.bounds))
        keys = cell_keys(as_array(view.grid), window.within(view.window), skin, size)
        wanted: list[Content] = [*keys.reshape(-1).tolist()]
        for cell, looks in view.above.items():
            row, column = divmod(cell, grid.width)
            if window.holds(row, column):
                index = (row - window.top) * window.width + column - window.left
                wanted[index] = int(keys.flat[index]), looks
        # A scroll changes hundreds of cells, so all changes go to Tcl in one script.
        self.tk.eval(
            "\n".join(
                f"{self} itemconfigure {item} -image {self._photo(new, skin, size)}"
                for item, old, new in zip(self._items, self._shown, wanted, strict=True)
                if old != new
            )
        )
        self._shown = wanted

    def _lay_out(self, window: Rect, size: int, width: int, height: int) -> None:
        left, top = (width - window.width * size) // 2, (height - window.height * size) // 2
        self._items = [
            self.create_image(left + column * size, top + row * size, anchor="nw")
            for row in range(window.height)
            for column in range(window.width)
        ]
        self._shown = [-1] * len(self._items)

    def _photo(self, content: Content, skin: Skin, size: int) -> tk.PhotoImage:
        if content not in self._photos:
            key, above = content if isinstance(content, tuple) else (content, ())
            code, joins = split_key(key, skin)
            self._photos[content] = photo(self, skin.cell(code, size, joins, above))
        return self._photos[content]


class Frames:
    """Draws the frames of a real-time game on a canvas of a fixed size."""

    def __init__(self, canvas: tk.Canvas, width: int, height: int) -> None:
        self._canvas = canvas
        self._item = canvas.create_image(width // 2, height // 2)
        width = min(width, _WIDEST * height)
        self._zoom = math.ceil(math.sqrt(width * height / _MOST_PIXELS))
        self._size = max(1, width // self._zoom), max(1, height // self._zoom)
        self._zoomed = self._size[0] * self._zoom, self._size[1] * self._zoom
        self._shown: tk.PhotoImage | None = None
        self._reused = _reusable_photo(canvas, self._zoomed)
        if self._reused:
            canvas.itemconfigure(self._item, image=self._reused)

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
