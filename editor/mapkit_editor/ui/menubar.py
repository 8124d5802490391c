"""The menu bar, made from the command table."""

import os
import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from mapkit.core.words import visible
from mapkit_editor.ui.commands.command import Command, Commands, key_label
from mapkit_editor.ui.compat import is_mac
from mapkit_editor.ui.theme import Theme


class FileList(NamedTuple):
    """A submenu of the File menu."""

    label: str
    paths: Callable[[], Sequence[str]]
    open: Callable[[str], None]


class MenuBar(tk.Menu):
    """Each menu is filled as it opens, so it always shows the present state."""

    def __init__(self, theme: Theme, commands: Commands, file_lists: Sequence[FileList]) -> None:
        super().__init__(theme.root, borderwidth=0)
        self.menus: dict[str, tk.Menu] = {}
        self._commands = commands
        self._ticks: dict[str, tk.BooleanVar] = {}
        for title in commands.menus:
            menu = self.menus[title] = tk.Menu(self, tearoff=False, relief="solid", borderwidth=1)
            menu.configure(postcommand=partial(self.fill, title), activeborderwidth=theme.px(2))
            self.add_cascade(label=title, menu=menu, underline=0)
        self._submenus = {each: tk.Menu(self.menus["File"], tearoff=False) for each in file_lists}

    def fill(self, title: str) -> None:
        menu = self.menus[title]
        menu.delete(0, "end")
        for index, group in enumerate(self._commands.menus[title]):
            if index:
                menu.add_separator()
            for command in group:
                self._add(menu, command)
            if (title, index) == ("File", 0):
                for files, submenu in self._submenus.items():
                    self._add_files(menu, files, submenu)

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

    def _add_files(self, menu: tk.Menu, files: FileList, submenu: tk.Menu) -> None:
        submenu.delete(0, "end")
        paths = files.paths() if self._commands.can_run(self._commands["open"]) else ()
        for path in paths:
            name = visible(os.path.join(*path.split(os.sep)[-2:]))
            submenu.add_command(label=name, command=partial(files.open, path))
        menu.add_cascade(label=files.label, menu=submenu, state="normal" if paths else "disabled")
