"""Start mapkit's own editor or player on an open map."""

import asyncio
import os
import tempfile
from collections.abc import Callable

from mapkit.core.errors import reason
from mapkit.core.map_file import MapFile
from mapkit.core.words import listed, visible
from mapkit.formats.locations import project_root
from mapkit.lsp.checking import Checked
from mapkit.tasks.processes import start_python

_MAIN = "from mapkit.cli import main; main()"
_POLL_SECONDS = 0.25


async def launch(
    command: str, checked: Checked, file: MapFile, complain: Callable[[str], None]
) -> None:
    """Run `mapkit COMMAND` on the file's current level, and pass on why if it cannot run."""
    if unsaved := [visible(os.path.basename(each.path)) for each in checked.unsaved()]:
        complain(f"Save {listed(unsaved)} first: mapkit's window reads only what is saved.")
        return
    buffer = checked.buffer
    level = ["--level", str(file.index + 1)] if len(file.levels) > 1 else []
    arguments, folder = [command, *level, buffer.path], project_root(os.path.dirname(buffer.path))
    try:
        # A pipe would break once the server has ended, and the window is meant to outlive it.
        with tempfile.TemporaryFile() as errors:
            process = start_python(_MAIN, arguments, errors=errors, folder=folder)
            while process.poll() is None:
                await asyncio.sleep(_POLL_SECONDS)
            errors.seek(0)
            lines = errors.read(1000).decode(errors="replace").splitlines()
    except OSError as error:
        complain(f"mapkit could not be started: {reason(error)}")
        return
    if process.returncode and lines:
        complain(visible(" ".join(lines[:2])))
