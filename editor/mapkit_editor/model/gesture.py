"""The tool in hand, and the press, drags and release that make one use of it."""

from mapkit_editor.model.paint_state import PaintState
from mapkit_editor.model.shapes import Point
from mapkit_editor.model.tools import Tool, toolbox


class Gesture:
    def __init__(self, paint_state: PaintState) -> None:
        self.pressed = False
        self._paint_state = paint_state
        self.tool_name = ""
        self.take_stock()

    def take_stock(self) -> None:
        """Get the tools of the document's game."""
        self.tools = toolbox(self._paint_state)
        if self.tool_name not in self.tools:
            self.tool_name = next(iter(self.tools))

    @property
    def tool(self) -> Tool:
        return self.tools[self.tool_name]

    def use(self, tool_name: str) -> None:
        self.finish()
        self.tool_name, self._paint_state.floating = tool_name, None

    def press(self, shift: bool = False) -> None:
        """At the cursor."""
        self.finish()
        paint_state = self._paint_state
        if paint_state.cursor is None:
            return
        if block := paint_state.floating:
            paint_state.paste(block, paint_state.cursor)
            self.use("select")
        else:
            self.pressed = True
            self.tool.press(paint_state.cursor, shift)

    def move_to(self, point: Point, within: tuple[float, float] = (0.5, 0.5)) -> bool:
        """Whether that is a move, as the tool sees it."""
        paint_state = self._paint_state
        moved = point != paint_state.cursor or self.tool.is_fine
        paint_state.cursor, paint_state.within = point, within
        if moved and self.pressed:
            self.tool.drag(point)
        return moved

    def finish(self) -> None:
        """End the gesture under way, before something else changes the map."""
        if self.pressed:
            self.pressed = False
            self.tool.release()

    def cancel(self) -> None:
        """The gesture under way, or else the paste, or else the selection."""
        if self.pressed:
            self.pressed = False
            self.tool.cancel()
        elif self._paint_state.floating:
            self._paint_state.floating = None
        else:
            self._paint_state.selection.select(None)
