"""Saved games: the level, the seed and the keys, which are replayed on resume."""

import glob
import hashlib
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.registry import Registry
from mapkit.core.words import visible
from mapkit.formats.disk import make_folder, read_file, write_file
from mapkit.formats.level_io import level_text, read_level
from mapkit.formats.locations import data_folder
from mapkit.play.playthrough import Playthrough

SAVE_VERSION = 1


class Bookmark(NamedTuple):
    """The campaign that a saved level belongs to."""

    path: str
    number: int
    """The level's number in its own file, from 1."""
    game: str | None
    options: dict[str, object]
    """The `--set` options that the campaign was begun with, as `game` is its `--game`."""


def _path_tag(path: str | None) -> str:
    return hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:12] if path else "none"


def _checksum(document: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(document, sort_keys=True).encode()).hexdigest()


def save(play: Playthrough, superseded: str | None = None, bookmark: Bookmark | None = None) -> str:
    """Write a new save and return its path; only then is the one it supersedes removed."""
    level = play.level
    document: dict[str, object] = {
        "version": SAVE_VERSION,
        "game": level.game.name,
        "options": dict(level.options),
        "path": play.path and os.path.abspath(play.path),
        "map": level_text(level),
        "seed": play.seed,
        "keys": "".join(play.keys),
        "seconds": round(play.seconds, 1),
    }
    if level.game.fingerprint:
        document["fingerprint"] = level.game.fingerprint
    if bookmark:
        document["campaign"] = bookmark._asdict()
    document["checksum"] = _checksum(document)
    make_folder(data_folder("saves"))
    # The name says whose save it is, so that even a damaged one is found and reported.
    tag = _path_tag(bookmark.path if bookmark else play.path)
    name = f"{time.time_ns():020}-{level.game.name}-{tag}.json"
    path = os.path.join(data_folder("saves"), name)
    write_file(path, json.dumps(document, indent=1).encode())
    if superseded:
        with suppress(OSError):
            os.remove(superseded)
    return path


def newest(game: Game | None = None, map_path: str | None = None) -> str | None:
    tag = _path_tag(map_path) if map_path else "*"
    pattern = f"{'[0-9]' * 20}-{glob.escape(game.name) if game else '*'}-{tag}.json"
    return max(glob.glob(os.path.join(glob.escape(data_folder("saves")), pattern)), default=None)


def origin(path: str) -> tuple[str | None, Bookmark | None]:
    """The map that a save was made on, and its campaign."""
    with _reading(path) as document:
        campaign = document.get("campaign")
        return document["path"], Bookmark(**campaign) if campaign else None


def resume(path: str, games: Registry) -> Playthrough:
    with _reading(path) as document:
        game = _saved_game(document, games)
        text = document["map"].encode("utf-8", "surrogateescape")
        level = read_level(text, game, game.configure(document["options"]))
        play = Playthrough(level, document["seed"], document["path"])
        for key in document["keys"]:
            play.press(key)
        play.seconds = document["seconds"]
        return play


def _saved_game(document: dict[str, Any], games: Registry) -> Game:
    game, name = games.find(document["game"]), visible(document["game"])
    if game is None:
        raise MapkitError(f"no mapkit.toml declares its game '{name}' any more")
    if game.fingerprint != document.get("fingerprint", ""):
        raise MapkitError(f"the declaration of its game '{name}' has changed since it was saved")
    return game


@contextmanager
def _reading(path: str) -> Iterator[dict[str, Any]]:
    """Read a save. Any error in it, here or in the `with` block, becomes one clear message."""
    try:
        document = json.loads(read_file(path))
        if document["version"] > SAVE_VERSION:
            raise MapkitError("a newer mapkit saved it")
        if document.pop("checksum") != _checksum(document):
            raise ValueError
        yield document
        return
    except MapkitError as error:
        cause = str(error)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        cause = "it is damaged"
    raise MapkitError(
        f"cannot resume {visible(path)}: {cause}. The file is untouched; "
        "move it away to resume an older save"
    )
