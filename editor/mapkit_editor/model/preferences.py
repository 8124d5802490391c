"""What the editor remembers between runs. Losing it costs no work, so failures are silent."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field

from mapkit.core.errors import MapkitError
from mapkit.files.disk import make_folder, read_file, write_file
from mapkit.files.user_data import data_folder

PREFERENCES_VERSION = 1
_FILE = "editor.json"
_MAX_RECENT = 8


@dataclass
class Preferences:
    dark: bool = False
    grid: bool = False
    folder_panel: bool = True
    recent: list[str] = field(default_factory=list)
    programs: dict[str, str] = field(default_factory=dict)
    """The user's own program, by the folder of its project."""
    answers: dict[str, str] = field(default_factory=dict)
    """What was last typed into the dialogs that remember."""

    @classmethod
    def load(cls) -> "Preferences":
        """A value of the wrong type is dropped, and the others are kept."""
        preferences = cls()
        with suppress(MapkitError, ValueError, RecursionError):
            stored = json.loads(read_file(data_folder(_FILE)))
            for name, default in asdict(preferences).items():
                if isinstance(stored, dict) and _is_like(stored.get(name), default):
                    setattr(preferences, name, stored[name])
        return preferences

    def store(self) -> None:
        with suppress(MapkitError):
            make_folder(data_folder())
            record = {"version": PREFERENCES_VERSION, **asdict(self)}
            write_file(data_folder(_FILE), json.dumps(record, indent=1).encode())

    def toggle(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))
        self.store()

    def remember(self, *paths: str) -> None:
        self.recent = list(dict.fromkeys([*map(os.path.abspath, paths), *self.recent]))
        del self.recent[_MAX_RECENT:]
        self.store()

    def recent_paths(self) -> list[str]:
        """Of files and folders."""
        return [path for path in self.recent if os.path.exists(path)]


def _is_like(value: object, default: object) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return type(value) is type(default) and all(isinstance(item, str) for item in items)
