"""Show a menu as a card over the board."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from mapkit.play.menus import Choice, Menu
from mapkit_editor.ui.compat import Event, key_name
from mapkit_editor.ui.theme import Theme, set_text
from mapkit_editor.ui.widgets.form import Form
from mapkit_editor.ui.widgets.row_list import Row, RowList

_WIDTH = 380
_ROW_HEIGHT = 28
_MOST_ROWS = 10
_HEIGHT_AROUND_LIST = 260
_CONFIRM_KEYS = ("Return", "KP_Enter", "space")


class MenuCard(ttk.Frame):
    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        menu: Menu,
        choose: Callable[[Choice], None],
        pass_key: Callable[[Event], str | None],
    ) -> None:
        super().__init__(parent, padding=theme.px(22), relief="solid", borderwidth=1)
        self.menu = menu
        self.buttons: dict[str, ttk.Button] = {}
        self._pass_key = pass_key
        ttk.Label(self, text=menu.title, font=theme.huge).pack()
        self.text = ttk.Label(self, wraplength=theme.px(_WIDTH), justify="center")
        self.text.pack(pady=(theme.px(2), theme.px(8)))
        self.form = Form(self, theme, menu.fields, explained=True)
        if menu.fields:
            self.form.pack(fill="x", pady=(0, theme.px(12)))
        for widget in self.form.inputs.values():
            widget.bind("<Escape>", pass_key)
            widget.bind("<Return>", lambda event: choose(menu.choices[0]))
        self.entries = self._entry_list(theme, choose) if menu.entries else None
        for choice in menu.choices:
            button = ttk.Button(self, text=choice.label, style="Menu.TButton", width=24)
            button.configure(
                command=partial(choose, choice), state="normal" if choice.action else "disabled"
            )
            button.pack(pady=theme.px(3))
            button.bind("<Key>", partial(self._on_key, button))
            self.buttons[choice.label] = button

    def take_focus(self) -> None:
        (self.entries.surface if self.entries else next(iter(self.buttons.values()))).focus_set()

    def refresh(self) -> None:
        set_text(self.text, "\n".join(self.menu.lines))

    def _on_key(self, button: ttk.Button, event: Event) -> str | None:
        if key_name(event) in _CONFIRM_KEYS:
            button.invoke()
        elif step := {"Up": -1, "Down": 1}.get(key_name(event)):
            usable: list[tk.Widget] = [self.entries.surface] if self.entries else []
            usable += [other for other in self.buttons.values() if other.instate(["!disabled"])]
            usable[(usable.index(button) + step) % len(usable)].focus_set()
        else:
            return self._pass_key(event)
        return "break"

    def _entry_list(self, theme: Theme, choose: Callable[[Choice], None]) -> RowList:
        """Pack the menu's scrolling entries, above a label with the selected one's help."""
        entries, px = self.menu.entries, theme.px
        room = (self.winfo_toplevel().winfo_height() - px(_HEIGHT_AROUND_LIST)) // px(_ROW_HEIGHT)
        shown = min(len(entries), _MOST_ROWS, max(3, room))
        box = ttk.Frame(self)
        box.pack()
        rows = RowList(box, theme, _ROW_HEIGHT)
        rows.surface.configure(width=px(_WIDTH), height=shown * px(_ROW_HEIGHT), takefocus=True)
        rows.grid()
        about = ttk.Label(box, style="Muted.TLabel", wraplength=px(_WIDTH), justify="center")
        about.grid()
        box.rowconfigure(1, minsize=px(48 if any(entry.help for entry in entries) else 12))

        rows.on_choose = lambda index: set_text(about, entries[index].help)
        rows.on_open = lambda index: choose(entries[index])
        rows.surface.bind("<Escape>", self._pass_key)
        for key in _CONFIRM_KEYS:
            rows.surface.bind(f"<{key}>", lambda event: rows.open_chosen())
        rows.show(
            len(entries), lambda n: Row(entries[n].label, badge=entries[n].note), self.menu.first
        )
        rows.scroll_to(self.menu.first - shown // 2)
        rows.on_choose(self.menu.first)
        return rows
