"""The painting tools. A press, any number of drags and a release make one undo step."""

import math
from collections.abc import Callable

from mapkit.core.editing import GameTool, Spot
from mapkit.core.grid import DIRECTIONS, Rect
from mapkit.core.level import Level
from mapkit.core.tiles import Tile
from mapkit_editor.model import shapes
from mapkit_editor.model.history import Cells
from mapkit_editor.model.paint_state import PaintState
from mapkit_editor.model.selection import Mask
from mapkit_editor.model.shapes import Point

_SPOTS_A_CELL = 4


class Tool:
    needs_two_points = False
    """Whether the keyboard takes one Enter to start it and another to end it."""
    is_subcell = False
    """Whether the tool also gets pointer moves within a cell."""
    lays_tiles = True

    def __init__(self, paint_state: PaintState) -> None:
        self.paint_state = paint_state
        self.document = paint_state.document

    @property
    def tile(self) -> Tile | None:
        """The tile that the tool paints, or None if it paints no single tile."""
        return self.paint_state.tile if self.lays_tiles else None

    def press(self, point: Point, shift: bool = False) -> None:
        raise NotImplementedError

    def drag(self, point: Point) -> None:
        pass

    def release(self) -> None:
        self.document.commit()

    def cancel(self) -> None:
        self.document.rollback()

    def aimed_edge(self) -> Rect | None:
        """The edge of a cell that a click would change, as a rectangle of no height or no width."""
        return None

    def _exactly(self, point: Point) -> tuple[float, float]:
        down, across = self.paint_state.offset
        return point[0] + down, point[1] + across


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
        if self.paint_state.is_unique(tile):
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
        start = point if self.paint_state.is_unique(tile) else self._start
        self.document.rollback()
        self.paint_state.paint(self._cells(start, point, self.document.bounds), tile)


class Select(Tool):
    """Drags out a selection, or moves the one that it is pressed in."""

    needs_two_points = True
    lays_tiles = False
    _start = (0, 0)
    _moving: tuple[Rect, Mask] | None = None

    def press(self, point: Point, shift: bool = False) -> None:
        selection = self.paint_state.selection
        self._start, self._moving = point, None
        if selection.rect and selection.holds(point):
            self._moving = selection.rect, selection.mask
        self.drag(point)

    def drag(self, point: Point) -> None:
        selection = self.paint_state.selection
        if self._moving:
            down, across = point[0] - self._start[0], point[1] - self._start[1]
            selection.drag_to(self._moving[0].top + down, self._moving[0].left + across)
        else:
            selection.select(Rect.around([self._start, point]))

    def release(self) -> None:
        self.paint_state.selection.settle()

    def cancel(self) -> None:
        super().cancel()
        self.paint_state.selection.select(*self._moving or (None, None))


class Stamp(Tool):
    """Paints with a block. Along a drag its copies are laid side by side, without overlap."""

    lays_tiles = False
    _start = _last = (0, 0)

    def press(self, point: Point, shift: bool = False) -> None:
        self._start = self._last = point
        self.drag(point)

    def drag(self, point: Point) -> None:
        if (block := self.paint_state.stamp) is None:
            return
        (top, left), (height, width) = self._start, block.codes.shape
        bounds = self.document.bounds
        passed = [divmod(n, bounds.width) for n in shapes.line(self._last, point, bounds).tolist()]
        prints = (
            (top + round((row - top) / height) * height, left + round((col - left) / width) * width)
            for row, col in (*passed, point)
        )
        for middle in dict.fromkeys(prints):
            self.paint_state.press_stamp(block, middle)
        self._last = point


class GameToolAdapter(Tool):
    """A tool that the game defines, such as one that toggles the walls of a maze."""

    is_subcell = True
    lays_tiles = False

    def __init__(self, paint_state: PaintState, tool: GameTool) -> None:
        super().__init__(paint_state)
        self._tool = tool
        self._before: Level | None = None
        self._spots: list[Spot] = []
        self._last = (0.0, 0.0)

    def press(self, point: Point, shift: bool = False) -> None:
        self._before, self._spots, self._last = self.document.level(), [], self._exactly(point)
        self.drag(point)

    def drag(self, point: Point) -> None:
        (top, left), (bottom, right) = self._last, self._exactly(point)
        self._last, bounds = (bottom, right), self.document.bounds
        steps = max(1, math.ceil(_SPOTS_A_CELL * math.hypot(bottom - top, right - left)))
        for step in range(1, steps + 1):
            row, down = divmod(top + (bottom - top) * step / steps, 1)
            column, across = divmod(left + (right - left) * step / steps, 1)
            if bounds.holds(int(row), int(column)):
                self._spots.append(Spot(int(row) * bounds.width + int(column), across, down))
        if self._before and self._spots:
            self.document.put_level(self._tool.apply(self._before, self._spots))

    def aimed_edge(self) -> Rect | None:
        cell, (down, across) = self.paint_state.cell, self.paint_state.offset
        if cell is None or not self._tool.on_edges:
            return None
        row, column = divmod(cell, self.document.bounds.width)
        step = DIRECTIONS[Spot(cell, across, down).edges()[0][1]]
        return Rect(row + max(0, step[0]), column + max(0, step[1]), abs(step[1]), abs(step[0]))


def own_tool_name(tool: GameTool) -> str:
    return f"tool: {tool.label}"


def toolbox(paint_state: PaintState) -> dict[str, Tool]:
    """Make the tools for the document's game, by name. The first is the default."""
    editing = paint_state.document.editing
    own: dict[str, Tool] = {
        own_tool_name(t): GameToolAdapter(paint_state, t) for t in editing.tools
    }
    if own and not paint_state.document.paints_tiles:
        return own
    return {
        "brush": Brush(paint_state),
        "eraser": Eraser(paint_state),
        "bucket": Bucket(paint_state),
        "line": Shape(paint_state, shapes.line),
        "rectangle": Shape(paint_state, shapes.rectangle),
        "filled-rectangle": Shape(paint_state, shapes.filled_rectangle),
        "select": Select(paint_state),
        "stamp": Stamp(paint_state),
        **own,
    }


class Gesture:
    def __init__(self, paint_state: PaintState) -> None:
        self._pressed: Tool | None = None
        self._paint_state = paint_state
        self.tool_name = ""
        self.reload_tools()

    def reload_tools(self) -> None:
        """Rebuild the tools, which depend on the document's game."""
        self.tools = toolbox(self._paint_state)
        if self.tool_name not in self.tools:
            self.tool_name = next(iter(self.tools))

    @property
    def pressed(self) -> bool:
        return self._pressed is not None

    @property
    def tool(self) -> Tool:
        return self._pressed or self.tools[self.tool_name]

    def use(self, tool_name: str) -> None:
        self.finish()
        self.tool_name, self._paint_state.floating = tool_name, None

    def press(self, shift: bool = False, tool: Tool | None = None) -> None:
        """Press at the cursor: place the floating paste, or start using this or the chosen tool."""
        self.finish()
        paint_state = self._paint_state
        if paint_state.cursor is None:
            return
        if block := paint_state.floating:
            paint_state.paste(block, paint_state.cursor)
            self.use("select")
        else:
            self._pressed = tool or self.tool
            self.tool.press(paint_state.cursor, shift)

    def move_to(self, point: Point, within: tuple[float, float] = (0.5, 0.5)) -> bool:
        """Move the cursor. Returns True if it entered another cell, or the tool tracks any move."""
        paint_state = self._paint_state
        moved = point != paint_state.cursor or self.tool.is_subcell
        paint_state.cursor, paint_state.offset = point, within
        if moved and self.pressed:
            self.tool.drag(point)
        return moved

    def finish(self) -> None:
        """End the gesture under way, before something else changes the map."""
        if tool := self._pressed:
            self._pressed = None
            tool.release()

    def cancel(self) -> None:
        """Cancel the gesture under way, or else the floating paste, or else the selection."""
        if tool := self._pressed:
            self._pressed = None
            tool.cancel()
        elif self._paint_state.floating:
            self._paint_state.floating = None
        else:
            self._paint_state.selection.select(None)
