"""Write into the `mapkit.toml` that governs a map. Its comments, order and other keys stay."""

import os
from collections.abc import Mapping
from typing import Any

import tomlkit

from mapkit.config.document import CONFIG_VERSION, SHARED_KEYS, Choices, Unsaved, read_documents
from mapkit.config.patterns import literal
from mapkit.config.project import Project, Projects, prefix_in
from mapkit.core.game import Game
from mapkit.core.options import Options
from mapkit.core.registry import Registry
from mapkit.core.text import Layout, Text
from mapkit.formats.disk import read_file, write_file
from mapkit.formats.locations import CONFIG_NAME, project_root, relative_path
from mapkit.formats.toml import blaming, parse_toml

Place = tuple[int, int] | None
"""Which document and which `[[files]]` block of it; None for the game's own table."""


def store_options(map_path: str, game: Game, options: Options, games: Registry) -> str | None:
    """Make these the options of the map at that path; returns the file written, if one was."""
    draft = Draft(map_path, game, games)
    stored = draft.settings.options
    changed = {name: value for name, value in options.items() if value != stored[name]}
    for name, value in changed.items():
        draft.put(draft.deciding(name), name, value)
    return draft.write() if changed else None


def store_sprites(
    map_path: str,
    game: Game,
    folder: str,
    files: Mapping[str, str],
    black_is_transparent: bool,
    games: Registry,
) -> str:
    """Store a map's sprites; returns the file written. `files` names each tile's in `folder`."""
    draft = Draft(map_path, game, games)
    place = draft.deciding("sprites")
    relative = relative_path(folder, os.path.dirname(draft.path))
    draft.put(place, "sprites", relative.replace(os.sep, "/"))
    # A tile that only some maps have, such as an enemy, must not be named for all the others.
    common = {tile.slug for tile in game.tiles(draft.project.settings(game).options)}
    shared = {tile: file for tile, file in files.items() if place or tile in common}
    draft.put_files(place, shared)
    later = draft.deciding("sprite-files")
    if later and later > (place or (-1, -1)):
        named = draft.choices(later).shared["sprite-files"]
        draft.put_files(later, {t: f for t, f in files.items() if t in named or t not in shared})
    elif own := {tile: file for tile, file in files.items() if tile not in shared}:
        draft.put_files(draft.deciding(*draft.settings.options), own)
    if black_is_transparent != draft.settings.black_is_transparent:
        key = "black-is-transparent"
        draft.put(draft.deciding(key), key, black_is_transparent)
    return draft.write()


class Draft:
    """Unsaved edits to the `mapkit.toml` that governs a map."""

    def __init__(
        self, map_path: str, game: Game, games: Registry, unsaved: Unsaved | None = None
    ) -> None:
        folder = os.path.dirname(map_path)
        self.project = project = Projects(games, unsaved).of(folder)
        self.path = project.path or os.path.join(project_root(folder), CONFIG_NAME)
        self._map_path, self.game, self.matches = map_path, game, project.matches(map_path)
        self.settings = project.settings(game, self.matches)
        self._text = Text.of([f"version = {CONFIG_VERSION}"], Layout())
        if project.path:
            data = unsaved.get(self.path) if unsaved else None
            self._text = Text.decode(read_file(self.path) if data is None else data)
        self.toml: Any = tomlkit.parse(self._text.string)
        self._games = games
        self._own_block: dict[str, Any] = {}

    def choices(self, place: tuple[int, int]) -> Choices:
        return self.project.documents[place[0]].blocks[place[1]].choices

    def deciding(self, *keys: str) -> Place:
        """Where to store these keys: in the last block that sets one for this map, if any does."""
        for place in reversed(self.matches):
            choices = self.choices(place)
            if any(key in choices.options or key in choices.shared for key in keys):
                return place
        return None

    def put(self, place: Place, key: str, value: object) -> None:
        table = self._table(place)
        if place and key not in SHARED_KEYS:
            table = table.setdefault("set", tomlkit.inline_table())
        if table.get(key) != value:
            table[key] = value

    def put_files(self, place: Place, files: Mapping[str, str]) -> None:
        """Update `sprite-files` key by key, so that the user's comments in it stay."""
        table = self._table(place).setdefault("sprite-files", tomlkit.inline_table())
        for tile in table.keys() - files.keys():
            del table[tile]
        for tile, file in files.items():
            if table.get(tile) != file:
                table[tile] = file

    def add_block(self, **settings: object) -> None:
        """Add a `[[files]]` block for this map alone."""
        folder, name = os.path.split(self._map_path)
        match = literal(f"{prefix_in(self.path, folder)}{name}")
        self.toml.setdefault("files", tomlkit.aot()).append({"match": match, **settings})

    def append(self, text: str) -> None:
        """Add tables, with their comments, to the end of the file."""
        whole = f"{tomlkit.dumps(self.toml).rstrip()}\n\n{text}"
        with blaming(self.path):
            parse_toml(whole)
        self.toml = tomlkit.parse(whole)

    def checked(self) -> Project:
        """The project as it would be after `write`. Raises MapkitError if that has a mistake."""
        return Project(
            read_documents(self.path, self._games, {self.path: self._data()}), self._games
        )

    def finished(self) -> bytes:
        """The file's new bytes."""
        if self._own_block:
            self.add_block(**self._own_block)
            self._own_block = {}
        return self._data()

    def write(self) -> str:
        write_file(self.path, self.finished(), within=os.path.dirname(self.path))
        return self.path

    def _data(self) -> bytes:
        lines = tomlkit.dumps(self.toml).removesuffix("\n").split("\n")
        return Text.of(lines, self._text.layout).data

    def _table(self, place: Place) -> Any:
        """The table to edit. An extended file is never edited: the map gets a new block instead."""
        if place is None:
            return self.toml.setdefault(self.game.name, tomlkit.table())
        is_here = place[0] == len(self.project.documents) - 1
        return self.toml["files"][place[1]] if is_here else self._own_block
