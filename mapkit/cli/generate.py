"""`mapkit generate`."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from mapkit.cli import common
from mapkit.cli.common import GameFlag, SetFlag, notice, say
from mapkit.core.chance import fresh_seed
from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.map_file import MapFile, Settings
from mapkit.core.options import parse_size
from mapkit.core.registry import Registry
from mapkit.core.words import visible
from mapkit.formats.disk import make_folder, refuse_existing, write_file
from mapkit.formats.level_io import converted_bytes, level_bytes
from mapkit.formats.names import is_image, is_tiled
from mapkit.tasks.load import STDIN, Loader

if TYPE_CHECKING:
    from mapkit.tasks.generate import Recipe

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
    out = None if out == STDIN else out
    loader = common.make_loader(game, assignments, near=template or out or "")
    recipe, configured_seed = _recipe(loader, template, out, size)
    recipe = recipe._replace(style=style)
    if seed is None:
        seed = fresh_seed() if configured_seed is None else configured_seed
    seeds = range(seed, seed + count)
    if out:
        _write(recipe, seeds, out, loader.games(), force)
    else:
        for each in common.with_progress(seeds, "Generating"):
            data = level_bytes(recipe.generate(each))
            common.say_bytes(data if each == seed else b"\n" + data)
    notice(f"Seed: {seed}" if count == 1 else f"Seeds: {seed} to {seeds[-1]}")


def _recipe(
    loader: Loader, template: str | None, out: str | None, size: str | None
) -> "tuple[Recipe, int | None]":
    """What the flags ask for, and the seed if a configuration gives one."""
    from mapkit.tasks.generate import Recipe

    if not template:
        game = loader.game_of(out or "") or loader.games().default
        place = os.path.join(out, "") if out and common.names_folder(out) else out
        return Recipe(game, loader.settings(game, place).options, _size(size)), None
    file = common.open_or_exit(loader, template)
    if isinstance(file, MapFile):
        bare = common.require_playable(file).level
        return Recipe(bare.game, bare.options, _size(size), template=bare), None
    request = common.require_playable(file).request
    if _size(size):
        raise MapkitError(f"{visible(template)} gives the size, so --size cannot")
    options = file.settings.options.updated({**request.options, **loader.options})
    return Recipe.starting_from(request.blank(file.game, options)), request.seed


def _size(text: str | None) -> tuple[int, int] | None:
    try:
        return parse_size(text) if text else None
    except ValueError as expected:
        raise MapkitError(f"--size takes {expected}") from None


def _write(recipe: "Recipe", seeds: Sequence[int], out: str, games: Registry, force: bool) -> None:
    game, count = recipe.game, len(seeds)
    targets = {seed: _target(out, games, game, seed, count) for seed in seeds}
    if not force:
        for target in targets.values():
            refuse_existing(target)
    for seed in common.with_progress(seeds, "Generating"):
        level = replace(recipe.generate(seed), filename=targets[seed])
        file = MapFile(None, (level,), Settings(level.options))
        data = converted_bytes(file, targets[seed]) or level_bytes(level)
        make_folder(out if common.names_folder(out) else os.path.dirname(out) or os.curdir)
        write_file(targets[seed], data, replace=force)
    first = targets[seeds[0]]
    say(f"Wrote {visible(first)}" + (f" and {count - 1:,} more" if count > 1 else ""))
    usual = game.extensions + game.shared_extensions
    if usual and not first.lower().endswith(usual) and os.path.isfile(first):
        notice(f"Maps of {game.title} should have names that end in {game.extension}.")


def _target(out: str, games: Registry, game: Game, seed: int, count: int) -> str:
    extension = game.extension
    if common.names_folder(out):
        return os.path.join(out, f"{game.name}-{seed}{extension}")
    if games.for_filename(out) not in (game, None) or is_tiled(out, game) or is_image(out):
        raise MapkitError(f"name a {extension} file; `mapkit export` converts it to other formats")
    stem, ending = os.path.splitext(out)
    return out if count == 1 else f"{stem}-{seed}{ending}"
