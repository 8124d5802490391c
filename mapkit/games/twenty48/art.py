"""2048's sprites: numbered tiles in a tray."""

from functools import partial

from mapkit.core.art import Art, Pen
from mapkit.core.tiles import Tile
from mapkit.games.twenty48.board import EMPTY, GOAL, TILES
from mapkit.render.shared_art import INK, WHITE, shade

_TEXT_HEIGHTS = {1: 52, 2: 48, 3: 39, 4: 31}


def _tray(pen: Pen) -> None:
    pen.box((0, 0, 100, 100), shade(EMPTY.look.colour, -0.25))
    pen.box((5, 5, 95, 95), EMPTY.look.colour, 10)


def _number(pen: Pen, tile: Tile) -> None:
    colour = tile.look.colour
    pen.box((4, 4, 96, 96), shade(colour, -0.22), 11)
    pen.box((4, 4, 96, 90), colour, 11)
    ink = INK if int(tile.symbol) <= 16 else WHITE
    pen.text((50, 47), tile.symbol, ink, _TEXT_HEIGHTS[len(tile.symbol)])


_NUMBERS = {tile.look.sprite: partial(_number, tile=tile) for tile in (*TILES.pieces, GOAL)}

ART = Art(sprites={"floor": _tray, **_NUMBERS}, tile_size=96)
