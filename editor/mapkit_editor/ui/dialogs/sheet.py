"""Choose a square of a sprite sheet, and the sheet itself."""

import os
from functools import cache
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
from mapkit_editor.ui.dialogs.file_chooser import ask_for_image
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import Timer
from mapkit_editor.ui.widgets.row_list import Row, RowList

_CELL, _SMALLEST_CELL = 40, 20
_WIDTH, _HEIGHT, _SCROLLBAR = 640, 240, 20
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
        px = theme.px
        self._room = ttk.Frame(self.body, width=px(_WIDTH + _SCROLLBAR), height=px(_HEIGHT))
        self._room.pack(side="bottom", pady=(px(8), 0), before=self.form)
        self.form.pack_configure(side="right")
        self.browse = ttk.Button(self.body, text="Sheet...", command=self._browse)
        self.browse.pack(side="left")
        self.about = ttk.Label(self.body, width=1)
        self.about.pack(side="left", fill="x", expand=True, padx=px(12))
        self._timer = Timer(self, lambda: self._show(None))
        for variable in self.form.variables.values():
            variable.trace_add("write", lambda *trace: self._timer.start(_PAUSE_MS))
        self._show(square)
        self.first_focus = self.squares.surface if sheet else self.browse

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
        if image := ask_for_image(self.theme, start, EXTENSIONS, "The sprite sheet"):
            self._image = image
            self._show(None)

    def _show(self, chosen: int | None) -> None:
        self._timer.cancel()
        cut = None
        try:
            cut = Squares(self._sheet()) if self._image else None
            self.error.configure(text="")
        except MapkitError as error:
            self.error.configure(text=sentence(error))
        # A sheet keeps its own columns if they fit, so that its pictures lie as they were drawn.
        fits = cut and cut.columns * _SMALLEST_CELL <= _WIDTH
        columns = cut.columns if cut and fits else _WIDTH // _CELL
        cell = min(_CELL, _WIDTH // columns)
        self.squares = self._new_grid(columns, cell)

        @cache
        def row(index: int) -> Row:
            assert cut
            picture = fitted(cut[index], self.theme.px(cell * 4 // 5))
            return Row("", image=photo(self, picture), tip=f"Square {index}")

        count = len(cut or ())
        self.squares.show(count, row, chosen if chosen in range(count) else None)
        self._describe()

    def _new_grid(self, columns: int, cell: int) -> RowList:
        for old in self._room.winfo_children():
            old.destroy()
        grid, px = RowList(self._room, self.theme, cell), self.theme.px
        grid.as_grid, grid.background = True, self.theme.colours.stage
        grid.empty_text = "Choose the image that holds your tiles side by side."
        grid.on_choose = lambda index: self._describe()
        grid.on_open = lambda index: self.default_button.invoke()
        grid.surface.configure(takefocus=True)
        grid.place(relx=0.5, anchor="n", relheight=1, width=columns * px(cell) + px(_SCROLLBAR))
        return grid

    def _describe(self) -> None:
        name, chosen = visible(os.path.basename(self._image or "")), self.squares.chosen
        self.about.configure(text=name if chosen is None else f"{name}, square {chosen}")
