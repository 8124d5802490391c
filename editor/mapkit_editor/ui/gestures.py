"""Pointer and keyboard on the canvas, turned into presses, drags and releases of a tool."""

from collections.abc import Callable

from mapkit.core.grid import Rect
from mapkit_editor.model import shapes
from mapkit_editor.model.paint_state import PaintState
from mapkit_editor.model.shapes import Point
from mapkit_editor.model.tools import toolbox
from mapkit_editor.ui.canvas import SCROLL_STEP, MapCanvas
from mapkit_editor.ui.compat import Event, bind_wheel, holds_command, holds_shift, other_buttons

_ARROWS = {"Up": (-1, 0), "Left": (0, -1), "Down": (1, 0), "Right": (0, 1)}


class Gestures:
    def __init__(
        self, canvas: MapCanvas, paint_state: PaintState, on_change: Callable[[], None]
    ) -> None:
        self.tool_name = "brush"
        self.cursor: Point | None = None
        """The cell under the pointer, or where the arrow keys have led."""
        self._canvas, self._paint_state, self._on_change = canvas, paint_state, on_change
        self._tools = toolbox(paint_state)
        self._pressed = False
        self._pointer_away = False
        self._space_held = False
        self._grip: tuple[int, int] | None = None
        self._wheel = 0.0

        surface = canvas.surface
        middle, right = other_buttons(surface)
        handlers: dict[str, Callable[[Event], object]] = {
            "<ButtonPress-1>": self._press,
            "<ButtonRelease-1>": self._release,
            "<Motion>": self._motion,
            "<Leave>": self._leave,
            f"<ButtonPress-{middle}>": self._grab,
            f"<ButtonRelease-{middle}>": self._release_grip,
            f"<ButtonPress-{right}>": self._pick,
            "<KeyPress-space>": lambda event: self._hold_space(True),
            "<KeyRelease-space>": lambda event: self._hold_space(False),
            "<FocusOut>": lambda event: self._hold_space(False),
            "<Return>": self._enter,
            "<KP_Enter>": self._enter,
        }
        for sequence, handler in (handlers | {f"<{key}>": self._arrow for key in _ARROWS}).items():
            surface.bind(sequence, handler)
        bind_wheel(surface, self._turn_wheel)
        canvas.on_move = self.refresh

    def use(self, tool_name: str) -> None:
        self.finish()
        self.tool_name = tool_name
        if tool_name != "select":
            self._paint_state.selection.select(None)

    def finish(self) -> None:
        """End the gesture under way, before something else changes the map."""
        if self._pressed:
            self._pressed = False
            self._tools[self.tool_name].release()

    def cancel(self) -> None:
        if self._pressed:
            self._pressed = False
            self._tools[self.tool_name].cancel()
        else:
            self._paint_state.selection.select(None)

    def jump_to(self, point: Point) -> None:
        self.cursor, self._pointer_away = point, False
        self._canvas.reveal(*point, centre=True)
        self._canvas.outline("target", [Rect.around([point]).grown(1)], dashed=True)
        self._canvas.surface.focus_set()

    def refresh(self) -> None:
        """Draw the preview, the selection and the mirrors."""
        paint_state, bounds = self._paint_state, self._paint_state.document.bounds
        tile, cells = self._tools[self.tool_name].tile, []
        if self.cursor and not self._pointer_away:
            here = shapes.line(self.cursor, self.cursor, bounds)
            cells = (paint_state.covered(here, tile) if tile else here).tolist()
        rects = [Rect.around([divmod(cell, bounds.width)]) for cell in set(cells)]
        self._canvas.preview(rects, None if self._pressed else tile)
        selected = paint_state.selection.rect
        self._canvas.outline("selection", [selected] if selected else [], dashed=True)
        self._canvas.show_mirrors(paint_state.mirror_left_right, paint_state.mirror_top_bottom)
        self._on_change()

    def _move_to(self, point: Point) -> None:
        moved = point != self.cursor or self._pointer_away
        self.cursor, self._pointer_away = point, False
        if moved:
            self._canvas.outline("target", [])
            if self._pressed:
                self._tools[self.tool_name].drag(point)
            self.refresh()

    def _start(self, shift: bool = False) -> None:
        if self.cursor:
            self._pressed = True
            self._tools[self.tool_name].press(self.cursor, shift)

    def _press(self, event: Event) -> None:
        self._canvas.surface.focus_set()
        if self._space_held:
            self._grab(event)
            return
        self.finish()
        self.cursor, self._pointer_away = self._canvas.viewport.point_at(event.x, event.y), False
        self._start(holds_shift(event))
        self.refresh()

    def _motion(self, event: Event) -> None:
        if self._grip:
            self._canvas.pan(event.x - self._grip[0], event.y - self._grip[1])
            self._grip = event.x, event.y
        else:
            self._move_to(self._canvas.viewport.point_at(event.x, event.y))

    def _release(self, event: Event) -> None:
        self._release_grip(event)
        self.finish()
        self.refresh()

    def _leave(self, event: Event) -> None:
        self._pointer_away = True
        self.refresh()

    def _grab(self, event: Event) -> None:
        self._grip = event.x, event.y

    def _release_grip(self, event: Event) -> None:
        self._grip = None

    def _hold_space(self, held: bool) -> None:
        self._space_held = held
        self._canvas.surface.configure(cursor="fleur" if held else "crosshair")

    def _pick(self, event: Event) -> None:
        self._paint_state.pick(self._canvas.viewport.point_at(event.x, event.y))
        self.take_up_tile()
        self.refresh()

    def take_up_tile(self) -> None:
        """Whoever chooses a tile means to paint with it."""
        if self._tools[self.tool_name].tile is not self._paint_state.tile:
            self.use("brush")

    def _turn_wheel(self, event: Event, across: float, down: float) -> None:
        if not holds_command(event):
            across, down = (down, across) if holds_shift(event) else (across, down)
            self._canvas.pan(-across * SCROLL_STEP, -down * SCROLL_STEP)
            return
        self._wheel -= down  # a touchpad sends many small turns
        if steps := int(self._wheel):
            self._wheel -= steps
            self._canvas.zoom(steps, event.x, event.y)

    def _arrow(self, event: Event) -> None:
        """Moves the cursor; Shift uses the tool on the way, and Ctrl moves the selection."""
        down, across = _ARROWS[event.keysym]
        bounds, tool = self._paint_state.document.bounds, self._tools[self.tool_name]
        if holds_command(event):
            self.finish()
            self._paint_state.selection.nudge(down, across)
            self.refresh()
            return
        row, column = self.cursor = self.cursor or (1, 1)
        if holds_shift(event) and not self._pressed:
            self._start()
        point = (
            max(0, min(row + down, bounds.height - 1)),
            max(0, min(column + across, bounds.width - 1)),
        )
        self._canvas.reveal(*point)
        self._move_to(point)
        if not tool.needs_two_points:
            self.finish()

    def _enter(self, event: Event) -> None:
        self.cursor, self._pointer_away = self.cursor or (1, 1), False
        if self._pressed:
            self.finish()
        else:
            self._start(holds_shift(event))
            if not self._tools[self.tool_name].needs_two_points:
                self.finish()
        self.refresh()
