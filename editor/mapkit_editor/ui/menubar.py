"""The menu bar, made from the command table."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial

from mapkit_editor.model.session import Session
from mapkit_editor.model.storage import example_paths, short_path
from mapkit_editor.ui.commands.command import Command, Commands, key_label
from mapkit_editor.ui.compat import is_mac
from mapkit_editor.ui.theme import Theme


class MenuBar(tk.Menu):
    """Each menu is filled as it opens, so it always shows the present state."""

    def __init__(self, theme: Theme, commands: Commands, session: Session) -> None:
        super().__init__(theme.root, borderwidth=0)
        self.menus: dict[str, tk.Menu] = {}
        self._commands, self._session = commands, session
        self._ticks: dict[str, tk.BooleanVar] = {}
        for title in commands.menus:
            menu = self.menus[title] = tk.Menu(self, tearoff=False, relief="solid", borderwidth=1)
            menu.configure(postcommand=partial(self.fill, title), activeborderwidth=theme.px(2))
            self.add_cascade(label=title, menu=menu, underline=0)
        self._recent, self._examples = (
            tk.Menu(self.menus["File"], tearoff=False) for _ in range(2)
        )

    def fill(self, title: str) -> None:
        menu = self.menus[title]
        menu.delete(0, "end")
        for index, group in enumerate(self._commands.menus[title]):
            if index:
                menu.add_separator()
            for command in group:
                self._add(menu, command)
            if (title, index) == ("File", 0):
                session, recent = self._session, self._session.preferences.recent_paths()
                self._add_files("Open recent", self._recent, recent, session.open)
                self._add_files("Examples", self._examples, example_paths(), session.open_copy)

    def _add(self, menu: tk.Menu, command: Command) -> None:
        commands = self._commands
        (menu.add_checkbutton if command.checked else menu.add_command)(label=command.label)
        menu.entryconfigure(
            "end",
            command=partial(commands.run, command.name),
            accelerator=key_label(command, is_mac(self)),
            state="normal" if commands.can_run(command) else "disabled",
        )
        if command.checked:
            tick = self._ticks[command.name] = tk.BooleanVar(self, commands.is_checked(command))
            menu.entryconfigure("end", variable=tick)

    def _add_files(
        self, label: str, submenu: tk.Menu, paths: Sequence[str], open: Callable[[str], None]
    ) -> None:
        submenu.delete(0, "end")
        for path in paths:
            command = partial(self._commands.dispatch, partial(open, path))
            submenu.add_command(label=short_path(path), command=command)
        enabled = paths and self._commands.can_run(self._commands["open"])
        self.menus["File"].add_cascade(
            label=label, menu=submenu, state="normal" if enabled else "disabled"
        )
