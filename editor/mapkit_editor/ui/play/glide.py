"""Glide sprites from cell to cell on a canvas, after the move itself has been made."""

import time
import tkinter as tk
from collections.abc import Callable
from typing import NamedTuple

from mapkit.play.controller import FRAME_SECONDS
from mapkit.play.walk import STEP_SECONDS, move_seconds
from mapkit_editor.ui.widgets.controls import Timer

TAG = "gliding"

Corner = tuple[int, int]


class Flight(NamedTuple):
    """A sprite, and its top left corner before and after each step of a move, in pixels."""

    image: tk.PhotoImage
    steps: list[tuple[Corner, Corner]]

    def corner_at(self, share: float) -> list[float]:
        """Where the sprite is after that share of the move, which is below 1."""
        number, part = divmod(share * len(self.steps), 1)
        return [a + (b - a) * part for a, b in zip(*self.steps[int(number)], strict=True)]


class Glide:
    """The animation of one move. The next move cuts it short, so keys never wait for it."""

    def __init__(self, canvas: tk.Canvas, on_progress: Callable[[float], None]) -> None:
        """`on_progress` gets the share of the move that has been shown, and at last 1."""
        self._canvas, self._on_progress = canvas, on_progress
        self._timer = Timer(canvas, self._advance)
        self._flights: dict[int, Flight] = {}
        self._began = self._seconds = 0.0

    @property
    def steps(self) -> int:
        """The most steps that a sprite is making, or 0 if nothing glides."""
        return max((len(flight.steps) for flight in self._flights.values()), default=0)

    def start(self, flights: list[Flight]) -> None:
        for flight in flights:
            corner = flight.corner_at(0)
            item = self._canvas.create_image(corner, image=flight.image, anchor="nw", tags=TAG)
            self._flights[item] = flight
        now = time.monotonic()
        # While a key repeats, a step takes only as long as the last move had.
        hurry = min(1, (now - self._began) / STEP_SECONDS)
        self._began, self._seconds = now, hurry * move_seconds(self.steps)
        self._timer.start(round(1000 * FRAME_SECONDS))

    def cancel(self) -> None:
        self._timer.cancel()
        self._canvas.delete(*self._flights)
        self._flights = {}

    def _advance(self) -> None:
        passed = time.monotonic() - self._began
        if passed >= self._seconds:
            self.cancel()
            self._on_progress(1)
            return
        for item, flight in self._flights.items():
            self._canvas.coords(item, flight.corner_at(passed / self._seconds))
        self._on_progress(passed / self._seconds)
        self._timer.start(round(1000 * FRAME_SECONDS))
