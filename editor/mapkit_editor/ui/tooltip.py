"""A note that appears when the pointer rests on a widget."""

import tkinter as tk
from tkinter import ttk

_DELAY_MS = 450


class Tooltip:
    def __init__(self, widget: tk.Widget, text: str) -> None:
        self._widget = widget
        self._text = text
        self._job: str | None = None
        self._window: tk.Toplevel | None = None
        widget.bind("<Enter>", lambda event: self._schedule(), add=True)
        for sequence in ("<Leave>", "<ButtonPress>", "<Destroy>"):
            widget.bind(sequence, lambda event: self._hide(), add=True)

    def _schedule(self) -> None:
        self._hide()
        self._job = self._widget.after(_DELAY_MS, self._show)

    def _show(self) -> None:
        widget = self._widget
        self._job, self._window = None, tk.Toplevel(widget)
        self._window.overrideredirect(True)
        label = ttk.Label(self._window, text=self._text, style="Tip.TLabel")
        label.pack()
        top = widget.winfo_toplevel()
        right = top.winfo_rootx() + top.winfo_width()
        x = max(0, min(widget.winfo_rootx(), right - label.winfo_reqwidth()))
        self._window.geometry(f"+{x}+{widget.winfo_rooty() + widget.winfo_height() + 4}")

    def _hide(self) -> None:
        if self._job:
            self._widget.after_cancel(self._job)
        if self._window:
            self._window.destroy()
        self._job = self._window = None
