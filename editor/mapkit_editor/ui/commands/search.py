"""The dialog that finds a command by its name."""

import tkinter as tk
from tkinter import ttk

from mapkit.core.errors import MapkitError
from mapkit_editor.ui.commands.command import Command, Commands, key_label
from mapkit_editor.ui.compat import is_mac
from mapkit_editor.ui.dialogs.dialog import Dialog
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.row_list import Row, RowList

_ROW_HEIGHT, _ROWS = 28, 9


class CommandSearch(Dialog):
    def __init__(self, theme: Theme, commands: Commands) -> None:
        super().__init__(theme, "Search commands", ("Run", "Cancel"))
        self._commands, px = commands, theme.px
        self._found: list[tuple[str, Command]] = []
        self.query = tk.StringVar(self)
        entry = self.first_focus = ttk.Entry(self.body, textvariable=self.query)
        entry.pack(fill="x", pady=(0, px(8)))
        entry.bind("<Up>", lambda event: self.list.step(-1))
        entry.bind("<Down>", lambda event: self.list.step(1))
        self.list: RowList = RowList(self.body, theme, _ROW_HEIGHT)
        self.list.configure(width=px(460), height=px(_ROW_HEIGHT) * _ROWS)
        self.list.pack_propagate(False)
        self.list.pack()
        self.list.empty_text = "No command has that name."
        self.list.on_open = lambda index: self.default_button.invoke()
        self.query.trace_add("write", lambda *trace: self._search())
        self._search()

    def choose(self) -> Command | None:
        return self._chosen() if self.run(self._chosen) == "Run" else None

    def _chosen(self) -> Command:
        if self.list.chosen is None:
            raise MapkitError("type a part of a command's name")
        command = self._found[self.list.chosen][1]
        if not self._commands.can_run(command):
            raise MapkitError(f"{command.label.rstrip('.')} is not possible here")
        return command

    def _search(self) -> None:
        self._found = self._commands.search(self.query.get())
        self.error.configure(text="")
        self.list.scroll_to(0)
        self.list.show(len(self._found), self._row, 0 if self._found else None)

    def _row(self, index: int) -> Row:
        menu, command = self._found[index]
        keys = key_label(command, is_mac(self))
        is_possible = self._commands.can_run(command)
        return Row(f"{menu}: {command.label}", badge=keys, faded=not is_possible)
