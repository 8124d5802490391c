"""The tools. Each hears a press, any number of drags and a release, which make one undo step."""

from collections.abc import Callable

from mapkit.core.grid import Rect
from mapkit.core.tiles import Tile
from mapkit_editor.model import shapes
from mapkit_editor.model.history import Cells
from mapkit_editor.model.paint_state import PaintState
from mapkit_editor.model.shapes import Point


class Tool:
    needs_two_points = False
    """Whether the keyboard takes one Enter to start it and another to end it."""

    def __init__(self, paint_state: PaintState) -> None:
        self.paint_state = paint_state
        self.document = paint_state.document

    @property
    def tile(self) -> Tile | None:
        """What it lays down."""
        return self.paint_state.tile

    def press(self, point: Point, shift: bool = False) -> None:
        raise NotImplementedError

    def drag(self, point: Point) -> None:
        pass

    def release(self) -> None:
        self.document.commit()

    def cancel(self) -> None:
        self.document.rollback()


class Brush(Tool):
    _last: Point | None = None

    def press(self, point: Point, shift: bool = False) -> None:
        if not shift:
            self._last = None
        self.drag(point)

    def drag(self, point: Point) -> None:
        # A fast pointer skips cells, so each event is joined to the one before.
        cells = shapes.line(self._last or point, point, self.document.bounds)
        assert self.tile
        self.paint_state.paint(cells, self.tile)
        self._last = point


class Eraser(Brush):
    @property
    def tile(self) -> Tile:
        return self.document.tiles.floor


class Bucket(Tool):
    def press(self, point: Point, shift: bool = False) -> None:
        bounds, tile = self.document.bounds, self.paint_state.tile
        if tile.maximum == 1:
            self.paint_state.paint(shapes.line(point, point, bounds), tile)
        elif bounds.holds(*point):
            self.paint_state.paint(shapes.region(self.document.codes, point), tile)


class Shape(Tool):
    needs_two_points = True

    def __init__(
        self, paint_state: PaintState, cells: Callable[[Point, Point, Rect], Cells]
    ) -> None:
        super().__init__(paint_state)
        self._cells = cells
        self._start = (0, 0)

    def press(self, point: Point, shift: bool = False) -> None:
        self._start = point
        self.drag(point)

    def drag(self, point: Point) -> None:
        tile = self.paint_state.tile
        start = point if tile.maximum == 1 else self._start
        self.document.rollback()
        self.paint_state.paint(self._cells(start, point, self.document.bounds), tile)


class Select(Tool):
    """Drags out a selection, or moves the one that it is pressed in."""

    needs_two_points = True
    _start = (0, 0)
    _moving: Rect | None = None

    @property
    def tile(self) -> None:
        return None

    def press(self, point: Point, shift: bool = False) -> None:
        rect = self.paint_state.selection.rect
        self._start = point
        self._moving = rect if rect and rect.holds(*point) else None
        self.drag(point)

    def drag(self, point: Point) -> None:
        selection = self.paint_state.selection
        if self._moving:
            down, across = point[0] - self._start[0], point[1] - self._start[1]
            selection.drag_to(self._moving.top + down, self._moving.left + across)
        else:
            selection.select(Rect.around([self._start, point]))

    def release(self) -> None:
        self.paint_state.selection.settle()

    def cancel(self) -> None:
        super().cancel()
        self.paint_state.selection.select(self._moving)


def toolbox(paint_state: PaintState) -> dict[str, Tool]:
    return {
        "brush": Brush(paint_state),
        "eraser": Eraser(paint_state),
        "bucket": Bucket(paint_state),
        "line": Shape(paint_state, shapes.line),
        "rectangle": Shape(paint_state, shapes.rectangle),
        "filled-rectangle": Shape(paint_state, shapes.filled_rectangle),
        "select": Select(paint_state),
    }
