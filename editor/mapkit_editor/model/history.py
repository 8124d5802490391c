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


class Metadata(NamedTuple):
    """All that a save needs to know about a level besides its cells."""

    layout: Layout
    source: Source | None
    header: object
    strays: tuple[str, ...]

    @classmethod
    def of(cls, level: Level) -> "Metadata":
        return cls(level.layout, level.source, level.header, level.strays)


class Edit(NamedTuple):
    """A change within one level, which either redoes or undoes a step."""

    number: int
    """The index of the level in its file."""
    patch: Patch
    metadata: Metadata
    frame: Rect | None = None
    """For a resize: where the new map lies on the old one. The patch applies after that."""


class Arrangement(NamedTuple):
    """A change to the file's list of levels or to its options, which redoes or undoes a step."""

    number: int
    levels: tuple[Level, ...]
    heading: Text | None
    options: Mapping[str, Value]
    """The options that this change sets."""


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
        """Count the document as modified, however far it is undone or redone."""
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
