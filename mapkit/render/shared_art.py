"""Drawings that the games' art shares, so that all the games look like one set."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mapkit.core.art import Draw, Joins, Pen, Point

INK = "#272b3d"
WHITE = "#ffffff"
SKIN = "#ffd9b3"
GOLD, DARK_GOLD, PALE_GOLD = "#f7c12e", "#d18f12", "#ffe98f"
WOOD, DARK_WOOD = "#b56f32", "#83491d"

FLOOR_WORDS = "floor ground grass background bg empty space path sand dirt tile back water"
WALL_WORDS = "wall block rock brick stone tree border obstacle"
PLAYER_WORDS = "player hero character char pacman front idle down right"


def shade(colour: str, amount: float) -> str:
    """Darken a colour (`amount` below 0) or lighten it (above 0)."""
    target = 255 if amount > 0 else 0
    channels = bytes.fromhex(colour[1:7])
    return "#" + bytes(round(part + (target - part) * abs(amount)) for part in channels).hex()


def mirrored(points: Sequence[Point]) -> list[Point]:
    return [(100 - x, y) for x, y in points]


def symmetric(left_half: Sequence[Point]) -> list[Point]:
    return [*left_half, *reversed(mirrored(left_half))]


def star(centre: Point, outer: float, inner: float, tips: int = 5) -> list[Point]:
    corners = ((math.pi * step / tips, inner if step % 2 else outer) for step in range(2 * tips))
    return [
        (centre[0] + r * math.sin(angle), centre[1] - r * math.cos(angle)) for angle, r in corners
    ]


def shadow(pen: Pen, width: float = 28, y: float = 88) -> None:
    pen.oval((50, y), (width, 7), "#00000030")


def sparkle(pen: Pen, centre: Point, size: float, colour: str = WHITE) -> None:
    pen.shape(star(centre, size, size * 0.32, 4), colour)


def eyes(pen: Pen, y: float, apart: float, size: float) -> None:
    for x in (50 - apart, 50 + apart):
        pen.oval((x, y), (size, size * 1.15), WHITE)
        pen.oval((x, y + size * 0.2), size * 0.55, INK)


def paving(colour: str) -> Draw:
    def draw(pen: Pen) -> None:
        pen.box((0, 0, 100, 100), shade(colour, -0.06))
        pen.box((2, 2, 98, 98), colour, 8)
        for spot in ((24, 30), (72, 70)):
            pen.oval(spot, (4, 2.5), shade(colour, -0.05))

    return draw


def figure(pen: Pen, colour: str, hat: Callable[[Pen, str], None]) -> None:
    """A person with a shadow on the floor."""
    shadow(pen, 25, 90)
    person(pen, colour, hat)


def person(pen: Pen, colour: str, hat: Callable[[Pen, str], None]) -> None:
    """A small person, told apart from others by the hat as well as the colour."""
    for x in (40, 60):
        pen.oval((x, 87), (8, 5.5), INK)
    for x in (27, 73):
        pen.oval((x, 69), 6, SKIN, INK)
    pen.box((32, 55, 68, 84), colour, 10, INK)
    pen.oval((50, 42), (22, 19), SKIN, INK)
    for x in (42, 58):
        pen.oval((x, 46), (2.8, 4), INK)
    hat(pen, colour)


def cap(pen: Pen, colour: str) -> None:
    pen.shape([(27, 36), (29, 21), (39, 12), (61, 12), (71, 21), (73, 36)], colour, INK)
    pen.box((24, 31, 84, 37), shade(colour, -0.25), 3, INK)
    pen.oval((50, 22), 4.5, WHITE)


def pointed_hat(pen: Pen, colour: str) -> None:
    pen.shape([(31, 31), (48, 5), (62, 4), (57, 12), (69, 31)], colour, INK)
    pen.oval((50, 32), (31, 5.5), shade(colour, -0.25), INK)
    sparkle(pen, (50, 20), 6.5, PALE_GOLD)


def horned_helmet(pen: Pen, colour: str) -> None:
    horn = [(32, 30), (17, 24), (13, 6), (24, 16), (38, 19)]
    for points in (horn, mirrored(horn)):
        pen.shape(points, "#f6eedb", INK)
    pen.shape([(27, 37), (29, 22), (40, 14), (60, 14), (71, 22), (73, 37), (50, 34)], colour, INK)
    pen.box((47, 15, 53, 45), shade(colour, -0.35), 2)


def crown(pen: Pen, colour: str) -> None:
    pen.shape(symmetric([(29, 34), (24, 10), (39, 21), (50, 5)]), colour, INK)
    pen.box((29, 28, 71, 34), PALE_GOLD)


def ghost(pen: Pen, colour: str) -> None:
    """Draw a ghost's body and its shadow. Each game adds its own face."""
    shadow(pen, 26, 91)
    shroud(pen, colour)


def shroud(pen: Pen, colour: str) -> None:
    dome = [
        (50 - 31 * math.cos(math.pi * n / 16), 42 - 32 * math.sin(math.pi * n / 16))
        for n in range(17)
    ]
    hem = [(81, 85), (70, 75), (60, 86), (50, 75), (40, 86), (30, 75), (19, 85)]
    pen.shape([*dome, *hem], colour, INK)


@dataclass(frozen=True)
class Masonry:
    """Walls seen from above and a little from the south, so that they stand on the floor."""

    colour: str
    texture: Callable[[Pen, str, float], None]
    """Decorates the top of a wall, given its colour and the y at which the top ends."""

    def __call__(self, pen: Pen, joins: Joins) -> None:
        rim, face_top = 5, 70
        dark, face = shade(self.colour, -0.55), shade(self.colour, -0.28)
        # A side that joins another wall is drawn past the square, which hides its rounded corners.
        left, top = (-40 if side in joins else 0 for side in (Joins.W, Joins.N))
        right, bottom = (140 if side in joins else 100 for side in (Joins.E, Joins.S))
        top_ends = bottom if Joins.S in joins else face_top
        pen.box((left, top, right, bottom), dark, 14)
        pen.box((left + rim, top + rim, right - rim, bottom - rim), face, 10)
        pen.box((left + rim, top + rim, right - rim, top_ends), shade(self.colour, 0.22), 10)
        pen.box((left + rim, top + rim + 5, right - rim, top_ends), self.colour, 9)
        if Joins.S not in joins:
            for x in (25, 75):
                pen.box((x - 1.5, face_top + 5, x + 1.5, 95), shade(self.colour, -0.42))
        self.texture(pen, self.colour, min(top_ends, 100))

        # Where two joined sides meet an open diagonal, the rim turns the corner.
        for sides, diagonal, notch in (
            (Joins.N | Joins.W, Joins.NW, (-9, -9, rim, rim)),
            (Joins.N | Joins.E, Joins.NE, (100 - rim, -9, 109, rim)),
            (Joins.S | Joins.W, Joins.SW, (-9, face_top, rim, 109)),
            (Joins.S | Joins.E, Joins.SE, (100 - rim, face_top, 109, 109)),
        ):
            if sides in joins and diagonal not in joins:
                pen.box(notch, dark, 3)
