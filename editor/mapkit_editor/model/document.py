"""The map being edited."""

import os
from collections.abc import Callable

import numpy as np

from mapkit.core.grid import Grid, Rect
from mapkit.core.level import FIRST_STRAY, Level
from mapkit.core.options import Options
from mapkit.core.settings import Settings
from mapkit.core.text import Layout
from mapkit.core.words import visible
from mapkit.files.cells import Strays
from mapkit.files.reader import under_options
from mapkit_editor.model.history import Cells, Change, Codes, Form, History, Patch, Step, reframed

Listener = Callable[[Rect | None], None]
"""Hears which cells changed; None if anything may have."""


class Document:
    """Edits show at once, and become one step of the history on `commit`."""

    def __init__(self, level: Level, settings: Settings, path: str | None = None) -> None:
        self.game = level.game
        self.options = level.options
        self.settings = settings
        self.codes = codes_of(level.grid)
        self.form = Form.of(level)
        self.path = path
        self.stem = "untitled"
        """The name to offer while there is no path."""
        self.disk_stamp: object = None
        """The file as it was when last read or written."""
        self.empty_file: bytes | None = None
        """The bytes of a file with no map in it, which opens as a blank level."""
        self.history = History()
        self.revision = 0
        self.listeners: list[Listener] = []
        self.tiles = level.tiles
        self._pending: list[tuple[Cells, Codes]] = []
        self._level: tuple[object, Level] | None = None

    @property
    def name(self) -> str:
        return visible(os.path.basename(self.path or f"{self.stem}{self.game.extension}"))

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, *self.codes.shape)

    @property
    def modified(self) -> bool:
        return self.history.modified or bool(self._pending)

    def level(self) -> Level:
        """A snapshot of what a save would write, safe to hand to another thread."""
        if self._level is None or self._level[0] != (self.revision, self.path):
            grid = Grid(self.bounds.width, self.bounds.height, self.codes.tobytes())
            layout, source, header, strays = self.form
            level = Level(self.game, grid, self.options, self.path, layout, strays, source, header)
            self._level = (self.revision, self.path), level
        return self._level[1]

    def put(self, cells: Cells, codes: Codes | int) -> None:
        flat = self.codes.reshape(-1)
        differ = flat[cells] != codes
        if differ.any():
            changed = cells[differ]
            self._pending.append((changed, flat[changed]))
            flat[cells] = codes
            self._changed(self._box(changed))

    def rollback(self) -> None:
        """Drop the edits since the last commit."""
        pending, self._pending = self._pending, []
        for cells, before in reversed(pending):
            self.codes.reshape(-1)[cells] = before
        for cells, _ in pending:
            self._changed(self._box(cells))

    def commit(self) -> None:
        pending, self._pending = self._pending, []
        if not pending:
            return
        touched, befores = (np.concatenate(part) for part in zip(*pending, strict=True))
        cells, first = np.unique(touched, return_index=True)
        before, after = befores[first], self.codes.reshape(-1)[cells]
        differ = before != after
        if differ.any():
            cells = cells[differ].astype(np.uint32)
            forward = Change(Patch(cells, after[differ]), self.form)
            self.history.record(Step(forward, Change(Patch(cells, before[differ]), self.form)))
        self._changed(Rect(0, 0, 0, 0))

    def replace(
        self, codes: Codes, form: Form | None = None, corner: tuple[int, int] = (0, 0)
    ) -> None:
        """One step to a map of any size, whose top left cell lies at `corner` of this one."""
        self.commit()
        form = form or self.form
        frame, floor = Rect(*corner, *codes.shape), self.tiles.floor.code
        back = self.bounds.within(frame)
        forward = Change(Patch.between(reframed(self.codes, frame, floor), codes), form, frame)
        backward = Change(Patch.between(reframed(codes, back, floor), self.codes), self.form, back)
        if frame != self.bounds or forward.patch.cells.size or form != self.form:
            self.history.record(Step(forward, backward))
            self._apply(forward)

    def adopt(self, level: Level) -> None:
        """One step to a fixed version of this level."""
        self.replace(codes_of(level.grid), Form.of(level))

    def translated(self, other: Level) -> Codes:
        """Another level's cells, with its unknown tiles in this document's codes."""
        strays = Strays(self.form.strays)
        table = np.arange(256, dtype=np.uint8)
        for code, spelling in enumerate(other.strays, FIRST_STRAY):
            table[code] = strays.code(spelling)
        self.form = self.form._replace(strays=strays.spellings)
        return table[codes_of(other.grid)]

    def set_layout(self, layout: Layout) -> None:
        self.replace(self.codes, self.form._replace(layout=layout))

    def set_options(self, options: Options) -> None:
        """Options are not part of the file, so this is no step and leaves the map unmodified."""
        self.options, self.tiles = options, self.game.tiles(options)
        if self.form.source and not (self.history.done or self.history.undone):
            level = under_options(self.level(), options)
            self.codes = codes_of(level.grid)
            self.form = Form.of(level)
        self._changed(None)

    def undo(self) -> None:
        self.commit()
        if change := self.history.undo():
            self._apply(change)

    def redo(self) -> None:
        self.commit()
        if change := self.history.redo():
            self._apply(change)

    def _apply(self, change: Change) -> None:
        if change.frame:
            self.codes = reframed(self.codes, change.frame, self.tiles.floor.code)
        self.codes.reshape(-1)[change.patch.cells] = change.patch.codes
        self.form = change.form
        self._changed(None if change.frame else self._box(change.patch.cells.astype(np.intp)))

    def _box(self, cells: Cells) -> Rect:
        rows, columns = np.divmod(cells, self.codes.shape[1])
        return Rect.around(
            [(int(rows.min()), int(columns.min())), (int(rows.max()), int(columns.max()))]
        )

    def _changed(self, rect: Rect | None) -> None:
        self.revision += 1
        for listener in self.listeners:
            listener(rect)


def codes_of(grid: Grid) -> Codes:
    return np.frombuffer(grid.cells, np.uint8).reshape(grid.height, grid.width).copy()
