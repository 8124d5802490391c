"""The banner for notices. It overlaps the map, so that the map does not shift mid-stroke."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from mapkit_editor.model.workspace import Notice, Workspace
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import Dispatch, small_button

_ROOMY = 520


class Banner(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme, space: Workspace, dispatch: Dispatch) -> None:
        super().__init__(parent, style="Banner.TFrame", padding=(theme.px(12), theme.px(6)))
        self.buttons: dict[str, ttk.Button] = {}
        self._theme, self._space, self._dispatch = theme, space, dispatch
        self._shown: Notice | None = None
        self._row = ttk.Frame(self, style="Banner.TFrame")
        self.label = ttk.Label(self, style="Banner.TLabel", width=1)
        self._row.pack(side="right")
        self.label.pack(fill="x", expand=True)
        self.label.bind("<Configure>", lambda event: self.label.configure(wraplength=event.width))
        self.bind("<Configure>", lambda event: self._resized(event.width))

    def refresh(self) -> None:
        if (notice := self._space.notice) is self._shown:
            return
        self._shown = notice
        while self.buttons:
            self.buttons.popitem()[1].destroy()
        if notice is None:
            self.place_forget()
            return
        for label, action in (notice.actions or {"OK": lambda: None}).items():
            button = self.buttons[label] = small_button(
                self._row, label, partial(self._act, action)
            )
            button.pack(side="left", padx=(self._theme.px(6), 0))
        self.label.configure(text=notice.text)
        self.place(x=0, y=0, relwidth=1)
        self.lift()

    def _resized(self, width: int) -> None:
        self._row.pack(side="right" if width > self._theme.px(_ROOMY) else "bottom", anchor="e")

    def _act(self, action: Callable[[], object]) -> None:
        self._space.notice = None
        self._dispatch(action)
