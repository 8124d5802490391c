"""The public API. Import these names from `mapkit` itself."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from mapkit.check.findings import Finding as Finding
from mapkit.check.findings import Report as Report
from mapkit.check.verdict import judge
from mapkit.core.chance import fresh_seed
from mapkit.core.configuration import Configuration, GameFile, require_map
from mapkit.core.errors import LoadError as LoadError
from mapkit.core.errors import MapkitError as MapkitError
from mapkit.core.game import Game
from mapkit.core.map_file import MapFile, Settings
from mapkit.formats.disk import StrPath, write_file
from mapkit.formats.level_io import level_rows, map_bytes
from mapkit.tasks.fix import fix_file
from mapkit.tasks.load import STDIN, Loader, with_options
from mapkit.tasks.validate import validate_companion, validate_file, with_working_fixes


class Map:
    """An immutable map of any game, valid or not. `load`, `loads` and `generate` make one."""

    def __init__(self, file: GameFile) -> None:
        self._file = file
        self._level = file.level if isinstance(file, MapFile) else None

    @property
    def path(self) -> str | None:
        return self._file.path

    @property
    def game(self) -> str:
        return self._file.game.name

    @property
    def width(self) -> int:
        return self._level.grid.width if self._level else 0

    @property
    def height(self) -> int:
        return self._level.grid.height if self._level else 0

    @property
    def rows(self) -> tuple[str, ...]:
        """The rows as mapkit reads them: no padding or blank lines, and short rows filled out."""
        return tuple(level_rows(self._level)) if self._level else ()

    @property
    def levels(self) -> tuple["Map", ...]:
        """A `Map` for each level of the file. A whole file's map stands for its first level."""
        if isinstance(self._file, Configuration):
            return (self,)
        return tuple(Map(replace(self._file, index=i)) for i in range(len(self._file.levels)))

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Write the file's text, byte for byte as it was read. Only `force` replaces a file."""
        write_file(path, map_bytes(self._file), replace=force)

    def __repr__(self) -> str:
        return f"<Map {self.game} {self.width}x{self.height}>"


@dataclass(frozen=True, kw_only=True)
class Fixed:
    """The result of `fix`."""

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
    """The path to give the loader. In the API, `-` is a file's name and not standard input."""
    name = os.fspath(path)
    return os.path.join(os.curdir, name) if name == STDIN else name


def _open(
    source: Map | StrPath, game: str | None, options: Mapping[str, object] | None
) -> GameFile:
    if not isinstance(source, Map):
        return Loader(game, options or {}, near=_file(source)).open(_file(source))
    if game not in (None, source.game):
        raise MapkitError(f"this map was loaded as {source.game}, not {game}")
    file = source._file
    if isinstance(file, MapFile):
        return with_options(file, options) if options else file
    configured = file.settings.options.updated(options or {})
    return replace(file, settings=replace(file.settings, options=configured))


def _loader_for(file: GameFile, **flags: Any) -> Loader:
    """A loader that knows the file's game, even if no `mapkit.toml` applies to the file."""
    loader = Loader(near=file.path or "", configured=file.path is not None)
    games = (
        loader.built_in
        if loader.games().find(file.game.name)
        else loader.built_in.plus([file.game])
    )
    return replace(loader, built_in=games, **flags)


def _own_sprites(loader: Loader, game: Game) -> dict[str, str]:
    """The sprite files that a declared game's table names; none for a built-in game."""
    return {} if loader.built_in.find(game.name) else loader.project().own_games.sprite_files(game)


def load(
    path: StrPath, *, game: str | None = None, options: Mapping[str, object] | None = None
) -> Map:
    """Read a map, under the nearest `mapkit.toml`; `options` win over that file.

    A broken map loads. LoadError is raised only for a file that cannot be checked at all.
    """
    return Map(_open(path, game, options))


def loads(
    text: str | bytes,
    *,
    game: str | None = None,
    options: Mapping[str, object] | None = None,
    path: StrPath | None = None,
) -> Map:
    """Read a map from its text.

    With `path`, the text is read as `load` would read it if it were saved there; the file need not
    exist. Without, no `mapkit.toml` applies, except to declare `game`.
    """
    data = text.encode("utf-8", "replace") if isinstance(text, str) else text
    if path is not None:
        return Map(Loader(game, options or {}, near=_file(path)).open(_file(path), data))
    loader = Loader(game)
    games = loader.built_in.plus([loader.named_game] if loader.named_game else [])
    file = Loader(game, options or {}, configured=False, built_in=games).open(None, data)
    settings = replace(file.settings, sprite_files=_own_sprites(loader, file.game))
    return Map(replace(file, settings=settings))


def validate(
    source: Map | StrPath,
    *,
    game: str | None = None,
    options: Mapping[str, object] | None = None,
    strict: bool = False,
    ignore: Iterable[str] = (),
) -> Report:
    """Check a map or a file. A file that cannot be read gives a report too, not an exception."""
    names = [ignore] if isinstance(ignore, str) else list(ignore)
    if isinstance(source, Map):
        file = _open(source, game, options)
        loader = _loader_for(file, options=options or {}, strict=strict, ignore=names)
        given, ignored = file.settings, loader.games().rules_to_ignore(names)
        settings = replace(given, strict=strict or given.strict, ignore=ignored | given.ignore)
        verdict = with_working_fixes(judge(replace(file, settings=settings)), loader)
    else:
        loader = Loader(game, options or {}, strict, names, near=_file(source))
        verdict = validate_file(loader, _file(source))
    report, named = verdict.report, validate_companion(loader, verdict.file)
    if named is None:
        return report
    return replace(report, valid=report.valid and named.report.valid, companion=named.report)


def fix(source: Map | StrPath, *, repair: bool = False, final_newline: bool | None = None) -> Fixed:
    """Mend a map as `mapkit fix` does. Nothing is written: call `save` on the result's map."""
    file = _open(source, None, None)
    outcome = fix_file(file, _loader_for(file), repair=repair, final_newline=final_newline)
    return Fixed(map=Map(outcome.after), changes=outcome.changes)


def solve(
    source: Map | StrPath, *, time_limit: float = 10, seed: int | None = None
) -> Solution | None:
    """The shortest route found in time, or None if the level cannot be won.

    `seed` places the pieces of a bare maze. An invalid map or a game of chance is an error.
    """
    from mapkit.tasks.solve import find_route, first_state, refuse_invalid

    file = _open(source, None, None)
    if isinstance(file, Configuration):
        refuse_invalid(file)
    route = find_route(first_state(require_map(file).level, seed), time_limit)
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

    # The working folder's `mapkit.toml` is read only to find a game that is not built in.
    loader = Loader(game)
    chosen = loader.named_game or loader.built_in.default
    settings = Settings(chosen.configure(options), sprite_files=_own_sprites(loader, chosen))
    level = Recipe(chosen, settings.options, size, style).generate(
        fresh_seed() if seed is None else seed
    )
    return Map(MapFile(None, (level,), settings))


def export(
    source: Map | StrPath,
    out: StrPath,
    *,
    tile_size: int | None = None,
    problems: bool = False,
    route: bool = False,
    force: bool = False,
) -> None:
    """Write a picture, Tiled map or map text, by `out`'s extension. Only `force` replaces a map."""
    from mapkit.tasks.export import Exporter

    exporter = Exporter(tile_size, problems=problems, route=route, force=force)
    exporter.export(require_map(_open(source, None, None)), os.fspath(out))
