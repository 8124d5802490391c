"""The dialog for a map's size."""

import tkinter as tk
from tkinter import ttk

from mapkit.core.options import Option
from mapkit.play.menus import Field
from mapkit.tasks.generate import checked_size
from mapkit_editor.model.document import Document
from mapkit_editor.model.resize import Anchor
from mapkit_editor.ui.dialogs.dialog import Dialog
from mapkit_editor.ui.form import Form
from mapkit_editor.ui.theme import Theme

_ARROWS = "↖↑↗←•→↙↓↘"


class ResizeDialog(Dialog):
    def __init__(self, theme: Theme, document: Document) -> None:
        super().__init__(theme, "Resize the map", ("Resize", "Cancel"))
        self._game = game = document.game
        size = game.size if game.fixed_size else (document.bounds.width, document.bounds.height)
        fields = [
            Field.of(Option(name, side, "walls included", limits=(3, 1_000_000)))
            for name, side in zip(("width", "height"), size, strict=True)
        ]
        self.form = Form(self.body, theme, fields)
        self.form.pack(side="left", anchor="n", padx=(0, theme.px(28)))
        self.first_focus = self.form.inputs["width"]
        self.corner = tk.IntVar(self, 0)
        ttk.Label(self.body, text="Keep the map at").pack()
        pad = ttk.Frame(self.body, relief="solid", borderwidth=1)
        pad.pack(pady=theme.px(4))
        for index, arrow in enumerate(_ARROWS):
            button = ttk.Radiobutton(pad, text=arrow, value=index, variable=self.corner, width=3)
            button.configure(style="Segment.Toolbutton")
            button.grid(row=index // 3, column=index % 3)

    def choose(self) -> tuple[int, int, Anchor] | None:
        if self.run(self._size) != "Resize":
            return None
        return *self._size(), divmod(self.corner.get(), 3)

    def _size(self) -> tuple[int, int]:
        width, height = (int(field.option.parse(field.text)) for field in self.form.fields)
        return checked_size(self._game, (width, height))
