"""From a path to a level: find the files, the game and the settings, then read."""

import os
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from mapkit.config.settings import Config, Settings
from mapkit.core.errors import LoadError, MapkitError, reason
from mapkit.core.game import Game
from mapkit.core.level import Level
from mapkit.core.words import listed, unknown_name, visible
from mapkit.files.disk import read_file, read_stream
from mapkit.files.encoding import decode
from mapkit.files.names import is_tiled
from mapkit.files.reader import likeness, read_level
from mapkit.games import all_games, default_game, game_for_filename, game_named
from mapkit.lint.check import Problem, check, failure_report, known_rules, report
from mapkit.lint.findings import Report

STDIN = "-"
_ENOUGH_LIKENESS = 0.7


class Loaded(NamedTuple):
    path: str | None
    level: Level
    settings: Settings

    def problems(self) -> list[Problem]:
        return check(self.level, self.settings.ignore)

    def report(self) -> Report:
        return report(self.level, self.path, self.problems(), self.settings.strict)

    def with_options(self, given: Mapping[str, object]) -> "Loaded":
        level, options = self.level, self.level.options.updated(given)
        if level.source:  # options can change how the text is read
            level = read_level(level.source.data, level.game, options, level.filename)
        return Loaded(
            self.path, level.with_options(options), replace(self.settings, options=options)
        )


@dataclass
class Loader:
    """Opens maps under one set of flags, which win over each map's `mapkit.toml`."""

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

    def __post_init__(self) -> None:
        self.named_game = game_named(self.game) if self.game else None
        self._ignore = known_rules(self.ignore)
        self._config = Config()
        self._settings: dict[tuple[str, Game], Settings] = {}
        games = [self.named_game] if self.named_game else all_games()
        declared = {option.name: option for game in games for option in game.options}
        for name, value in self.options.items():
            if name not in declared:
                raise unknown_name("option", name, declared)
            declared[name].parse(value)

    def settings(self, game: Game, folder: str = "") -> Settings:
        if (folder, game) not in self._settings:
            found = self._config.settings(folder, game) if self.configured else None
            found = found or Settings(game.configure())
            given = {k: v for k, v in self.options.items() if k in found.options or not self.mixed}
            for name in given.keys() - found.options.keys():
                owners = [other.name for other in all_games() if name in other.configure()]
                raise MapkitError(f"'{name}' is an option of {listed(owners)}, not of {game.name}")
            self._settings[folder, game] = Settings(
                found.options.updated(given),
                found.strict or self.strict,
                found.ignore | self._ignore,
                self.sprites or found.sprites,
                {**found.sprite_files, **self.sprite_files},
            )
        return self._settings[folder, game]

    def load(self, path: str) -> Loaded:
        if path == STDIN:
            return self.parse(_read_standard_input(), path)
        if is_tiled(path):
            return self._load_tiled(path)
        data = read_file(path)
        game = self.game_of(path) or _sniff(data)
        settings = self.settings(game, os.path.dirname(path))
        return Loaded(path, read_level(data, game, settings.options, path), settings)

    def parse(self, data: bytes, path: str | None = None) -> Loaded:
        """A map that has no file, and so no name to check."""
        game = self.named_game or (_sniff(data) if data.strip() else default_game())
        settings = self.settings(game)
        return Loaded(path, read_level(data, game, settings.options), settings)

    def game_of(self, path: str) -> Game | None:
        """The game as far as it is known without reading the file."""
        return self.named_game or game_for_filename(path)

    def validate(self, path: str) -> tuple[Report, Level | None]:
        try:
            loaded = self.load(path)
        except LoadError as error:
            game = self.game_of(path)
            return failure_report(path, game.name if game else None, error), None
        return loaded.report(), loaded.level

    def _load_tiled(self, path: str) -> Loaded:
        from mapkit.tiled.reader import read_tiled

        folder = os.path.dirname(path)
        level = read_tiled(path, self.named_game, lambda game: self.settings(game, folder).options)
        # Flags win over the options stored in the file.
        given = {name: value for name, value in self.options.items() if name in level.options}
        return Loaded(path, level, self.settings(level.game, folder)).with_options(given)


def _read_standard_input() -> bytes:
    if sys.stdin is None:
        raise LoadError("unreadable", "standard input is closed")
    try:
        return read_stream(sys.stdin.buffer)
    except OSError as error:
        raise LoadError("unreadable", f"cannot read standard input: {reason(error)}") from None


def _sniff(data: bytes) -> Game:
    text, _ = decode(data)
    game = max(all_games(), key=lambda game: likeness(text, game))
    if likeness(text, game) < _ENOUGH_LIKENESS:
        names = listed([game.name for game in all_games()], "or")
        raise LoadError("unknown-game", f"cannot tell the game; say --game {names}")
    return game


class Found(NamedTuple):
    paths: list[str]
    other_files: int
    empty_folders: list[str]

    @property
    def complaint(self) -> MapkitError | None:
        if not self.empty_folders:
            return None
        extensions = listed([game.notation.extension for game in all_games()], "or")
        folders = listed([visible(folder) for folder in self.empty_folders])
        return MapkitError(f"no {extensions} files in {folders}")


def find_maps(paths: Iterable[str]) -> Found:
    """Replace each folder by the maps in and below it, hidden folders aside."""
    maps: list[str] = []
    other_files, empty_folders = 0, []

    def pass_on(unlisted: OSError) -> None:
        maps.append(unlisted.filename)  # to be reported as unreadable

    for path in paths:
        if path == STDIN or not os.path.isdir(path):
            maps.append(path)
            continue
        before = len(maps)
        for folder, folders, names in os.walk(path, onerror=pass_on):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            here = [os.path.join(folder, name) for name in sorted(names) if game_for_filename(name)]
            here = [file for file in here if not _is_special(file)]
            maps += here
            other_files += len(names) - len(here)
        if len(maps) == before:
            empty_folders.append(path)
    return Found(list(dict.fromkeys(maps)), other_files, empty_folders)


def _is_special(path: str) -> bool:
    """A pipe or device that merely lies in a folder must not make the run wait for ever."""
    return not os.path.isfile(path) and os.path.exists(path)
