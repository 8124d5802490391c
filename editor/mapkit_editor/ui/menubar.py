"""The menu bar, made from the command table."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial

from mapkit_editor.model.session import Session
from mapkit_editor.model.storage import example_paths, short_path
from mapkit_editor.ui.commands.command import Command, Commands, key_label
from mapkit_editor.ui.compat import is_mac, is_x11
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.menu import Menu


class MenuBar(tk.Menu):
    """Each menu is filled as it opens, so it always shows the present state."""

    def __init__(self, theme: Theme, commands: Commands, session: Session) -> None:
        super().__init__(theme.root, borderwidth=0)
        self.menus = {title: Menu(self, theme) for title in commands.menus}
        self._commands, self._session = commands, session
        gap = " " if is_x11(self) else ""  # Tk's own gap ignores the screen's scale
        for title, menu in self.menus.items():
            menu.configure(postcommand=partial(self.fill, title))
            self.add_cascade(label=f"{gap}{title}{gap}", menu=menu, underline=len(gap))
        self._recent, self._examples = (Menu(self.menus["File"], theme) for _ in range(2))

    def fill(self, title: str) -> None:
        menu = self.menus[title]
        menu.clear()
        for index, group in enumerate(self._commands.menus[title]):
            if index:
                menu.add_separator()
            for command in group:
                self._add(menu, command)
            if (title, index) == ("File", 0):
                session, recent = self._session, self._session.preferences.recent_paths()
                self._add_files("Open recent", self._recent, recent, session.open)
                self._add_files("Examples", self._examples, example_paths(), session.open_copy)

    def _add(self, menu: Menu, command: Command) -> None:
        commands = self._commands
        menu.add_item(
            command.label,
            partial(commands.run, command.name),
            key_label(command, is_mac(self)),
            commands.can_run(command),
            commands.is_checked(command) if command.checked else None,
        )

    def _add_files(
        self, label: str, submenu: Menu, paths: Sequence[str], open: Callable[[str], None]
    ) -> None:
        submenu.clear()
        for path in paths:
            submenu.add_item(
                short_path(path), partial(self._commands.dispatch, partial(open, path))
            )
        enabled = bool(paths) and self._commands.can_run(self._commands["open"])
        self.menus["File"].add_item(label, submenu, enabled=enabled)
