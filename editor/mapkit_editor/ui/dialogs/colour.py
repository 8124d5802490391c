"""A colour picker."""

import colorsys
import re
import tkinter as tk
from functools import partial
from tkinter import ttk

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from mapkit.core.errors import MapkitError
from mapkit_editor.ui.compat import Event, photo
from mapkit_editor.ui.dialogs.dialog import Dialog
from mapkit_editor.ui.theme import Theme

_WIDTH, _HEIGHT, _HUE_HEIGHT = 280, 160, 18


def ask_colour(theme: Theme, title: str, colour: str) -> str | None:
    """Ask for a colour. Returns it as `#rrggbb`, or None if the user cancels."""
    dialog = ColourDialog(theme, title, colour or "#808080")
    return "#" + dialog.rgb().hex() if dialog.run(dialog.rgb) == "Choose" else None


class ColourDialog(Dialog):
    def __init__(self, theme: Theme, title: str, colour: str) -> None:
        super().__init__(theme, title, ("Choose", "Cancel"))
        self.text = tk.StringVar(self, colour)
        self._hsv = 0.0, 0.0, 0.5
        self._dragging = False
        self._photos: dict[tk.Canvas, tk.PhotoImage] = {}
        self.square, self.hues = self._area(_HEIGHT), self._area(_HUE_HEIGHT)
        self._swatch = tk.Frame(self.body, width=theme.px(48), height=theme.px(26))
        self._swatch.pack(side="left")
        self.first_focus = entry = ttk.Entry(self.body, textvariable=self.text, width=12)
        entry.pack(side="left", padx=theme.px(8))
        ttk.Label(self.body, text="or red,green,blue", style="Muted.TLabel").pack(side="left")
        self.text.trace_add("write", lambda *trace: self._show())
        self._show()

    def rgb(self) -> bytes:
        text = self.text.get().replace(" ", "")
        if re.fullmatch(r"#?[0-9a-fA-F]{6}", text):
            return bytes.fromhex(text[-6:])
        if re.fullmatch(r"([0-9]{1,3},){2}[0-9]{1,3}", text):
            channels = [int(channel) for channel in text.split(",")]
            if max(channels) < 256:
                return bytes(channels)
        raise MapkitError("type a colour such as #3366cc or 51,102,204")

    def _area(self, height: int) -> tk.Canvas:
        px = self.theme.px
        area = tk.Canvas(self.body, width=px(_WIDTH), height=px(height), highlightthickness=0)
        area.pack(pady=(0, px(8)))
        for sequence in ("<Button-1>", "<B1-Motion>"):
            area.bind(sequence, partial(self._drag, area))
        return area

    def _drag(self, area: tk.Canvas, event: Event) -> None:
        across = min(1, max(0, event.x / area.winfo_reqwidth()))
        up = 1 - min(1, max(0, event.y / area.winfo_reqheight()))
        hue, saturation, value = self._hsv
        self._hsv = (across, saturation, value) if area is self.hues else (hue, across, up)
        self._dragging = True
        self.text.set("#" + bytes(round(255 * c) for c in colorsys.hsv_to_rgb(*self._hsv)).hex())
        self._dragging = False

    def _show(self) -> None:
        try:
            rgb = self.rgb()
        except MapkitError:
            return
        if not self._dragging:  # converting a grey back to HSV would lose the hue
            self._hsv = colorsys.rgb_to_hsv(*(channel / 255 for channel in rgb))
        hue, saturation, value = self._hsv
        self._swatch.configure(background="#" + rgb.hex())
        across = np.linspace(0, 1, self.square.winfo_reqwidth())
        down = np.linspace(1, 0, self.square.winfo_reqheight())[:, None]
        self._paint(self.square, (hue, across, down), saturation, 1 - value)
        self._paint(self.hues, (across, np.ones((self.hues.winfo_reqheight(), 1)), 1), hue, 0.5)

    def _paint(self, area: tk.Canvas, hsv: tuple[ArrayLike, ...], x: float, y: float) -> None:
        planes = [Image.fromarray((255 * p).astype(np.uint8)) for p in np.broadcast_arrays(*hsv)]
        self._photos[area] = photo(self, Image.merge("HSV", planes).convert("RGB"))
        area.delete("all")
        area.create_image(0, 0, anchor="nw", image=self._photos[area])
        x, y, radius = x * area.winfo_reqwidth(), y * area.winfo_reqheight(), self.theme.px(5)
        for colour, width in (("#000000", 4), ("#ffffff", 2)):
            area.create_oval(
                x - radius, y - radius, x + radius, y + radius, outline=colour, width=width
            )
