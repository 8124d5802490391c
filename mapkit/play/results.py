"""The fewest moves in which each level was won, in one file of the data folder."""

import hashlib
import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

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
    """Stands for all that decides play, so a result survives a rename but not an edit."""
    game, changed = level.game, level.options.changed()
    options = {
        option.name: level.options[option.name]
        for option in game.options
        if option.name in changed and option.scope in ("all", "play")
    }
    facts = [game.name, game.fingerprint, options, level_text(level)]
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:32]


def best_results() -> dict[str, int]:
    """Moves by `level_key`."""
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
    """Keep a win if it is the best. Gives the best before it, and where a damaged file was put."""
    path, set_aside = _results_path(), None
    make_folder(os.path.dirname(path))
    try:
        # Read under the lock, or the win of a second player could be written over.
        with _locked(f"{path}.lock"):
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
    except OSError as error:
        raise MapkitError(f"cannot write {visible(path)}: {reason(error)}") from None
    return before, set_aside


def _results_path() -> str:
    return data_folder("results.json")


@contextmanager
def _locked(path: str) -> Iterator[None]:
    """The system ends the lock with the process, so a crash leaves none behind."""
    deadline = time.monotonic() + _LOCK_SECONDS
    with open(path, "ab") as stream:
        while not _try_lock(stream.fileno()):
            if time.monotonic() > deadline:
                raise OSError("another mapkit keeps it locked")
            time.sleep(0.01)
        yield


def _try_lock(descriptor: int) -> bool:
    with suppress(BlockingIOError, PermissionError):
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False
