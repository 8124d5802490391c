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
    recent: list[str] = field(default_factory=list)

    @classmethod
    def load(cls) -> "Preferences":
        with suppress(MapkitError, ValueError, LookupError, TypeError):
            stored = json.loads(read_file(data_folder(_FILE)))
            return cls(bool(stored["dark"]), bool(stored["grid"]), list(map(str, stored["recent"])))
        return cls()

    def store(self) -> None:
        with suppress(MapkitError):
            make_folder(data_folder())
            record = {"version": PREFERENCES_VERSION, **asdict(self)}
            write_file(data_folder(_FILE), json.dumps(record, indent=1).encode())

    def remember(self, path: str) -> None:
        self.recent = list(dict.fromkeys([os.path.abspath(path), *self.recent]))[:_MAX_RECENT]
        self.store()

    def recent_files(self) -> list[str]:
        return [path for path in self.recent if os.path.isfile(path)]
