"""Screens to run programs on: private ones from Xvfb, or else the user's own."""

import os
import select
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from Xlib import error

from mapkit.tester.screen.screen import Screen

_XVFB = ("Xvfb", "-screen", "0", "3840x2160x24", "-nolisten", "tcp", "-terminate")
_XVFB_START_SECONDS = 20


@contextmanager
def open_screens(count: int) -> Iterator[list[Screen]]:
    """Open `count` private screens. Without Xvfb, open the user's display if there is one."""
    with ExitStack() as cleanup:
        servers = [_start_xvfb(cleanup) for _ in range(count if shutil.which("Xvfb") else 0)]
        private = [name for name in map(_display_name, servers) if name]
        screens = []
        for name in private or filter(None, [os.environ.get("DISPLAY")]):
            with suppress(error.DisplayError, error.ConnectionClosedError, OSError):
                screens.append(Screen(name, bool(private)))
                cleanup.callback(screens[-1].close)
        yield screens


def _start_xvfb(cleanup: ExitStack) -> subprocess.Popen[bytes]:
    """Start a server. Thanks to `-terminate`, it ends by itself even if mapkit is killed."""
    server = subprocess.Popen(
        [*_XVFB, "-displayfd", "1"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    cleanup.enter_context(server)
    cleanup.callback(server.terminate)
    return server


def _display_name(server: subprocess.Popen[bytes]) -> str | None:
    assert server.stdout
    ready, _, _ = select.select([server.stdout], [], [], _XVFB_START_SECONDS)
    number = server.stdout.readline().strip() if ready else b""
    return f":{number.decode()}" if number.isdigit() else None
