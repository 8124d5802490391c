"""Open a file: find its game and its settings, then read it."""

import os
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from mapkit.config.document import Unsaved, check_options
from mapkit.config.project import Matches, Project, Projects
from mapkit.core.configuration import GameFile, require_map
from mapkit.core.errors import LoadError, MapkitError, reason
from mapkit.core.format import LIKELY
from mapkit.core.game import Game
from mapkit.core.map_file import MapFile, Settings
from mapkit.core.registry import Registry
from mapkit.core.text import Text
from mapkit.core.words import listed
from mapkit.formats.disk import read_file, read_stream
from mapkit.formats.level_io import read_game_file, under_options
from mapkit.formats.names import is_tiled
from mapkit.games import BUILT_IN

STDIN = "-"


@dataclass
class Loader:
    """Opens maps under one set of flags, which win over each map's `mapkit.toml`.

    It reads each `mapkit.toml` once; `dataclasses.replace` gives one that reads them anew.
    """

    game: str | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    strict: bool = False
    ignore: Iterable[str] = ()
    sprites: str | None = None
    sprite_files: Mapping[str, str] = field(default_factory=dict)
    mixed: bool = False
    """Whether the maps may be of several games, each of which takes only its own options."""
    configured: bool = True
    """Whether `mapkit.toml` is looked for."""
    near: str = ""
    """A file or folder in the project whose declared games the flags may name."""
    built_in: Registry = BUILT_IN
    unsaved: Unsaved | None = None
    """The settings files that are being edited."""

    def __post_init__(self) -> None:
        self._projects = Projects(self.built_in, self.unsaved)
        self._settings: dict[tuple[Project, Game, Matches], Settings] = {}
        try:
            self._take_flags(self.built_in)
        except MapkitError:
            self._take_flags(self.games())

    def _take_flags(self, games: Registry) -> None:
        self.named_game = games.named(self.game) if self.game else None
        self._ignore = games.rules_to_ignore(self.ignore)
        check_options(self.options, [self.named_game] if self.named_game else games)

    def project(self, path: str | None = None) -> Project:
        """The project that governs a file or a folder; by default, that of `near`."""
        path = self.near if path is None else path
        return self._project_in(path if os.path.isdir(path) else os.path.dirname(path))

    def _project_in(self, folder: str) -> Project:
        return self._projects.of(folder) if self.configured else self._projects.none

    def games(self, path: str | None = None) -> Registry:
        return self.project(path).games

    def game_of(self, path: str) -> Game | None:
        """The game as far as it is known without reading the file."""
        project = self._project_in(os.path.dirname(path))
        return self._game_of(path, project, project.matches(path))

    def _game_of(self, path: str, project: Project, matches: Matches) -> Game | None:
        if self.named_game:
            return project.games.find(self.named_game.name) or self.named_game
        return project.game(matches) or project.games.for_filename(path)

    def settings(self, game: Game, path: str | None = None) -> Settings:
        """The settings for the map at `path`, which need not exist, or for maps in a folder."""
        project, is_map = self.project(path), bool(path) and not os.path.isdir(path or "")
        return self._settings_under(project, game, project.matches(path if is_map else None))

    def _settings_under(self, project: Project, game: Game, matches: Matches) -> Settings:
        if (project, game, matches) not in self._settings:
            found = project.settings(game, matches)
            given = {k: v for k, v in self.options.items() if k in found.options or not self.mixed}
            for name in given.keys() - found.options.keys():
                owners = [other.name for other in project.games if name in other.configure()]
                raise MapkitError(f"'{name}' is an option of {listed(owners)}, not of {game.name}")
            files = found.sprite_files
            if self.sprites and found.sprites and not _same_folder(self.sprites, found.sprites):
                there = self.sprites  # files named for the other folder may not be in this one
                files = {t: f for t, f in files.items() if os.path.exists(os.path.join(there, f))}
            self._settings[project, game, matches] = replace(
                found,
                options=found.options.updated(given),
                strict=found.strict or self.strict,
                ignore=found.ignore | self._ignore,
                sprites=self.sprites or found.sprites,
                sprite_files={**files, **self.sprite_files},
            )
        return self._settings[project, game, matches]

    def expect(self, path: str) -> str:
        """What `mapkit.toml` expects of a file, even one that cannot be read."""
        project = self._project_in(os.path.dirname(path))
        return project.expect(project.matches(None if path == STDIN else path))

    def open(self, path: str | None, data: bytes | None = None) -> GameFile:
        """Read the map or configuration at `path`, under that path's project.

        `data` is used in place of the file's bytes, and the file then need not exist. Text with no
        name, whose path is None or standard input, belongs to the working folder's project.
        """
        name = None if path == STDIN else path
        if data is None:
            data = _read_standard_input() if name is None else read_file(name)
        if name and is_tiled(name) and is_tiled(name, self.game_of(name)):
            return self._read_tiled(name, data)
        project = self._project_in(os.path.dirname(name or ""))
        matches, text = project.matches(name), Text.decode(data)
        known = self._game_of(name or "", project, matches)
        if not (known or name or data.strip()):
            known = project.games.default
        game = known or _guess(text, project.games)
        file = read_game_file(text, game, self._settings_under(project, game, matches), path, name)
        return file if known else replace(file, guessed=True)

    def load(self, path: str | None, data: bytes | None = None) -> MapFile:
        """`open`, for a job that needs a map. A configuration raises MapkitError."""
        return require_map(self.open(path, data))

    def _read_tiled(self, path: str, data: bytes) -> MapFile:
        from mapkit.formats.tiled.reader import read_tiled

        project = self.project(path)
        game = self._game_of("", project, project.matches(path))
        level = read_tiled(
            path, data, project.games, game, lambda game: self.settings(game, path).options
        )
        # Flags win over the options stored in the file.
        given = {name: value for name, value in self.options.items() if name in level.options}
        return with_options(MapFile(path, (level,), self.settings(level.game, path)), given)


def with_options(file: MapFile, given: Mapping[str, object]) -> MapFile:
    """The file read again, with the given options changed."""
    options = file.level.options.updated(given)
    levels = tuple(under_options(level, options) for level in file.levels)
    return replace(file, levels=levels, settings=replace(file.settings, options=options))


def _same_folder(first: str, second: str) -> bool:
    return os.path.realpath(first) == os.path.realpath(second)


def _read_standard_input() -> bytes:
    if sys.stdin is None:
        raise LoadError("unreadable", "standard input is closed")
    try:
        return read_stream(sys.stdin.buffer)
    except OSError as error:
        raise LoadError("unreadable", f"cannot read standard input: {reason(error)}") from None


def _guess(text: Text, games: Registry) -> Game:
    game, likelihood = games.likeliest(text.string)
    if likelihood < LIKELY:
        names = listed([game.name for game in games], "or", 12)
        why = "cannot tell the game" + ("" if text.string.strip() else " of an empty file")
        raise LoadError("unknown-game", why).hinting(f"say --game {names}")
    return game
