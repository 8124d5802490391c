"""Undo and redo. An edit stores the cells that changed, never a copy of the map."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapkit.core.grid import Rect
from mapkit.core.level import Level, Source
from mapkit.core.options import Value
from mapkit.core.text import Layout, Text

Codes = NDArray[np.uint8]
Cells = NDArray[np.intp]


class Patch(NamedTuple):
    cells: NDArray[np.uint32]
    codes: Codes

    @classmethod
    def between(cls, old: Codes, new: Codes) -> "Patch":
        cells = np.flatnonzero(old != new)
        return cls(cells.astype(np.uint32), new.reshape(-1)[cells])


class Form(NamedTuple):
    """What a save needs besides the cells."""

    layout: Layout
    source: Source | None
    header: object
    strays: tuple[str, ...]

    @classmethod
    def of(cls, level: Level) -> "Form":
        return cls(level.layout, level.source, level.header, level.strays)


class Edit(NamedTuple):
    """One direction of a step within a level."""

    number: int
    """Which of the file's levels, from 0."""
    patch: Patch
    form: Form
    frame: Rect | None = None
    """For a new size: where the new map lies on the old one. The patch applies after that."""


class Arrangement(NamedTuple):
    """One direction of a step that is about the whole file: its levels, or how they are read."""

    number: int
    levels: tuple[Level, ...]
    heading: Text | None
    options: Mapping[str, Value]
    """Those that the step sets."""


Change = Edit | Arrangement


@dataclass(frozen=True, eq=False)
class Step:
    forward: Change
    backward: Change
    changes_file: bool = True


def reframed(codes: Codes, frame: Rect, fill: int) -> Codes:
    """The part of `codes` under `frame`, with `fill` where the frame reaches outside."""
    result = np.full((frame.height, frame.width), fill, np.uint8)
    shared = frame.clipped(Rect(0, 0, *codes.shape))
    if shared.height and shared.width:
        result[shared.within(frame).slices] = codes[shared.slices]
    return result


class History:
    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self._saved_at: object = None

    @property
    def _position(self) -> Step | None:
        return next((step for step in reversed(self.done) if step.changes_file), None)

    @property
    def modified(self) -> bool:
        return self._position is not self._saved_at

    def mark_saved(self) -> None:
        self._saved_at = self._position

    def mark_unsaved(self) -> None:
        """No point of this history is on disk."""
        self._saved_at = object()

    def forget(self) -> None:
        modified = self.modified
        self.done, self.undone = [], []
        self.mark_unsaved() if modified else self.mark_saved()

    def record(self, step: Step) -> None:
        self.done.append(step)
        self.undone.clear()

    def undo(self) -> Change | None:
        if not self.done:
            return None
        self.undone.append(self.done.pop())
        return self.undone[-1].backward

    def redo(self) -> Change | None:
        if not self.undone:
            return None
        self.done.append(self.undone.pop())
        return self.done[-1].forward
