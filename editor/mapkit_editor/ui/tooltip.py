"""A note that appears when the pointer rests on a widget."""

import tkinter as tk
from tkinter import ttk

_DELAY_MS = 450


class Tooltip:
    def __init__(self, widget: tk.Widget, text: str, at_pointer: bool = False) -> None:
        self.text = text
        self._widget, self._at_pointer = widget, at_pointer
        self._job: str | None = None
        self._window: tk.Toplevel | None = None
        widget.bind("<Enter>", lambda event: self.change(self.text), add=True)
        for sequence in ("<Leave>", "<ButtonPress>", "<Destroy>"):
            widget.bind(sequence, lambda event: self.hide(), add=True)

    def change(self, text: str) -> None:
        self.hide()
        self.text = text
        self._job = self._widget.after(_DELAY_MS, self._show) if text else None

    def hide(self) -> None:
        if self._job:
            self._widget.after_cancel(self._job)
        if self._window:
            self._window.destroy()
        self._job = self._window = None

    def _show(self) -> None:
        widget = self._widget
        self._job, self._window = None, tk.Toplevel(widget)
        self._window.overrideredirect(True)
        label = ttk.Label(self._window, text=self.text, style="Tip.TLabel")
        label.pack()
        x, y = widget.winfo_rootx(), widget.winfo_rooty() + widget.winfo_height() + 4
        if self._at_pointer:
            x, y = widget.winfo_pointerx() + 12, widget.winfo_pointery() + 20
        top = widget.winfo_toplevel()
        right = top.winfo_rootx() + top.winfo_width()
        self._window.geometry(f"+{max(0, min(x, right - label.winfo_reqwidth()))}+{y}")
