"""Settings for a map: `mapkit.toml`, overridden by flags."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.options import Options
from mapkit.core.source import Layout
from mapkit.core.words import unknown_name, visible
from mapkit.files.disk import read_file, write_file
from mapkit.files.encoding import decode, encode
from mapkit.games import all_games
from mapkit.lint.check import known_rules

CONFIG_NAME = "mapkit.toml"
CONFIG_VERSION = 1

_SHARED_KEYS: dict[str, tuple[type, str]] = {
    "strict": (bool, "true or false"),
    "ignore": (list, "a list of rule names"),
    "sprites": (str, "the path of a folder"),
    "sprite-files": (dict, "a table of tile names and file names"),
}
"""Allowed at the top of the file and in each game's table."""


@dataclass(frozen=True)
class Settings:
    options: Options
    strict: bool = False
    ignore: frozenset[str] = frozenset()
    sprites: str | None = None
    sprite_files: Mapping[str, str] = field(default_factory=dict)


class Config:
    """Finds and reads each folder's `mapkit.toml` once."""

    def __init__(self) -> None:
        self._by_folder: dict[str, Mapping[str, Settings]] = {}

    def settings(self, folder: str, game: Game) -> Settings | None:
        if folder not in self._by_folder:
            path = find_config(folder)
            self._by_folder[folder] = _read_config(path) if path else {}
        return self._by_folder[folder].get(game.name)


def find_config(folder: str) -> str | None:
    """The nearest `mapkit.toml`, from `folder` upward."""
    folder = os.path.abspath(folder)
    while not os.path.isfile(path := os.path.join(folder, CONFIG_NAME)):
        folder, below = os.path.dirname(folder), folder
        if folder == below:
            return None
    return path


def _read_config(path: str) -> dict[str, Settings]:
    import tomllib

    try:
        document = tomllib.loads(decode(read_file(path))[0])
        return _parse(document, os.path.dirname(path))
    except (MapkitError, ValueError, RecursionError) as error:
        raise MapkitError(f"{visible(path)}: {error}") from None


def _parse(document: dict[str, Any], folder: str) -> dict[str, Settings]:
    version = document.pop("version", CONFIG_VERSION)
    if version != CONFIG_VERSION:
        raise MapkitError(f"this mapkit reads `version = {CONFIG_VERSION}`, not {version!r}")
    games = {game.name: game for game in all_games()}
    for key, value in document.items():
        owner = next((game for game in all_games() if key in game.configure()), None)
        if owner:
            raise MapkitError(f"'{key}' belongs in a game's table, such as [{owner.name}]")
        if key not in games and key not in _SHARED_KEYS:
            raise unknown_name("game or setting", key, [*games, *_SHARED_KEYS, "version"])
        if key in games and not isinstance(value, dict):
            raise MapkitError(f"'{key}' must be a table: write [{key}]")
    shared = _take_shared(document)
    return {
        name: _settings(game, shared, document.get(name, {}), folder)
        for name, game in games.items()
    }


def _take_shared(table: dict[str, Any]) -> dict[str, Any]:
    shared = {key: table.pop(key) for key in _SHARED_KEYS if key in table}
    for key, value in shared.items():
        kind, expected = _SHARED_KEYS[key]
        items = value.values() if isinstance(value, dict) else value if kind is list else ()
        if not isinstance(value, kind) or not all(isinstance(item, str) for item in items):
            raise MapkitError(f"'{key}' must be {expected}")
    return shared


def _settings(game: Game, top: dict[str, Any], table: dict[str, Any], folder: str) -> Settings:
    own = _take_shared(table)
    merged = top | own
    return Settings(
        options=game.configure(table),
        strict=merged.get("strict", False),
        ignore=known_rules([*top.get("ignore", ()), *own.get("ignore", ())]),
        sprites=os.path.join(folder, merged["sprites"]) if "sprites" in merged else None,
        sprite_files=merged.get("sprite-files", {}),
    )


def parse_assignments(assignments: Iterable[str]) -> dict[str, object]:
    """`KEY=VALUE` flags; a bare `KEY` turns an option on."""
    parts = (assignment.partition("=") for assignment in assignments)
    return {key.strip(): value if equals else True for key, equals, value in parts}


def store_options(folder: str, game: Game, options: Options) -> str:
    """Write a game's options into the nearest `mapkit.toml`, or a new one; returns its path.

    The file's comments, order and other settings stay as they are.
    """
    import tomlkit

    path = find_config(folder)
    text, layout = f"version = {CONFIG_VERSION}\n", Layout()
    if path:
        _read_config(path)  # a file that is not understood must not be rewritten
        text, layout = decode(read_file(path))
    document = tomlkit.parse(text)
    table = document.setdefault(game.name, tomlkit.table())
    for name, value in options.items():
        if name in table or name in options.changed():
            table[name] = value
    path = path or os.path.join(folder, CONFIG_NAME)
    write_file(path, encode(tomlkit.dumps(document), layout))
    return path
