"""Pointer and keyboard on the canvas, turned into a workspace's gestures."""

from collections.abc import Callable
from functools import partial

from mapkit_editor.model.resize import EdgeDrag, handle_at
from mapkit_editor.model.viewport import Side
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.canvas.guides import Guides
from mapkit_editor.ui.canvas.map_canvas import SCROLL_STEP, MapCanvas
from mapkit_editor.ui.compat import (
    Event,
    bind_wheel,
    holds_command,
    holds_shift,
    key_name,
    other_buttons,
)

_ARROWS = {"Up": (-1, 0), "Left": (0, -1), "Down": (1, 0), "Right": (0, 1)}
_RESIZE_CURSORS = {
    (-1, -1): "top_left_corner",
    (-1, 0): "sb_v_double_arrow",
    (-1, 1): "top_right_corner",
    (0, -1): "sb_h_double_arrow",
    (0, 1): "sb_h_double_arrow",
    (1, -1): "bottom_left_corner",
    (1, 0): "sb_v_double_arrow",
    (1, 1): "bottom_right_corner",
}


class Pointer:
    def __init__(
        self, canvas: MapCanvas, guides: Guides, space: Workspace, on_change: Callable[[], None]
    ) -> None:
        self._canvas, self._guides, self._space, self._on_change = canvas, guides, space, on_change
        self._gesture, self._paint_state = space.gesture, space.paint_state
        self._space_held = False
        self._grip: tuple[int, int] | None = None
        self._wheel = 0.0

        middle, right = other_buttons(canvas)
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
            **{f"<{key}>": self._arrow for key in _ARROWS},
        }
        for sequence, handler in handlers.items():
            canvas.surface.bind(sequence, partial(self._handle, handler))
        bind_wheel(canvas.surface, self._turn_wheel)

    def _handle(self, handler: Callable[[Event], object], event: Event) -> None:
        handler(event)
        self._on_change()

    def _aim(self, event: Event) -> None:
        view, self._guides.pointer_away = self._space.viewport, False
        if self._gesture.move_to(view.point_at(event.x, event.y), view.within_at(event.x, event.y)):
            self._space.target = None
        if not self._gesture.pressed:
            self._hover(handle_at(self._space, event.x, event.y))

    def _hover(self, side: Side | None) -> None:
        if side != self._guides.hovered_side:
            self._guides.hovered_side = side
            self._show_cursor()

    def _show_cursor(self) -> None:
        side = self._guides.hovered_side
        shape = "fleur" if self._space_held else _RESIZE_CURSORS[side] if side else "crosshair"
        self._canvas.surface.configure(cursor=shape)

    def _start(self, shift: bool = False) -> None:
        point, selection = self._paint_state.cursor, self._paint_state.selection
        if point and selection.rect and self._gesture.tool.tile and not selection.holds(point):
            self._space.message = "Painting is limited to the selection. Esc deselects."
        self._gesture.press(shift)

    def _press(self, event: Event) -> None:
        self._canvas.surface.focus_set()
        if self._space_held:
            self._grab(event)
            return
        self._gesture.finish()
        self._aim(event)
        if side := self._guides.hovered_side:
            self._gesture.press(holds_shift(event), EdgeDrag(self._space, side))
        else:
            self._start(holds_shift(event))

    def _motion(self, event: Event) -> None:
        if self._grip:
            self._canvas.pan(event.x - self._grip[0], event.y - self._grip[1])
            self._grip = event.x, event.y
        else:
            self._aim(event)

    def _release(self, event: Event) -> None:
        self._release_grip(event)
        self._gesture.finish()
        self._hover(handle_at(self._space, event.x, event.y))

    def _leave(self, event: Event) -> None:
        self._guides.pointer_away = True
        if not self._gesture.pressed:
            self._hover(None)

    def _grab(self, event: Event) -> None:
        self._grip = event.x, event.y

    def _release_grip(self, event: Event) -> None:
        self._grip = None

    def _hold_space(self, held: bool) -> None:
        self._space_held = held
        self._show_cursor()

    def _pick(self, event: Event) -> None:
        self._aim(event)
        if tile := self._paint_state.tile_at_cursor():
            self._space.choose_tile(tile)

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
        """Move the cursor. With Shift, use the tool on the way; with Ctrl, move the selection."""
        if isinstance(self._gesture.tool, EdgeDrag):
            return
        (down, across), gesture = _ARROWS[key_name(event)], self._gesture
        if holds_command(event):
            gesture.finish()
            self._paint_state.selection.nudge(down, across)
            return
        row, column = self._keyboard_cursor()
        if holds_shift(event) and not gesture.pressed:
            self._start()
        bounds = self._space.document.bounds
        point = (
            max(0, min(row + down, bounds.height - 1)),
            max(0, min(column + across, bounds.width - 1)),
        )
        self._space.viewport.reveal(*point)
        self._space.target = None
        gesture.move_to(point)
        if not gesture.tool.needs_two_points:
            gesture.finish()

    def _enter(self, event: Event) -> None:
        self._keyboard_cursor()
        if self._gesture.pressed:
            self._gesture.finish()
            return
        self._start(holds_shift(event))
        if not self._gesture.tool.needs_two_points:
            self._gesture.finish()

    def _keyboard_cursor(self) -> tuple[int, int]:
        self._guides.pointer_away = False
        self._paint_state.cursor = self._paint_state.cursor or (1, 1)
        return self._paint_state.cursor
