"""The public API. Import these names from `mapkit` itself."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from mapkit.core.errors import LoadError as LoadError
from mapkit.core.errors import MapkitError as MapkitError
from mapkit.files.disk import StrPath, write_file
from mapkit.files.writer import level_bytes, level_rows
from mapkit.lint.check import known_rules
from mapkit.lint.findings import Finding as Finding
from mapkit.lint.findings import Report as Report
from mapkit.tasks.load import STDIN, Loaded, Loader
from mapkit.tasks.mend import mend


class Map:
    """A map of any game, valid or not. It never changes; get one from `load` or `loads`."""

    def __init__(self, loaded: Loaded) -> None:
        self._loaded = loaded

    @property
    def path(self) -> str | None:
        return self._loaded.path

    @property
    def game(self) -> str:
        return self._loaded.level.game.name

    @property
    def width(self) -> int:
        return self._loaded.level.grid.width

    @property
    def height(self) -> int:
        return self._loaded.level.grid.height

    @property
    def rows(self) -> tuple[str, ...]:
        """The rows as mapkit reads them: no padding or blank lines, and short rows filled out."""
        return tuple(level_rows(self._loaded.level))

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Write the map's text, byte for byte as it was read. Only `force` replaces a file."""
        write_file(path, level_bytes(self._loaded.level), replace=force)

    def __repr__(self) -> str:
        return f"<Map {self.game} {self.width}x{self.height}>"


@dataclass(frozen=True, kw_only=True)
class Fixed:
    """What `fix` made."""

    map: Map
    changes: tuple[str, ...]
    """What was done, in words; empty if the map is unchanged."""


def _file(path: StrPath) -> str:
    """To a program, `-` is a file like any other."""
    name = os.fspath(path)
    return os.path.join(os.curdir, name) if name == STDIN else name


def _open(source: Map | StrPath, game: str | None, options: Mapping[str, object] | None) -> Loaded:
    if not isinstance(source, Map):
        return Loader(game, options or {}).load(_file(source))
    loaded = source._loaded
    if game not in (None, source.game):
        raise MapkitError(f"this map was loaded as {source.game}, not {game}")
    return loaded.with_options(options) if options else loaded


def load(
    path: StrPath, *, game: str | None = None, options: Mapping[str, object] | None = None
) -> Map:
    """Read a map, under the nearest `mapkit.toml`; `options` win over that file.

    A broken map loads. LoadError is raised only for a file that cannot be checked at all.
    """
    return Map(_open(path, game, options))


def loads(
    text: str | bytes, *, game: str | None = None, options: Mapping[str, object] | None = None
) -> Map:
    """Read a map from its text. No `mapkit.toml` applies."""
    data = text.encode("utf-8", "replace") if isinstance(text, str) else text
    return Map(Loader(game, options or {}, configured=False).parse(data))


def validate(
    source: Map | StrPath,
    *,
    game: str | None = None,
    options: Mapping[str, object] | None = None,
    strict: bool = False,
    ignore: Iterable[str] = (),
) -> Report:
    """Check a map or a file. A file that cannot be read gives a report too, not an exception."""
    ignored = known_rules([ignore] if isinstance(ignore, str) else ignore)
    if not isinstance(source, Map):
        return Loader(game, options or {}, strict, ignored).validate(_file(source))[0]
    loaded = _open(source, game, options)
    given = loaded.settings
    settings = replace(given, strict=strict or given.strict, ignore=ignored | given.ignore)
    return loaded._replace(settings=settings).report()


def fix(source: Map | StrPath, *, repair: bool = False, final_newline: bool | None = None) -> Fixed:
    """Mend a map as `mapkit fix` does. Nothing is written: call `save` on the result's map."""
    outcome = mend(_open(source, None, None), repair=repair, final_newline=final_newline)
    return Fixed(map=Map(outcome.after), changes=tuple(outcome.changes))
