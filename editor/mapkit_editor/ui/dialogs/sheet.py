"""Choose a square of a sprite sheet, and the sheet itself."""

import os
import tkinter as tk
from tkinter import ttk

from mapkit.core.errors import MapkitError
from mapkit.core.options import Option
from mapkit.core.tiles import SpriteSheet
from mapkit.core.words import sentence, visible
from mapkit.formats.images.sprite_files import EXTENSIONS, Squares
from mapkit.formats.images.xpm import MAX_SIDE
from mapkit.render.skin import fitted
from mapkit_editor.ui.compat import photo
from mapkit_editor.ui.dialogs.dialog import FormDialog
from mapkit_editor.ui.dialogs.file_chooser import ask_to_open
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import Timer
from mapkit_editor.ui.widgets.row_list import Row, RowList

_PICTURE, _CELL = 32, 40
_COLUMNS, _ROWS, _SCROLLBAR = 16, 6, 20
_PAUSE_MS = 200


class SheetDialog(FormDialog):
    def __init__(
        self, theme: Theme, folder: str, sheet: SpriteSheet | None, square: int | None
    ) -> None:
        size, spacing = (sheet.size, sheet.spacing) if sheet else (16, 0)
        options = [
            Option("size", size, "The side of a square, in pixels", limits=(1, MAX_SIDE)),
            Option("spacing", spacing, "The pixels between two squares", limits=(0, MAX_SIDE)),
        ]
        super().__init__(theme, "Choose a square", "Choose", options)
        self._folder, self._image = folder, sheet.image if sheet else None
        self._cut: Squares | None = None
        self._photos: dict[int, tk.PhotoImage] = {}
        px = theme.px
        room = ttk.Frame(self.body, width=self._width_for(_COLUMNS), height=px(_CELL) * _ROWS)
        room.pack(side="bottom", pady=(px(8), 0), before=self.form)
        self.form.pack_configure(side="right")
        self.browse = ttk.Button(self.body, text="Sheet...", command=self._browse)
        self.browse.pack(side="left")
        self.about = ttk.Label(self.body, width=1)
        self.about.pack(side="left", fill="x", expand=True, padx=px(12))
        self.squares = RowList(room, theme, _CELL)
        self.squares.as_grid, self.squares.background = True, theme.colours.stage
        self.squares.empty_text = "Choose the image that holds your tiles side by side."
        self.squares.on_choose = lambda index: self._describe()
        self.squares.on_open = lambda index: self.default_button.invoke()
        self.squares.surface.configure(takefocus=True)
        self.first_focus = self.squares.surface if sheet else self.browse
        self._timer = Timer(self, lambda: self._show(None))
        for variable in self.form.variables.values():
            variable.trace_add("write", lambda *trace: self._timer.start(_PAUSE_MS))
        self._show(square)

    def choose(self) -> tuple[SpriteSheet, int] | None:
        if self.run(self._check_choice) != "Choose":
            return None
        return self._sheet(), self.squares.chosen or 0

    def _check_choice(self) -> None:
        if self._timer.pending:
            self._show(None)
        Squares(self._sheet())
        if self.squares.chosen is None:
            raise MapkitError("click a square")

    def _sheet(self) -> SpriteSheet:
        if self._image is None:
            raise MapkitError("choose the sheet's image")
        size, spacing = (int(field.option.parse(field.text)) for field in self.form.fields)
        return SpriteSheet(self._image, size, spacing)

    def _browse(self) -> None:
        start = os.path.dirname(self._image) if self._image else self._folder
        if image := ask_to_open(self.theme, start, EXTENSIONS, "The sprite sheet"):
            self._image = image
            self._show(None)

    def _show(self, chosen: int | None) -> None:
        self._timer.cancel()
        self._cut, self._photos = None, {}
        try:
            self._cut = Squares(self._sheet()) if self._image else None
            self.error.configure(text="")
        except MapkitError as error:
            self.error.configure(text=sentence(error))
        # A sheet that fits keeps its own columns, so that its pictures lie as they were drawn.
        columns = min(self._cut.columns, _COLUMNS) if self._cut else _COLUMNS
        self.squares.place(relx=0.5, anchor="n", relheight=1, width=self._width_for(columns))
        count = len(self._cut or ())
        self.squares.show(count, self._row, chosen if chosen in range(count) else None)
        self._describe()

    def _width_for(self, columns: int) -> int:
        return columns * self.theme.px(_CELL) + self.theme.px(_SCROLLBAR)

    def _row(self, index: int) -> Row:
        if self._cut and index not in self._photos:
            self._photos[index] = photo(self, fitted(self._cut[index], self.theme.px(_PICTURE)))
        return Row("", image=self._photos.get(index), tip=f"Square {index}")

    def _describe(self) -> None:
        name, chosen = visible(os.path.basename(self._image or "")), self.squares.chosen
        self.about.configure(text=name if chosen is None else f"{name}, square {chosen}")
