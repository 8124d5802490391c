"""`mapkit edit`."""

import os
from typing import Annotated

import typer

from mapkit.cli import common
from mapkit.cli.common import GameFlag, SetFlag

EXAMPLES = (
    "mapkit edit",
    "mapkit edit maps/",
    "mapkit edit level1.ber level2.ber",
    "mapkit edit bonus.ber --set enemies=X --sprites textures/",
)


def command(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="PATH", help="Maps, a folder, or the name of a new map."),
    ] = None,
    level: common.LevelFlag = None,
    game: GameFlag = None,
    assignments: SetFlag = None,
    sprites: common.SpritesFlag = None,
    sprite_files: common.SpriteFlag = None,
) -> None:
    """Draw levels in a window that checks them as you paint, and plays them on F5."""
    from mapkit_editor.launch import edit_in_window

    paths = paths or []
    loader = common.make_loader(
        game,
        assignments,
        near=next(iter(paths), ""),
        sprites=sprites,
        sprite_files=common.parse_sprite_files(sprite_files),
        mixed=len(paths) != 1 or os.path.isdir(paths[0]),
    )
    edit_in_window(loader, paths, level)
