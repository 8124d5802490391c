"""Hold the pointer on a widget, hidden, so that the mouse can turn a view without end."""

import tkinter as tk
from collections.abc import Callable

from mapkit_editor.ui.compat import Event


class HeldPointer:
    """Reports sideways motion in pixels, and puts the pointer back in the middle when it strays.

    There is no grab, so the pointer is never locked away from other windows.
    """

    def __init__(self, widget: tk.Canvas, on_motion: Callable[[int], None]) -> None:
        self._widget, self._on_motion = widget, on_motion
        self._is_held = self._is_warping = False
        self._last_x = 0
        widget.bind("<Motion>", self._moved)
        widget.bind("<Leave>", self._moved)

    def hold(self, held: bool) -> None:
        if held != self._is_held:
            self._is_held, self._is_warping = held, False
            self._last_x = self._widget.winfo_pointerx() - self._widget.winfo_rootx()
            self._widget.configure(cursor="none" if held else "")

    def _moved(self, event: Event) -> None:
        if not self._is_held or event.send_event:  # Tk can warp only by sending an event
            return
        x, y = self._widget.winfo_width() // 2, self._widget.winfo_height() // 2
        has_strayed = abs(event.x - x) > x // 2 or abs(event.y - y) > y // 2
        # The first event near the middle after a warp is the warp's own, and not the hand's.
        if has_strayed or not self._is_warping:
            self._on_motion(event.x - self._last_x)
        self._last_x, self._is_warping = event.x, has_strayed
        if has_strayed:
            self._widget.event_generate("<Motion>", warp=True, sendevent=True, x=x, y=y)
