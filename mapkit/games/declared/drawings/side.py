"""The drawings of a game that is seen from the side. Nothing casts a shadow, and things stand."""

from collections.abc import Mapping

from mapkit.core.art import Box, DrawWall, Joins, Pen
from mapkit.core.tiles import Role
from mapkit.games.declared.drawings import things
from mapkit.games.declared.drawings.things import Drawing
from mapkit.render.shared_art import INK, shade

_GRASS = "#5cb946"
_RIM = 4
_ALONE = Joins(0)


def _standing(draw: Drawing, foot: float) -> Drawing:
    """Lower a drawing that ends at the height `foot` to the bottom of its cell."""

    def drawing(pen: Pen, colour: str, **state: bool) -> None:
        draw(pen.within((0, 100 - foot, 100, 200 - foot)), colour, **state)

    return drawing


def _sky(pen: Pen, colour: str) -> None:
    pen.box((0, 0, 100, 100), colour)


def _cloud(pen: Pen, colour: str) -> None:
    for centre, radius in (((24, 40), 20), ((52, 30), 26), ((78, 42), 18)):
        pen.oval(centre, radius, colour)
    pen.box((24, 40, 78, 60), colour)


def _bush(pen: Pen, colour: str) -> None:
    for centre, radius, light in (((24, 90), 22, 0.2), ((77, 91), 21, 0.2), ((50, 80), 28, 0.35)):
        pen.oval(centre, radius, shade(colour, light))


def _inside_rim(joins: Joins) -> Box:
    """The part of a cell that is left within a rim along its open sides."""
    left, top, right, bottom = (
        0 if side in joins else _RIM for side in (Joins.W, Joins.N, Joins.E, Joins.S)
    )
    return left, top, 100 - right, 100 - bottom


def _rim(pen: Pen, colour: str, joins: Joins) -> None:
    left, top, right, bottom = _inside_rim(joins)
    for side, box in (
        (Joins.W, (0, 0, left, 100)),
        (Joins.N, (0, 0, 100, top)),
        (Joins.E, (right, 0, 100, 100)),
        (Joins.S, (0, bottom, 100, 100)),
    ):
        if side not in joins:
            pen.box(box, shade(colour, -0.55))


def _earth(pen: Pen, colour: str, joins: Joins = _ALONE) -> None:
    pen.box((0, 0, 100, 100), colour)
    for spot, light in (((24, 62), -0.16), ((72, 82), -0.16), ((68, 40), 0.14), ((30, 16), -0.16)):
        pen.oval(spot, (7, 4.5), shade(colour, light))
    if Joins.N not in joins:
        for drop, ink in ((5, shade(colour, -0.3)), (0, _GRASS)):
            pen.box((0, 0, 100, 20 + drop), ink)
            for x in (12.5, 37.5, 62.5, 87.5):
                pen.oval((x, 19 + drop), (12.5, 9), ink)
        pen.box((0, 0, 100, 10), shade(_GRASS, 0.3))
    _rim(pen, colour, joins)


def _bricks(pen: Pen, colour: str, joins: Joins = _ALONE) -> None:
    pen.box((0, 0, 100, 100), shade(colour, -0.35))
    for row, top in enumerate((0, 25, 50, 75)):
        for left in (-25, 25, 75) if row % 2 else (0, 50):
            light = 0.08 if (left + top) % 100 == 50 else 0
            pen.box((left + 2, top + 2, left + 48, top + 23), shade(colour, light), 2)
    _rim(pen, colour, joins)


def _block(pen: Pen, colour: str, joins: Joins = _ALONE) -> None:
    pen.box((0, 0, 100, 100), shade(colour, -0.25))
    pen.shape([(0, 0), (100, 0), (0, 100)], shade(colour, 0.25))
    pen.box((14, 14, 86, 86), colour)
    _rim(pen, colour, joins)


def _spikes(pen: Pen, colour: str) -> None:
    for x in (19, 50, 81):
        pen.shape([(x - 13, 98), (x, 36), (x + 13, 98)], colour, INK)
        pen.shape([(x - 11, 97), (x, 42), (x - 1, 97)], shade(colour, 0.45))


def _coin(pen: Pen, colour: str) -> None:
    pen.oval((50, 50), (23, 28), shade(colour, -0.15), INK)
    pen.oval((48, 49), (19, 25), colour)
    pen.box((45, 35, 53, 65), shade(colour, 0.6), 4)


def _plank(pen: Pen, colour: str) -> None:
    pen.shape([(36, 24), (64, 24), (50, 42)], shade(colour, -0.3), INK)
    pen.box((0, 0, 100, 28), INK)
    pen.box((0, 3.5, 100, 24.5), colour)
    pen.box((0, 3.5, 100, 9), shade(colour, 0.3))
    for x in (14, 86):
        pen.oval((x, 16), 2.6, shade(colour, -0.45))


def _girder(pen: Pen, colour: str) -> None:
    pen.line([(0, 28), (25, 6), (50, 28), (75, 6), (100, 28)], shade(colour, -0.3), 6)
    for top in (0, 26):
        pen.box((0, top, 100, top + 9), shade(colour, -0.5))
        pen.box((0, top + 2, 100, top + 7), colour)


def _cloud_bank(pen: Pen, colour: str) -> None:
    for drop, ink in ((5, shade(colour, -0.3)), (0, colour)):
        for x in (17, 50, 83):
            pen.oval((x, 19 + drop), (21, 19), ink)


def _ladder(pen: Pen, colour: str) -> None:
    for y in (12.5, 37.5, 62.5, 87.5):
        pen.box((24, y - 3, 76, y + 3), shade(colour, 0.2), 0, INK)
    for left in (19, 73):
        pen.box((left, -9, left + 8, 109), colour, 0, INK)


def _rope(pen: Pen, colour: str) -> None:
    pen.box((43, -9, 57, 109), colour, 0, INK)
    for y in range(0, 100, 20):
        pen.line([(44, y + 14), (56, y + 6)], shade(colour, -0.35), 3.5)


def _vine(pen: Pen, colour: str) -> None:
    stem = [(50, -10), (50, 0), (38, 25), (62, 75), (50, 100), (50, 110)]
    for centre in ((66, 24), (33, 74)):
        pen.oval(centre, (16, 8), shade(colour, 0.3), INK)
    for ink, width in ((INK, 15), (colour, 8)):
        pen.line(stem, ink, width, True)


def ground(draw: Drawing, colour: str) -> DrawWall:
    """The game's usual solid tile, whose cells join up. What cannot join is drawn as earth."""
    joined = draw if draw in (_earth, _bricks, _block) else _earth
    return lambda pen, joins: joined(pen, colour, joins)


FROM_THE_SIDE: Mapping[Role, Mapping[str, Drawing]] = {
    "floor": {"": _sky, "water": things.water, "cloud": _cloud, "bush tree grass plant": _bush},
    "solid": {
        "": _earth,
        "brick wall": _bricks,
        "block stone rock metal steel box crate pipe ice": _block,
        "tree bush hedge": _standing(things.tree, 93),
    },
    "player": {"": _standing(things.person, 92.5), "pacman pac": _standing(things.muncher, 91.5)},
    "exit": {
        "": _standing(things.doorway, 95.5),
        "stair ladder": _standing(things.stairs, 93.5),
        "flag finish": _standing(things.flag, 94),
    },
    "collect": {"": things.gem, "gold coin money treasure": _coin, "dot pellet food": things.dot},
    "key": {"": things.key, "capsule pill": things.capsule},
    "door": {"": _standing(things.gate, 96)},
    "deadly": {
        "": _spikes,
        "fire flame": _standing(things.flame, 90),
        "lava water acid": things.water,
        "enemy monster": _standing(things.beetle, 90),
        "ghost spirit": things.ghost,
        "bat": things.bat,
    },
    "platform": {"": _plank, "girder beam metal steel": _girder, "cloud": _cloud_bank},
    "ladder": {"": _ladder, "rope chain": _rope, "vine ivy beanstalk": _vine},
}
"""For each role, its drawings by the words in a name that choose them. The default has none."""
