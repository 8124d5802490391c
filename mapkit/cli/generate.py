"""`mapkit generate`."""

import os
from typing import Annotated

import typer

from mapkit.cli import common
from mapkit.cli.common import GameFlag, SetFlag, notice, say
from mapkit.core.chance import fresh_seed
from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.options import parse_size
from mapkit.core.parts import generator_of
from mapkit.core.registry import Registry
from mapkit.core.words import visible
from mapkit.formats.disk import make_folder, refuse_existing, write_file
from mapkit.formats.level_io import level_bytes
from mapkit.formats.names import is_image, is_tiled
from mapkit.tasks.load import STDIN

EXAMPLES = (
    "mapkit generate --size 31x15 --style cave -o cave.ber",
    "mapkit generate --style maze --set difficulty=hard --set collectibles=12 --seed 7",
    "mapkit generate --set enemies=X --set enemy-count=5 --count 10 -o maps/",
    "mapkit generate --game copa --from bare-maze.copa",
    "mapkit generate --from config.txt -o maze.txt",
)


def command(
    game: GameFlag = None,
    assignments: SetFlag = None,
    size: Annotated[str | None, typer.Option(metavar="WxH", help="Walls included.")] = None,
    style: Annotated[
        str | None, typer.Option(metavar="NAME", help="`mapkit games` lists the styles.")
    ] = None,
    seed: common.SeedFlag = None,
    count: Annotated[
        int, typer.Option(metavar="N", min=1, max=1_000_000, help="The seeds count up by one.")
    ] = 1,
    template: Annotated[
        str | None,
        typer.Option("--from", metavar="FILE", help="A bare maze to fill, or a configuration."),
    ] = None,
    out: Annotated[
        str | None, typer.Option("-o", "--output", metavar="OUT", help="A file or a folder.")
    ] = None,
    force: common.ForceFlag = False,
) -> None:
    """Make random levels that pass `validate --strict` and can be won."""
    from mapkit.tasks.generate import Recipe

    out = None if out == STDIN else out
    loader = common.make_loader(game, assignments, near=template or out or "")
    bare = common.load_playable(loader, template).level if template else None
    chosen = bare.game if bare else loader.game_of(out or "") or loader.games().default
    options = (
        bare.options
        if bare
        else loader.settings(
            chosen, os.path.join(out, "") if out and common.names_folder(out) else out
        ).options
    )
    try:
        recipe = Recipe(chosen, options, parse_size(size) if size else None, style, bare)
    except ValueError as expected:
        raise MapkitError(f"--size takes {expected}") from None

    if bare and (order := generator_of(chosen).order(bare)):
        if size:
            raise MapkitError(f"{visible(template or '')} gives the size, so --size cannot")
        flagged = order.blank.options.updated(loader.options)
        recipe = recipe.starting_from(order.blank.with_options(flagged))
        seed = order.seed if seed is None else seed

    first = fresh_seed() if seed is None else seed
    seeds = range(first, first + count)
    targets = [_target(out, loader.games(), chosen, each, count) for each in seeds] if out else []
    for target in targets if not force else ():
        refuse_existing(target)
    for index, each in enumerate(common.with_progress(seeds, "Generating")):
        data = level_bytes(recipe.generate(each))
        if targets:
            make_folder(_folder_of(out) or os.curdir)
            write_file(targets[index], data, replace=force)
        else:
            common.say_bytes(b"\n" * bool(index) + data)
    if targets:
        say(f"Wrote {visible(targets[0])}" + (f" and {count - 1:,} more" if count > 1 else ""))
        usual = chosen.extensions + chosen.shared_extensions
        if usual and not targets[0].lower().endswith(usual) and os.path.isfile(targets[0]):
            notice(f"Maps of {chosen.title} should have names that end in {chosen.extension}.")
    notice(f"Seed: {first}" if count == 1 else f"Seeds: {first} to {seeds[-1]}")


def _folder_of(out: str | None) -> str:
    return "" if out is None else out if common.names_folder(out) else os.path.dirname(out)


def _target(out: str, games: Registry, game: Game, seed: int, count: int) -> str:
    extension = game.extension
    if common.names_folder(out):
        return os.path.join(out, f"{game.name}-{seed}{extension}")
    if games.for_filename(out) not in (game, None) or is_tiled(out) or is_image(out):
        raise MapkitError(f"name a {extension} file; `mapkit export` converts it to other formats")
    stem, ending = os.path.splitext(out)
    return out if count == 1 else f"{stem}-{seed}{ending}"
