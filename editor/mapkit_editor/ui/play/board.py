"""The board of a game in play."""

import tkinter as tk

from mapkit.core.grid import Rect
from mapkit.play.camera import follow
from mapkit.play.playthrough import Playthrough
from mapkit.render.overlays import Stack
from mapkit.render.painter import as_array, cell_keys, split_key
from mapkit.render.skin import Skin
from mapkit_editor.ui.compat import photo
from mapkit_editor.ui.play.frames import Frames
from mapkit_editor.ui.theme import Theme

Content = int | tuple[int, Stack]
"""A cell's key, alone or with the looks above it."""

_SMALLEST_TILE = 24
_SCROLLING_TILE = 32
_LARGEST_ZOOM = 3


class Board(tk.Canvas):
    """An item for each cell on screen, however large the map. A move swaps only a few images."""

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
        # One script for all the changes: a scroll makes hundreds.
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
