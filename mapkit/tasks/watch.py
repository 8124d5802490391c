"""Notice when maps, the files that they name, or their settings change."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from mapkit.core.errors import MapkitError
from mapkit.formats.disk import stamp
from mapkit.formats.locations import find_config
from mapkit.tasks.companions import naming_files
from mapkit.tasks.find import find_maps
from mapkit.tasks.load import Loader

_POLL_SECONDS = 0.25


def changes(paths: Sequence[str], loader: Loader) -> Iterator[None]:
    """Yield at once, and again after each change.

    Polling needs no library, and works on the network file systems of school computers.
    """
    seen = None
    named: list[str] = []
    while True:
        maps = find_maps(paths).paths
        configs = filter(None, map(find_config, {os.path.dirname(path) for path in maps}))
        now = {path: stamp(path) for path in (*maps, *configs)}
        if now | {path: stamp(path) for path in named} != seen:
            named = _named_by(maps, replace(loader))
            seen = now | {path: stamp(path) for path in named}
            yield
        time.sleep(_POLL_SECONDS)


def _named_by(maps: Sequence[str], loader: Loader) -> list[str]:
    """The maps' companions, and the files that their `mapkit.toml` extends."""
    named: set[str] = set()
    for path in maps:
        with suppress(MapkitError):
            named.update(document.path for document in loader.project(path).documents)
    named.update(path for _, path in naming_files(loader, maps))
    return list(named)
