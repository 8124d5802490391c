import os
from contextlib import suppress
from pathlib import Path

PROGRAMS = Path(__file__).with_name("programs")


def only(*names):
    return [f"--only={name}" for name in names]


def running_programs():
    wanted, found = os.path.abspath("game/so_long"), []
    for link in Path("/proc").glob("[0-9]*/exe"):
        with suppress(OSError):
            if os.readlink(link) == wanted:
                found.append(link.parent.name)
    return found


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}
