"""Saved games: the level, the seed and the keys, which are replayed on resume."""

import glob
import hashlib
import json
import os
import time
from contextlib import suppress
from typing import Any

from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.registry import Registry
from mapkit.core.words import visible
from mapkit.files.disk import make_folder, read_file, write_file
from mapkit.files.reader import read_level
from mapkit.files.user_data import data_folder
from mapkit.files.writer import level_text
from mapkit.play.playthrough import Playthrough

SAVE_VERSION = 1


def _path_tag(path: str | None) -> str:
    return hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:12] if path else "none"


def _checksum(document: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(document, sort_keys=True).encode()).hexdigest()


def save(game: Playthrough, superseded: str | None = None) -> str:
    """Write a new save and return its path; only then is the one it supersedes removed."""
    level = game.level
    document = {
        "version": SAVE_VERSION,
        "game": level.game.name,
        "options": dict(level.options),
        "path": game.path and os.path.abspath(game.path),
        "map": level_text(level),
        "seed": game.seed,
        "keys": "".join(game.keys),
        "seconds": round(game.seconds, 1),
    }
    document["checksum"] = _checksum(document)
    make_folder(data_folder("saves"))
    # The name says whose save it is, so that even a damaged one is found and reported.
    name = f"{time.time_ns():020}-{level.game.name}-{_path_tag(game.path)}.json"
    path = os.path.join(data_folder("saves"), name)
    write_file(path, json.dumps(document, indent=1).encode())
    if superseded:
        with suppress(OSError):
            os.remove(superseded)
    return path


def newest(game: Game | None = None, map_path: str | None = None) -> str | None:
    tag = _path_tag(map_path) if map_path else "*"
    pattern = f"[0-9]*-{game.name if game else '*'}-{tag}.json"
    return max(glob.glob(os.path.join(glob.escape(data_folder("saves")), pattern)), default=None)


def resume(path: str, games: Registry) -> Playthrough:
    try:
        return _replay(json.loads(read_file(path)), games)
    except MapkitError as error:
        cause = str(error)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        cause = "it is damaged"
    raise MapkitError(
        f"cannot resume {visible(path)}: {cause}. The file is untouched; "
        "move it away to resume an older save"
    )


def _replay(document: dict[str, Any], games: Registry) -> Playthrough:
    if document["version"] > SAVE_VERSION:
        raise MapkitError("a newer mapkit saved it")
    if document.pop("checksum") != _checksum(document):
        raise ValueError
    game = games.named(document["game"])
    text = document["map"].encode("utf-8", "surrogateescape")
    level = read_level(text, game, game.configure(document["options"]))
    played = Playthrough(level, document["seed"], document["path"])
    for key in document["keys"]:
        played.press(key)
    played.seconds = document["seconds"]
    return played
