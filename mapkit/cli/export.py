"""`mapkit export`."""

import os
from typing import Annotated

import typer

from mapkit.cli import common
from mapkit.cli.common import FAILED, NO, OK, GameFlag, Paths, SetFlag, notice, say
from mapkit.core.errors import MapkitError
from mapkit.core.words import counted, visible
from mapkit.files.disk import make_folder
from mapkit.files.names import is_image, is_tiled
from mapkit.tasks.find import find_maps
from mapkit.tasks.load import STDIN

EXAMPLES = (
    "mapkit export level1.ber --route",
    "mapkit export maps/ -o sheet.png --problems",
    "mapkit export level1.ber --sprites textures/ --sprite wall=tree.xpm",
    "mapkit export level1.ber -o level1.tmx",
)


def command(
    paths: Paths,
    out: Annotated[
        str | None,
        typer.Option(
            "-o",
            "--output",
            metavar="OUT",
            help="A folder; a .png, .gif, .tmx, .tmj, .json or map file. Default: PNG by the map.",
        ),
    ] = None,
    game: GameFlag = None,
    assignments: SetFlag = None,
    tile_size: Annotated[
        int | None, typer.Option(metavar="PX", help="By default it suits the map's size.")
    ] = None,
    sprites: common.SpritesFlag = None,
    sprite_files: common.SpriteFlag = None,
    grid: Annotated[bool, typer.Option("--grid", help="Draw grid lines.")] = False,
    coordinates: Annotated[
        bool, typer.Option("--coordinates", help="Number the lines and columns.")
    ] = False,
    problems: Annotated[
        bool, typer.Option("--problems", help="Mark each fault, and shade what cannot be reached.")
    ] = False,
    route: Annotated[
        bool, typer.Option("--route", help="Draw the shortest route; in a .gif, animate it.")
    ] = False,
    time_limit: common.TimeLimitFlag = 10,
    seed: common.SeedFlag = None,
    force: common.ForceFlag = False,
) -> None:
    """Draw maps as pictures, or convert them to and from Tiled.

    Several maps go to a folder, or onto one contact sheet when OUT is an image.
    """
    from mapkit.render.sheet import Sheet, SheetFullError
    from mapkit.tasks.export import Exporter, picture_paths, save_image, tileset_path_for

    if out == STDIN:
        raise MapkitError("-o takes a file or folder: the extension chooses the format")
    found = find_maps(paths)
    maps = found.paths
    loader = common.make_loader(
        game,
        assignments,
        sprites=sprites,
        sprite_files=common.parse_sprite_files(sprite_files),
        mixed=maps != paths[:1],
    )
    exporter = Exporter(
        tile_size, grid, coordinates, problems, force, notice, route, time_limit, seed
    )
    to_folders = out is None or common.names_folder(out)
    if to_folders and STDIN in maps:
        raise MapkitError("a map from standard input needs a file name: give -o FILE")
    to_sheet = not to_folders and len(maps) > 1
    if to_sheet and out and not is_image(out):
        raise MapkitError(f"several maps cannot go into {visible(out)}; name a folder or an image")
    targets = picture_paths(maps, out) if to_folders else dict.fromkeys(maps, out or "")

    status, sheet, written = OK, Sheet(tile_size, grid), []
    for path in common.with_progress(maps, "Exporting"):
        try:
            file = loader.load(path)
            common.mention_errors(file)
            if to_sheet:
                sheet.add(exporter.card(file))
                continue
            if to_folders:
                make_folder(os.path.dirname(targets[path]) or os.curdir)
            exporter.export(file, targets[path])
            written.append(f"Wrote {visible(targets[path])}")
            if is_tiled(targets[path]):
                written[-1] += f" and its tileset, {visible(tileset_path_for(targets[path]))}"
        except SheetFullError:
            raise
        except MapkitError as error:
            common.report_failure(path, error)
            status = FAILED
    if sheet.cards and out:
        save_image(sheet.image(), out)
        written.append(f"Wrote {counted(len(sheet.cards), 'map')} to {visible(out)}")
    say(*written)
    if found.complaint:
        raise found.complaint
    raise typer.Exit(status or (NO if exporter.routeless else OK))
