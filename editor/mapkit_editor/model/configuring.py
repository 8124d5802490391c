"""Keep a workspace's options and sprites in the `mapkit.toml` that governs its map."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import partial

from mapkit.config.storing import store_options, store_sprites
from mapkit.core.errors import MapkitError
from mapkit.core.map_file import Settings
from mapkit.core.words import listed, visible
from mapkit.games import BUILT_IN
from mapkit.tasks.load import Loader
from mapkit_editor.model.document import Document
from mapkit_editor.model.workspace import Notice, Workspace


def keep_options(space: Workspace) -> None:
    document = space.document
    path = store_options(_map_path(document), document.game, document.options, BUILT_IN)
    space.notice = None
    space.message = f"Saved the options in {visible(path)}" if path else "No option was changed."


def offer_to_keep_options(space: Workspace) -> None:
    """Without its options, a level that is valid here may be invalid when it is next read."""
    document = space.document
    with suppress(MapkitError):  # a wrong mapkit.toml has a notice of its own
        stored = Loader().settings(document.game, document.path).options
        differing = [
            option.name
            for option in document.game.options
            if option.scope != "generate" and stored[option.name] != document.options[option.name]
        ]
        if differing:
            text = f"The map is saved, but its file cannot hold the options ({listed(differing)})."
            keep = partial(keep_options, space)
            space.notice = Notice(text, {"Keep in mapkit.toml": keep, "No": lambda: None})


def keep_sprites(space: Workspace, chosen: Settings) -> None:
    """They are in use even if they cannot be stored."""
    document = space.document
    document.settings = chosen
    assert chosen.sprites
    stored = Loader().settings(document.game, _map_path(document)).options
    if chosen.sprite_files.keys() - {tile.slug for tile in document.game.tiles(stored)}:
        keep_options(space)  # a sprite for an enemy means nothing without the option that adds it
    choice = chosen.sprites, chosen.sprite_files, chosen.black_is_transparent
    path = store_sprites(_map_path(document), document.game, *choice, BUILT_IN)
    space.message = f"Saved the sprites in {visible(path)}"


def drop_sprites(space: Workspace) -> None:
    space.document.settings = replace(space.document.settings, sprites=None, sprite_files={})


def _map_path(document: Document) -> str:
    return document.path or os.path.join(document.folder, document.name)
