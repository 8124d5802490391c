"""How a folder's window was left: its tabs, their views and the layout.

Each folder has a file of its own under `sessions/` in the data folder, so that two windows do not
overwrite each other's.
"""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass
from hashlib import sha256
from typing import Any

from mapkit.core.errors import MapkitError
from mapkit.formats.disk import make_folder, read_file, write_file
from mapkit.formats.locations import data_folder
from mapkit_editor.model.panels import Panels
from mapkit_editor.model.viewport import ZOOMS
from mapkit_editor.model.workspace import Workspace

SESSION_VERSION = 1
_UNREADABLE = (MapkitError, ValueError, TypeError, KeyError, OverflowError, RecursionError)


@dataclass(frozen=True)
class Tab:
    path: str
    game: str
    level: int
    """The index of the current level."""
    size: tuple[int, int]
    """That level's width and height. The view is restored only while they stay the same."""
    view: tuple[float, int, int] | None
    """The zoom and the position of the map's corner, or None if the map fits the window."""

    @classmethod
    def of(cls, space: Workspace) -> "Tab":
        document, view = space.document, space.viewport
        assert document.path
        return cls(
            os.path.abspath(document.path),
            document.game.name,
            document.index,
            (document.bounds.width, document.bounds.height),
            None if view.fitted else (view.zoom, view.x, view.y),
        )

    @classmethod
    def from_json(cls, record: Any) -> "Tab":
        view = None
        if record["view"]:
            zoom, x, y = record["view"]
            view = min(ZOOMS[-1], max(ZOOMS[0], zoom)), int(x), int(y)
        level = max(0, int(record["level"]))
        return cls(str(record["path"]), str(record["game"]), level, _pair(record["size"]), view)

    def apply_to(self, space: Workspace) -> None:
        document, view = space.document, space.viewport
        document.turn_to(min(self.level, document.level_count - 1))
        if self.view and self.size == (document.bounds.width, document.bounds.height):
            (view.zoom, view.x, view.y), view.fitted = self.view, False


@dataclass(frozen=True)
class LastSession:
    tabs: list[Tab]
    current: str
    """The path of the current tab."""
    panels: Panels
    folder_panel: bool
    window: tuple[int, int] | None
    """The window's size, in logical pixels."""

    @classmethod
    def load(cls, folder: str) -> "LastSession | None":
        """Return None if the folder has no session that can be read. It then opens afresh."""
        with suppress(*_UNREADABLE):
            record = json.loads(read_file(_path_for(folder)))
            if record["version"] == SESSION_VERSION:
                return cls(
                    [Tab.from_json(tab) for tab in record["tabs"]],
                    str(record["current"]),
                    Panels.from_json(record["panels"]),
                    bool(record["folder_panel"]),
                    _pair(record["window"]) if record["window"] else None,
                )
        return None

    def store(self, folder: str) -> None:
        path = _path_for(folder)
        with suppress(*_UNREADABLE):
            if json.loads(read_file(path))["version"] > SESSION_VERSION:
                return  # it is a newer mapkit's
        with suppress(MapkitError):  # a full disk must not keep the editor from closing
            make_folder(os.path.dirname(path))
            record = {"version": SESSION_VERSION, "folder": folder, **asdict(self)}
            write_file(path, json.dumps(record, indent=1).encode())


def _pair(numbers: Any) -> tuple[int, int]:
    first, second = numbers
    return int(first), int(second)


def _path_for(folder: str) -> str:
    digest = sha256(os.fsencode(os.path.realpath(folder))).hexdigest()
    return data_folder("sessions", f"{digest[:16]}.json")
