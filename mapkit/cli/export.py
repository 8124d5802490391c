"""`mapkit export`."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated

import typer

from mapkit.cli import common
from mapkit.cli.common import FAILED, NO, OK, GameFlag, Paths, SetFlag, notice, say
from mapkit.core.configuration import Configuration
from mapkit.core.errors import MapkitError
from mapkit.core.map_file import MapFile
from mapkit.core.options import parse_size
from mapkit.formats.names import is_image, is_tiled
from mapkit.tasks.find import find_maps
from mapkit.tasks.load import STDIN, Loader

EXAMPLES = (
    "mapkit export level1.ber --route",
    "mapkit export maps/ -o sheet.png --problems",
    "mapkit export level1.ber --sprites textures/ --sprite wall=tree.xpm",
    "mapkit export level1.ber -o level1.tmx",
    "mapkit export scene.cub --view --size 1280x720",
    "mapkit export level1.ber -o level1.cub",
)

_VIEW_SIZE = 800, 500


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
    level: common.LevelFlag = None,
    view: Annotated[
        bool, typer.Option("--view", help="Draw what the player sees at the start, not the plan.")
    ] = False,
    size: Annotated[
        str | None, typer.Option(metavar="WxH", help="Of the view, in pixels. Default: 800x500.")
    ] = None,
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
    """Draw maps as pictures, or convert them for Tiled or another game.

    Several maps go to a folder, or onto one contact sheet when OUT is an image.
    So do the levels of one file, unless --level picks one.
    """
    from mapkit.render.sheet import SheetFullError
    from mapkit.tasks.export import ExportBatch, Exporter

    if out == STDIN:
        raise MapkitError("-o takes a file or folder: the extension chooses the format")
    plan_flags = {"--tile-size": tile_size, "--grid": grid, "--coordinates": coordinates}
    view_size = _view_size(view, size, plan_flags | {"--problems": problems, "--route": route})
    found = find_maps(paths)
    maps = found.paths
    loader = common.make_loader(
        game,
        assignments,
        sprites=sprites,
        sprite_files=common.parse_sprite_files(sprite_files),
        mixed=maps != paths[:1] or _may_be_another_game(maps, out),
        near=paths[0],
    )
    exporter = Exporter(
        tile_size,
        grid,
        coordinates,
        problems,
        force,
        notice,
        route,
        time_limit,
        seed,
        view_size,
        all_levels=True,
        loader=loader,
    )
    batch = ExportBatch(exporter, maps, out, out is None or common.names_folder(out))
    status = OK
    for path in common.with_progress(maps, "Exporting"):
        try:
            if file := _open(loader, path, level, is_named=path in paths):
                batch.add(file)
        except SheetFullError:
            raise
        except MapkitError as error:
            common.report_failure(path, error)
            status = FAILED
    say(*batch.finish())
    if found.complaint:
        raise found.complaint
    raise typer.Exit(status or (NO if exporter.routeless else OK))


def _open(loader: Loader, path: str, level: int | None, is_named: bool) -> MapFile | None:
    """Load a map and mention its errors. A configuration found in a folder gives None."""
    file = loader.open(path)
    if isinstance(file, Configuration):
        if not is_named:
            return None
        common.mention_errors(file)
        raise file.not_a_map()
    if level:
        file = replace(file, levels=(file.at(level).level,))
    for number in range(1, len(file.levels) + 1):
        common.mention_errors(file.at(number))
    return file


def _view_size(
    view: bool, size: str | None, plan_flags: Mapping[str, object]
) -> tuple[int, int] | None:
    if not view:
        if size is not None:
            raise MapkitError("--size is that of a --view; a plan's follows from --tile-size")
        return None
    if flag := next((flag for flag, value in plan_flags.items() if value), None):
        raise MapkitError(f"{flag} is for the plan, and cannot go with --view")
    try:
        return _VIEW_SIZE if size is None else parse_size(size)
    except ValueError:
        raise MapkitError("--size takes a size in pixels, such as 800x500") from None


def _may_be_another_game(maps: Sequence[str], out: str | None) -> bool:
    """Whether `out` may convert a map to another game, whose options `--set` may then name."""
    if out is None or common.names_folder(out) or is_image(out) or is_tiled(out):
        return False
    return any(os.path.splitext(path)[1] != os.path.splitext(out)[1] for path in maps)
