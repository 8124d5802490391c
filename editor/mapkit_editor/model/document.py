"""A map file being edited. One of its levels is the current one."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from mapkit.core.errors import MapkitError
from mapkit.core.grid import Grid, Rect
from mapkit.core.level import FIRST_STRAY, Level
from mapkit.core.map_file import MapFile
from mapkit.core.options import Options, Value
from mapkit.core.parts import editing_of, format_of
from mapkit.core.text import Layout, Text
from mapkit.core.words import visible
from mapkit.formats.cells import Strays
from mapkit.formats.level_io import blank_level, under_options, with_cells_typed
from mapkit.render.painter import as_array
from mapkit_editor.model.history import (
    Arrangement,
    Cells,
    Change,
    Codes,
    Edit,
    History,
    Metadata,
    Patch,
    Step,
    reframed,
)

Listener = Callable[[Rect | None], None]
"""A callback that gets the rectangle that changed, or None if anything may have."""


class Document:
    """A file being edited. Edits apply at once, and `commit` makes them one undo step."""

    index: int
    codes: Codes
    """The cells of the current level."""
    metadata: Metadata
    _levels: list[Level]
    _heading: Text | None
    _committed: Metadata
    """The metadata as it was before the uncommitted edits."""

    def __init__(self, file: MapFile) -> None:
        self.path = file.path
        self.stem = "untitled"
        """The file name to suggest, without its extension, while the document has no path."""
        self.folder = os.path.dirname(os.path.abspath(file.path)) if file.path else os.getcwd()
        """The folder that holds the file, or in which a new map is meant to be saved."""
        self.copied_from: str | None = None
        """For an unsaved copy: the original's folder, in which its images are looked up."""
        self.disk_stamp: object = None
        """The file's `stamp` when it was last read or written."""
        self.guessed = file.guessed
        self.foreign = any(level.source and level.source.foreign for level in file.levels)
        """Whether the file on disk is no map of this game."""
        self.history = History()
        self.revision = 0
        self.corner = 0, 0
        """Where the top left cell lay on the map as it was before the last resize."""
        self.listeners: list[Listener] = []
        self._pending: list[tuple[Cells, Codes]] = []
        self._snapshot: tuple[object, Level] | None = None
        self.load(file)

    def load(self, file: MapFile) -> None:
        """Take over the file's game, settings and levels. Adds nothing to the undo history."""
        self.game, self.editing = file.game, editing_of(file.game)
        self.paints_tiles = file.game.thin_walls is None
        self.settings, self.options = file.settings, file.level.options
        self._has_older_steps = bool(self.history.done or self.history.undone)
        """Whether the history may hold sources that were read under other settings."""
        self._apply(Arrangement(file.index, file.levels, file.heading, {}))

    @property
    def name(self) -> str:
        return visible(os.path.basename(self.path or f"{self.stem}{self.game.extension}"))

    @property
    def filename(self) -> str:
        """The path that the rules see. A document with no path gets a likely one."""
        return self.path or os.path.join(self.copied_from or self.folder, self.name)

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, *self.codes.shape)

    @property
    def modified(self) -> bool:
        return self.history.modified or bool(self._pending)

    @property
    def level_count(self) -> int:
        return len(self._levels)

    def level(self) -> Level:
        """A snapshot of the current level, which is safe to give to another thread."""
        if self._snapshot is None or self._snapshot[0] != (self.revision, self.path):
            grid = Grid(self.bounds.width, self.bounds.height, self.codes.tobytes())
            layout, source, header, strays = self.metadata
            level = Level(
                self.game, grid, self.options, self.filename, layout, strays, source, header
            )
            self._snapshot = (self.revision, self.path), level
        return self._snapshot[1]

    def file(self) -> MapFile:
        """A snapshot of what a save would write."""
        levels = list(self._levels)
        if not self.shows_placeholder:
            levels[self.index] = self.level()
        settings = replace(self.settings, options=self.options)
        return MapFile(self.path, tuple(levels), settings, self._heading, self.guessed, self.index)

    @property
    def shows_placeholder(self) -> bool:
        """Whether an untouched blank map stands in for a level whose text has no readable rows."""
        return not self._levels[self.index].grid.cells and self._is_blank(self.level())

    def hidden_levels(self) -> dict[int, Level]:
        """The levels that a save would write and the canvas does not show, by their index."""
        levels = dict(enumerate(self._levels))
        if not self.shows_placeholder:
            del levels[self.index]
        return levels

    def turn_to(self, index: int) -> None:
        self.commit()
        if index != self.index:
            self._apply(self._arrangement()._replace(number=index))

    def put(self, cells: Cells, codes: Codes | int) -> None:
        self._add_missing(cells)
        flat = self.codes.reshape(-1)
        differ = flat[cells] != codes
        if differ.any():
            changed = cells[differ]
            self._pending.append((changed, flat[changed]))
            flat[cells] = codes
            self._changed(self._box(changed))

    def put_level(self, level: Level) -> None:
        """Apply the cells and the header of a level of the same size, as an uncommitted edit."""
        if level is not self.level():
            patch = Patch.between(self.codes, codes_of(level.grid))
            self.put(patch.cells.astype(np.intp), patch.codes)
            self._set_metadata(self.metadata._replace(header=level.header))

    def rollback(self) -> None:
        """Drop the edits since the last commit."""
        pending, self._pending = self._pending, []
        for cells, before in reversed(pending):
            self.codes.reshape(-1)[cells] = before
        for cells, _ in pending:
            self._changed(self._box(cells))
        self._set_metadata(self._before_pending())

    def commit(self) -> None:
        if self._pending_patch().cells.size or self.metadata != self._before_pending():
            self.put_level(self.editing.settled(self.level()))
            before = self._pending_patch()
            after = Patch(before.cells, self.codes.reshape(-1)[before.cells])
            old_metadata = self._before_pending()
            self.history.record(
                Step(Edit(self.index, after, self.metadata), Edit(self.index, before, old_metadata))
            )
        self._pending, self._committed = [], self.metadata

    def replace(
        self, codes: Codes, metadata: Metadata | None = None, corner: tuple[int, int] = (0, 0)
    ) -> None:
        """Replace the cells in one undo step. The new top left cell lies at `corner` of the old."""
        self.commit()
        metadata = metadata or self.metadata
        if not np.array_equal(codes, self.codes) or metadata.header != self.metadata.header:
            grid = Grid(codes.shape[1], codes.shape[0], codes.tobytes())
            level = self.editing.settled(replace(self.level(), grid=grid, **metadata._asdict()))
            codes, metadata = codes_of(level.grid), Metadata.of(level)
        frame, floor = Rect(*corner, *codes.shape), self.tiles.floor.code
        back = self.bounds.within(frame)
        there = Patch.between(reframed(self.codes, frame, floor), codes)
        if frame != self.bounds or there.cells.size or metadata != self.metadata:
            home = Patch.between(reframed(codes, back, floor), self.codes)
            forward = Edit(self.index, there, metadata, frame)
            self._take(Step(forward, Edit(self.index, home, self.metadata, back)))

    def adopt(self, level: Level) -> None:
        """Replace the current level, in one undo step."""
        self.replace(codes_of(level.grid), Metadata.of(level))

    def set_layout(self, layout: Layout) -> None:
        self.replace(self.codes, self.metadata._replace(layout=layout))

    def arrange(self, levels: Sequence[Level], index: int, heading: Text | None) -> None:
        """Replace all levels of the file and turn to `index`, in one undo step."""
        self.commit()
        self._take(Step(Arrangement(index, tuple(levels), heading, {}), self._arrangement()))

    def set_options(self, options: Options) -> None:
        """Change the options in one undo step. The file does not hold them, so is not modified."""
        self.commit()
        changed = {name: value for name, value in options.items() if value != self.options[name]}
        if not changed:
            return
        before = self._arrangement({name: self.options[name] for name in changed})
        levels = tuple(_read_under(level, options) for level in before.levels)
        done = self.history.done
        last = done[-1].backward if done else None
        is_typed = not any(isinstance(value, bool) for value in changed.values())
        if is_typed and isinstance(last, Arrangement) and last.options.keys() == changed.keys():
            done.pop()  # a value that is typed key by key is one step
            before = last
        self._take(Step(Arrangement(self.index, levels, self._heading, changed), before, False))

    def translated(self, codes: Codes, strays: Sequence[str]) -> Codes:
        """Convert another level's cells to this document's codes for unknown tiles."""
        own, table = Strays(self.metadata.strays), np.arange(256, dtype=np.uint8)
        for code, spelling in enumerate(strays, FIRST_STRAY):
            table[code] = own.code(spelling)
        self.metadata = self.metadata._replace(strays=own.spellings)
        return table[codes]

    def undo(self) -> None:
        self.commit()
        if change := self.history.undo():
            self._revisit(change)

    def redo(self) -> None:
        self.commit()
        if change := self.history.redo():
            self._revisit(change)

    def _revisit(self, change: Change) -> None:
        """Apply a change from the history, with its sources as today's settings read them."""
        self._apply(change)
        if not self._has_older_steps:
            return
        if isinstance(change, Arrangement):
            self._levels = list(map(_with_source_read_again, self._levels))
        self._set_metadata(Metadata.of(_with_source_read_again(self.level())))
        self._committed = self.metadata

    def _arrangement(self, options: Mapping[str, Value] | None = None) -> Arrangement:
        return Arrangement(self.index, self.file().levels, self._heading, options or {})

    def _take(self, step: Step) -> None:
        self.history.record(step)
        self._apply(step.forward)

    def _apply(self, change: Change) -> None:
        if isinstance(change, Arrangement):
            self._rearrange(change)
            return
        self.turn_to(change.number)
        may_move_lines = change.frame is not None and self.index + 1 < self.level_count
        lines_before = _line_count(self.level()) if may_move_lines else 0
        if change.frame:
            self.codes = reframed(self.codes, change.frame, self.tiles.floor.code)
            self.corner = change.frame.top, change.frame.left
        self.codes.reshape(-1)[change.patch.cells] = change.patch.codes
        self.metadata = self._committed = change.metadata
        if may_move_lines:
            self._snapshot = None
            self._shift_later_levels(_line_count(self.level()) - lines_before)
        self._changed(None if change.frame else self._box(change.patch.cells.astype(np.intp)))

    def _shift_later_levels(self, lines: int) -> None:
        """Renumber the lines of the levels after the current one, which has grown or shrunk."""
        for index in range(self.index + 1, self.level_count) if lines else ():
            level = self._levels[index]
            if source := level.source:
                text = replace(source.text, first_line=source.text.first_line + lines)
                moved = format_of(self.game).read(text, self.game, self.options, level.filename)
                self._levels[index] = replace(level, source=moved.source)

    def _rearrange(self, change: Arrangement) -> None:
        # The game may have been declared anew since the step was recorded.
        if known := {name: value for name, value in change.options.items() if name in self.options}:
            self.options = self.options.updated(known)
        self.tiles = self.game.tiles(self.options)
        self._levels = [self._own(level) for level in change.levels]
        self.index = change.number
        self._heading = change.heading
        level = self._levels[self.index]
        if not level.grid.cells:
            level = self._blank_for(level)
        self.codes = codes_of(level.grid)
        self.metadata = self._committed = Metadata.of(level)
        self.corner = 0, 0
        self._changed(None)

    def _own(self, level: Level) -> Level:
        if level.game is self.game and level.options is self.options:
            return level
        return replace(level, game=self.game, options=self.options)

    def _blank_for(self, empty: Level) -> Level:
        """Make the blank map that stands in for a text with no rows until it is edited."""
        blank = blank_level(self.game, self.options)
        if not (empty.source and empty.source.text.string.strip()):
            return blank
        return empty.edited(blank.grid) if self.paints_tiles else blank

    def _is_blank(self, level: Level) -> bool:
        blank = self._blank_for(self._levels[self.index])
        return (level.grid, level.header, level.layout) == (blank.grid, blank.header, blank.layout)

    def _add_missing(self, cells: Cells) -> None:
        """Lengthen the short rows that lack any of these cells, as an uncommitted edit."""
        source = self.metadata.source
        if not (source and source.short_rows):
            return
        if len(source.lines) == self.bounds.height:  # otherwise the short rows may have moved
            cells = cells[np.isin(cells // self.bounds.width, list(source.short_rows))]
        cells = cells[cells % self.bounds.width >= min(source.short_rows.values())]
        if cells.size and (longer := with_cells_typed(self.level(), cells.tolist())):
            self._set_metadata(self.metadata._replace(source=longer))

    def _before_pending(self) -> Metadata:
        return self.metadata._replace(header=self._committed.header, source=self._committed.source)

    def _set_metadata(self, metadata: Metadata) -> None:
        if metadata != self.metadata:
            self.metadata = metadata
            self._changed(Rect(0, 0, 0, 0))

    def _pending_patch(self) -> Patch:
        """Return the patch that would undo the uncommitted edits."""
        if not self._pending:
            return Patch(np.empty(0, np.uint32), np.empty(0, np.uint8))
        touched, befores = (np.concatenate(part) for part in zip(*self._pending, strict=True))
        cells, first = np.unique(touched, return_index=True)
        differ = befores[first] != self.codes.reshape(-1)[cells]
        return Patch(cells[differ].astype(np.uint32), befores[first][differ])

    def _box(self, cells: Cells) -> Rect:
        if not cells.size:
            return Rect(0, 0, 0, 0)
        rows, columns = np.divmod(cells, self.codes.shape[1])
        return Rect.around(
            [(int(rows.min()), int(columns.min())), (int(rows.max()), int(columns.max()))]
        )

    def _changed(self, rect: Rect | None) -> None:
        self.revision += 1
        for listener in self.listeners:
            listener(rect)


def codes_of(grid: Grid) -> Codes:
    return as_array(grid).copy()


def _line_count(level: Level) -> int:
    return format_of(level.game).write(level).string.count("\n")


def _with_source_read_again(level: Level) -> Level:
    with suppress(MapkitError):
        if level.source:
            read = format_of(level.game).read
            again = read(level.source.text, level.game, level.options, level.filename)
            return replace(level, source=again.source)
    return level


def _read_under(level: Level, options: Options) -> Level:
    reread = under_options(level, options)
    return reread if reread.grid.bounds == level.grid.bounds else level.with_options(options)
