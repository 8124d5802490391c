"""Many labelled maps on one contact sheet. It is laid out first, and drawn one map at a time."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from mapkit.core.errors import MapkitError
from mapkit.core.grid import Grid
from mapkit.render.overlays import Marks
from mapkit.render.painter import Painter
from mapkit.render.pen import font
from mapkit.render.picture import MAX_PIXELS, PAPER, BoardPicture, ruler_margins, tile_size_for
from mapkit.render.shared_art import INK
from mapkit.render.skin import Skin

USABLE_PIXELS = 64_000_000
"""The default tile sizes keep a sheet within this, if they can."""

_LARGEST_SIDE = 720
_SHRINKING = 0.85
_GAP, _LABEL_HEIGHT, _FONT_HEIGHT = 24, 26, 15


class Card(NamedTuple):
    """One map of a contact sheet, ready to be drawn at any tile size."""

    label: str
    grid: Grid
    skin: Skin
    marks: Marks | None
    lines: Sequence[int] | None
    """The file's line for each row, or None if the map is drawn without rulers."""


class SheetLayout(NamedTuple):
    width: int
    height: int
    tile_sizes: list[int]
    corners: list[tuple[int, int]]


class SheetFullError(MapkitError):
    """The maps do not fit into one image."""


class Sheet:
    def __init__(self, tile_size: int | None, grid_lines: bool) -> None:
        self.cards: list[Card] = []
        self._tile_size, self._grid_lines = tile_size, grid_lines
        self._label_widths: list[int] = []
        self._fewest_pixels = 0

    def add(self, card: Card) -> None:
        """Add a map. Raises SheetFullError as soon as it cannot fit, before more maps are read."""
        label_width = math.ceil(font(_FONT_HEIGHT).getlength(card.label))
        width, height = _room_for(card, label_width, self._tile_size or 1)
        self._fewest_pixels += width * height
        self._refuse_past_limit(self._fewest_pixels)
        self.cards.append(card)
        self._label_widths.append(label_width)

    def image(self) -> Image.Image:
        layout = self._usable_layout()
        self._refuse_past_limit(layout.width * layout.height)
        sheet = Image.new("RGB", (layout.width, layout.height), PAPER)
        draw = ImageDraw.Draw(sheet)
        painter = None
        # Drawing in order of tile size lets one painter, with its sprites, serve many maps.
        placed = zip(layout.tile_sizes, layout.corners, self.cards, strict=True)
        for size, (x, y), card in sorted(placed, key=lambda place: place[0]):
            if not painter or (painter.skin, painter.size) != (card.skin, size):
                painter = Painter(card.skin, size, self._grid_lines)
            draw.text((x, y), card.label, INK, font(_FONT_HEIGHT))
            board = BoardPicture(card.grid, painter, card.marks)
            sheet.paste(board.image(card.lines), (x, y + _LABEL_HEIGHT))
        return sheet

    def _usable_layout(self) -> SheetLayout:
        side = _LARGEST_SIDE
        while True:
            layout = self._layout(side)
            smallest = self._tile_size or max(layout.tile_sizes) == 1
            if smallest or layout.width * layout.height <= USABLE_PIXELS:
                return layout
            side = int(side * _SHRINKING)

    def _layout(self, side: int) -> SheetLayout:
        """Lay out maps of up to `side` pixels in rows, on a sheet somewhat wider than tall."""
        sizes = [tile_size_for(card.grid, card.skin, self._tile_size, side) for card in self.cards]
        rooms = list(map(_room_for, self.cards, self._label_widths, sizes))
        area = sum(width * height for width, height in rooms)
        row_limit = max(math.isqrt(2 * area) + _GAP, *(width for width, _ in rooms))
        corners, x, y, right, bottom = [], _GAP, _GAP, 0, 0
        for width, height in rooms:
            if x - _GAP + width > row_limit:
                x, y = _GAP, bottom
            corners.append((x, y))
            x += width
            right, bottom = max(right, x), max(bottom, y + height)
        return SheetLayout(right, bottom, sizes, corners)

    def _refuse_past_limit(self, pixels: int) -> None:
        if pixels > MAX_PIXELS:
            advice = "use a smaller tile size, or " if (self._tile_size or 1) > 1 else ""
            raise SheetFullError(
                f"one sheet of these maps is past the limit of {MAX_PIXELS // 1_000_000} million "
                f"pixels; {advice}export to a folder"
            )


def _room_for(card: Card, label_width: int, size: int) -> tuple[int, int]:
    """The width and height of a card, with its label, its rulers and the gap after it."""
    left, top = ruler_margins(card.grid.width, size, card.lines) if card.lines else (0, 0)
    width, height = left + card.grid.width * size, top + card.grid.height * size
    return max(width, label_width) + _GAP, height + _LABEL_HEIGHT + _GAP
