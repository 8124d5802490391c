"""Glide sprites from cell to cell on a canvas, after the move itself has been made."""

import time
import tkinter as tk
from collections.abc import Callable
from typing import NamedTuple

from mapkit.play.controller import FRAME_SECONDS
from mapkit.play.walk import STEP_SECONDS
from mapkit_editor.ui.widgets.controls import Timer

TAG = "gliding"


class Flight(NamedTuple):
    """A sprite, and its top left corner before and after a move, in pixels."""

    image: tk.PhotoImage
    start: tuple[int, int]
    end: tuple[int, int]


class Glide:
    """The animation of one move. The next move cuts it short, so keys never wait for it."""

    def __init__(self, canvas: tk.Canvas, on_arrival: Callable[[], None]) -> None:
        self._canvas, self._on_arrival = canvas, on_arrival
        self._timer = Timer(canvas, self._advance)
        self._flights: dict[int, Flight] = {}
        self._began = self._seconds = 0.0

    def start(self, flights: list[Flight]) -> None:
        now = time.monotonic()
        # While a key repeats, a glide takes only as long as the last move had.
        self._began, self._seconds = now, min(STEP_SECONDS, now - self._began)
        for flight in flights:
            item = self._canvas.create_image(
                flight.start, image=flight.image, anchor="nw", tags=TAG
            )
            self._flights[item] = flight
        self._timer.start(round(1000 * FRAME_SECONDS))

    def cancel(self) -> None:
        self._timer.cancel()
        self._canvas.delete(*self._flights)
        self._flights = {}

    def _advance(self) -> None:
        passed = time.monotonic() - self._began
        if passed >= self._seconds:
            self.cancel()
            self._on_arrival()
            return
        for item, (_, start, end) in self._flights.items():
            corner = [a + (b - a) * passed / self._seconds for a, b in zip(start, end, strict=True)]
            self._canvas.coords(item, corner)
        self._timer.start(round(1000 * FRAME_SECONDS))
