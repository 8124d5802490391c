"""so_long's sprites: a stone keep, coins and a door."""

from functools import partial

from mapkit.core.art import Art, Pen
from mapkit.games.so_long.tiles import ENEMY_COLOURS, FLOOR, PLAYER, WALL
from mapkit.render import shared_art
from mapkit.render.shared_art import (
    DARK_GOLD,
    DARK_WOOD,
    GOLD,
    INK,
    PALE_GOLD,
    WHITE,
    WOOD,
    shade,
    shadow,
)


def _stones(pen: Pen, colour: str, bottom: float) -> None:
    pen.box((16, 20, 52, 35), shade(colour, 0.09), 4)
    pen.box((44, 44, 84, 59), shade(colour, -0.09), 4)
    if bottom == 100:
        pen.box((18, 72, 48, 87), shade(colour, 0.06), 4)


def _coin(pen: Pen) -> None:
    shadow(pen, 22, 86)
    pen.oval((50, 49), (27, 30), DARK_GOLD, INK)
    pen.oval((48, 48), (25, 28.5), GOLD)
    pen.oval((48, 48), (18, 21), shade(GOLD, -0.1))
    pen.shape(shared_art.star((48, 49), 16, 7), PALE_GOLD)
    shared_art.sparkle(pen, (71, 24), 11)


def _arch(pen: Pen, inside: str) -> None:
    for inset, colour, edge in ((0, "#aab2c5", INK), (9, inside, None)):
        radius = 37 - inset
        pen.box((13 + inset, 7 + inset, 87 - inset, 93), colour, radius, edge)
        pen.box((13 + inset, 52, 87 - inset, 93), colour, 0, edge)
        pen.box((13 + inset, 44, 87 - inset, 60), colour)


def _door(pen: Pen) -> None:
    _arch(pen, WOOD)
    for x, top in ((40, 19), (59, 19)):
        pen.line([(x, top), (x, 91)], DARK_WOOD, 2.5)
    for y in (40, 74):
        pen.box((22, y, 78, y + 6), "#4b4f63")
    pen.oval((68, 60), 4.5, GOLD, INK)


def _open_door(pen: Pen) -> None:
    _arch(pen, "#17452e")
    pen.shape([(30, 93), (38, 40), (66, 40), (78, 93)], "#58d68a")
    pen.shape([(54, 44), (68, 62), (59, 62), (59, 82), (49, 82), (49, 62), (40, 62)], WHITE)
    pen.shape([(22, 36), (33, 27), (33, 86), (22, 93)], WOOD)


def _frown(pen: Pen, y: float) -> None:
    shared_art.eyes(pen, y, 13, 8.5)
    brow = [(27, y - 12), (45, y - 5)]
    for points in (brow, shared_art.mirrored(brow)):
        pen.line(points, INK, 4.5)


def _imp(pen: Pen, colour: str) -> None:
    shadow(pen)
    pen.shape(shared_art.star((50, 51), 42, 30, 10), colour, INK)
    _frown(pen, 47)
    pen.shape([(37, 63), (63, 63), (57, 72), (50, 66), (43, 72)], WHITE)


def _ghost(pen: Pen, colour: str) -> None:
    shared_art.ghost(pen, colour)
    _frown(pen, 44)


def _slime(pen: Pen, colour: str) -> None:
    shadow(pen, 38)
    pen.shape(
        shared_art.symmetric([(30, 88), (5, 88), (14, 50), (42, 26), (49, 8)]), colour, INK, True
    )
    _frown(pen, 58)


def _bat(pen: Pen, colour: str) -> None:
    shadow(pen, 22)
    wing = [(36, 44), (18, 24), (5, 40), (6, 66), (17, 56), (24, 70), (36, 62)]
    ear = [(32, 38), (32, 14), (47, 30)]
    for points in (wing, shared_art.mirrored(wing), ear, shared_art.mirrored(ear)):
        pen.shape(points, shade(colour, -0.25), INK)
    pen.oval((50, 52), 25, colour, INK)
    _frown(pen, 51)


_ENEMIES = {
    f"enemy-{kind}": partial(draw, colour=ENEMY_COLOURS[kind])
    for kind, draw in enumerate((_imp, _ghost, _slime, _bat))
}

ART = Art(
    sprites={
        "floor": shared_art.paving(FLOOR.look.colour),
        "coin": _coin,
        "door": _door,
        "door-open": _open_door,
        "player": partial(shared_art.figure, colour=PLAYER.look.colour, hat=shared_art.cap),
        **_ENEMIES,
    },
    wall=shared_art.Masonry(WALL.look.colour, _stones),
    file_words={
        "floor": (
            f"{shared_art.FLOOR_WORDS} zero land road way terrain snow sea blank black "
            "herbe cesped grama"
        ),
        "wall": (
            f"{shared_art.WALL_WORDS} one bush fence hedge barrier arbre arbol arvore roca pedra"
        ),
        "coin": (
            "key gem loot star food fruit apple treasure chest gold diamond potion money egg "
            "ring fish cheese candy pellet dot ball obj object objet pickup consumable piece"
        ),
        "door": "door portal gate ladder stairs porte puerta porta escape goal house home closed",
        "player": f"{shared_art.PLAYER_WORDS} left pac start avatar knight man boy girl",
        **dict.fromkeys(_ENEMIES, "ghost patrol trap toxic slime zombie skull spike danger fire"),
    },
    variants={"door-open": ("door", "open")},
)
