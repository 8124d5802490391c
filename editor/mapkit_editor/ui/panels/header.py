"""The panel that edits a level's header: texts, images with their thumbnails, and colours."""

import os
import re
import tkinter as tk
from contextlib import suppress
from functools import partial
from tkinter import ttk

from PIL import Image, ImageOps

from mapkit.core.editing import HeaderField
from mapkit.core.errors import MapkitError
from mapkit.formats.images.sprite_files import TEXTURE_EXTENSIONS, read_sprite
from mapkit_editor.model import edits
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.compat import photo
from mapkit_editor.ui.dialogs.colour import ask_colour
from mapkit_editor.ui.dialogs.file_chooser import ask_for_image
from mapkit_editor.ui.icons import icon
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import Dispatch, Tooltip

_SWATCH = 32
_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")


class HeaderPanel(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme, space: Workspace, dispatch: Dispatch) -> None:
        super().__init__(parent)
        self.entries: dict[str, ttk.Entry] = {}
        self.buttons: dict[str, ttk.Button] = {}
        self._theme, self._space, self._dispatch = theme, space, dispatch
        self._fields: dict[str, HeaderField] = {}
        self._photos: dict[str, tk.PhotoImage] = {}
        self._shown_for: object = None
        self.columnconfigure(1, weight=1)

    def refresh(self) -> None:
        document = self._space.document
        if (state := (document.metadata.header, document.path)) == self._shown_for:
            return
        self._shown_for = state
        fields = {field.key: field for field in document.editing.fields(document.level())}
        if list(fields) != list(self._fields):
            self._fields, self.entries, self.buttons = {}, {}, {}
            for child in self.winfo_children():
                child.destroy()
            for row, field in enumerate(fields.values()):
                self._add(row, field)
        for field in fields.values():
            if field != self._fields.get(field.key):
                self._show(field)
        self._fields = fields

    def finish_typing(self) -> None:
        for key, entry in list(self.entries.items()):
            if key in self._fields and (typed := entry.get()) != self._fields[key].value:
                self._show(self._fields[key])  # the old value stays if the new one is refused
                focus = self.focus_lastfor()
                self._dispatch(partial(edits.set_field, self._space, key, typed))
                if focus and focus.winfo_exists():  # keep the focus that Tab has moved
                    focus.focus_set()

    def _add(self, row: int, field: HeaderField) -> None:
        px = self._theme.px
        # The label is above its field, which needs the panel's width for a path.
        label = ttk.Label(self, text=field.label, style="Muted.TLabel", font=self._theme.fine)
        label.grid(row=2 * row, column=1, sticky="w")
        entry = self.entries[field.key] = ttk.Entry(self, width=6, style="Small.TEntry")
        entry.grid(row=2 * row + 1, column=1, sticky="ew", pady=(0, px(4)))
        entry.bind("<FocusOut>", lambda event: self.finish_typing())
        entry.bind("<Configure>", lambda event: entry.xview_moveto(1))  # show a path's end
        entry.bind("<Return>", lambda event: self.finish_typing())
        if field.kind != "text":
            button = self.buttons[field.key] = ttk.Button(self, style="Toolbutton", padding=px(2))
            button.configure(command=lambda: self._dispatch(partial(self._pick, field.key)))
            button.grid(row=2 * row, rowspan=2, column=0, padx=(0, px(4)))
            Tooltip(button, "Choose a colour" if field.kind == "colour" else "Choose an image")

    def _show(self, field: HeaderField) -> None:
        entry = self.entries[field.key]
        entry.delete(0, "end")
        entry.insert(0, field.value)
        entry.xview_moveto(1)
        is_unreadable = (
            field.kind == "colour" and field.value and not _COLOUR.fullmatch(field.value)
        )
        entry.state(["invalid" if is_unreadable else "!invalid"])
        if field.key in self.buttons:
            self._photos[field.key] = photo(self, self._swatch(field))
            self.buttons[field.key].configure(image=self._photos[field.key])

    def _swatch(self, field: HeaderField) -> Image.Image:
        side = self._theme.px(_SWATCH)
        with suppress(MapkitError):
            if field.kind == "colour" and _COLOUR.fullmatch(field.value):
                inside = Image.new("RGB", (side - 2, side - 2), field.value)
                return ImageOps.expand(inside, 1, self._theme.colours.muted)
            if field.file:
                return read_sprite(field.file).resize((side, side), Image.Resampling.BOX)
        return icon(
            "brush" if field.kind == "colour" else "open", self._theme.colours.warning, side
        )

    def _pick(self, key: str) -> None:
        field, theme = self._fields[key], self._theme
        if field.kind == "colour":
            value = ask_colour(theme, field.label, field.value)
        else:
            found = (other.file for other in (field, *self._fields.values()) if other.file)
            folder = os.path.dirname(next(found, "")) or self._space.document.folder
            value = ask_for_image(theme, folder, TEXTURE_EXTENSIONS, field.label)
        if value:
            edits.set_field(self._space, key, value)
