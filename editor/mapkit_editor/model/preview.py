"""The first-person preview of a level. Turning it never changes the document."""

import math
from functools import partial
from typing import NamedTuple

from PIL import Image

from mapkit.core.editing import Cone, Editing
from mapkit.core.errors import MapkitError
from mapkit.core.level import Level
from mapkit_editor.model.background import Worker
from mapkit_editor.model.paint_state import PaintState


def has_preview(editing: Editing) -> bool:
    return type(editing).preview is not Editing.preview


class Sight(NamedTuple):
    picture: Image.Image | None = None
    cone: Cone | None = None
    text: str = ""
    """Why there is no picture."""


class PreviewState:
    def __init__(self, paint_state: PaintState) -> None:
        self.large = False
        self.turn = 0.0
        """How far the view is turned from the way that the player starts, in radians."""
        self.sight = Sight()
        """The latest picture and its cone. They lag behind the cursor and the edits."""
        self._paint_state = paint_state
        self._worker: Worker[Sight] = Worker()

    def toggle_size(self) -> None:
        self.large = not self.large

    def turn_by(self, radians: float) -> None:
        self.turn = math.remainder(self.turn + radians, math.tau)

    def reset_turn(self) -> None:
        self.turn = 0.0

    def poll(self, size: tuple[int, int]) -> None:
        """Collect the finished picture, and start the next if anything that it shows changed."""
        document, cell = self._paint_state.document, self._paint_state.cell
        if job := self._worker.finished():
            self.sight = job.result()
        key = document.revision, document.path, cell, size, self.turn
        if key != self._worker.finished_key and min(size) > 1:
            look = partial(_look, document.editing, document.level(), cell, size, self.turn)
            self._worker.start(key, look)


def _look(
    editing: Editing, level: Level, cell: int | None, size: tuple[int, int], turn: float
) -> Sight:
    try:
        if picture := editing.preview(level, cell, size, turn):
            return Sight(picture, editing.cone(level, cell, turn))
    except MapkitError:
        return Sight(text="No preview")
    return Sight(text="Nothing to see from here")
