"""An X display on which a program's window can be seen: a private Xvfb, or the user's own."""

import io
import os
import select
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from typing import Any

_XVFB = ("Xvfb", "-screen", "0", "3840x2160x24", "-nolisten", "tcp", "-terminate")
_XVFB_START_SECONDS = 20
_SMALLEST_WINDOW = 2  # toolkits make helper windows of one pixel


class Screen:
    """Watches for one program's window at a time."""

    def __init__(self, name: str, private: bool) -> None:
        from Xlib import X, display

        self.name = name
        self.private = private
        with redirect_stdout(io.StringIO()):  # python-xlib prints its warnings
            self._display = display.Display(name)
        self._display.set_error_handler(lambda *error: None)
        self._display.screen().root.change_attributes(event_mask=X.SubstructureNotifyMask)
        self._display.sync()
        self._created: list[Any] = []

    def close(self) -> None:
        with suppress(Exception):
            self._display.close()

    def forget_windows(self) -> None:
        self._display.sync()
        self._collect()
        self._created = []

    def window(self, process_group: int) -> Any:
        """The program's window, if one is showing."""
        from Xlib import X, error

        self._collect()
        for window in list(self._created):
            try:
                showing = window.get_attributes().map_state == X.IsViewable
                large = showing and window.get_geometry().width >= _SMALLEST_WINDOW
                if large and (self.private or self._belongs(window, process_group)):
                    return window
            except error.XError:
                self._created.remove(window)
        return None

    def _collect(self) -> None:
        from Xlib import X

        while self._display.pending_events():
            event = self._display.next_event()
            if event.type == X.CreateNotify:
                self._created.append(event.window)

    def _belongs(self, window: Any, process_group: int) -> bool:
        """On a desktop other programs open windows too, and must never be sent keys."""
        from Xlib.ext import res

        if not self._display.has_extension("X-Resource"):
            return True
        question = {"client": window.id, "mask": res.LocalClientPIDMask}
        owners = [
            pid for id in self._display.res_query_client_ids([question]).ids for pid in id.value
        ]
        with suppress(OSError):
            return not owners or os.getpgid(owners[0]) == process_group
        return False


@contextmanager
def open_screens(count: int) -> Iterator[list[Screen]]:
    """As many private screens; failing that the user's one; failing that none."""
    from Xlib import error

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
    """With `-terminate` it also ends by itself if mapkit is killed."""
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
