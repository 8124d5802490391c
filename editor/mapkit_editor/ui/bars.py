"""The status bar, and the banner that carries notices."""

import tkinter as tk
from collections.abc import Callable, Mapping
from functools import partial
from tkinter import ttk

from mapkit.core.rule import Fault
from mapkit.core.words import counted
from mapkit_editor.ui.theme import Theme, set_text

_FLASH_MS = 6000


class StatusBar(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        super().__init__(parent, padding=(theme.px(12), theme.px(4)))
        self.position = ttk.Label(self, width=24)
        self.extent = ttk.Label(self, style="Muted.TLabel")
        self.message = ttk.Label(self, width=1)
        self.route = ttk.Label(self)
        self.verdict = ttk.Label(self, font=theme.bold)
        self.position.pack(side="left")
        self.extent.pack(side="left")
        self.verdict.pack(side="right")
        self.route.pack(side="right", padx=theme.px(20))
        self.message.pack(side="left", fill="x", expand=True, padx=(theme.px(20), 0))
        self._job: str | None = None

    def destroy(self) -> None:
        self.flash("")
        super().destroy()

    def flash(self, text: str) -> None:
        if self._job:
            self.after_cancel(self._job)
        set_text(self.message, text)
        self._job = self.after(_FLASH_MS, self.flash, "") if text else None

    def show_verdict(self, problems: list[Fault], strict: bool) -> None:
        errors = sum(problem.is_error for problem in problems)
        warnings = counted(len(problems) - errors, "warning")
        if errors or (strict and problems):
            text, style = f"Invalid: {counted(errors, 'error') if errors else warnings}", "Error"
        else:
            text, style = (f"Valid, {warnings}", "Warning") if problems else ("Valid", "Good")
        self.verdict.configure(text=text, style=f"{style}.TLabel")


class Banner(ttk.Frame):
    """It lies over the top of the map, so that the map does not jump under the brush."""

    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        super().__init__(parent, style="Banner.TFrame", padding=(theme.px(12), theme.px(6)))
        self.buttons: dict[str, ttk.Button] = {}
        self._theme = theme
        self._revision: int | None = None
        self.label = ttk.Label(self, style="Banner.TLabel", width=1)
        self.label.bind("<Configure>", lambda event: self.label.configure(wraplength=event.width))

    def show(
        self,
        text: str,
        actions: Mapping[str, Callable[[], object]] | None = None,
        revision: int | None = None,
    ) -> None:
        """With a `revision`, the notice is true only until the map changes again."""
        self._revision = revision
        for button in self.buttons.values():
            button.destroy()
        self.buttons = {}
        self.label.pack_forget()
        for label, action in reversed(list((actions or {"OK": lambda: None}).items())):
            button = ttk.Button(self, text=label, style="Small.TButton", takefocus=False)
            button.configure(command=partial(self._act, action))
            button.pack(side="right", padx=(self._theme.px(6), 0))
            self.buttons[label] = button
        self.label.configure(text=text)
        self.label.pack(fill="x", expand=True)
        self.place(x=0, y=0, relwidth=1)
        self.lift()

    def expire(self, revision: int) -> None:
        if self._revision not in (None, revision):
            self._revision = None
            self.place_forget()

    def _act(self, action: Callable[[], object]) -> None:
        self.place_forget()
        action()
