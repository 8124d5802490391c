"""A row of buttons, of which one is down."""

import tkinter as tk
from collections.abc import Callable, Mapping
from tkinter import ttk


class Segments(ttk.Frame):
    def __init__(
        self,
        parent: tk.Misc,
        variable: tk.Variable,
        values: Mapping[str, object],
        on_change: Callable[[], object],
    ) -> None:
        super().__init__(parent, relief="solid", borderwidth=1)
        self.buttons: dict[str, ttk.Radiobutton] = {}
        for label, value in values.items():
            button = ttk.Radiobutton(self, text=label, value=value, variable=variable)
            button.configure(style="Segment.Toolbutton", command=on_change)
            button.pack(side="left", fill="x", expand=True)
            self.buttons[label] = button
