"""What looks the same from above and from the side: people, things to take, and dangers."""

import math
from collections.abc import Callable

from mapkit.core.art import Pen
from mapkit.render import shared_art
from mapkit.render.shared_art import INK, WHITE, mirrored, shade, sparkle, symmetric

Drawing = Callable[..., None]
"""Takes the pen and `colour`. An exit or a door also takes `is_open`, and a one-way `heading`."""

STONE = "#aab2c5"


def person(pen: Pen, colour: str) -> None:
    shared_art.person(pen, colour, shared_art.cap)


def muncher(pen: Pen, colour: str) -> None:
    angles = (math.radians(degrees) for degrees in range(35, 326, 10))
    rim = [(50 + 38 * math.cos(angle), 50 + 38 * math.sin(angle)) for angle in angles]
    pen.shape([(44, 50), *rim], colour, INK)
    pen.oval((49, 28), 5.5, INK)


def water(pen: Pen, colour: str) -> None:
    pen.box((0, 0, 100, 100), colour)
    for x, y in ((12, 28), (46, 68)):
        wave = [(x + 10 * step, y + 7 * (step % 2)) for step in range(5)]
        pen.line(wave, shade(colour, 0.45), 4.5, True)


def boulder(pen: Pen, colour: str) -> None:
    pen.shape([(9, 82), (13, 42), (34, 13), (68, 11), (89, 44), (91, 82), (52, 91)], colour, INK)
    pen.shape([(19, 44), (37, 19), (65, 17), (56, 42)], shade(colour, 0.25))
    pen.shape([(58, 50), (86, 47), (88, 80), (54, 87)], shade(colour, -0.2))


def tree(pen: Pen, colour: str) -> None:
    pen.box((43, 62, 57, 90), shared_art.DARK_WOOD, 3, INK)
    crowns = (((29, 52), 20), ((71, 52), 20), ((50, 34), 27))
    for edge in (INK, None):
        for centre, radius in crowns:
            pen.oval(centre, radius, colour, edge)
    pen.oval((42, 27), (12, 9), shade(colour, 0.25))


def doorway(pen: Pen, colour: str, is_open: bool = False) -> None:
    pen.box((13, 9, 87, 92), STONE, 9, INK)
    pen.box((22, 18, 78, 92), "#17452e" if is_open else colour, 4)
    if is_open:
        pen.shape([(22, 92), (34, 34), (66, 34), (78, 92)], "#58d68a")
    else:
        pen.box((29, 25, 71, 85), shade(colour, -0.25), 3)
    pen.shape(symmetric([(43, 78), (43, 58), (33, 58), (50, 36)]), WHITE)


def stairs(pen: Pen, colour: str, is_open: bool = False) -> None:
    pen.box((10, 10, 90, 90), STONE, 8, INK)
    pen.box((18, 18, 82, 90), "#58d68a" if is_open else INK, 3)
    for step in range(4):
        top, inset = 76 - 15 * step, 18 + 4 * step
        tread = shade("#a8f0c4" if is_open else shade(colour, 0.3), -0.17 * step)
        pen.box((inset, top, 100 - inset, top + 14), tread, 2)
        pen.box((inset, top, 100 - inset, top + 3), shade(tread, 0.3), 2)


def flag(pen: Pen, colour: str, is_open: bool = False) -> None:
    pen.oval((34, 86), (20, 7), STONE, INK)
    pen.box((31, 10, 37, 86), "#f6eedb", 3, INK)
    cloth = [(40, 14), (62, 19), (86, 33), (62, 47), (40, 52)]
    pen.shape(cloth, "#2fb457" if is_open else colour, INK)
    sparkle(pen, (56, 33), 10)


def gem(pen: Pen, colour: str) -> None:
    pen.shape(symmetric([(50, 83), (17, 43), (32, 21)]), colour, INK)
    pen.shape([(17, 43), (32, 21), (50, 21), (37, 43)], shade(colour, 0.5))
    pen.shape([(37, 43), (50, 21), (63, 43)], shade(colour, 0.25))
    pen.shape([(63, 43), (83, 43), (50, 83)], shade(colour, -0.22))
    sparkle(pen, (74, 22), 11)


def coins(pen: Pen, colour: str) -> None:
    for x, top, bottom in ((38, 32, 72), (63, 56, 78)):
        for y in range(bottom, top - 1, -10):
            pen.oval((x, y + 2), (21, 10), shade(colour, -0.22), INK)
            pen.oval((x, y - 1), (21, 8.5), colour)
        pen.oval((x, y - 1), (12, 4.5), shade(colour, 0.5))
    sparkle(pen, (73, 27), 12)


def dot(pen: Pen, colour: str) -> None:
    pen.oval((50, 50), 10, colour, INK)


def capsule(pen: Pen, colour: str) -> None:
    pen.oval((50, 50), 34, colour + "38")
    pen.oval((50, 50), 22, colour, INK)
    pen.oval((43, 42), 6, shade(colour, 0.7))


def key(pen: Pen, colour: str) -> None:
    for edge in (INK, None):
        pen.oval((29, 47), 18, colour, edge)
        for box in ((40, 42, 88, 52), (66, 48, 73, 65), (80, 48, 88, 69)):
            pen.box(box, colour, 2, edge)
    pen.oval((28, 47), 7.5, INK)
    pen.line([(50, 45), (84, 45)], shade(colour, 0.5), 2.5)


def gate(pen: Pen, colour: str, is_open: bool = False) -> None:
    if not is_open:
        pen.box((10, 12, 90, 92), shade(colour, -0.6), 0, INK)
        for x in (24, 38, 52, 66):
            pen.box((x, 14, x + 10, 92), colour, 3)
    for box in ((6, 8, 17, 93), (83, 8, 94, 93), (6, 6, 94, 18)):
        pen.box(box, shade(colour, -0.15), 3, INK)
    if not is_open:
        pen.oval((50, 54), 15, shade(colour, 0.55), INK)
        pen.oval((50, 50), 5, INK)
        pen.shape([(50, 48), (55, 64), (45, 64)], INK)


def flame(pen: Pen, colour: str) -> None:
    outline = [(50, 92), (14, 80), (20, 34), (35, 50), (46, 0), (66, 42), (79, 27), (88, 80)]
    pen.shape(outline, colour, INK, True)
    pen.shape([(50, 88), (31, 78), (50, 38), (70, 78)], shared_art.PALE_GOLD, None, True)


def beetle(pen: Pen, colour: str) -> None:
    for leg in (
        [(28, 52), (9, 46)],
        [(26, 64), (8, 68)],
        [(32, 74), (20, 88)],
        [(40, 28), (31, 10)],
    ):
        for points in (leg, mirrored(leg)):
            pen.line(points, INK, 5)
    pen.oval((50, 55), (29, 29), colour, INK)
    pen.oval((50, 70), (17, 10), shade(colour, -0.25))
    shared_art.eyes(pen, 47, 12, 9)


def bat(pen: Pen, colour: str) -> None:
    half = [(50, 70), (33, 58), (25, 68), (17, 54), (6, 58), (9, 27), (34, 40), (36, 17), (50, 34)]
    pen.shape(symmetric(half), shade(colour, -0.22), INK)
    pen.oval((50, 51), (20, 22), colour, INK)
    shared_art.eyes(pen, 47, 9, 6.5)
    for x in (44, 56):
        pen.shape([(x - 3, 60), (x + 3, 60), (x, 69)], WHITE)


def ghost(pen: Pen, colour: str) -> None:
    shared_art.shroud(pen, colour)
    shared_art.eyes(pen, 43, 13, 9.5)
