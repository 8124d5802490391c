"""One run of the program: bounded in time and output, and ended with all that it started."""

import os
import selectors
import signal
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Event
from typing import Any, Self

from mapkit.core.errors import MapkitError, reason
from mapkit.core.words import visible
from mapkit.tester.screen import Screen

_KEPT_BYTES = 16 << 10
_FLOOD_BYTES = 32 << 20
_POLL_SECONDS = 0.005


class CancelledError(Exception):
    """The whole test run is being stopped."""


class Run:
    def __init__(
        self, command: Sequence[str], folder: str, screen: Screen | None, cancel: Event
    ) -> None:
        self.screen = screen
        self._cancel = cancel
        self._printed = 0
        environment = dict(os.environ)
        if screen:
            screen.forget_windows()
            environment["DISPLAY"] = screen.name
            environment.pop("WAYLAND_DISPLAY", None)
        try:
            self._process = subprocess.Popen(
                command,
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise MapkitError(f"cannot run {visible(command[0])}: {reason(error)}") from None
        self.streams = bytearray(), bytearray()
        self._selector = selectors.DefaultSelector()
        for pipe, kept in zip(
            (self._process.stdout, self._process.stderr), self.streams, strict=True
        ):
            assert pipe
            self._selector.register(pipe, selectors.EVENT_READ, kept)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        # The session is the program's own, so its group holds nothing but the program's children.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._selector.close()
        self._process.__exit__(None, None, None)

    @property
    def status(self) -> int | None:
        """None while it runs, and negative for a signal."""
        return self._process.poll()

    @property
    def ended(self) -> bool:
        return self.status is not None

    @property
    def flooding(self) -> bool:
        return self._printed > _FLOOD_BYTES

    def window(self) -> Any:
        return self.screen.window(self._process.pid) if self.screen else None

    def window_width(self) -> int:
        """0 if it has no window, or has just closed it."""
        from Xlib import error

        try:
            return int(window.get_geometry().width) if (window := self.window()) else 0
        except error.XError:
            return 0

    def wait(self, seconds: float, until: Callable[[], object] = lambda: False) -> bool:
        """Until the program ends or the condition holds. False if time ran out first."""
        deadline = time.monotonic() + seconds
        while not (self.ended or until()):
            if self._cancel.is_set():
                raise CancelledError
            if time.monotonic() > deadline:
                return False
            self._read(_POLL_SECONDS)
        for _ in range(4):  # what it wrote last; bounded, since a child may write on
            self._read(0)
        return True

    def _read(self, patience: float) -> None:
        if not self._selector.get_map():
            time.sleep(patience / 5)
            return
        for key, _ in self._selector.select(patience):
            chunk = os.read(key.fd, 1 << 16)
            if not chunk:
                self._selector.unregister(key.fileobj)
            self._printed += len(chunk)
            key.data.extend(chunk[: _KEPT_BYTES - len(key.data)])

    def press(self, keys: Sequence[str], milliseconds: int) -> None:
        """Type into the program's window, if it is still there."""
        if not (self.screen and keys and (window := self.window())):
            return
        # On a desktop the focus can move, so there the keys are addressed to the window itself.
        target = [] if self.screen.private else ["--window", str(window.id)]
        command = [
            "xdotool",
            "windowfocus",
            str(window.id),
            "key",
            *target,
            "--delay",
            str(milliseconds),
            *keys,
        ]
        quiet = subprocess.DEVNULL
        environment = {**os.environ, "DISPLAY": self.screen.name}
        with subprocess.Popen(command, env=environment, stdout=quiet, stderr=quiet) as typist:
            try:
                self.wait(10 + len(keys) * milliseconds / 250, lambda: typist.poll() is not None)
                with suppress(subprocess.TimeoutExpired):
                    typist.wait(2 * milliseconds / 1000)
            finally:
                typist.kill()
        # A key left down would repeat into the next program on this screen.
        if typist.returncode and self.screen.private:
            subprocess.run(
                ["xdotool", "keyup", *set(keys)],
                env=environment,
                stdout=quiet,
                stderr=quiet,
                check=False,
            )
