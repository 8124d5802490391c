"""The pen that sprites are drawn with: oversized, then scaled down for smooth edges."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont

from mapkit.core.art import Box, Draw, Point

_EDGE = 3.5
_SHEET = 192
_SMALLEST_USUAL = 8
_SMOOTHING_ROUNDS = 3


def draw_sprite(draw: Draw, size: int) -> Image.Image:
    return Drawing(draw).at(size)


class Drawing:
    """A sprite that can be drawn at any size. The usual sizes share one oversized original."""

    def __init__(self, draw: Draw) -> None:
        self._draw = draw
        self._shared: Image.Image | None = None

    def at(self, size: int) -> Image.Image:
        is_usual = size >= _SMALLEST_USUAL and _SHEET % size == 0 and _SHEET // size >= 3
        oversize = _SHEET // size if is_usual else max(3, min(8, _SHEET // size))
        large = self._shared if is_usual else None
        if large is None:
            sheet = _Sheet(size * oversize, oversize)
            self._draw(ImagePen(sheet, (0, 0), size * oversize / 100))
            # Convert once here, or `reduce` would do it at every call.
            large = sheet.image.convert("RGBa")
            if is_usual and sheet.suits_any_size:
                self._shared = large
        return large.reduce(oversize).convert("RGBA")


class _Sheet:
    def __init__(self, side: int, oversize: int) -> None:
        self.image = Image.new("RGBA", (side, side))
        self.draw = ImageDraw.Draw(self.image)
        self.oversize = oversize
        self.suits_any_size = True
        """False once the drawing has asked how large a pixel is, since it then fits one size."""


@cache
def font(pixels: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's built-in font, which keeps pictures the same on every machine."""
    return ImageFont.load_default(max(1, pixels))


class ImagePen:
    def __init__(self, sheet: _Sheet, origin: Point, scale: float) -> None:
        self._sheet = sheet
        self._origin = origin
        self._scale = scale

    @property
    def pixel(self) -> float:
        self._sheet.suits_any_size = False
        return self._sheet.oversize / self._scale

    def within(self, box: Box) -> "ImagePen":
        scale = self._scale * (box[2] - box[0]) / 100
        return ImagePen(self._sheet, self._at(box[:2]), scale)

    def box(self, box: Box, fill: str, radius: float = 0, edge: str | None = None) -> None:
        if edge:
            self.box(_grown(box, _EDGE), edge, radius + _EDGE)
        with self._ink(fill) as draw:
            draw.rounded_rectangle(self._pixels(box), round(radius * self._scale), fill)

    def oval(self, centre: Point, size: Point | float, fill: str, edge: str | None = None) -> None:
        (x, y), (wide, tall) = centre, size if isinstance(size, tuple) else (size, size)
        if edge:
            self.oval(centre, (wide + _EDGE, tall + _EDGE), edge)
        with self._ink(fill) as draw:
            draw.ellipse(self._pixels((x - wide, y - tall, x + wide, y + tall)), fill)

    def shape(
        self, points: Sequence[Point], fill: str, edge: str | None = None, smooth: bool = False
    ) -> None:
        if smooth:
            for _ in range(_SMOOTHING_ROUNDS):
                points = _cut_corners([*points, points[0]])
        if edge:
            self.line([*points, points[0]], edge, 2 * _EDGE)
        with self._ink(fill) as draw:
            draw.polygon([self._at(point) for point in points], fill)

    def line(
        self, points: Sequence[Point], colour: str, width: float, smooth: bool = False
    ) -> None:
        if smooth:
            for _ in range(_SMOOTHING_ROUNDS):
                points = [points[0], *_cut_corners(points), points[-1]]
        with self._ink(colour) as draw:
            draw.line(
                [self._at(point) for point in points], colour, max(1, round(width * self._scale))
            )
            for point in points:
                draw.ellipse(self._pixels(_grown((*point, *point), width / 2)), colour)

    def text(self, centre: Point, text: str, colour: str, height: float) -> None:
        face = font(round(height * self._scale))
        bold = round(height * self._scale / 32)
        with self._ink(colour) as draw:
            left, top, right, bottom = draw.textbbox((0, 0), text, face)
            x, y = self._at(centre)
            corner = x - (left + right) / 2, y - (top + bottom) / 2
            draw.text(corner, text, colour, face, stroke_width=bold)

    def _at(self, point: Point) -> Point:
        return self._origin[0] + point[0] * self._scale, self._origin[1] + point[1] * self._scale

    def _pixels(self, box: Box) -> tuple[int, int, int, int]:
        """Convert a box to Pillow's form, which includes the last pixel."""
        left, top, right, bottom = map(round, (*self._at(box[:2]), *self._at(box[2:])))
        return left, top, max(left, right - 1), max(top, bottom - 1)

    @contextmanager
    def _ink(self, colour: str) -> Iterator[ImageDraw.ImageDraw]:
        """A surface to draw on. Pillow does not blend, so a translucent colour gets a layer."""
        if len(colour) == len("#rrggbb"):
            yield self._sheet.draw
            return
        layer = Image.new("RGBA", self._sheet.image.size)
        yield ImageDraw.Draw(layer)
        self._sheet.image.alpha_composite(layer)


def _grown(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def _cut_corners(points: Sequence[Point]) -> list[Point]:
    """One round of Chaikin's smoothing."""
    return [
        (x1 + (x2 - x1) * share, y1 + (y2 - y1) * share)
        for (x1, y1), (x2, y2) in pairwise(points)
        for share in (0.25, 0.75)
    ]
