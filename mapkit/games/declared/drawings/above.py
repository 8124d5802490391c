"""The drawings of a game that is seen from above."""

import math
from collections.abc import Mapping

from mapkit.core.art import DrawWall, Pen, Point
from mapkit.core.grid import DIRECTIONS
from mapkit.core.tiles import Role
from mapkit.games.declared.drawings import things
from mapkit.games.declared.drawings.things import STONE, Drawing
from mapkit.render import shared_art
from mapkit.render.shared_art import INK, WHITE, mirrored, shade


def _with_shadow(draw: Drawing, width: float, y: float = 88) -> Drawing:
    def drawing(pen: Pen, colour: str) -> None:
        shared_art.shadow(pen, width, y)
        draw(pen, colour)

    return drawing


def masonry(colour: str) -> DrawWall:
    return shared_art.Masonry(colour, _bricks)


def _bricks(pen: Pen, colour: str, bottom: float) -> None:
    for box, light in (
        ((14, 18, 46, 33), 0.1),
        ((54, 18, 86, 33), -0.08),
        ((32, 42, 68, 57), 0.06),
    ):
        pen.box(box, shade(colour, light), 3)
    for left in (14, 54) if bottom == 100 else ():
        pen.box((left, 70, left + 32, 85), shade(colour, 0.08 if left > 50 else -0.08), 3)


def _floor(pen: Pen, colour: str) -> None:
    shared_art.paving(colour)(pen)


def _spikes(pen: Pen, colour: str) -> None:
    pen.box((8, 22, 92, 92), "#00000026", 12)
    for x, y in ((34, 52), (66, 52), (22, 85), (50, 85), (78, 85)):
        pen.shape([(x - 11, y), (x, y - 38), (x + 11, y)], colour, INK)
        pen.shape([(x - 9, y - 1), (x, y - 34), (x - 1, y - 1)], shade(colour, 0.45))


def _pit(pen: Pen, colour: str) -> None:
    pen.oval((50, 52), (41, 35), shade(colour, -0.35), INK)
    pen.oval((50, 58), (35, 27), "#10121c")


def _crate(pen: Pen, colour: str) -> None:
    dark, light = shade(colour, -0.3), shade(colour, 0.22)
    pen.box((10, 16, 94, 97), "#00000030", 8)
    pen.box((11, 11, 89, 89), light, 5, INK)
    pen.box((22, 22, 78, 78), dark, 2)
    for left in (24, 42, 60):
        pen.box((left, 24, left + 16, 76), colour)
    for ink, width in ((dark, 14), (light, 9)):
        pen.line([(26, 74), (74, 26)], ink, width)
    for x in (16.5, 83.5):
        for y in (16.5, 83.5):
            pen.oval((x, y), 2.4, dark)


def _target(pen: Pen, colour: str) -> None:
    pen.box((9, 9, 91, 91), colour + "38", 14)
    corner = [(10, 30), (10, 10), (30, 10)]  # these still show around whoever stands on it
    for points in (corner, mirrored(corner)):
        pen.line(points, shade(colour, -0.2), 8)
        pen.line([(x, 100 - y) for x, y in points], shade(colour, -0.2), 8)
    pen.oval((50, 50), 23, colour)
    pen.oval((50, 50), 15, shade(colour, 0.8))
    pen.oval((50, 50), 8, colour)


def _ice(pen: Pen, colour: str) -> None:
    """Ice has no rim, so that neighbouring cells make one sheet."""
    pen.box((0, 0, 100, 100), colour)
    for (x, y), length, width in (((12, 42), 28, 5), ((27, 43), 12, 3.5), ((66, 86), 18, 4)):
        pen.line([(x, y), (x + length, y - length)], shade(colour, 0.65), width)


def _snow(pen: Pen, colour: str) -> None:
    pen.box((0, 0, 100, 100), colour)
    for spot in ((26, 28), (70, 54), (36, 80)):
        shared_art.sparkle(pen, spot, 9, shade(colour, -0.14))


def _oil(pen: Pen, colour: str) -> None:
    pen.box((0, 0, 100, 100), colour)
    for x, y in ((30, 30), (68, 72)):
        pen.oval((x, y), (20, 9), shade(colour, 0.25))
        pen.oval((x + 3, y + 2), (17, 7), colour)


def _portal(pen: Pen, colour: str) -> None:
    pen.oval((50, 50), 48, colour + "48")
    pen.oval((50, 50), 37, colour, INK)
    pen.oval((50, 50), 22, shade(colour, 0.8))
    for arm in range(0, 360, 120):
        curl = [_around(arm + 14 * step, 21 + 1.6 * step) for step in range(8)]
        pen.line(curl, shade(colour, 0.8), 5)


def _pad(pen: Pen, colour: str) -> None:
    pen.box((10, 10, 90, 90), STONE, 14, INK)
    pen.oval((50, 50), 32, colour, INK)
    pen.oval((50, 50), 21, shade(colour, 0.8))


def _around(degrees: float, radius: float) -> Point:
    angle = math.radians(degrees)
    return 50 + radius * math.cos(angle), 50 + radius * math.sin(angle)


def _facing(heading: str, points: list[Point]) -> list[Point]:
    """Place points that are given from the centre, along the heading and across it."""
    down, right = DIRECTIONS[heading]
    return [(50 + right * x + down * y, 50 + down * x + right * y) for x, y in points]


def _arrow(pen: Pen, colour: str, heading: str) -> None:
    pen.box((4, 4, 96, 96), colour + "40", 12)
    half: list[Point] = [(-32, 11), (2, 11), (2, 29), (36, 0)]
    pen.shape(_facing(heading, [*half, *((x, -y) for x, y in reversed(half))]), colour, INK)


def _belt(pen: Pen, colour: str, heading: str) -> None:
    pen.shape(_facing(heading, [(-51, -44), (51, -44), (51, 44), (-51, 44)]), INK)
    pen.shape(_facing(heading, [(-51, -37), (51, -37), (51, 37), (-51, 37)]), "#5b6278")
    for x in (-36, 12):
        pen.line(_facing(heading, [(x, -22), (x + 22, 0), (x, 22)]), shade(colour, 0.3), 11)


def _cracked_block(pen: Pen, colour: str) -> None:
    dark = shade(colour, -0.6)
    pen.box((9, 9, 91, 91), shade(colour, -0.25), 7, INK)
    pen.box((9, 9, 91, 78), colour, 7)
    pen.box((14, 13, 86, 19), shade(colour, 0.3), 3)
    pen.line([(58, 10), (45, 32), (57, 50), (42, 68), (48, 90)], dark, 5.5)
    pen.line([(45, 32), (28, 39), (21, 31)], dark, 4)
    pen.line([(57, 50), (73, 55), (80, 45)], dark, 4)


def _dirt(pen: Pen, colour: str) -> None:
    pen.box((0, 0, 100, 100), colour)
    for spot, size in (((22, 24), 7), ((70, 16), 4), ((56, 52), 6), ((18, 72), 4), ((78, 82), 7)):
        pen.oval(spot, (size * 1.3, size), shade(colour, -0.28))
    for spot in ((44, 30), (84, 46), (42, 84)):
        pen.oval(spot, 3.5, shade(colour, 0.3))


def _pane(pen: Pen, colour: str) -> None:
    pen.box((9, 9, 91, 91), shade(colour, -0.2), 5, INK)
    pen.box((16, 16, 84, 84), colour, 3)
    for degrees in (20, 95, 160, 235, 305):
        pen.line([(46, 48), _around(degrees + 14, 17), _around(degrees, 33)], WHITE, 4)


_BOULDER = _with_shadow(things.boulder, 40)
_TREE = _with_shadow(things.tree, 34, 90)
_BEETLE = _with_shadow(things.beetle, 32)
_GHOST = _with_shadow(things.ghost, 26, 91)
_SPOOKS = {"ghost spirit": _GHOST, "bat": _with_shadow(things.bat, 20)}

FROM_ABOVE: Mapping[Role, Mapping[str, Drawing]] = {
    "floor": {"": _floor, "water": things.water, "ghost": _GHOST},
    "solid": {"": _BOULDER, "tree bush hedge": _TREE, "water river lake sea": things.water},
    "player": {"": _with_shadow(things.person, 25, 90), "pacman pac": things.muncher},
    "exit": {"": things.doorway, "stair ladder": things.stairs, "flag finish": things.flag},
    "collect": {
        "": _with_shadow(things.gem, 20),
        "gold coin money treasure": _with_shadow(things.coins, 34, 86),
        "dot pellet food": things.dot,
    },
    "key": {"": _with_shadow(things.key, 30, 84), "capsule pill": things.capsule},
    "door": {"": things.gate},
    "deadly": {
        "": _spikes,
        "fire flame": _with_shadow(things.flame, 28),
        "pit hole": _pit,
        "lava water acid": things.water,
        "enemy monster": _BEETLE,
        **_SPOOKS,
    },
    "push": {"": _crate, "boulder rock stone": _BOULDER},
    "goal": {"": _target},
    "patrol": {"": _BEETLE, **_SPOOKS},
    "ice": {"": _ice, "snow frost": _snow, "oil slime grease": _oil},
    "teleport": {"": _portal, "pad plate": _pad},
    "one-way": {"": _arrow, "conveyor belt": _belt},
    "breakable": {"": _cracked_block, "dirt earth soil sand mud": _dirt, "glass ice window": _pane},
}
"""For each role, its drawings by the words in a name that choose them. The default has none."""
