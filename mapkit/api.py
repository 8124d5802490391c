"""The public API. Import these names from `mapkit` itself."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from mapkit.config.settings import Settings
from mapkit.core.chance import fresh_seed
from mapkit.core.errors import LoadError as LoadError
from mapkit.core.errors import MapkitError as MapkitError
from mapkit.files.disk import StrPath, write_file
from mapkit.files.writer import level_bytes, level_rows
from mapkit.games import default_game, game_named
from mapkit.lint.check import known_rules
from mapkit.lint.findings import Finding as Finding
from mapkit.lint.findings import Report as Report
from mapkit.tasks.fix import mend
from mapkit.tasks.load import STDIN, Loaded, Loader


class Map:
    """An unchanging map of any game, valid or not. `load`, `loads` and `generate` make one."""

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


@dataclass(frozen=True, kw_only=True)
class Solution:
    """A route that wins."""

    moves: str
    """The keys to press."""
    lower_bound: int
    """No route is shorter than this."""

    @property
    def length(self) -> int:
        return len(self.moves)

    @property
    def optimal(self) -> bool:
        """Whether the route is proven shortest."""
        return self.lower_bound >= self.length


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


def solve(
    source: Map | StrPath, *, time_limit: float = 10, seed: int | None = None
) -> Solution | None:
    """The shortest route found in time, or None if the level cannot be won.

    `seed` places the pieces of a bare maze. An invalid map or a game of chance is an error.
    """
    from mapkit.tasks.solve import find_route, first_state

    route = find_route(first_state(_open(source, None, None).level, seed), time_limit)
    return Solution(moves=route.keys, lower_bound=route.lower_bound) if route else None


def generate(
    game: str | None = None,
    *,
    seed: int | None = None,
    size: tuple[int, int] | None = None,
    style: str | None = None,
    options: Mapping[str, object] | None = None,
) -> Map:
    """A random level with no finding. `size` is the width and the height, walls included."""
    from mapkit.tasks.generate import Recipe

    chosen = game_named(game) if game else default_game()
    settings = Settings(chosen.configure(options))
    recipe = Recipe(chosen, settings.options, size, style)
    return Map(Loaded(None, recipe.generate(fresh_seed() if seed is None else seed), settings))


def export(
    source: Map | StrPath,
    out: StrPath,
    *,
    tile_size: int | None = None,
    problems: bool = False,
    route: bool = False,
    force: bool = False,
) -> None:
    """Write a picture, a Tiled map or map text, as `out` ends. Only `force` replaces a map."""
    from mapkit.tasks.export import Exporter

    exporter = Exporter(tile_size, problems=problems, route=route, force=force)
    exporter.export(_open(source, None, None), os.fspath(out))
