"""Write into the `mapkit.toml` that governs a map. Its comments, order and other keys stay."""

import os
from collections.abc import Mapping
from typing import Any

import tomlkit

from mapkit.config.document import CONFIG_VERSION, SHARED_KEYS
from mapkit.config.patterns import literal
from mapkit.config.project import Project, Projects, prefix_in
from mapkit.core.game import Game
from mapkit.core.options import Options
from mapkit.core.registry import Registry
from mapkit.core.text import Layout, Text
from mapkit.files.disk import read_file, write_file
from mapkit.files.project_root import CONFIG_NAME, project_root


def store_options(map_path: str, game: Game, options: Options, games: Registry) -> str | None:
    """Make these the options of the map at that path; returns the file written, if one was."""
    project = Projects(games).of(os.path.dirname(map_path))
    stored = project.settings(game, project.matches(map_path)).options
    changed = {name: value for name, value in options.items() if value != stored[name]}
    return _store(project, map_path, game, changed) if changed else None


def store_sprites(
    map_path: str,
    game: Game,
    folder: str,
    files: Mapping[str, str],
    black_is_transparent: bool,
    games: Registry,
) -> str:
    """The same for the map's sprites. `files` are by tile, from `folder`."""
    project = Projects(games).of(os.path.dirname(map_path))
    root = project_root(os.path.dirname(map_path))
    table = tomlkit.inline_table()
    table.update(files)
    values: dict[str, object] = {
        "sprites": os.path.relpath(folder, root).replace(os.sep, "/"),
        "sprite-files": table,
    }
    if (
        black_is_transparent
        != project.settings(game, project.matches(map_path)).black_is_transparent
    ):
        values["black-is-transparent"] = black_is_transparent
    return _store(project, map_path, game, values)


def _store(project: Project, map_path: str, game: Game, values: Mapping[str, object]) -> str:
    path = project.path or os.path.join(project_root(os.path.dirname(map_path)), CONFIG_NAME)
    text = Text.of([f"version = {CONFIG_VERSION}"], Layout())
    if project.path:
        text = Text.decode(read_file(path))
    document = tomlkit.parse(text.string)
    own_block: dict[str, Any] = {}
    for key, value in values.items():
        # A value goes where it takes effect: into the last block that decides it for this map.
        number, index = _deciding_block(project, map_path, key)
        if number is None:
            document.setdefault(game.name, tomlkit.table())[key] = value
        else:
            in_this_file = number == len(project.documents) - 1
            _put(document["files"][index] if in_this_file else own_block, key, value)
    if own_block:
        folder, name = os.path.split(map_path)
        match = literal(f"{prefix_in(path, folder)}{name}")
        document.setdefault("files", tomlkit.aot()).append({"match": match, **own_block})
    lines = tomlkit.dumps(document).removesuffix("\n").split("\n")
    write_file(path, Text.of(lines, text.layout).data)
    return path


def _deciding_block(project: Project, map_path: str, key: str) -> tuple[int | None, int]:
    for number, index in reversed(project.matches(map_path)):
        choices = project.documents[number].blocks[index].choices
        sprites = key == "sprite-files" and "sprites" in choices.shared
        if sprites or key in choices.options or key in choices.shared:
            return number, index
    return None, 0


def _put(block: Any, key: str, value: object) -> None:
    (block if key in SHARED_KEYS else block.setdefault("set", tomlkit.inline_table()))[key] = value
