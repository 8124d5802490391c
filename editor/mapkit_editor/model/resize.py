"""Resize a map: to a typed size, to its content, or by dragging one of its edges."""

from collections.abc import Mapping
from copy import copy

import numpy as np

from mapkit.core.grid import MAX_CELLS, Grid, Rect
from mapkit.core.level import Level
from mapkit.core.parts import rules_of, thin_walls_of
from mapkit.core.thin_walls import ThinWalls
from mapkit.core.words import counted
from mapkit.render.overlays import Marks
from mapkit.render.painter import as_array
from mapkit.search.flood import REACHED
from mapkit_editor.model import outline
from mapkit_editor.model.document import Document, codes_of
from mapkit_editor.model.history import Codes, Metadata
from mapkit_editor.model.shapes import Point, count_pieces
from mapkit_editor.model.short_rows import short_rows_of, with_rows_cut
from mapkit_editor.model.tools import Tool
from mapkit_editor.model.viewport import Side, Viewport
from mapkit_editor.model.workspace import Notice, Workspace

Anchor = tuple[int, int]
"""The part that a resize keeps in place, down and across: 0 start, 1 middle, 2 end."""


def resize_map(space: Workspace, width: int, height: int, anchor: Anchor) -> None:
    """Resize to a typed size. A game that has an outside gets more of it, and keeps its walls."""
    document, space.viewport.fitted = space.document, True
    top = int((document.bounds.height - height) * anchor[0] / 2)
    left = int((document.bounds.width - width) * anchor[1] / 2)
    _resize(space, Rect(top, left, height, width), not outline.has_outside(document.tiles))


def crop(space: Workspace) -> None:
    document = space.document
    if walls := thin_walls_of(document.game):
        frame = _content_of_maze(document.level(), walls)
    elif count_pieces(document.codes, document.tiles):
        frame = _content_of_tiles(document)
    else:
        space.message = "The map has no pieces to crop to."
        return
    if frame == document.bounds:
        space.message = "There is no empty room to crop."
    else:
        _resize(space, frame, with_walls=True)
        space.message = f"Cropped to {frame.width} × {frame.height}."


def reshaped(document: Document, codes: Codes, short_rows: Mapping[int, int]) -> Level:
    """The current level with cells of another size, in which those rows have those lengths."""
    grid = Grid(codes.shape[1], codes.shape[0], codes.tobytes())
    return with_rows_cut(document.level().edited(grid), short_rows)


def reshape(space: Workspace, level: Level, corner: Point = (0, 0)) -> None:
    """Replace the map by one of another size, and offer to undo that if it loses pieces."""
    document, codes = space.document, codes_of(level.grid)
    lost = pieces_lost(document, codes)
    document.replace(codes, Metadata.of(level), corner)
    if lost:
        text, actions = f"That cut off {counted(lost, 'piece')}.", {"Undo": document.undo}
        space.notice = Notice(text, {**actions, "OK": lambda: None}, document.revision)


def pieces_lost(document: Document, codes: Codes) -> int:
    return count_pieces(document.codes, document.tiles) - count_pieces(codes, document.tiles)


def handle_at(space: Workspace, x: int, y: int) -> Side | None:
    """The edge or corner that a press at this pixel would drag."""
    return space.viewport.side_at(x, y) if has_handles(space) else None


def has_handles(space: Workspace) -> bool:
    return not (space.document.game.fixed_size or space.paint_state.floating)


class EdgeDrag(Tool):
    """Drags an edge or a corner of the map. The document changes only when it is released."""

    is_subcell = True
    lays_tiles = False

    def __init__(self, space: Workspace, side: Side) -> None:
        super().__init__(space.paint_state)
        self.side = side
        self.frame = self.document.bounds
        """Where the resized map lies on the document's."""
        self.codes = self.document.codes
        """The cells of the resized map."""
        self.marks: Marks | None = None
        self._space = space
        self._start = (0.0, 0.0)
        self._with_walls = True

    @property
    def viewport(self) -> Viewport:
        """The view of the resized map. It scrolls as far as it takes to show the dragged edge."""
        view = copy(self._space.viewport)
        view.x, view.y, _, _ = view.box(self.frame)
        view.bounds = Rect(0, 0, self.frame.height, self.frame.width)
        view.reveal_side(self.side)
        return view

    @property
    def summary(self) -> str:
        lost = pieces_lost(self.document, self.codes)
        size = f"{self.frame.width} × {self.frame.height}"
        return f"{size}, cuts off {counted(lost, 'piece')}" if lost else size

    def press(self, point: Point, shift: bool = False) -> None:
        self._start, self._with_walls = self._exactly(point), not shift

    def drag(self, point: Point) -> None:
        (row, column), bounds = self._exactly(point), self.document.bounds
        top, height = _dragged(bounds.height, self.side[0], round(row - self._start[0]))
        left, width = _dragged(bounds.width, self.side[1], round(column - self._start[1]))
        frame = Rect(top, left, height, width)
        if frame != self.frame and width * height <= MAX_CELLS:
            level = _resized(self.document, frame, self._with_walls)
            self.frame, self.codes = frame, as_array(level.grid)
            # A maze's ends and a row's missing cells are marks. The others wait for a check.
            has_marks = not self.document.paints_tiles or short_rows_of(level)
            self.marks = Marks.of(level, False) if has_marks else None

    def release(self) -> None:
        if self.frame != self.document.bounds:
            view, shown = self._space.viewport, self.viewport
            view.fitted = False
            _resize(self._space, self.frame, self._with_walls)
            if not view.fitted:  # it is fitted anew if the map has outgrown the view
                view.move_to(shown.x, shown.y)
        self.paint_state.cursor = None


def edge_drag(space: Workspace) -> EdgeDrag | None:
    """The drag of an edge that is under way, if it has changed the size."""
    tool = space.gesture.tool
    return tool if isinstance(tool, EdgeDrag) and tool.frame != space.document.bounds else None


def _dragged(length: int, side: int, by: int) -> tuple[int, int]:
    """The start and the length of one axis, once its start (-1) or its end (1) has moved."""
    new = max(length + side * by, min(length, outline.SMALLEST_SIDE))
    return length - new if side < 0 else 0, new


def _resized(document: Document, frame: Rect, with_walls: bool) -> Level:
    if frame == document.bounds:
        return document.level()
    if walls := thin_walls_of(document.game):
        return walls.resized(document.level(), frame)
    codes = outline.resize(document.codes, document.tiles, frame, with_walls)
    return reshaped(document, codes, _short_rows_under(document, frame, with_walls))


def _short_rows_under(document: Document, frame: Rect, with_walls: bool) -> dict[int, int]:
    """The rows of the resized map that lack cells, and their lengths."""
    walls = {0: 0, document.bounds.height - 1: frame.height - 1} if with_walls else {}
    lengths = {}
    for row, length in short_rows_of(document.level()).items():
        if row in walls:
            lengths[walls[row]] = length - frame.left
        elif row in frame.rows and row - frame.top not in walls.values():
            lengths[row - frame.top] = length - frame.left
    return lengths


def _resize(space: Workspace, frame: Rect, with_walls: bool) -> None:
    reshape(space, _resized(space.document, frame, with_walls), (frame.top, frame.left))


def _content_of_tiles(document: Document) -> Rect:
    """The tightest frame, or one with a lane left if boxes need room or a way would be cut."""
    codes, tiles = document.codes, document.tiles
    if not np.isin(codes, list(tiles.with_role("push"))).any():
        tight = outline.content_of(codes, tiles, keep_lane=False)
        if _unreached(_resized(document, tight, True)) <= _unreached(document.level()):
            return tight
    return outline.content_of(codes, tiles, keep_lane=True)


def _unreached(level: Level) -> int:
    """Count the cells of floor and the pieces that the player cannot walk to."""
    left = rules_of(level.game).unreached(level) or b""
    return len(left.translate(None, bytes([REACHED]) + level.tiles.with_role("solid")))


def _content_of_maze(level: Level, walls: ThinWalls) -> Rect:
    """The frame around the route and every open cell that has a wall other than the border."""
    bounds = level.grid.bounds
    ways = np.frombuffer(walls.ways(level), np.uint8).reshape(bounds.height, bounds.width)
    inside = np.pad(np.ones_like(ways), 1)
    neighbours = inside[:-2, 1:-1] + inside[2:, 1:-1] + inside[1:-1, :-2] + inside[1:-1, 2:]
    used = (ways > 0) & (ways <= neighbours)
    used.flat[list(walls.written_route(level))] = True
    rows, columns = (np.flatnonzero(used.any(axis)).tolist() for axis in (1, 0))
    return Rect.around([(rows[0], columns[0]), (rows[-1], columns[-1])]) if rows else bounds
