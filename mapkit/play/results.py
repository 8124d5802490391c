"""The fewest moves in which each level was won, in one file of the data folder."""

import hashlib
import json
import os
import time

from mapkit.core.errors import MapkitError, reason
from mapkit.core.level import Level
from mapkit.core.words import visible
from mapkit.formats.disk import make_folder, read_file, write_file
from mapkit.formats.level_io import level_text
from mapkit.formats.locations import data_folder

RESULTS_VERSION = 1

_LOCK_SECONDS = 5


class _DamagedError(MapkitError):
    pass


def level_key(level: Level) -> str:
    """Hash all that affects play, so that a result survives a rename but not an edit."""
    game, changed = level.game, level.options.changed()
    options = {
        option.name: level.options[option.name]
        for option in game.options
        if option.name in changed and option.scope in ("all", "play")
    }
    facts = [game.name, game.fingerprint, options, level_text(level)]
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:32]


def best_results() -> dict[str, int]:
    """Return the fewest moves of each level that was won, by its `level_key`."""
    path = _results_path()
    if not os.path.exists(path):
        return {}
    try:
        document = json.loads(read_file(path))
        if document["version"] > RESULTS_VERSION:
            raise MapkitError("a newer mapkit wrote it")
        best = {key: result["moves"] for key, result in document["levels"].items()}
        if all(type(moves) is int and moves >= 0 for moves in best.values()):
            return best
    except MapkitError as error:
        raise MapkitError(f"cannot use {visible(path)}: {error}") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    raise _DamagedError(f"{visible(path)} is damaged")


def record(key: str, moves: int) -> tuple[int | None, str | None]:
    """Store a win if it is the best so far.

    Returns the previous best, and the new path of the results file if it was damaged and moved.
    """
    from filelock import FileLock, Timeout

    path, set_aside = _results_path(), None
    make_folder(os.path.dirname(path))
    try:
        # Read under the lock, or the win of a second player could be written over.
        with FileLock(f"{path}.lock", timeout=_LOCK_SECONDS):
            try:
                best = best_results()
            except _DamagedError:
                best, set_aside = {}, f"{path}.damaged-{time.time_ns()}"
                os.rename(path, set_aside)
            before = best.get(key)
            if before is None or moves < before:
                levels = {key: {"moves": moves} for key, moves in (best | {key: moves}).items()}
                document = {"version": RESULTS_VERSION, "levels": levels}
                write_file(path, json.dumps(document, indent=1).encode())
    except Timeout:
        raise MapkitError(f"cannot write {visible(path)}: another mapkit keeps it locked") from None
    except OSError as error:
        raise MapkitError(f"cannot write {visible(path)}: {reason(error)}") from None
    return before, set_aside


def _results_path() -> str:
    return data_folder("results.json")
