"""The list of levels, for a file that holds several."""

import tkinter as tk
from functools import partial
from tkinter import ttk

from mapkit.core.level import Level
from mapkit_editor.model import levels
from mapkit_editor.model.pictures import thumbnail
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.compat import photo
from mapkit_editor.ui.dialogs.level_title import ask_title
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import Dispatch, button_bar
from mapkit_editor.ui.widgets.menu import Menu
from mapkit_editor.ui.widgets.row_list import Row, RowList

_THUMBNAIL = (44, 34)
_KEPT_ROWS = 64


class LevelList(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme, space: Workspace, dispatch: Dispatch) -> None:
        super().__init__(parent)
        document = space.document
        self._theme, self._space = theme, space
        self._file, self._verdict = document.file(), space.checks.verdict
        self._rows: dict[Level, Row] = {}
        self._shown_for: object = None
        actions = {
            "Add": partial(levels.add, document),
            "Copy": partial(levels.add, document, copy=True),
            "Retitle": partial(ask_title, theme, document),
            "Remove": partial(levels.remove, document),
        }
        if document.game.embedded:  # the program's source names and orders its levels
            actions = {}
        # At the top, the buttons stay under the pointer when a new level brings problems.
        self.buttons = button_bar(self, theme, dispatch, actions, "top")
        self.menu = Menu(self, theme)
        for label, action in actions.items():
            self.menu.add_item(label, partial(dispatch, action))
        self.list = RowList(self, theme, 40, _THUMBNAIL[0])
        self.list.on_choose = lambda index: dispatch(partial(document.turn_to, index))
        if actions:
            self.list.on_open = lambda index: dispatch(actions["Retitle"])
            self.list.on_move = lambda old, new: dispatch(partial(levels.move, document, new - old))
            self.list.on_menu = lambda row, event: self._show_menu(row, event.x_root, event.y_root)
        self.list.pack(fill="both", expand=True)

    def refresh(self) -> None:
        space, document = self._space, self._space.document
        if space.gesture.pressed:
            return
        if (verdict := space.checks.verdict) is not self._verdict:
            self._verdict = verdict
            if (document.revision, space.skin) == self._shown_for:
                self.list.redraw()
        if (document.revision, space.skin) != self._shown_for:
            if len(self._rows) > _KEPT_ROWS:
                self._rows = {}
            self._shown_for, self._file = (document.revision, space.skin), document.file()
            self.list.show(document.level_count, self._row, document.index)

    def _row(self, index: int) -> Row:
        level = self._file.levels[index]
        if level not in self._rows:
            width, height = map(self._theme.px, _THUMBNAIL)
            image = photo(self, thumbnail(level, width, height, self._space.skin))
            self._rows[level] = Row(levels.title(self._file, index), image=image)
        row, (verdict, tone) = self._rows[level], self._verdict.of_level(index)
        title, size = row.title or f"Level {index + 1}", f"{level.grid.width} × {level.grid.height}"
        tip = f"{title}\nDrag to reorder, or double-click to retitle."
        return Row(title, f"{verdict}, {size}", tone, str(index + 1), row.image, tip)

    def _show_menu(self, index: int, x: int, y: int) -> None:
        self.list.on_choose(index)
        self.menu.tk_popup(x, y)
