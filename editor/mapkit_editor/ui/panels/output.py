"""What the user's own program writes, and how it ends."""

import tkinter as tk
from collections.abc import Callable, Mapping
from tkinter import ttk

from mapkit_editor.model.program import ProgramRun
from mapkit_editor.ui.theme import Theme, rule, set_text
from mapkit_editor.ui.widgets.prose import Prose

_TALL_WINDOW = 700


class OutputPanel(ttk.Frame):
    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        run: ProgramRun,
        actions: Mapping[str, Callable[[], object]],
    ) -> None:
        super().__init__(parent)
        self.run = run
        self.buttons: dict[str, ttk.Button] = {}
        self._received = 0
        rule(self).pack(fill="x")
        row = ttk.Frame(self, padding=(theme.px(12), theme.px(4)))
        row.pack(fill="x")
        for label, action in reversed(list(actions.items())):
            button = ttk.Button(row, text=label, style="Small.TButton", takefocus=False)
            button.configure(command=action)
            button.pack(side="right", padx=(theme.px(6), 0))
            self.buttons[label] = button
        self.ending = ttk.Label(row, font=theme.bold)
        self.ending.pack(side="left")
        ttk.Label(row, text=run.title, style="Muted.TLabel").pack(side="left", padx=theme.px(12))
        self.text = Prose(self, theme)
        lines = 10 if parent.winfo_toplevel().winfo_height() > theme.px(_TALL_WINDOW) else 5
        self.text.configure(height=lines, font=theme.fixed, background=theme.colours.field)
        self.text.pack(fill="both", expand=True)

    def refresh(self) -> None:
        run = self.run
        if run.received != self._received:
            self._received = run.received
            self.text.clear()
            self.text.add(run.output.removesuffix("\n"))
            self.text.see("end")
        if str(self.ending["text"]) != run.ending:
            set_text(self.ending, run.ending)
            tone = "Muted" if run.status is None else "Error" if run.status else "Good"
            self.ending.configure(style=f"{tone}.TLabel")
            self.buttons["Stop"].state(["!disabled" if run.status is None else "disabled"])
