"""cub3D: a scene of textures, colours and a ragged map, seen in the first person."""

from mapkit.core.game import Game, Package
from mapkit.games.cub3d.tiles import OPTIONS, tiles_for

_HERE = Package(__name__)

GAME = Game(
    name="cub3d",
    title="cub3D",
    summary="Walk through a scene of textured walls, in the first person.",
    origin=_HERE.game,
    extensions=(".cub",),
    tiles=tiles_for,
    options=OPTIONS,
    size=(31, 17),
    format=_HERE.part("format"),
    rules=_HERE.part("rules"),
    samples=_HERE.part("samples"),
    engine=_HERE.part("engine"),
    art=_HERE.part("art"),
    generator=_HERE.part("generator"),
    editing=_HERE.part("editing"),
    converter=_HERE.part("converter:convert"),
    why_no_solver="has no goal, so there is nothing to solve",
)
