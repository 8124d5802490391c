"""`mapkit edit`."""

from typing import Annotated

import typer

from mapkit.cli import common
from mapkit.cli.common import GameFlag, SetFlag

EXAMPLES = (
    "mapkit edit",
    "mapkit edit maps/level1.ber",
    "mapkit edit bonus.ber --set enemies=X --sprites textures/",
)


def command(
    file: Annotated[
        str | None,
        typer.Argument(metavar="FILE", help="A map to open, or the name of a new one."),
    ] = None,
    game: GameFlag = None,
    assignments: SetFlag = None,
    sprites: common.SpritesFlag = None,
    sprite_files: common.SpriteFlag = None,
) -> None:
    """Draw a level in a window that checks it as you paint, and plays it on F5."""
    from mapkit_editor.launch import edit_in_window

    files = common.parse_sprite_files(sprite_files)
    loader = common.make_loader(
        game, assignments, near=file or "", sprites=sprites, sprite_files=files, mixed=not file
    )
    edit_in_window(loader, file)
