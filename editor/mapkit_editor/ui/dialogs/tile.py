"""The settings of one tile, with a preview of the map as they would make it."""

import os
from collections.abc import Callable
from tkinter import ttk

from PIL import Image

from mapkit.formats.images.sprite_files import EXTENSIONS
from mapkit_editor.model.pictures import thumbnail
from mapkit_editor.model.tile_settings import TileSettings, Trial
from mapkit_editor.ui.dialogs.colour import ask_colour
from mapkit_editor.ui.dialogs.file_chooser import ask_for_image
from mapkit_editor.ui.dialogs.preview_dialog import PreviewDialog
from mapkit_editor.ui.dialogs.sheet import SheetDialog
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import PictureBox, button_bar, small_button
from mapkit_editor.ui.widgets.form import Form

_WIDTH, _PICTURE = 290, 40


class TileDialog(PreviewDialog[Trial]):
    def __init__(self, theme: Theme, settings: TileSettings) -> None:
        title, verb = ("New tile", "Add") if settings.is_new else ("Tile settings", "Save")
        super().__init__(theme, title, (verb, "Cancel"))
        self.settings, px = settings, theme.px
        ttk.Frame(self.left, width=px(_WIDTH)).pack()
        self.form = Form(self.left, theme, list(settings.fields.values()), self._follow_form)
        self.form.pack(fill="x")
        self._add_colour_button()
        self.meaning = ttk.Label(self.right, wraplength=self.preview.room[0])
        self.meaning.pack(anchor="w", pady=(px(8), 0))
        where = ttk.Label(self.right, text=settings.destination, style="Muted.TLabel")
        where.configure(wraplength=self.preview.room[0])
        where.pack(anchor="w")
        self._add_picture_row()
        if not settings.is_new:
            self.form.inputs["symbol"].state(["disabled"])
            self.form.inputs["symbol"]["foreground"] = theme.colours.muted
        self.first_focus = self.form.inputs["name" if settings.symbol else "symbol"]
        self._follow_form()

    def edit(self) -> None:
        self.run(self.settings.keep)

    def preview_job(self) -> Callable[[], tuple[Trial, Image.Image]]:
        try_out, room = self.settings.trial_job(), self.preview.room

        def make() -> tuple[Trial, Image.Image]:
            trial = try_out()
            return trial, thumbnail(trial.level, *room, trial.skin)

        return make

    def on_preview(self, result: Trial) -> None:
        for tile in result.level.tiles:
            if tile.symbol == self.settings.symbol:
                self.picture.show(result.skin.cell(tile.code, self.picture.room[0]))

    def _add_colour_button(self) -> None:
        entry = self.form.inputs["colour"]
        self.pick_colour = small_button(self.form, "Pick...", self._ask_colour)
        self.pick_colour.grid(row=entry.grid_info()["row"], column=1, sticky="e")
        entry.grid_configure(padx=(0, self.pick_colour.winfo_reqwidth() + self.theme.px(4)))

    def _add_picture_row(self) -> None:
        px = self.theme.px
        row = ttk.Frame(self.left)
        row.pack(fill="x", pady=(px(10), 0))
        self.picture = PictureBox(row, self.theme, (px(_PICTURE), px(_PICTURE)))
        self.picture.pack(side="left")
        self.source = ttk.Label(row, width=1)
        self.source.pack(side="left", fill="x", expand=True, padx=(px(10), 0))
        bar = ttk.Frame(self.left)
        bar.pack(fill="x")
        actions = {
            "Square...": self._ask_square,
            "Image...": self._ask_image,
            "Drawing": self.settings.use_drawing,
        }
        self.picture_buttons = button_bar(bar, self.theme, self._change_picture, actions)

    def _follow_form(self) -> None:
        self.settings.follow_symbol()
        self.form.put("heading", self.settings.fields["heading"].text)
        for name in self.form.inputs:
            self.form.show_field(name, self.settings.applies(name))
        self.meaning.configure(text=self.settings.meaning)
        self.source.configure(text=self.settings.picture)
        if self.settings.symbol or not self.settings.is_new:
            self.changed()

    def _change_picture(self, change: Callable[[], object]) -> None:
        change()
        self._follow_form()

    def _ask_colour(self) -> None:
        variable = self.form.variables["colour"]
        if colour := ask_colour(self.theme, "The tile's colour", variable.get()):
            variable.set(colour)

    def _ask_square(self) -> None:
        settings = self.settings
        folder = os.path.dirname(settings.path)
        if chosen := SheetDialog(self.theme, folder, settings.sheet, settings.square).choose():
            settings.use_square(*chosen)
            self.form.variables["symbol"].set(settings.symbol)

    def _ask_image(self) -> None:
        sprite = self.settings.sprite
        near = sprite if sprite and isinstance(sprite, str) else self.settings.path
        if path := ask_for_image(self.theme, os.path.dirname(near), EXTENSIONS, "The tile's image"):
            self.settings.sprite = path
