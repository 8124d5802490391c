"""What the editor remembers between runs."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field

from mapkit.core.errors import MapkitError
from mapkit.core.options import AUTO
from mapkit.core.words import listed, visible
from mapkit.formats.disk import make_folder, read_file, write_file
from mapkit.formats.locations import data_folder
from mapkit.games import BUILT_IN
from mapkit_editor.model.panels import Panels

PREFERENCES_VERSION = 2
_FILE = "editor.json"
_MAX_RECENT = 8


@dataclass
class Preferences:
    dark: bool = False
    grid: bool = False
    folder_panel: bool = True
    panels: Panels = field(default_factory=Panels)
    recent: list[str] = field(default_factory=list)
    programs: dict[str, str] = field(default_factory=dict)
    """The user's own program, by the folder of its project."""
    answers: dict[str, str] = field(default_factory=dict)
    """What was last typed into the dialogs that remember."""
    problem: str = ""
    """Why the stored file could not be read in full. While this is set, `store` does nothing."""

    @classmethod
    def load(cls) -> "Preferences":
        """Read the stored preferences. A value of the wrong type is dropped, and the rest kept."""
        preferences, path = cls(), data_folder(_FILE)
        try:
            if os.path.exists(path):
                preferences._take(json.loads(read_file(path)))
        except MapkitError as error:
            preferences.problem = str(error)
        except ValueError as error:
            preferences.problem = f"{visible(path)} cannot be read: {error}"
        except RecursionError:
            preferences.problem = f"{visible(path)} cannot be read: it is nested too deeply"
        return preferences

    def store(self) -> None:
        if self.problem:
            return
        with suppress(MapkitError):  # losing a preference is not worth an error message
            make_folder(data_folder())
            record = {"version": PREFERENCES_VERSION, **self._values()}
            write_file(data_folder(_FILE), json.dumps(record, indent=1).encode())

    def replace_stored(self) -> None:
        self.problem = ""
        self.store()

    def toggle(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))
        self.store()

    def fold(self, panel: str) -> None:
        """Fold a panel, or unfold it if it is folded."""
        self.panels.fold(panel, panel not in self.panels.folded)
        self.store()

    def reset_layout(self) -> None:
        self.panels, self.folder_panel = Panels(), True
        self.store()

    def remember(self, *paths: str) -> None:
        self.recent = list(dict.fromkeys([*map(os.path.abspath, paths), *self.recent]))
        del self.recent[_MAX_RECENT:]
        self.store()

    def recent_paths(self) -> list[str]:
        """List the recently opened files and folders that still exist."""
        return [path for path in self.recent if os.path.exists(path)]

    def _values(self) -> dict[str, object]:
        return {name: value for name, value in asdict(self).items() if name != "problem"}

    def _take(self, stored: object) -> None:
        if not isinstance(stored, dict):
            raise ValueError("it holds no JSON object")
        if (version := stored.get("version", 1)) not in (1, PREFERENCES_VERSION):
            raise ValueError(f"this mapkit knows version {PREFERENCES_VERSION}, not {version!r}")
        wrong = []
        defaults = self._values()
        panels = stored.get("panels", defaults.pop("panels"))
        for name, default in defaults.items():
            if _is_like(value := stored.get(name, default), default):
                setattr(self, name, value)
            else:
                wrong.append(f"'{name}'")
        if version == 1:
            self._spell_out_auto()
        self.panels = Panels.from_json(panels)
        if wrong:
            raise ValueError(f"the wrong kind of value is in {listed(wrong)}")

    def _spell_out_auto(self) -> None:
        """Version 1 kept `0` for a count that the generator chooses. Now 0 means none."""
        counts = {option.name for game in BUILT_IN for option in game.options if option.auto}
        for key, text in self.answers.items():
            if text.strip() == "0" and key.rpartition(" ")[2] in counts:
                self.answers[key] = AUTO


def _is_like(value: object, default: object) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return type(value) is type(default) and all(isinstance(item, str) for item in items)
