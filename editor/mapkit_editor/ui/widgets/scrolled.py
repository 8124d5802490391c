"""A frame that gets a scrollbar when its content exceeds a maximum height."""

import tkinter as tk
from tkinter import ttk

from mapkit_editor.ui.compat import bind_wheel
from mapkit_editor.ui.theme import Theme


class Scrolled(ttk.Frame):
    """Put the widgets into `content`."""

    def __init__(self, parent: tk.Misc, theme: Theme, tallest: int, width: int = 1) -> None:
        super().__init__(parent)
        self._tallest, self._gap = tallest, theme.px(3)
        self._port = tk.Canvas(self, width=width, height=1, highlightthickness=0, takefocus=False)
        self._port.configure(background=theme.colours.panel, yscrollincrement=theme.px(12))
        self._bar = ttk.Scrollbar(self, command=self._port.yview)
        self._port.configure(yscrollcommand=self._bar.set)
        self._port.pack(side="left", fill="both", expand=True)
        self.content = ttk.Frame(self._port)
        item = self._port.create_window(0, 0, anchor="nw", window=self.content)
        self._port.bind("<Configure>", lambda e: self._port.itemconfigure(item, width=e.width))
        self.content.bind("<Configure>", lambda event: self._fit())

    def limit(self, tallest: int, width: int | None = None) -> None:
        self._tallest = tallest
        if width:
            self._port.configure(width=width)
        self._fit()

    def _fit(self) -> None:
        needed = self.content.winfo_reqheight()
        self._port.configure(height=min(needed, self._tallest), scrollregion=(0, 0, 0, needed))
        if needed > self._tallest:
            self._bar.pack(side="right", fill="y", padx=(self._gap, 0), before=self._port)
        else:
            self._bar.pack_forget()
        self._bind_wheel(self.content)

    def _bind_wheel(self, widget: tk.Misc) -> None:
        bind_wheel(widget, lambda event, _, down: self._port.yview_scroll(round(3 * down), "units"))
        for child in widget.children.values():
            self._bind_wheel(child)
