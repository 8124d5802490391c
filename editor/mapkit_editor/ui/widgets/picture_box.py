"""A picture in the middle of a box."""

import tkinter as tk

from PIL import Image

from mapkit_editor.ui.compat import photo
from mapkit_editor.ui.theme import Theme


class PictureBox(tk.Label):
    def __init__(self, parent: tk.Misc, theme: Theme, size: tuple[int, int]) -> None:
        super().__init__(parent, background=theme.colours.stage, foreground=theme.colours.muted)
        self.configure(borderwidth=0, padx=0, pady=0, compound="center", font=theme.body)
        self.room = size
        self.picture: Image.Image | None = None
        self.show(None)

    def show(self, picture: Image.Image | None, text: str = "") -> None:
        self.picture = picture
        self._photo = photo(self, picture) if picture else tk.PhotoImage(master=self)
        self.configure(image=self._photo, text=text, width=self.room[0], height=self.room[1])
