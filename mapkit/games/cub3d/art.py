"""cub3D's sprites for the map seen from above: brick walls, the grey outside and the starts."""

from functools import partial

from mapkit.core.art import Art, Pen
from mapkit.games.cub3d.tiles import FLOOR, OBJECT_COLOURS, OUTSIDE, STARTS, WALL
from mapkit.render import shared_art
from mapkit.render.shared_art import DARK_WOOD, GOLD, INK, WHITE, WOOD, shade, shadow

_ARROW = [(0, -31), (23, 21), (0, 9), (-23, 21)]
"""The outline of an arrow that points north, measured from the middle of the cell."""


def _bricks(pen: Pen, colour: str, bottom: float) -> None:
    pen.box((16, 18, 46, 32), shade(colour, 0.1), 2)
    pen.box((52, 18, 82, 32), shade(colour, -0.08), 2)
    pen.box((34, 38, 64, 52), shade(colour, 0.06), 2)
    if bottom == 100:
        pen.box((18, 68, 48, 82), shade(colour, -0.08), 2)


def _outside(pen: Pen) -> None:
    pen.box((-5, -5, 105, 105), OUTSIDE.look.colour)
    pen.oval((50, 50), 4, shade(OUTSIDE.look.colour, 0.15))


def _start(pen: Pen, quarters: int) -> None:
    points = _ARROW
    for _ in range(quarters):
        points = [(-y, x) for x, y in points]
    pen.oval((50, 50), 43, STARTS[quarters].look.colour, INK)
    pen.shape([(50 + x, 50 + y) for x, y in points], WHITE)


def _door(pen: Pen, width: float = 64) -> None:
    pen.box((12, 8, 88, 92), DARK_WOOD, 4, INK)
    pen.box((18, 14, 82, 92), FLOOR.look.colour)
    pen.box((18, 14, 18 + width, 92), WOOD)
    pen.oval((10 + width, 55), 4.5, GOLD, INK)


def _gem(pen: Pen, colour: str) -> None:
    shadow(pen, 20)
    pen.shape([(34, 22), (66, 22), (82, 43), (50, 82), (18, 43)], colour, INK)
    pen.shape([(36, 25), (64, 25), (77, 42), (23, 42)], shade(colour, 0.4))


ART = Art(
    sprites={
        "floor": shared_art.paving(FLOOR.look.colour),
        "outside": _outside,
        "door": _door,
        "door-open": partial(_door, width=14),
        **{start.look.sprite: partial(_start, quarters=n) for n, start in enumerate(STARTS)},
        **{f"object-{n}": partial(_gem, colour=colour) for n, colour in enumerate(OBJECT_COLOURS)},
    },
    wall=shared_art.Masonry(WALL.look.colour, _bricks),
    file_words={"floor": shared_art.FLOOR_WORDS, "wall": shared_art.WALL_WORDS, "door": "door"},
    variants={"door-open": ("door", "open")},
)
