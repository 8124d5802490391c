"""Labirinto's sprites: a dark hall of traps and torches."""

from functools import partial

from mapkit.core.art import Art, Draw, Pen
from mapkit.core.tiles import Tile
from mapkit.games.labirinto.engine import COVERED
from mapkit.games.labirinto.tiles import EMPTY, STARTS, TORCH, TRAP
from mapkit.render import shared_art
from mapkit.render.shared_art import DARK_WOOD, GOLD, INK, PALE_GOLD, WHITE, WOOD, shade, shadow

_HATS = (shared_art.cap, shared_art.horned_helmet, shared_art.pointed_hat, shared_art.crown)
_QUARTERS = ((-2, 0), (40, 0), (-2, 38), (40, 38))


def _covered(pen: Pen) -> None:
    colour = shade(COVERED.colour, -0.48)
    pen.box((0, 0, 100, 100), shade(colour, -0.25))
    pen.box((3, 3, 97, 97), colour, 10)
    pen.shape(shared_art.star((50, 50), 13, 6, 4), shade(colour, 0.09))


def _trap(pen: Pen) -> None:
    pen.box((12, 50, 88, 86), TRAP.look.colour, 9, INK)
    pen.box((18, 55, 82, 80), shade(TRAP.look.colour, -0.55), 6)
    for x, top in ((29, 30), (71, 30), (50, 16)):
        pen.shape([(x - 9, 74), (x, top), (x + 9, 74)], "#e4e8f2", INK)
        pen.shape([(x, top), (x + 9, 74), (x + 1, 74)], "#a3acc2")


def _torch(pen: Pen) -> None:
    pen.oval((50, 38), 35, "#ffc94a48")
    pen.shape([(42, 56), (58, 56), (54, 92), (46, 92)], WOOD, INK)
    flame = [(54, -2), (58, 20), (74, 34), (64, 58), (36, 58), (27, 36), (42, 24)]
    pen.shape(flame, TORCH.look.colour, INK, smooth=True)
    pen.shape([(51, 22), (62, 46), (50, 57), (38, 46)], PALE_GOLD, smooth=True)
    pen.box((37, 54, 63, 62), "#6b7189", 2, INK)


def _treasure(pen: Pen) -> None:
    shadow(pen, 38)
    pen.box((17, 16, 83, 50), DARK_WOOD, 12, INK)
    for x, y in ((30, 46), (70, 46), (43, 41), (58, 40)):
        pen.oval((x, y), 11, GOLD, shade(GOLD, -0.3))
    pen.box((14, 50, 86, 85), WOOD, 4, INK)
    for box in ((14, 50, 86, 57), (22, 50, 30, 85), (70, 50, 78, 85)):
        pen.box(box, GOLD)
    pen.box((44, 54, 56, 69), PALE_GOLD, 3, INK)
    shared_art.sparkle(pen, (76, 22), 13)


def _home(pen: Pen, start: Tile) -> None:
    colour = start.look.colour
    pen.box((6, 6, 94, 94), colour, 18)
    pen.box((13, 13, 87, 87), shade(colour, 0.7), 12)
    pen.text((50, 50), start.symbol, shade(colour, 0.1), 50)


def _player(pen: Pen, start: Tile) -> None:
    shared_art.figure(pen, start.look.colour, _HATS[STARTS.index(start)])
    pen.text((50, 73), start.symbol, WHITE, 22)


def _start(pen: Pen, start: Tile) -> None:
    _home(pen, start)
    _player(pen, start)


def _small_player(pen: Pen, start: Tile) -> None:
    """Draw the player in one corner of the cell, so that all who share the cell can be seen."""
    left, top = _QUARTERS[STARTS.index(start)]
    _player(pen.within((left, top, left + 62, top + 62)), start)


_SPRITES: dict[str, Draw] = {
    "floor": shared_art.paving(EMPTY.look.colour),
    "covered": _covered,
    "trap": _trap,
    "torch": _torch,
    "treasure": _treasure,
    "sprung": lambda pen: pen.shape(shared_art.star((50, 50), 50, 32, 11), "#f0655a"),
    "glow": lambda pen: pen.oval((50, 50), 48, "#ffd65ac0"),
}
_STATES = {"start": _start, "home": _home, "player": _player, "small": _small_player}
_SPRITES |= {
    f"{state}-{tile.symbol}": partial(draw, start=tile)
    for tile in STARTS
    for state, draw in _STATES.items()
}

ART = Art(
    sprites=_SPRITES,
    file_words={
        "floor": shared_art.FLOOR_WORDS,
        "trap": "spike",
        "torch": "fire",
        "treasure": "chest gold",
    },
    variants={
        f"{state}-{tile.symbol}": (tile.look.sprite, state)
        for state in ("player", "small")
        for tile in STARTS
    },
    tile_size=56,
)
