"""Run the user's own program on a copy of a map."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress

from mapkit.core.errors import MapkitError, reason
from mapkit.core.words import visible
from mapkit.formats.disk import write_file
from mapkit.formats.locations import project_root
from mapkit_editor.model import storage
from mapkit_editor.model.background import in_background
from mapkit_editor.model.document import Document
from mapkit_editor.model.preferences import Preferences

MAX_OUTPUT = 64 << 10
"""How many bytes of the program's output are kept, counted from its end."""

_COLOUR_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


def chosen_program(preferences: Preferences, folder: str) -> str | None:
    """Find the program for a folder. Only preferences can name one, never a project's files."""
    folder = os.path.realpath(folder)
    while folder not in preferences.programs and os.path.dirname(folder) != folder:
        folder = os.path.dirname(folder)
    return preferences.programs.get(folder)


def choose_program(preferences: Preferences, folder: str, program: str) -> None:
    """Remember the program for the whole project that the folder is in."""
    _command(program)
    root, folder = os.path.realpath(project_root(folder)), os.path.realpath(folder)
    for key in {root, folder} if folder in preferences.programs else {root}:
        preferences.programs[key] = os.path.abspath(program)
    preferences.store()


class ProgramRun:
    """A running program. It starts in its own folder, where it expects to find its sprites."""

    def __init__(self, program: str, document: Document) -> None:
        name = os.path.basename(document.path or f"{document.stem}{document.game.extension}")
        self.title = visible(f"{os.path.basename(program)} {name}")
        self.received = 0
        """How many bytes of output the program has written."""
        self._output = b""
        self._stopped = False
        command = _command(program)
        self._scratch = tempfile.mkdtemp(prefix="mapkit-")
        source, sink = _terminal()
        try:
            write_file(copy := os.path.join(self._scratch, name), storage.contents(document))
            self._process = subprocess.Popen(
                [*command, copy],
                cwd=os.path.dirname(program),
                # On Windows a Python script would fail to print what the code page lacks.
                env={**os.environ, "PYTHONIOENCODING": "utf-8"},
                stdin=subprocess.DEVNULL,
                stdout=sink,
                stderr=sink,
                start_new_session=True,
            )
        except (OSError, MapkitError) as error:
            os.close(source)
            shutil.rmtree(self._scratch, ignore_errors=True)
            cause = reason(error) if isinstance(error, OSError) else error
            raise MapkitError(f"cannot run {visible(program)}: {cause}") from None
        finally:
            os.close(sink)
        in_background(lambda: self._read(source))

    @property
    def output(self) -> str:
        text = _COLOUR_CODES.sub("", self._output.decode("utf-8", "replace"))
        # A counter that overwrites its line shows its last value.
        lines = (line.rstrip("\r").rpartition("\r")[2] for line in text.split("\n"))
        return "\n".join(visible(line.expandtabs()) for line in lines)

    @property
    def status(self) -> int | None:
        return self._process.poll()

    @property
    def ending(self) -> str:
        if (status := self.status) is None:
            return "Running..."
        if self._stopped:
            return "Stopped"
        return f"Exit status {status}" if status >= 0 else f"Killed: {signal.strsignal(-status)}"

    def stop(self) -> None:
        """Kill the program and its child processes, and remove the copy of the map."""
        if self.status is None:
            self._stopped = True
            with suppress(OSError):
                _kill_tree(self._process.pid)
            self._process.kill()
            self._process.wait()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _read(self, source: int) -> None:
        with suppress(OSError):  # a closed pty raises an error instead of returning no bytes
            while chunk := os.read(source, MAX_OUTPUT):
                self._output = (self._output + chunk)[-MAX_OUTPUT:]
                self.received += len(chunk)
        os.close(source)


def _command(program: str) -> list[str]:
    if not os.path.isfile(program):
        raise MapkitError(f"there is no program {visible(program)}: build it, or choose another")
    is_script = program.lower().endswith(".py")
    if is_script and sys.platform == "win32":
        # Windows calls every file executable, and its `python3` may only open the app store.
        return [shutil.which("py") or sys.executable, "-u", program]
    if is_script and not os.access(program, os.X_OK):
        return [shutil.which("python3") or sys.executable, program]
    if not os.access(program, os.X_OK):
        raise MapkitError(f"{visible(program)} is not executable")
    return [program]


def _kill_tree(pid: int) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
    else:
        os.killpg(pid, signal.SIGKILL)


def _terminal() -> tuple[int, int]:
    """Open a pty and return its read and write ends. Into a pipe, `printf` would buffer."""
    return os.pipe() if sys.platform == "win32" else os.openpty()
