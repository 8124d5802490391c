"""Companions: the maps that configurations name as their output."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from mapkit.core.configuration import Configuration, GameFile
from mapkit.core.errors import MapkitError
from mapkit.core.format import SURE
from mapkit.core.map_file import MapFile
from mapkit.core.parts import configurations_of
from mapkit.formats.level_io import file_text, read_map
from mapkit.formats.locations import project_root, stays_within
from mapkit.formats.wrong_game import likelihood_of
from mapkit.tasks.load import STDIN, Loader, with_options


def companion_path(file: GameFile) -> str | None:
    """The path of the map that `file` names, whether or not it exists."""
    if not isinstance(file, Configuration) or file.path is None or file.path == STDIN:
        return None
    output = file.request.output
    return os.path.join(os.path.dirname(file.path), output) if output else None


def load_companion(
    loader: Loader, naming: Configuration, path: str, data: bytes | None = None
) -> MapFile:
    """The configuration's options win over `mapkit.toml`, and flags win over both."""
    file = replace(loader, game=naming.game.name, near=path, options={}).open(path, data)
    if isinstance(file, Configuration):  # whatever the file holds, it should be a map
        file = read_map(file.text, file.game, file.settings, path, path)
    flags = {name: value for name, value in loader.options.items() if name in file.level.options}
    return adopted(naming, with_options(file, {**naming.request.options, **flags}))


def may_be_shown(naming: Configuration, companion: MapFile) -> bool:
    """Whether the companion lies within the configuration's project, or is surely a map.

    A stranger's configuration can name any of the user's files, and reports end up in public logs.
    """
    if stays_within(companion.path or "", project_root(os.path.dirname(naming.path or ""))):
        return True
    is_configuration = configurations_of(naming.game).read(file_text(companion))
    return not is_configuration and likelihood_of(companion) >= SURE


def adopted(naming: Configuration, file: MapFile) -> MapFile:
    """The companion, with what its configuration asks of it attached for the rules to see."""
    return file.with_level(naming.request.attached_to(file.level))


def naming_files(loader: Loader, paths: Iterable[str]) -> Iterator[tuple[Configuration, str]]:
    """Each configuration among `paths` that names a companion, with the companion's path."""
    for path in paths:
        with suppress(MapkitError):  # whoever loads the file next reports this
            game = loader.game_of(path)
            # A file with a game's own extension is a map, and is not read twice to learn that.
            if os.path.isfile(path) and not (game and path.lower().endswith(game.extensions)):
                file = loader.open(path)
                if isinstance(file, Configuration) and (named := companion_path(file)):
                    yield file, named


def with_companions(loader: Loader, paths: Sequence[str]) -> list[tuple[str, Configuration | None]]:
    """The files for `fix` to work on, each with the configuration that names it, if any.

    A companion is added only if it lies within its configuration's folder. One that several
    configurations name with different options is paired with none of them.
    """
    namers: dict[str, list[Configuration]] = {}
    given, added = set(map(os.path.realpath, paths)), []
    for file, path in naming_files(loader, paths):
        real, is_within = (
            os.path.realpath(path),
            stays_within(path, os.path.dirname(file.path or "")),
        )
        if is_within and os.path.isfile(real) and file.settings.expect == "valid":
            if real not in given and real not in namers:
                added.append(path)
            namers.setdefault(real, []).append(file)

    def namer(path: str) -> Configuration | None:
        files = namers.get(os.path.realpath(path), []) if path != STDIN else []
        agree = all(file.request.options == files[0].request.options for file in files)
        return files[0] if files and agree else None

    return [(path, namer(path)) for path in (*paths, *added)]
