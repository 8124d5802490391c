"""Copa's tiles and options."""

from mapkit.core.level import Level
from mapkit.core.options import Option
from mapkit.core.tiles import Look, Tile, Tileset, piece

SIZE = (15, 15)

CORRIDOR = Tile(ord(" "), "corridor", Look("floor", "", "#e6dcbc", " "), roles=("floor",))
WALL = Tile(ord("#"), "wall", Look("wall", "##", "#3f7d4e", "#", solid=True), roles=("solid",))
PLAYER = Tile(
    ord("J"), "player", Look("player", "J", "#2f8fe8", "J", solid=True), 1, 1, ("player",)
)
RIVAL = Tile(ord("G"), "rival", Look("rival", "G", "#d8433b", "G", solid=True), 1, 1)
CUP = piece("C", "cup", "#f0b01c", 1, 1, "exit")
SKREWT = piece("E", "skrewt", "#d9702a", 1, 1)
ACROMANTULA = piece("A", "acromantula", "#8a6f9e", 1, 1)
BOGGART = piece("B", "boggart", "#8d97ad", 1, 1)
IMPEDIMENTA = piece("I", "Impedimenta", "#1fb5b0", 1, 1)
RIDDIKULUS = piece("R", "Riddikulus", "#9b4fd8", 1, 1)
SPHINX = piece("F", "sphinx", "#c99a45", 1, 1)
POTION = piece("P", "potion", "#ec4f9a", 3, 3)

TILES = Tileset(
    CORRIDOR,
    WALL,
    [PLAYER, RIVAL, CUP, POTION, SKREWT, ACROMANTULA, BOGGART, IMPEDIMENTA, RIDDIKULUS, SPHINX],
)

OPTIONS = (
    Option("spawn-distance", 10, "player and rival must start further than this from the cup"),
    Option("step-cost", 3, "the life that each step costs", limits=(0, 50)),
)


def is_bare(level: Level) -> bool:
    """Whether the level is a maze with no pieces, to be filled when play starts."""
    return not any(tile.code in level.grid.cells for tile in TILES.pieces)
