"""The list of levels, for a file that holds several."""

import tkinter as tk
from functools import partial
from tkinter import ttk

from mapkit.core.level import Level
from mapkit.formats.level_io import title_of
from mapkit_editor.model import levels
from mapkit_editor.model.pictures import thumbnail
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.compat import photo
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import Dispatch, button_bar
from mapkit_editor.ui.widgets.row_list import Row, RowList

_THUMBNAIL = (44, 34)
_KEPT_ROWS = 64


class LevelList(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme, space: Workspace, dispatch: Dispatch) -> None:
        super().__init__(parent)
        self._theme, self._space = theme, space
        self._levels: tuple[Level, ...] = ()
        self._rows: dict[Level, Row] = {}
        self._shown_for: object = None
        document = space.document
        actions = {
            "Add": partial(levels.add, document),
            "Copy": partial(levels.add, document, copy=True),
            "Remove": partial(levels.remove, document),
            "Up": partial(levels.move, document, -1),
            "Down": partial(levels.move, document, 1),
        }
        self.buttons = button_bar(self, theme, dispatch, actions)
        self.list = RowList(self, theme, 40, _THUMBNAIL[0])
        self.list.on_choose = lambda index: dispatch(partial(document.turn_to, index))
        self.list.pack(fill="both", expand=True)

    def refresh(self) -> None:
        space, document = self._space, self._space.document
        if (document.revision, space.skin) == self._shown_for or space.gesture.pressed:
            return
        if len(self._rows) > _KEPT_ROWS:
            self._rows = {}
        self._shown_for, self._levels = (document.revision, space.skin), document.file().levels
        self.list.show(len(self._levels), self._row, document.index)

    def _row(self, index: int) -> Row:
        level = self._levels[index]
        if level not in self._rows:
            width, height = map(self._theme.px, _THUMBNAIL)
            image = photo(self, thumbnail(level, width, height, self._space.skin))
            size = f"{level.grid.width} × {level.grid.height}"
            self._rows[level] = Row(title_of(level), size, image=image)
        row = self._rows[level]
        return row._replace(title=row.title or f"Level {index + 1}", badge=str(index + 1))
