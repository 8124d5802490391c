"""The minimap: a thumbnail of a map too large for the canvas, with the visible part framed."""

import time
import tkinter as tk

from mapkit_editor.model.pictures import picture_of
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.canvas.map_canvas import MapCanvas
from mapkit_editor.ui.compat import Event, photo
from mapkit_editor.ui.theme import Theme

_SIZE = (150, 110)
_SECONDS_BETWEEN_PICTURES = 0.4
_MOST_SHOWN = 0.6
"""The minimap is hidden while more than this share of the map is visible."""


class Minimap(tk.Canvas):
    def __init__(self, canvas: MapCanvas, theme: Theme, space: Workspace) -> None:
        super().__init__(canvas, highlightthickness=1, cursor="hand2", takefocus=False)
        self.configure(highlightbackground=theme.colours.text)
        self._canvas, self._theme, self._space = canvas, theme, space
        self._photo = tk.PhotoImage(master=self)
        self._picture = self.create_image(0, 0, anchor="nw")
        self._frames = [
            self.create_rectangle(0, 0, 0, 0, outline=colour, width=theme.px(width))
            for colour, width in (("#ffffff", 4), (theme.colours.accent, 2))
        ]
        self._drawn: object = None
        self._framed: object = None
        self._drawn_at = 0.0
        self.bind("<Button-1>", self._go)
        self.bind("<B1-Motion>", self._go)

    def poll(self) -> None:
        """Show, hide or update the minimap. Its picture is redrawn only between strokes."""
        space, view = self._space, self._space.viewport
        (left, right), (top, bottom) = view.fractions(True), view.fractions(False)
        is_large = view.bounds.width * view.zoom > view.width > 1 or (
            view.bounds.height * view.zoom > view.height > 1
        )
        if not is_large or (right - left) * (bottom - top) > _MOST_SHOWN:
            self._framed = None
            self.place_forget()
            return
        state, now = (space.document.revision, space.skin, view.width), time.monotonic()
        is_due = now - self._drawn_at > _SECONDS_BETWEEN_PICTURES and not space.gesture.pressed
        if state != self._drawn and (is_due or self._framed is None):
            self._drawn, self._drawn_at = state, now
            width, height = (min(self._theme.px(side), view.width // 3) + 1 for side in _SIZE)
            self._photo = photo(self, picture_of(space.document.codes, space.skin, width, height))
            self.itemconfigure(self._picture, image=self._photo)
            self.configure(width=self._photo.width(), height=self._photo.height())
        width, height = self._photo.width(), self._photo.height()
        if (box := (left * width, top * height, right * width, bottom * height)) != self._framed:
            self._framed, gap = box, self._theme.px(8)
            for frame in self._frames:
                self.coords(frame, *box)
            self.place(in_=self._canvas.surface, relx=1, rely=1, x=-gap, y=-gap, anchor="se")

    def _go(self, event: Event) -> None:
        shares = event.y / self.winfo_height(), event.x / self.winfo_width()
        self._space.viewport.centre_on(*(min(max(share, 0), 1) for share in shares))
        self._canvas.refresh()
        self.poll()
