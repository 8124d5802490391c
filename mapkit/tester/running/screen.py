"""X displays, on each of which mapkit looks for the window of one program at a time."""

import io
import os
import select
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from typing import Any

from Xlib import X, display, error
from Xlib.ext import res

from mapkit.tester.running.window import Window

_XVFB = ("Xvfb", "-screen", "0", "3840x2160x24", "-nolisten", "tcp", "-terminate")
_XVFB_START_SECONDS = 20
_SMALLEST_WINDOW = 2  # toolkits make helper windows of one pixel


class Screen:
    def __init__(self, name: str, private: bool) -> None:
        self.name = name
        self.private = private
        with redirect_stdout(io.StringIO()):  # python-xlib prints its warnings
            self._display = display.Display(name)
        self._display.set_error_handler(lambda *error: None)
        screen = self._display.screen()
        self.size: tuple[int, int] = screen.width_in_pixels, screen.height_in_pixels
        screen.root.change_attributes(event_mask=X.SubstructureNotifyMask)
        self._key_repeat = self._display.get_keyboard_control().global_auto_repeat
        self._created: list[Any] = []
        own = screen.root.create_pixmap(1, 1, 1)
        self.knows_owners = private or self._owner(own) == os.getpid()
        """Whether mapkit can tell the program's windows from others, which must never get keys."""

    def close(self) -> None:
        with suppress(Exception):
            self._display.close()

    def environment(self, inherited: dict[str, str]) -> dict[str, str]:
        """The program's environment. Under Wayland, GLFW uses X only if the session says so."""
        kept = {name: value for name, value in inherited.items() if name != "WAYLAND_DISPLAY"}
        return kept | {"DISPLAY": self.name, "XDG_SESSION_TYPE": "x11"}

    def restore(self) -> None:
        """Restore key repeat, which MiniLibX turns off and a killed program leaves off."""
        self._display.sync()
        self._display.change_keyboard_control(auto_repeat_mode=self._key_repeat)
        self._display.sync()

    def forget_windows(self) -> None:
        self._display.sync()
        self._collect()
        self._created = []

    def window(self, process_group: int) -> Window | None:
        """The program's window, if one is showing."""
        self._collect()
        for window in list(self._created):
            try:
                showing = window.get_attributes().map_state == X.IsViewable
                if showing and (size := window.get_geometry()).width >= _SMALLEST_WINDOW:
                    if self._belongs(window, process_group):
                        return Window(self._display, window, size.width, size.height, self.private)
                    self._created.remove(window)
            except error.XError:
                self._created.remove(window)
        return None

    def _collect(self) -> None:
        while self._display.pending_events():
            event = self._display.next_event()
            if event.type == X.CreateNotify:
                self._created.append(event.window)

    def _belongs(self, window: Any, process_group: int) -> bool:
        if self.private or not self.knows_owners:
            return True
        with suppress(OSError):
            return (owner := self._owner(window)) is not None and os.getpgid(owner) == process_group
        return False

    def _owner(self, resource: Any) -> int | None:
        """The id of the process that created the resource, if the server can tell."""
        if not self._display.has_extension("X-Resource"):
            return None
        question = {"client": resource.id, "mask": res.LocalClientPIDMask}
        with suppress(error.XError):
            answers = self._display.res_query_client_ids([question]).ids
            return next((int(pid) for answer in answers for pid in answer.value), None)
        return None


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
