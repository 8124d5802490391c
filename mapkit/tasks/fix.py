"""Fix a map file, and show what changed."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from mapkit.check.checker import check
from mapkit.check.fixer import final_newline_change, fix, set_final_newline
from mapkit.core.configuration import Configuration, GameFile
from mapkit.core.errors import MapkitError
from mapkit.core.format import SURE
from mapkit.core.map_file import MapFile
from mapkit.core.registry import Registry
from mapkit.core.text import Text
from mapkit.core.words import visible
from mapkit.formats.level_io import file_text, level_bytes, map_bytes, read_map
from mapkit.formats.wrong_game import likelihood_of, lookalike


class Outcome(NamedTuple):
    before: GameFile
    after: GameFile
    changes: tuple[str, ...] = ()
    left_because: str = ""
    """Why the file was not touched, if it was passed over."""

    def diff(self) -> Iterator[str]:
        """A unified diff, with invisible characters escaped."""
        from difflib import unified_diff

        name = visible(self.before.path or "")
        old, new = _shown_lines(self.before), _shown_lines(self.after)
        for line in unified_diff(old, new, name, name, lineterm=""):
            yield from line.split("\n")


def _shown_lines(file: GameFile) -> list[str]:
    text = map_bytes(file).decode(file_text(file).layout.encoding, "surrogateescape")
    *lines, unended = map(visible, text.split("\n"))
    return [*lines, f"{unended}\n\\ No newline at end of file"] if unended else lines


def fix_file(
    file: GameFile, games: Registry, *, repair: bool, final_newline: bool | None
) -> Outcome:
    ignore = file.settings.ignore
    if reason := reason_to_leave(file, games):
        return Outcome(file, file, left_because=reason)
    if isinstance(file, Configuration):
        return _fix_configuration(file, final_newline)
    if file.level.source is None and file.path:
        if check(file.level, ignore):
            error = MapkitError("rewriting a Tiled file would lose its other layers and art")
            raise error.hinting(
                f"convert it first with `mapkit export -o map{file.game.extension}`"
            )
        return Outcome(file, file)
    results = [fix(level, repair=repair, ignore=ignore) for level in file.levels]
    if final_newline is not None:
        results[-1] = set_final_newline(results[-1], final_newline, ignore)
        # A rule may have added the newline that was then removed.
        results = [
            result._replace(changes=()) if level_bytes(result.level) == level_bytes(old) else result
            for old, result in zip(file.levels, results, strict=True)
        ]
    changes = tuple(
        f"level {number}: {change}" if len(results) > 1 else change
        for number, result in enumerate(results, 1)
        for change in result.changes
    )
    after = replace(file, levels=tuple(result.level for result in results))
    if changes and (len(results) > 1 or file.heading):  # the levels' lines may have moved
        text = Text.decode(map_bytes(after))
        after = read_map(text, file.game, file.settings, file.path, file.level.filename)
    return Outcome(file, after if changes else file, changes)


def _fix_configuration(file: Configuration, final_newline: bool | None) -> Outcome:
    """Any fix of a configuration's fault would be a guess, so only its final newline changes."""
    if final_newline is None or not (change := final_newline_change(file.text, final_newline)):
        return Outcome(file, file)
    text = file.text.edited({}, file.text.layout._replace(final_newline=final_newline))
    return Outcome(file, replace(file, text=text), (change,))


def reason_to_leave(file: GameFile, games: Registry) -> str:
    """What mapkit only guessed must not change a file."""
    game = file.game
    levels = file.levels if isinstance(file, MapFile) else ()
    if file.settings.expect != "valid":
        return "mapkit.toml expects it to fail"
    if any(level.source is None for level in levels):
        return ""
    if any(level.source and level.source.foreign for level in levels):
        return f"it is mostly not the tiles of {game.title}, and so no map of it"
    if other := lookalike(file, games):
        return f"it looks like a map of {other.title}, not of {game.title}"
    if file.guessed and likelihood_of(file) < SURE:
        return f"that it is a map of {game.title} is only a guess; name its game"
    return ""
