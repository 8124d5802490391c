"""The level as a player at the cursor would see it."""

import tkinter as tk
from functools import partial

from PIL import Image

from mapkit.core.editing import Editing
from mapkit.core.errors import MapkitError
from mapkit_editor.model.background import Worker
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.picture_box import PictureBox


def has_preview(editing: Editing) -> bool:
    return type(editing).preview is not Editing.preview


class Preview(PictureBox):
    def __init__(self, parent: tk.Misc, theme: Theme, space: Workspace) -> None:
        super().__init__(parent, theme, (1, 1))
        self._space = space
        self._pictures: Worker[Image.Image | None] = Worker()

    def keep_up(self) -> None:
        document, cell = self._space.document, self._space.paint_state.cell
        if job := self._pictures.finished():
            try:
                self.show(picture := job.result(), "" if picture else "Nothing to see from here")
            except MapkitError:
                self.show(None, "No preview")
        question = document.revision, document.path, cell, self.room
        if question != self._pictures.finished_key and min(self.room) > 1:
            work = partial(document.editing.preview, document.level(), cell, self.room)
            self._pictures.start(question, work)
