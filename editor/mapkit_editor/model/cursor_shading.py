"""The shading that follows the cursor, such as what one jump reaches from there."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from mapkit.core.editing import Editing, Shading
from mapkit.core.parts import editing_of
from mapkit_editor.model.background import Worker
from mapkit_editor.model.live_checks import LiveChecks
from mapkit_editor.model.paint_state import PaintState
from mapkit_editor.model.problems import Analysis, add_shading
from mapkit_editor.model.shapes import Point


class CursorShading:
    """Adds its shading to the latest analysis, so that a move of the cursor needs no new check."""

    def __init__(self, paint_state: PaintState, checks: LiveChecks) -> None:
        self.shown: Analysis | None = None
        """The latest analysis, with the shading among its marks and in its legend."""
        self._paint_state, self._checks = paint_state, checks
        self._worker: Worker[tuple[object, Sequence[Shading]]] = Worker()
        self._found: tuple[object, Sequence[Shading]] = None, ()
        """The last shadings, after the shape of the map that their cells refer to."""
        self._made_from: object = None

    def poll(self) -> bool:
        """Collect the finished job and start the next. Returns True if `shown` is new."""
        result, cursor = self._checks.result, self._paint_state.cursor
        if job := self._worker.finished():
            self._found = job.result()
        if result is None:
            return False
        shadings: Sequence[Shading] = ()
        if self._checks.overlays.shadings and _follows_cursor(editing_of(result.level.game)):
            self._worker.start((result, cursor), partial(_shadings_at, result, cursor))
            # The old shading stays until the new one is ready, or it would flicker while painting.
            shadings = self._found[1] if self._found[0] == result.marks.layer.shape else ()
        if (result, shadings) == self._made_from:
            return False
        self._made_from, self.shown = (result, shadings), _shaded(result, shadings)
        return True


def _follows_cursor(editing: Editing) -> bool:
    return type(editing).shadings_at is not Editing.shadings_at


def _shadings_at(result: Analysis, cursor: Point | None) -> tuple[object, Sequence[Shading]]:
    """Ask the game about the level as checked, and number the cells as on the level as edited."""
    (top, left), grid, shape = result.corner, result.level.grid, result.marks.layer.shape
    row, column = (cursor[0] - top, cursor[1] - left) if cursor else (-1, -1)
    cell = row * grid.width + column if grid.bounds.holds(row, column) else None

    def as_edited(cell: int) -> int:
        return (top + cell // grid.width) * int(shape[1]) + left + cell % grid.width

    found = editing_of(result.level.game).shadings_at(result.level, cell)
    return shape, [each._replace(cells=list(map(as_edited, each.cells))) for each in found]


def _shaded(result: Analysis, shadings: Sequence[Shading]) -> Analysis:
    if not shadings:
        return result
    marks = result.marks.copy()
    legend = {shading.label: add_shading(marks, shading) for shading in shadings}
    return replace(result, marks=marks, legend=result.legend | legend)
