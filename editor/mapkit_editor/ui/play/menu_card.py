"""A menu, as a card over the board."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from mapkit.play.menus import Choice, Menu
from mapkit_editor.ui.compat import Event
from mapkit_editor.ui.form import Form
from mapkit_editor.ui.theme import Theme, set_text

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
        self.entries = EntryList(self, theme, menu, choose, pass_key) if menu.entries else None
        if self.entries:
            self.entries.pack()
        for choice in menu.choices:
            button = ttk.Button(self, text=choice.label, style="Menu.TButton", width=24)
            button.configure(
                command=partial(choose, choice), state="normal" if choice.action else "disabled"
            )
            button.pack(pady=theme.px(3))
            button.bind("<Key>", partial(self._on_key, button))
            self.buttons[choice.label] = button

    def take_focus(self) -> None:
        (self.entries.tree if self.entries else next(iter(self.buttons.values()))).focus_set()

    def refresh(self) -> None:
        set_text(self.text, "\n".join(self.menu.lines))

    def _on_key(self, button: ttk.Button, event: Event) -> str | None:
        if event.keysym in _CONFIRM_KEYS:
            button.invoke()
        elif step := {"Up": -1, "Down": 1}.get(event.keysym):
            usable: list[ttk.Widget] = [self.entries.tree] if self.entries else []
            usable += [other for other in self.buttons.values() if other.instate(["!disabled"])]
            usable[(usable.index(button) + step) % len(usable)].focus_set()
        else:
            return self._pass_key(event)
        return "break"


class EntryList(ttk.Frame):
    """A menu's entries, which scroll, over the help of the selected one."""

    def __init__(
        self,
        card: tk.Misc,
        theme: Theme,
        menu: Menu,
        choose: Callable[[Choice], None],
        pass_key: Callable[[Event], str | None],
    ) -> None:
        super().__init__(card)
        self._entries, self._choose = menu.entries, choose
        px = theme.px
        ttk.Style(self).configure("Entries.Treeview", rowheight=px(_ROW_HEIGHT))
        room = (card.winfo_toplevel().winfo_height() - px(_HEIGHT_AROUND_LIST)) // px(_ROW_HEIGHT)
        rows = min(len(menu.entries), _MOST_ROWS, max(3, room))
        self.tree = tree = ttk.Treeview(
            self, columns=["note"], show="tree", selectmode="browse", height=rows
        )
        tree.configure(style="Entries.Treeview")
        tree.column("#0", width=px(_WIDTH - 130))
        tree.column("note", width=px(130), anchor="e")
        for index, entry in enumerate(menu.entries):
            tree.insert("", "end", str(index), text=f"  {entry.label}", values=[f"{entry.note}  "])
        tree.grid(row=0, column=0)
        if rows < len(menu.entries):
            bar = ttk.Scrollbar(self, command=tree.yview)
            tree.configure(yscrollcommand=bar.set)
            bar.grid(row=0, column=1, sticky="ns")
        self._help = ttk.Label(
            self, style="Muted.TLabel", wraplength=px(_WIDTH), justify="center", anchor="center"
        )
        self._help.grid(row=1, column=0, columnspan=2, sticky="ew")
        self.rowconfigure(1, minsize=px(48 if any(entry.help for entry in menu.entries) else 12))

        tree.bind("<<TreeviewSelect>>", lambda event: set_text(self._help, self._selected.help))
        tree.bind("<Double-Button-1>", self._confirm)
        tree.bind("<Escape>", pass_key)
        for key in _CONFIRM_KEYS:
            tree.bind(f"<{key}>", self._confirm)
        tree.focus(str(menu.first))
        tree.selection_set(str(menu.first))
        top = max(0, menu.first - rows // 2) / len(menu.entries)
        tree.bind("<Configure>", lambda event: tree.yview_moveto(top))

    @property
    def _selected(self) -> Choice:
        return self._entries[int(self.tree.focus())]

    def _confirm(self, event: Event) -> str:
        self._choose(self._selected)
        return "break"
