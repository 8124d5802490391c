"""One run of the program, bounded in time and output, with the keys and picture of its window."""

import fcntl
import math
import os
import selectors
import struct
import subprocess
import termios
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from threading import Event

from mapkit.core.errors import MapkitError, reason
from mapkit.core.words import visible
from mapkit.formats.disk import stamp
from mapkit.tester.running.children import Children
from mapkit.tester.running.screen import Screen
from mapkit.tester.running.window import Picture, Window

LOOK_SECONDS = 0.03
"""How often a window's picture is fetched while waiting for it to change."""

_STROKE_SECONDS = 0.05
_FLOOD_BYTES = 32 << 20
_POLL_SECONDS = 0.005
_RECENT_SECONDS = 5
_TERMINAL_SIZE = (200, 400)
_LAST_READS = 32


class CancelledError(Exception):
    """Raised in a worker thread when the whole test run is being stopped."""


class Run:
    def __init__(self, folder: str, scratch: str, screen: Screen | None, cancel: Event) -> None:
        self.folder = folder
        self.scratch = scratch
        """The folder that holds the case's file."""
        self.streams = bytearray(), bytearray()
        """Standard output and standard error, each cut off at `_FLOOD_BYTES`."""
        self.printed = 0
        self._printed_at = -math.inf
        self._screen = screen
        self._cancel = cancel
        self._cleanup = ExitStack()
        self._selector = self._cleanup.enter_context(selectors.DefaultSelector())

    def start(self, command: Sequence[str], children: Children, terminal: bool) -> None:
        """Start the program. On a `terminal`, `printf` flushes each line and menus can wait."""
        environment = dict(os.environ)
        if self._screen:
            self._screen.forget_windows()
            self._cleanup.callback(self._screen.restore)
            environment = self._screen.environment(environment)
        if terminal:
            environment.setdefault("TERM", "xterm")
        self._files_before = self._file_stamps()
        self._started = time.monotonic()
        try:
            output = self._channel(self.streams[0], terminal)
            self._process = children.start(
                command,
                cwd=self.folder,
                env=environment,
                stdin=output if terminal else subprocess.DEVNULL,
                stdout=output,
                stderr=self._channel(self.streams[1], False),
            )
        except OSError as error:
            raise MapkitError(f"cannot run {visible(command[0])}: {reason(error)}") from None
        self._cleanup.callback(children.end, self._process)

    def close(self) -> None:
        self._cleanup.close()

    def _channel(self, kept: bytearray, terminal: bool) -> int:
        """Open a pipe or a terminal that is read into `kept`, and return the end to write to.

        That end stays open in this process too, so that no read meets the end of the file.
        """
        ours, theirs = os.openpty() if terminal else os.pipe()
        self._cleanup.callback(os.close, ours)
        self._cleanup.callback(os.close, theirs)
        if terminal:
            size = struct.pack("4H", *_TERMINAL_SIZE, 0, 0)
            fcntl.ioctl(theirs, termios.TIOCSWINSZ, size)
        self._selector.register(ours, selectors.EVENT_READ, kept)
        return theirs

    @property
    def status(self) -> int | None:
        """The exit status: None while the program runs, and negative if a signal killed it."""
        return self._process.poll()

    @property
    def ended(self) -> bool:
        return self.status is not None

    @property
    def flooding(self) -> bool:
        return self.printed > _FLOOD_BYTES

    @property
    def still_printing(self) -> bool:
        """Whether the program has printed lately, and not only as it started."""
        recent = max(time.monotonic() - _RECENT_SECONDS, (self._started + time.monotonic()) / 2)
        return self._printed_at > recent

    def files_written(self) -> list[str]:
        """The new or changed files in the program's folder, not counting its subfolders."""
        stamps = self._file_stamps().items()
        return [name for name, now in stamps if self._files_before.get(name) != now]

    def _file_stamps(self) -> dict[str, object]:
        with suppress(OSError), os.scandir(self.folder) as entries:
            return {e.name: stamp(e.path) for e in entries if e.is_file(follow_symlinks=False)}
        return {}

    def wait(
        self,
        seconds: float,
        until: Callable[[], object] = lambda: False,
        every: float = _POLL_SECONDS,
    ) -> bool:
        """Wait until the program ends or `until` holds. Returns False if time ran out first."""
        deadline = time.monotonic() + seconds
        while not (self.ended or until()):
            if self._cancel.is_set():
                raise CancelledError
            if time.monotonic() > deadline:
                return False
            self._read(every)
        for _ in range(_LAST_READS):  # The reads are bounded, since a child may keep writing.
            if not self._read(0):
                break
        return True

    def _read(self, patience: float) -> bool:
        """Read the output that arrives within `patience` seconds. Returns True if there was any."""
        ready = self._selector.select(patience)
        for key, _ in ready:
            chunk = os.read(key.fd, 1 << 16)
            self.printed += len(chunk)
            self._printed_at = time.monotonic()
            key.data.extend(chunk[: _FLOOD_BYTES - len(key.data)])
        return bool(ready)

    def window(self) -> Window | None:
        return self._screen.window(self._process.pid) if self._screen else None

    def window_closes(self, seconds: float) -> bool:
        """Wait for the window to close. Returns False if it is still open after `seconds`."""
        return self.wait(seconds, lambda: not self.window())

    def picture(self) -> Picture | None:
        return window.picture() if (window := self.window()) else None

    def wait_for_picture(self, seconds: float) -> bool:
        """Wait until the window is drawn. Returns False if it is still blank after `seconds`."""
        return self.wait(seconds, lambda: not ((w := self.window()) and w.is_blank()), LOOK_SECONDS)

    def picture_changes(self, before: Picture | None, seconds: float) -> bool:
        return self.wait(seconds, lambda: self.picture() != before, LOOK_SECONDS) and not self.ended

    def tap_repeatedly(self, keys: Sequence[str], seconds: float) -> None:
        """Press the keys again and again without pause, for `seconds` or until the window closes.

        Some programs act on each press or release, and others poll the keys once a frame.
        """
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and not self.window_closes(0):
            self.hold(keys, _STROKE_SECONDS)

    def press(self, keys: Iterable[str], seconds: float) -> None:
        """Type the keys into the window while it is open, taking `seconds` for each."""
        for key in keys:
            self.hold([key], seconds / 2)
            self.wait(seconds / 2)

    def hold(self, keys: Sequence[str], seconds: float) -> None:
        """Hold keys down together. Past half a second, X would start to repeat them."""
        if not self.ended and (window := self.window()):
            window.hold(keys, seconds)
