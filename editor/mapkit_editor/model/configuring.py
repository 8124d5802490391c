"""Keep a workspace's options and sprites in the `mapkit.toml` that governs its map."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import partial

from mapkit.config.storing import store_options, store_sprites
from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.map_file import Settings
from mapkit.core.options import Option
from mapkit.core.words import listed, visible
from mapkit.games import BUILT_IN
from mapkit.tasks.load import Loader
from mapkit_editor.model.document import Document
from mapkit_editor.model.workspace import Notice, Workspace


def map_options(game: Game) -> list[Option]:
    """List the options that stay with a map, leaving out those that only the generator uses."""
    return [option for option in game.options if option.scope != "generate"]


def keep_options(space: Workspace) -> None:
    document = space.document
    path = store_options(map_path(document), document.game, document.options, BUILT_IN)
    space.notice = None
    space.message = f"Saved the options in {visible(path)}" if path else "No option was changed."


def offer_to_keep_options(space: Workspace) -> None:
    """Offer to store the options that differ from `mapkit.toml`, since the map may need them."""
    document = space.document
    with suppress(MapkitError):  # a wrong mapkit.toml has a notice of its own
        stored = Loader().settings(document.game, document.path).options
        names = (option.name for option in map_options(document.game))
        if differing := [name for name in names if stored[name] != document.options[name]]:
            text = f"The map is saved, but its file cannot hold the options ({listed(differing)})."
            keep = partial(keep_options, space)
            space.notice = Notice(text, {"Keep in mapkit.toml": keep, "No": lambda: None})


def keep_sprites(space: Workspace, chosen: Settings) -> None:
    """Use the chosen sprites, then store them. They stay in use even if storing fails."""
    document = space.document
    document.settings = chosen
    assert chosen.sprites
    stored = Loader().settings(document.game, map_path(document)).options
    if chosen.sprite_files.keys() - {tile.slug for tile in document.game.tiles(stored)}:
        keep_options(space)  # a sprite for an enemy means nothing without the option that adds it
    choice = chosen.sprites, chosen.sprite_files, chosen.black_is_transparent
    path = store_sprites(map_path(document), document.game, *choice, BUILT_IN)
    space.message = f"Saved the sprites in {visible(path)}"


def drop_sprites(space: Workspace) -> None:
    document, tiles = space.document, space.document.tiles
    built_in = {tile.slug: "" for tile in tiles if tiles.square(tile) is not None}
    document.settings = replace(document.settings, sprites=None, sprite_files=built_in)


def map_path(document: Document) -> str:
    return document.path or os.path.join(document.folder, document.name)
