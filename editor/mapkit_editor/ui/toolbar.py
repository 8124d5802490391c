"""The toolbar, made from the command table."""

import tkinter as tk
from functools import partial
from tkinter import ttk

from mapkit_editor.ui.commands.command import Commands, key_label
from mapkit_editor.ui.commands.table import TOOLBAR
from mapkit_editor.ui.compat import is_mac, photo, without_focus_ring
from mapkit_editor.ui.icons import icon
from mapkit_editor.ui.theme import Theme, divider
from mapkit_editor.ui.widgets.controls import Tooltip

_ROOMY = 980


class Toolbar(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme, commands: Commands) -> None:
        super().__init__(parent, padding=(theme.px(8), theme.px(4)))
        self.buttons: dict[str, ttk.Button] = {}
        self._theme, self._commands = theme, commands
        self._photos: list[tk.PhotoImage] = []
        self._states: dict[str, tuple[str, str]] = {}
        flat = without_focus_ring(self, "Toolbutton")
        play = self._button("play", "Accent.TButton", "#ffffff")
        play.configure(text=" Play", compound="left", padding=(theme.px(8), theme.px(3)), width=0)
        play.pack(side="right")
        self._button("run", flat, theme.colours.text).pack(side="right", padx=theme.px(4))
        for index, group in enumerate(TOOLBAR):
            if index:
                line = divider(self, horizontal=False)
                line.pack(side="left", fill="y", padx=theme.px(4), pady=theme.px(5))
            for name in group:
                self._button(name, flat, theme.colours.text).pack(side="left")
        self.bind("<Configure>", lambda event: self._resized(event.width))

    def refresh(self) -> None:
        for name, button in self.buttons.items():
            command = self._commands[name]
            enabled = self._commands.can_run(command)
            checked = enabled and self._commands.is_checked(command)
            state = "!disabled" if enabled else "disabled", "selected" if checked else "!selected"
            if self._states.get(name) != state:
                self._states[name] = state
                button.state(state)

    def _button(self, name: str, style: str, colour: str) -> ttk.Button:
        theme, command = self._theme, self._commands[name]
        normal, faded = (
            photo(self, icon(name, ink, theme.px(20))) for ink in (colour, theme.colours.line)
        )
        self._photos += normal, faded
        button = ttk.Button(self, style=style, image=f"{normal} disabled {faded}", takefocus=False)
        button.configure(command=partial(self._commands.run, name))
        Tooltip(button, f"{command.label.rstrip('.')}  ({key_label(command, is_mac(self))})")
        self.buttons[name] = button
        return button

    def _resized(self, width: int) -> None:
        px = self._theme.px
        for button in (button for name, button in self.buttons.items() if name != "play"):
            button.configure(padding=(px(6 if width > px(_ROOMY) else 3), px(5)))
