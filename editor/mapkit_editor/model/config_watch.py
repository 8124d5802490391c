"""Notice when the `mapkit.toml` of a folder, or one that it extends, comes, changes or goes."""

from contextlib import suppress

from mapkit.core.errors import MapkitError
from mapkit.formats.disk import stamp
from mapkit.formats.locations import find_config
from mapkit.tasks.load import Loader


class ConfigWatch:
    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._extended: list[str] = []
        self._seen = self._look()
        self._find_extended()

    def changed(self) -> bool:
        """Since the last call."""
        if (now := self._look()) == self._seen:
            return False
        self._seen = now
        self._find_extended()
        return True

    def _find_extended(self) -> None:
        with suppress(MapkitError):  # while one is wrong, the same files are watched
            documents = Loader().project(self._folder).documents[:-1] if self._seen else []
            self._extended = [document.path for document in documents]
            self._seen = {path: self._seen.get(path, now) for path, now in self._look().items()}

    def _look(self) -> dict[str, object]:
        nearest = find_config(self._folder)
        return {path: stamp(path) for path in ([nearest, *self._extended] if nearest else [])}
