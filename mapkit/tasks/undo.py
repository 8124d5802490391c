"""Keep the old bytes of the files that a command replaces or deletes, and put them back.

Each run has a journal, `undo/N.jsonl` in the data folder, with a line of JSON for each file. A line
is on disk before its file is replaced, so a crash leaves the old file, or the new one and its undo.
"""

import json
import os
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple

from mapkit.core.errors import MapkitError, reason
from mapkit.core.words import listed, visible
from mapkit.formats.disk import read_file, retry_while_in_use, stamp, write_file
from mapkit.formats.locations import data_folder

UNDO_VERSION = 1
MAX_RUNS = 100
MAX_STORE_BYTES = 256 << 20


class Backup(NamedTuple):
    """One line of a journal."""

    path: str
    """Absolute, with links resolved."""
    name: str
    """The absolute path by which the command reached the file."""
    old: str
    """The old bytes in zlib, whose checksum shows damage, and then in Base64."""
    new: str
    """The SHA-256 of the bytes that replaced them, or empty if the file was deleted."""
    skipped: bool = False
    """Whether an undo found the file changed. It then counts only if that change is reverted."""

    def line(self) -> bytes:
        return json.dumps({"version": UNDO_VERSION, **self._asdict()}).encode() + b"\n"

    def old_bytes(self) -> bytes:
        return zlib.decompress(b64decode(self.old))

    def state(self) -> Literal["old", "new", "changed"]:
        """Which bytes the file holds now."""
        if not (self.new or os.path.lexists(self.path)):
            return "new"
        if os.path.realpath(self.path) != self.path or not os.path.isfile(self.path):
            return "changed"
        with suppress(MapkitError):
            if sha256(data := read_file(self.path)).hexdigest() == self.new:
                return "new"
            if data == self.old_bytes():
                return "old"
        return "changed"


class Journal:
    """The backups of one run of a command."""

    def __init__(self) -> None:
        self._path: Path | None = None

    @contextmanager
    def keeping(self, files: Mapping[str, bytes | None]) -> Iterator[None]:
        """Back up the files that the `with` block is about to give these new bytes, or to delete.

        If that fails, MapkitError is raised before the block runs. Each call waits for the disk
        once, so pass many files at a time.
        """
        if not any(map(os.path.isfile, files)):
            yield
            return
        with _locked():
            newest = max((int(journal.stem) for journal in _journals()), default=0)
            journal = self._path = self._path or Path(data_folder("undo", f"{newest + 1}.jsonl"))
            stamps = {backup: stamp(backup.path) for backup in _backups_of(files)}
            try:
                with _explaining_failure():
                    _append(journal, list(stamps))
                yield
            finally:
                with suppress(OSError, MapkitError):
                    # The backup of a file that was not replaced after all would be an empty undo.
                    unused = {each for each, was in stamps.items() if stamp(each.path) == was}
                    if unused or not stamps:
                        _rewrite(journal, [b for b in _read(journal)[0] if b not in unused])
                    _prune()


def _backups_of(files: Mapping[str, bytes | None]) -> Iterator[Backup]:
    for path, new in files.items():
        if os.path.isfile(path) and (old := read_file(path)) != new:
            packed = b64encode(zlib.compress(old, 1)).decode()
            real, name = os.path.realpath(path), os.path.abspath(path)
            yield Backup(real, name, packed, "" if new is None else sha256(new).hexdigest())


def delete_file(path: str) -> None:
    """Delete a file in such a way that `undo` brings it back."""
    if os.path.islink(path):
        raise MapkitError(f"{visible(path)} is a link, which could not be brought back")
    with Journal().keeping({path: None}):
        try:
            retry_while_in_use(os.remove, path)
        except OSError as error:
            raise MapkitError(f"cannot delete {visible(path)}: {reason(error)}") from None


class Undone(NamedTuple):
    restored: list[str]
    """The files that hold their old bytes again."""
    changed: list[str]
    """The files that were left, because they have changed since the run."""
    errors: list[MapkitError]


def undo(paths: Sequence[str] = ()) -> Undone:
    """Put back the files of the newest run; given paths, of the newest run with files in them."""
    roots = {form(path) for path in paths for form in (os.path.abspath, os.path.realpath)}

    def is_wanted(backup: Backup) -> bool:
        names = Path(backup.path), Path(backup.name)
        if roots and not any(name.is_relative_to(root) for name in names for root in roots):
            return False
        return not backup.skipped or backup.state() == "new"

    with _locked():
        for journal in _journals():
            backups, is_damaged = _read(journal)
            wanted = list(filter(is_wanted, backups))
            if wanted or (is_damaged and not paths):
                undone, pending = _restore(wanted)
                if is_damaged:
                    name = visible(str(journal))
                    undone.errors.append(MapkitError(f"a damaged backup in {name} was dropped"))
                tried = set(wanted)
                _rewrite(journal, [*(each for each in backups if each not in tried), *pending])
                return undone
    place = f" in {listed([visible(path) for path in paths])}" if paths else ""
    raise MapkitError(f"there is nothing to undo{place}")


def _restore(backups: Sequence[Backup]) -> tuple[Undone, list[Backup]]:
    """Returns what was done, and the backups that a later undo may still need."""
    restored, changed, errors, pending = set(), set(), [], []
    for backup in reversed(backups):  # a file with two names may have been replaced twice
        if (state := backup.state()) == "changed":
            changed.add(backup.path)
            pending.append(backup._replace(skipped=True))
            continue
        try:
            if state == "new":
                write_file(backup.path, backup.old_bytes())
                restored.add(backup.path)
        except MapkitError as error:
            errors.append(error)
            pending.append(backup)
    return Undone(sorted(restored), sorted(changed), errors), pending[::-1]


@contextmanager
def _explaining_failure() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"cannot keep the old bytes in {visible(data_folder('undo'))}: {reason(error)}"
        raise MapkitError(cause).hinting("MAPKIT_DATA can name another folder") from None


@contextmanager
def _locked() -> Iterator[None]:
    from filelock import FileLock

    with _explaining_failure():
        os.makedirs(data_folder("undo"), mode=0o700, exist_ok=True)
        held = FileLock(data_folder("undo", "lock")).acquire()
    with held:
        yield


def _journals() -> list[Path]:
    """Every run's journal, the newest first."""
    found = Path(data_folder("undo")).glob("*.jsonl")
    numbered = (path for path in found if path.stem.isdecimal() and path.is_file())
    return sorted(numbered, key=lambda path: -int(path.stem))


def _append(journal: Path, backups: Sequence[Backup]) -> None:
    with journal.open("ab") as stream:
        if stream.tell():
            stream.write(b"\n")  # a full disk may have cut the last line short
        stream.writelines(backup.line() for backup in backups)
        stream.flush()
        os.fsync(stream.fileno())


def _read(journal: Path) -> tuple[list[Backup], bool]:
    """Returns the sound backups, and whether any line is damaged."""
    backups, is_damaged = [], False
    for line in journal.read_bytes().splitlines():
        try:
            if line:
                backups.append(_parse(line, journal))
        except (ValueError, TypeError, KeyError, RecursionError, zlib.error):
            is_damaged = True
    return backups, is_damaged


def _parse(line: bytes, journal: Path) -> Backup:
    record = json.loads(line)
    if record["version"] > UNDO_VERSION:
        raise MapkitError(f"{visible(str(journal))} was written by a newer mapkit")
    texts = (str(record[key]) for key in ("path", "name", "old", "new"))
    backup = Backup._make([*texts, bool(record["skipped"])])
    backup.old_bytes()  # raises if they are damaged
    return backup


def _rewrite(journal: Path, backups: Sequence[Backup]) -> None:
    if backups:
        write_file(journal, b"".join(backup.line() for backup in backups))
    else:
        journal.unlink()


def _prune() -> None:
    """Delete the oldest runs that are over the limits. The newest stays, whatever its size."""
    size = 0
    for newer, journal in enumerate(_journals()):
        size += journal.stat().st_size
        if newer >= MAX_RUNS or (newer and size > MAX_STORE_BYTES):
            journal.unlink()
