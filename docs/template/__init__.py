"""Dash: reach the exit within the moves that the first line allows. A game to copy and change."""

from mapkit.core.game import Game, Package
from mapkit.core.tiles import Look, Tile, Tileset, piece

FLOOR = Tile(ord("_"), "floor", Look("floor", "", "#e9dfc7", "_"), roles=("floor",))
WALL = Tile(ord("W"), "wall", Look("wall", "##", "#55627e", "W", solid=True), roles=("solid",))
RUNNER = piece("R", "runner", "#2f8fe8", 1, 1, "player")
FLAG = piece("Y", "flag", "#2fb457", 1, 1, "exit")
TILES = Tileset(FLOOR, WALL, [RUNNER, FLAG])

_HERE = Package(__name__)

GAME = Game(
    name="dash",
    title="Dash",
    summary="Reach the flag before your moves run out.",
    origin=_HERE.game,
    extensions=(".dash",),
    tiles=lambda options: TILES,
    size=(9, 5),
    format=_HERE.part("format"),
    rules=_HERE.part("rules"),
    samples=_HERE.part("samples"),
    engine=_HERE.part("engine"),
)
