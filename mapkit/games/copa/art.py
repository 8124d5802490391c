"""Copa's sprites: a hedge maze and what lives in it."""

from functools import partial

from mapkit.core.art import Art, Pen
from mapkit.games.copa import tiles
from mapkit.render import shared_art
from mapkit.render.shared_art import (
    DARK_GOLD,
    GOLD,
    INK,
    PALE_GOLD,
    WHITE,
    mirrored,
    shade,
    shadow,
    symmetric,
)

_LEAVES = ((26, 26), (66, 22), (48, 44), (22, 56), (78, 52), (72, 84), (40, 82))
_KNEES = ((22, 18), (16, 38), (18, 56), (28, 70))
_FEET = ((9, 30), (5, 54), (9, 76), (24, 92))


def _leaves(pen: Pen, colour: str, bottom: float) -> None:
    for index, (x, y) in enumerate(_LEAVES):
        light = -0.14 if index % 2 else 0.15
        if y + 10 < bottom:
            pen.shape(
                [(x - 10, y + 6), (x - 5, y - 6), (x + 10, y - 6), (x + 5, y + 6)],
                shade(colour, light),
                smooth=True,
            )


def _cup(pen: Pen) -> None:
    shadow(pen, 26, 90)
    handle = [(30, 22), (8, 18), (10, 44), (36, 50)]
    for colour, width in ((INK, 12), (GOLD, 5)):
        for points in (handle, mirrored(handle)):
            pen.line(points, colour, width, smooth=True)
    outline = [(26, 13), (27, 36), (34, 52), (45, 60), (45, 72), (33, 79), (31, 88)]
    pen.shape(symmetric(outline), GOLD, INK)
    pen.box((26, 13, 74, 20), PALE_GOLD)
    pen.box((32, 81, 68, 88), DARK_GOLD)
    pen.shape(shared_art.star((50, 38), 12, 5), WHITE)


def _potion(pen: Pen) -> None:
    glass, colour = "#e3f3fa", tiles.POTION.look.colour
    shadow(pen, 22, 90)
    pen.box((41, 20, 59, 46), glass, 0, INK)
    pen.oval((50, 63), 25, glass, INK)
    pen.box((41, 30, 59, 46), glass)
    pen.oval((50, 65), (23, 22), colour)
    pen.oval((50, 50), (17, 6), shade(colour, 0.45))
    pen.box((39, 10, 61, 21), shared_art.WOOD, 3, INK)
    pen.oval((39, 66), (3.5, 7), "#ffffffb0")


def _spider(pen: Pen) -> None:
    body = shade(tiles.ACROMANTULA.look.colour, -0.45)
    for knee, foot in zip(_KNEES, _FEET, strict=True):
        leg = [(46, 54), knee, foot]
        for points in (leg, mirrored(leg)):
            pen.line(points, INK, 6)
    pen.oval((50, 38), (19, 22), body, INK)
    pen.shape([(43, 25), (57, 25), (43, 45), (57, 45)], "#e0443e")
    pen.oval((50, 66), (15, 13), body, INK)
    shared_art.eyes(pen, 66, 6.5, 5)


def _skrewt(pen: Pen) -> None:
    colour = tiles.SKREWT.look.colour
    shadow(pen, 38)
    tail = [(70, 66), (94, 52), (86, 14), (58, 20)]
    pen.line(tail, INK, 17, smooth=True)
    pen.line(tail, colour, 10, smooth=True)
    pen.shape(shared_art.star((48, 22), 17, 8, 7), GOLD, INK)
    for x in (34, 48, 62):
        pen.line([(x, 72), (x - 5, 88)], INK, 5)
    for x, light in ((62, -0.15), (46, 0.0), (28, 0.15)):
        pen.oval((x, 64), (17, 15), shade(colour, light), INK)
    pen.shape([(18, 68), (5, 70), (12, 76), (6, 84), (22, 80)], colour, INK)
    pen.oval((23, 60), 5.5, WHITE)
    pen.oval((22, 61), 3, INK)


def _boggart(pen: Pen) -> None:
    shared_art.ghost(pen, tiles.BOGGART.look.colour)
    eye = [(30, 32), (46, 40), (42, 48), (31, 45)]
    for points in (eye, mirrored(eye)):
        pen.shape(points, "#fff27a", INK)
    pen.oval((50, 62), (7, 9), INK)


def _impedimenta(pen: Pen) -> None:
    """Draw a shield, which stands for the spell that stops an attacker."""
    colour = tiles.IMPEDIMENTA.look.colour
    shadow(pen, 20, 91)
    pen.shape(symmetric([(50, 10), (20, 19), (21, 54), (32, 74), (50, 88)]), colour, INK)
    pen.shape([(50, 10), (80, 19), (79, 54), (68, 74), (50, 88)], shade(colour, -0.18))
    pen.shape([(57, 21), (35, 51), (48, 51), (43, 74), (65, 43), (52, 43)], WHITE)


def _riddikulus(pen: Pen) -> None:
    """Draw a laughing star on a wand, which stands for the spell that ridicules."""
    pen.line([(14, 88), (50, 50)], INK, 13)
    pen.line([(14, 88), (50, 50)], shared_art.WOOD, 6)
    pen.shape(shared_art.star((57, 43), 36, 20), tiles.RIDDIKULUS.look.colour, INK)
    for x in (50, 64):
        pen.oval((x, 38), (3, 4), WHITE)
    pen.shape([(44, 46), (70, 46), (64, 58), (50, 58)], WHITE, smooth=True)
    shared_art.sparkle(pen, (17, 20), 10, GOLD)


def _sphinx(pen: Pen) -> None:
    colour, blue = tiles.SPHINX.look.colour, "#2d5fb8"
    shadow(pen, 38, 90)
    pen.box((22, 58, 78, 86), colour, 8, INK)
    pen.shape(symmetric([(38, 10), (25, 20), (12, 58), (32, 68)]), GOLD, INK)
    for y, x in ((24, 24), (37, 19.5), (50, 15)):
        pen.shape(symmetric([(x, y), (x - 2, y + 6)]), blue)
    pen.box((34, 24, 66, 64), shade(colour, 0.4), 14, INK)
    for x in (43, 57):
        pen.oval((x, 41), (4, 2.6), INK)
    pen.line([(46, 54), (54, 54)], INK, 2.5)
    for x in (30, 70):
        pen.oval((x, 84), (13, 7), shade(colour, 0.25), INK)


ART = Art(
    sprites={
        "floor": shared_art.paving(tiles.CORRIDOR.look.colour),
        "player": partial(
            shared_art.figure, colour=tiles.PLAYER.look.colour, hat=shared_art.pointed_hat
        ),
        "rival": partial(
            shared_art.figure, colour=tiles.RIVAL.look.colour, hat=shared_art.horned_helmet
        ),
        "cup": _cup,
        "potion": _potion,
        "skrewt": _skrewt,
        "acromantula": _spider,
        "boggart": _boggart,
        "impedimenta": _impedimenta,
        "riddikulus": _riddikulus,
        "sphinx": _sphinx,
    },
    wall=shared_art.Masonry(tiles.WALL.look.colour, _leaves),
    file_words={
        "floor": shared_art.FLOOR_WORDS,
        "wall": f"hedge {shared_art.WALL_WORDS}",
        "player": shared_art.PLAYER_WORDS,
        "rival": "enemy",
        "cup": "trophy goblet",
        "acromantula": "spider",
        "boggart": "ghost",
    },
    tile_size=40,
)
