"""Files that other files name, such as the output of a configuration."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from mapkit.core.errors import MapkitError
from mapkit.core.format import Companion
from mapkit.core.map_file import MapFile
from mapkit.core.parts import format_of
from mapkit.tasks.load import STDIN, Loader, with_options


def companion_path(file: MapFile) -> str | None:
    """The file that this one names, whether or not it exists."""
    companion = format_of(file.game).companion(file.level)
    if companion is None or file.path in (None, STDIN):
        return None
    return os.path.join(os.path.dirname(file.path or ""), companion.path)


def _companion(naming: MapFile) -> Companion:
    companion = format_of(naming.game).companion(naming.level)
    assert companion
    return companion


def load_companion(loader: Loader, naming: MapFile, path: str) -> MapFile:
    """What `naming` asks of the file wins over `mapkit.toml`, and flags win over both."""
    file = replace(loader, game=naming.game.name, near=path, options={}).load(path)
    flags = {name: value for name, value in loader.options.items() if name in file.level.options}
    return adopted(naming, with_options(file, {**_companion(naming).options, **flags}))


def adopted(naming: MapFile, file: MapFile) -> MapFile:
    return file.with_level(_companion(naming).adopt(file.level))


def naming_files(loader: Loader, paths: Iterable[str]) -> Iterator[tuple[MapFile, str]]:
    """Those of the files that name another, each with that other's path."""
    for path in paths:
        with suppress(MapkitError):  # whoever loads the file next reports this
            game = loader.game_of(path)
            # A file with a game's own extension is a map, and is not read twice to learn that.
            if os.path.isfile(path) and not (game and path.lower().endswith(game.extensions)):
                file = loader.load(path)
                if named := companion_path(file):
                    yield file, named


def with_companions(loader: Loader, paths: Sequence[str]) -> list[tuple[str, MapFile | None]]:
    """The files that may be changed, each with the one that names it, if that is clear.

    A companion is added only from within the folder of the file that names it.
    """
    namers: dict[str, list[MapFile]] = {}
    given, added = set(map(os.path.realpath, paths)), []
    for file, path in naming_files(loader, paths):
        real, folder = os.path.realpath(path), os.path.realpath(os.path.dirname(file.path or ""))
        is_within = real.startswith(os.path.join(folder, ""))
        if is_within and os.path.isfile(real) and file.settings.expect == "valid":
            added += [path] * (real not in given and real not in namers)
            namers.setdefault(real, []).append(file)

    def namer(path: str) -> MapFile | None:
        files = namers.get(os.path.realpath(path), []) if path != STDIN else []
        agree = all(_companion(file).options == _companion(files[0]).options for file in files)
        return files[0] if files and agree else None

    return [(path, namer(path)) for path in (*paths, *added)]
