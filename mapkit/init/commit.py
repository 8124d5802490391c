"""Pick the maps out of the files that a commit changes, for the pre-commit hooks."""

import os
from collections.abc import Sequence
from contextlib import suppress

from mapkit.core.errors import MapkitError
from mapkit.init.intent import sounds_broken
from mapkit.tasks.companions import companion_path
from mapkit.tasks.find import FoundMaps, find_maps
from mapkit.tasks.load import Loader


def maps_to_check(changed: Sequence[str]) -> FoundMaps:
    """The maps that changed, or whose settings or companion file changed."""
    paths, loader = set(map(os.path.relpath, changed)), Loader()
    maps = [path for path in _all_maps() if path in paths or _depends(path, paths, loader)]
    return FoundMaps(maps)


def maps_to_fix(changed: Sequence[str]) -> FoundMaps:
    """The changed maps, less any that is named as broken: `mapkit.toml` may not list it yet."""
    paths = set(map(os.path.relpath, changed))
    maps = [path for path in _all_maps() if path in paths]
    return FoundMaps([path for path in maps if not sounds_broken(path.replace(os.sep, "/"))])


def _all_maps() -> list[str]:
    return [os.path.relpath(path) for path in find_maps([os.curdir], force_exclude=True).paths]


def _depends(path: str, changed: set[str], loader: Loader) -> bool:
    try:
        project = loader.project(path)
    except MapkitError:  # the settings are wrong, which checking the map reports
        return any(name.endswith(".toml") for name in changed)
    if any(os.path.relpath(document.path) in changed for document in project.documents):
        return True
    if project.games.for_filename(path) is None:
        with suppress(MapkitError):
            named = companion_path(loader.open(path))
            return named is not None and os.path.relpath(named) in changed
    return False
