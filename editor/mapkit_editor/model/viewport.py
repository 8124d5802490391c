"""Zoom and scroll: which cells are where on the screen."""

import math

from mapkit.core.grid import Rect

ZOOMS = (1 / 16, 1 / 8, 1 / 4, 1 / 3, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192)
"""The zoom steps, in pixels per cell. Below 1, several cells share a pixel."""

Side = tuple[int, int]
"""An edge or a corner of the map, down and across: -1 at the start, 1 at the end, or else 0."""


class Viewport:
    def __init__(self) -> None:
        self.bounds = Rect(0, 0, 1, 1)
        self.width = self.height = 1
        self.zoom: float = 32
        self.x = self.y = 0
        """Where the map's top left corner is on the screen."""
        self.largest_fit = 64
        self.margin = 24
        """The pixels that `fit` leaves around the map. The inner half is for dragging its edges."""
        self.fitted = True
        """Whether the map is still as `fit` left it, and should follow the window's size."""

    @property
    def tile_size(self) -> int:
        return max(1, int(self.zoom))

    @property
    def stride(self) -> int:
        return max(1, round(1 / self.zoom))

    @property
    def shows_all(self) -> bool:
        """Whether the whole map is in sight, with room to take hold of its edges."""
        left, top, right, bottom = self.box(self.bounds)
        return min(left, top, self.width - right, self.height - bottom) >= self.margin // 2

    def side_at(self, x: int, y: int) -> Side | None:
        """The edge or corner of the map that the pixel lies just outside of, if any."""
        (left, top, right, bottom), reach = self.box(self.bounds), self.margin // 2
        if not (left - reach <= x < right + reach and top - reach <= y < bottom + reach):
            return None
        side = _side_of(y, top, bottom), _side_of(x, left, right)
        return side if any(side) else None

    def reveal_side(self, side: Side) -> None:
        """Scroll as little as it takes to bring that edge or corner into view."""
        (left, top, right, bottom), gap = self.box(self.bounds), self.margin // 2
        self.x += {-1: max(0, gap - left), 0: 0, 1: min(0, self.width - gap - right)}[side[1]]
        self.y += {-1: max(0, gap - top), 0: 0, 1: min(0, self.height - gap - bottom)}[side[0]]

    def fit(self) -> None:
        across = (self.width - 2 * self.margin) / self.bounds.width
        down = (self.height - 2 * self.margin) / self.bounds.height
        room = min(across, down, self.largest_fit)
        self.zoom = int(room) if room >= 1 else 1 / min(16, math.ceil(1 / max(room, 0.01)))
        self.x = round((self.width - self.bounds.width * self.zoom) / 2)
        self.y = round((self.height - self.bounds.height * self.zoom) / 2)
        self.fitted = True

    def zoom_by(self, steps: int, x: float | None = None, y: float | None = None) -> None:
        """Zoom by some steps around the pixel (x, y), or by default the middle of the view."""
        x, y = self.width / 2 if x is None else x, self.height / 2 if y is None else y
        further = [
            zoom for zoom in ZOOMS[:: 1 if steps > 0 else -1] if (zoom - self.zoom) * steps > 0
        ]
        if further:
            zoom = further[: abs(steps)][-1]
            ratio, self.zoom = zoom / self.zoom, zoom
            self.move_to(x - (x - self.x) * ratio, y - (y - self.y) * ratio)

    def move_to(self, x: float, y: float) -> None:
        """Put the map's top left corner at (x, y), but keep a part of the map in sight."""
        self.x = round(_kept_in_sight(x, self.bounds.width * self.zoom, self.width))
        self.y = round(_kept_in_sight(y, self.bounds.height * self.zoom, self.height))
        self.fitted = False

    def reveal(self, row: int, column: int, centre: bool = False) -> None:
        """Scroll a hidden cell into view: as little as possible, or with `centre` to the middle."""
        left, top, right, bottom = self.box(Rect(row, column, 1, 1))
        across = max(0, -left) + min(0, self.width - right)
        down = max(0, -top) + min(0, self.height - bottom)
        if centre and (across or down):
            across, down = (self.width - left - right) // 2, (self.height - top - bottom) // 2
        if across or down:
            self.move_to(self.x + across, self.y + down)

    def centre_on(self, down: float, across: float) -> None:
        """Centre the view on a point given as fractions of the map's height and width."""
        width, height = self.bounds.width * self.zoom, self.bounds.height * self.zoom
        self.move_to(self.width / 2 - across * width, self.height / 2 - down * height)

    def pan(self, across: float, down: float) -> None:
        self.move_to(self.x + across, self.y + down)

    def within_at(self, x: int, y: int) -> tuple[float, float]:
        """Return a pixel's position inside its cell, down and across, from 0 to 1."""
        return (y - self.y + 0.5) / self.zoom % 1, (x - self.x + 0.5) / self.zoom % 1

    def point_at(self, x: int, y: int) -> tuple[int, int]:
        return math.floor((y - self.y) / self.zoom), math.floor((x - self.x) / self.zoom)

    def box(self, rect: Rect) -> tuple[int, int, int, int]:
        """The left, top, right and bottom of some cells, in pixels."""
        left, right = (self.x + round(n * self.zoom) for n in (rect.left, rect.columns.stop))
        top, bottom = (self.y + round(n * self.zoom) for n in (rect.top, rect.rows.stop))
        return left, top, right, bottom

    def visible(self) -> Rect:
        """Return the cells on screen. Scrolling keeps their number, except at the map's edge."""
        top, left = (max(0, n) // self.stride * self.stride for n in self.point_at(0, 0))
        rows, columns = (
            math.ceil(side / self.zoom) + self.stride for side in (self.height, self.width)
        )
        return Rect(top, left, rows, columns).clipped(self.bounds)

    def fractions(self, horizontal: bool) -> tuple[float, float]:
        """Return the visible part of the map as the two fractions that a scrollbar takes."""
        offset, cells, screen = (
            (self.x, self.bounds.width, self.width)
            if horizontal
            else (self.y, self.bounds.height, self.height)
        )
        extent = cells * self.zoom
        return max(0, -offset / extent), min(1, (screen - offset) / extent)


def _side_of(pixel: int, start: int, end: int) -> int:
    return -1 if pixel < start else 1 if pixel >= end else 0


def _kept_in_sight(offset: float, extent: float, screen: int) -> float:
    sliver = min(extent, screen / 4)
    return max(sliver - extent, min(offset, screen - sliver))
