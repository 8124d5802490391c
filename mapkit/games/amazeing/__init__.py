"""A-Maze-ing: a maze as one hexadecimal digit a cell, and the configuration that asks for one."""

from mapkit.core.game import Game, Package
from mapkit.games.amazeing.tiles import OPTIONS, TILES

_HERE = Package(__name__)

GAME = Game(
    name="amazeing",
    title="A-Maze-ing",
    summary="Walk from the entry to the exit. Each cell is a hexadecimal digit that sums its "
    "closed walls: north 1, east 2, south 4, west 8. A config.txt is checked too.",
    origin=_HERE.game,
    extensions=(".maze",),
    shared_extensions=(".txt",),
    tiles=lambda options: TILES,
    options=OPTIONS,
    size=(20, 15),
    format=_HERE.part("format"),
    rules=_HERE.part("rules"),
    samples=_HERE.part("samples"),
    engine=_HERE.part("engine"),
    art=_HERE.part("art"),
    solver=_HERE.part("engine:SOLVER"),
    editing=_HERE.part("editing"),
    generator=_HERE.part("generator"),
    configurations=_HERE.part("configurations"),
    thin_walls=_HERE.part("thin_walls"),
)
