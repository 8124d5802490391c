"""A frame that gets a scrollbar when its content does not fit, and follows the focus."""

import tkinter as tk
from tkinter import ttk

from mapkit_editor.ui.compat import bind_wheel
from mapkit_editor.ui.theme import Theme


class Scrolled(ttk.Frame):
    """Put the widgets into `content`. The frame asks for their height, up to `tallest`."""

    def __init__(self, parent: tk.Misc, theme: Theme, tallest: int = 1, width: int = 1) -> None:
        super().__init__(parent)
        self.needed = 0
        """The height of the content."""
        self._tallest, self._gap = tallest, theme.px(3)
        self._adopted: set[str] = set()
        self._revealed: tk.Misc | None = None
        self._port = tk.Canvas(self, width=width, height=1, highlightthickness=0, takefocus=False)
        self._port.configure(background=theme.colours.panel)
        self._bar = ttk.Scrollbar(self, command=self._port.yview)
        self._port.configure(yscrollcommand=self._bar.set)
        self._port.pack(side="left", fill="both", expand=True)
        self.content = ttk.Frame(self._port)
        self._item = self._port.create_window(0, 0, anchor="nw", window=self.content)
        self._port.bind("<Configure>", lambda event: self._port_resized())
        self.content.bind("<Configure>", lambda event: self.fit())

    def limit(self, tallest: int, width: int | None = None) -> None:
        self._tallest = tallest
        if width:
            self._port.configure(width=width)
        self.fit()

    def fit(self) -> None:
        """Follow a change of the content. Called by itself if that changes the content's size."""
        self.needed = self.content.winfo_reqheight()
        self._port.configure(height=min(self.needed, self._tallest))
        self._resized()
        self._adopt(self.content)

    def reveal(self, widget: tk.Misc) -> None:
        """Scroll as little as it takes to show a widget of the content."""
        self._revealed = widget
        top = widget.winfo_rooty() - self.content.winfo_rooty() - self._gap
        lowest = top + widget.winfo_height() + 2 * self._gap - self._port.winfo_height()
        shown = self._port.yview()[0] * self.needed
        self._port.yview_moveto(min(top, max(shown, lowest)) / max(1, self.needed))

    def _port_resized(self) -> None:
        """Keep the field that was used last in sight when another panel takes some of the room."""
        self._resized()
        if self._revealed and self._revealed.winfo_exists():
            self.reveal(self._revealed)

    def _resized(self) -> None:
        port, height = self._port, self._port.winfo_height()
        port.itemconfigure(self._item, width=port.winfo_width())
        port.configure(scrollregion=(0, 0, 0, max(self.needed, height)))
        if self.needed > max(height, self._tallest):
            self._bar.pack(side="right", fill="y", padx=(self._gap, 0), before=port)
        else:
            self._bar.pack_forget()

    def _adopt(self, widget: tk.Misc) -> None:
        """Let the wheel scroll over a widget and its children, and scroll to a focused one."""
        if str(widget) not in self._adopted:
            self._adopted.add(str(widget))
            bind_wheel(
                widget, lambda event, _, down: self._port.yview_scroll(round(2 * down), "units")
            )
            if not isinstance(widget, ttk.Frame):
                widget.bind("<FocusIn>", lambda event: self.reveal(widget), add=True)
        for child in widget.children.values():
            self._adopt(child)
