"""Fix a loaded map, and show what changed."""

from collections.abc import Iterator
from typing import NamedTuple

from mapkit.core.errors import MapkitError
from mapkit.core.level import Level
from mapkit.core.words import visible
from mapkit.files.writer import level_bytes
from mapkit.lint.fix import fix
from mapkit.tasks.load import Loaded


class Outcome(NamedTuple):
    before: Loaded
    after: Loaded
    changes: list[str]

    @property
    def data(self) -> bytes:
        return level_bytes(self.after.level)

    def advice(self, repair_was_tried: bool) -> str | None:
        """What to do about the errors that are left."""
        errors = [problem for problem in self.after.problems() if problem.spoils_play]
        if errors and repair_was_tried:
            return "no repair makes this level valid, so the level is left as it was"
        if errors and all(problem.fault.fix == "repair" for problem in errors):
            return "add --repair to let mapkit change the level"
        return None

    def diff(self) -> Iterator[str]:
        """A unified diff, with invisible characters escaped."""
        from difflib import unified_diff

        name = visible(self.before.path or "")
        old, new = _shown_lines(self.before.level), _shown_lines(self.after.level)
        for line in unified_diff(old, new, name, name, lineterm=""):
            yield from line.split("\n")


def _shown_lines(level: Level) -> list[str]:
    text = level_bytes(level).decode(level.layout.encoding, "surrogateescape")
    *lines, unended = map(visible, text.split("\n"))
    return [*lines, f"{unended}\n\\ No newline at end of file"] if unended else lines


def mend(loaded: Loaded, *, repair: bool, final_newline: bool | None) -> Outcome:
    level = loaded.level
    if level.source is None and loaded.path and loaded.problems():
        raise MapkitError(
            "rewriting a Tiled file would lose its other layers and art; convert it first with "
            f"`mapkit export -o map{level.game.notation.extension}`"
        )
    if level.source is None and loaded.path:
        return Outcome(loaded, loaded, [])
    ignore = loaded.settings.ignore
    level, changes = fix(level, repair=repair, final_newline=final_newline, ignore=ignore)
    return Outcome(loaded, loaded._replace(level=level), changes)
