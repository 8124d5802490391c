"""The menu bar, the toolbar and the shortcut help, all built from the command table."""

import os
import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk
from typing import TYPE_CHECKING

from mapkit.core.words import visible
from mapkit_editor.model.examples import example_paths
from mapkit_editor.ui.commands import COMMANDS, GESTURES, MENUS, TOOLBAR, Command, key_label
from mapkit_editor.ui.compat import is_mac, photo
from mapkit_editor.ui.dialogs.dialog import Dialog
from mapkit_editor.ui.icons import icon
from mapkit_editor.ui.theme import Theme, rule
from mapkit_editor.ui.tooltip import Tooltip

if TYPE_CHECKING:
    from mapkit_editor.ui.window import EditorWindow


class MenuBar(tk.Menu):
    """Each menu is filled as it opens, so it always shows the present state."""

    def __init__(self, window: "EditorWindow") -> None:
        super().__init__(window.root, borderwidth=0)
        self.menus: dict[str, tk.Menu] = {}
        self._window = window
        self._ticks: dict[str, tk.BooleanVar] = {}
        for title in MENUS:
            menu = self.menus[title] = tk.Menu(self, tearoff=False, relief="solid", borderwidth=1)
            menu.configure(
                postcommand=partial(self.fill, title), activeborderwidth=window.theme.px(3)
            )
            self.add_cascade(label=title, menu=menu, underline=0)
        self._recent = tk.Menu(self.menus["File"], tearoff=False)
        self._examples = tk.Menu(self.menus["File"], tearoff=False)

    def fill(self, title: str) -> None:
        menu, window = self.menus[title], self._window
        menu.delete(0, "end")
        for index, group in enumerate(MENUS[title]):
            if index:
                menu.add_separator()
            for command in group:
                self._add(menu, command)
                if command.name == "open":
                    recent, examples = window.preferences.recent_files(), map(str, example_paths())
                    self._add_files(menu, "Open recent", self._recent, recent, window.files.open)
                    self._add_files(
                        menu, "Examples", self._examples, list(examples), window.files.open_example
                    )

    def _add(self, menu: tk.Menu, command: Command) -> None:
        window = self._window
        enabled = window.can_run(command)
        (menu.add_checkbutton if command.checked else menu.add_command)(label=command.label)
        menu.entryconfigure(
            "end",
            command=partial(window.run, command.name),
            accelerator=key_label(command, is_mac(self)),
            state="normal" if enabled else "disabled",
        )
        if command.checked:
            tick = self._ticks[command.name] = tk.BooleanVar(
                self, enabled and command.checked(window)
            )
            menu.entryconfigure("end", variable=tick)

    def _add_files(
        self,
        menu: tk.Menu,
        label: str,
        submenu: tk.Menu,
        paths: Sequence[str],
        action: Callable[[str], None],
    ) -> None:
        submenu.delete(0, "end")
        for path in paths:
            name = visible(os.path.join(*path.split(os.sep)[-2:]))
            submenu.add_command(label=name, command=self._window.guarded(partial(action, path)))
        menu.add_cascade(label=label, menu=submenu, state="normal" if paths else "disabled")


class Toolbar(ttk.Frame):
    def __init__(self, window: "EditorWindow") -> None:
        theme = window.theme
        super().__init__(window.root, padding=(theme.px(8), theme.px(4)))
        self.buttons: dict[str, ttk.Button] = {}
        self._window = window
        self._photos: list[tk.PhotoImage] = []
        self._states: dict[str, tuple[bool, bool]] = {}
        play = self._button("play", "Accent.TButton", "#ffffff")
        play.configure(text=" Play", compound="left", padding=(theme.px(10), theme.px(3)))
        play.pack(side="right")
        for index, group in enumerate(TOOLBAR):
            if index:
                rule(self, horizontal=False).pack(
                    side="left", fill="y", padx=theme.px(7), pady=theme.px(5)
                )
            for name in group:
                self._button(name, "Toolbutton", theme.colours.text).pack(side="left", padx=1)

    def _button(self, name: str, style: str, colour: str) -> ttk.Button:
        theme, command = self._window.theme, COMMANDS[name]
        normal, faded = (
            photo(self, icon(name, ink, theme.px(20))) for ink in (colour, theme.colours.line)
        )
        self._photos += normal, faded
        button = ttk.Button(self, style=style, image=f"{normal} disabled {faded}", takefocus=False)
        button.configure(command=partial(self._window.run, name))
        Tooltip(button, f"{command.label.rstrip('.')}  ({key_label(command, is_mac(self))})")
        self.buttons[name] = button
        return button

    def refresh(self) -> None:
        for name, button in self.buttons.items():
            command = COMMANDS[name]
            enabled = self._window.can_run(command)
            state = enabled, bool(enabled and command.checked and command.checked(self._window))
            if self._states.get(name) != state:
                self._states[name] = state
                button.state(["!" * state[0] + "disabled", "!" * (not state[1]) + "selected"])


def show_shortcuts(theme: Theme) -> None:
    dialog = Dialog(theme, "Keys and mouse", ("Close",))
    sections = {
        title: [
            (c.label.rstrip("."), key_label(c, is_mac(dialog)))
            for group in groups
            for c in group
            if c.keys
        ]
        for title, groups in MENUS.items()
    }
    sections["Canvas"] = list(GESTURES)
    for titles in (("File", "Edit"), ("Tools", "View"), ("Canvas", "Level")):
        column = ttk.Frame(dialog.body)
        column.pack(side="left", anchor="n", padx=(0, theme.px(24)))
        for title in titles:
            ttk.Label(column, text=title.upper(), style="Heading.TLabel").grid(
                sticky="w", pady=(theme.px(8), 2)
            )
            for label, keys in sections[title]:
                row = column.grid_size()[1]
                ttk.Label(column, text=label).grid(
                    row=row, sticky="w", padx=(0, theme.px(14)), pady=1
                )
                ttk.Label(column, text=keys, style="Muted.TLabel").grid(
                    row=row, column=1, sticky="e"
                )
    dialog.run()
