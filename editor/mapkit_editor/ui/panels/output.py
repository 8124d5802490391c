"""The panel with the output and exit status of the user's own program."""

import tkinter as tk
from functools import partial
from tkinter import ttk

from mapkit_editor.model.session import Session
from mapkit_editor.ui.commands.command import Commands
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import small_button
from mapkit_editor.ui.widgets.rich_text import RichText


class OutputPanel(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme, session: Session, commands: Commands) -> None:
        super().__init__(parent)
        assert session.run
        self.run = run = session.run
        self.buttons: dict[str, ttk.Button] = {}
        self._received = 0
        row = ttk.Frame(self, padding=(theme.px(12), theme.px(4)))
        row.pack(fill="x")
        for label, action in (
            ("Close", partial(commands.dispatch, session.end_run)),
            ("Stop", run.stop),
            ("Run again", partial(commands.run, "run")),
        ):
            button = self.buttons[label] = small_button(row, label, action)
            button.pack(side="right", padx=(theme.px(6), 0))
        self.ending = ttk.Label(row, font=theme.bold)
        self.ending.pack(side="left")
        ttk.Label(row, text=run.title, style="Muted.TLabel").pack(side="left", padx=theme.px(12))
        self.text = RichText(self, theme)
        self.text.configure(font=theme.fixed, background=theme.colours.field)
        self.text.pack(fill="both", expand=True)

    def refresh(self) -> None:
        run = self.run
        if run.received != self._received:
            self._received = run.received
            self.text.clear()
            self.text.add(run.output.removesuffix("\n"))
            self.text.see("end")
        if str(self.ending["text"]) != run.ending:
            tone = "Muted" if run.status is None else "Error" if run.status else "Good"
            self.ending.configure(text=run.ending, style=f"{tone}.TLabel")
            self.buttons["Stop"].state(["!disabled" if run.status is None else "disabled"])
