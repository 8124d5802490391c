"""Start programs so that nothing which they start outlives them."""

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from threading import Lock
from typing import Any

_PR_SET_CHILD_SUBREAPER = 36


class Children:
    """Starts each program in its own session and process group, so that all of it can be killed.

    A child can leave both with `setsid`. On Linux mapkit adopts such strays, to kill them too.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._sessions = {os.getsid(0)}
        self._adopts = _adopt_orphans(True)
        self._older = _process_ids() if self._adopts else set()

    def close(self) -> None:
        _adopt_orphans(False)

    def start(self, command: Sequence[str], **how: Any) -> subprocess.Popen[bytes]:
        with self._lock:
            process = subprocess.Popen(command, start_new_session=True, **how)
            self._sessions.add(process.pid)
        return process

    def end(self, process: subprocess.Popen[bytes]) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        with self._lock:
            self._sessions.discard(process.pid)
            # Killing a stray orphans its children, which then become strays too.
            while self._adopts and (strays := self._strays()):
                for stray in strays:
                    self._end_stray(stray)

    def _strays(self) -> list[int]:
        strays = []
        for pid in _process_ids() - self._older:
            with suppress(OSError, ValueError), open(f"/proc/{pid}/stat", "rb") as stat:
                _, parent, _, session = stat.read().rpartition(b")")[2].split()[:4]
                if int(parent) == os.getpid() and int(session) not in self._sessions:
                    strays.append(pid)
        return strays

    def _end_stray(self, pid: int) -> None:
        try:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
        except OSError:
            self._older.add(pid)  # It cannot be killed, so do not try again.


def _adopt_orphans(adopt: bool) -> bool:
    """Turn the adoption of orphaned descendants on or off. Returns False if it is unsupported."""
    if sys.platform != "linux" or not os.path.isdir("/proc/self"):
        return False
    return bool(ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, int(adopt), 0, 0, 0) == 0)


def _process_ids() -> set[int]:
    return {int(name) for name in os.listdir("/proc") if name.isdigit()}
