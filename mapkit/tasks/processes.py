"""Start mapkit in another process, and keep a process's standard streams for a protocol."""

import os
import subprocess
import sys
from collections.abc import Sequence
from typing import IO

_LIBRARY_ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
# The working folder must not be searched for modules: it may be a stranger's repository.
_PREAMBLE = "import sys; sys.path = [*filter(None, sys.path), sys.argv.pop(1)]"


def start_python(
    code: str,
    arguments: Sequence[str] = (),
    *,
    talk: int = subprocess.DEVNULL,
    errors: int | IO[bytes] = subprocess.DEVNULL,
    folder: str | None = None,
) -> "subprocess.Popen[bytes]":
    """Run code that imports this very mapkit. `talk` is for its standard input and output."""
    # In a session or group of its own, the process does not hear the terminal's Ctrl+C.
    return subprocess.Popen(
        [sys.executable, "-c", f"{_PREAMBLE}; {code}", _LIBRARY_ROOT, *arguments],
        stdin=talk,
        stdout=talk,
        stderr=errors,
        cwd=folder,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def take_over(descriptor: int) -> int:
    """Move a standard stream to a private descriptor, and leave the null device in its place.

    A library's prints would corrupt the answers. On Windows, loading numpy hangs for as long as
    another thread is reading standard input.
    """
    private = os.dup(descriptor)
    with open(os.devnull, "r+b") as null:
        os.dup2(null.fileno(), descriptor)
    return private
