"""Notice when maps or their settings change."""

import os
import time
from collections.abc import Iterator, Sequence

from mapkit.config.settings import find_config
from mapkit.files.disk import stamp
from mapkit.tasks.load import find_maps

_POLL_SECONDS = 0.25


def changes(paths: Sequence[str]) -> Iterator[None]:
    """Yield at once, and again after each change.

    Polling needs no library, and works on the network file systems of school computers.
    """
    seen = None
    while True:
        maps = find_maps(paths).paths
        configs = filter(None, map(find_config, {os.path.dirname(path) for path in maps}))
        now = {path: stamp(path) for path in (*maps, *configs)}
        if now != seen:
            seen = now
            yield
        time.sleep(_POLL_SECONDS)
