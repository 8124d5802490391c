"""Fix one file in memory, and show what changed."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from mapkit.check.checker import check
from mapkit.check.fixer import FixResult, final_newline_change, fix, set_final_newline
from mapkit.core.configuration import Configuration, GameFile
from mapkit.core.errors import MapkitError
from mapkit.core.format import SURE
from mapkit.core.map_file import MapFile
from mapkit.core.text import Text
from mapkit.core.words import visible
from mapkit.formats.disk import file_id
from mapkit.formats.level_io import file_text, level_bytes, map_bytes, read_map
from mapkit.formats.locations import relative_path
from mapkit.formats.wrong_game import likelihood_of, lookalike
from mapkit.tasks.load import STDIN, Loader


class FixedFile(NamedTuple):
    """A file before and after its fixes."""

    before: GameFile
    after: GameFile
    changes: tuple[str, ...] = ()
    left_because: str = ""
    """Why no fix was even tried, if none was."""
    refusals: tuple[str, ...] = ()
    """For each level whose fix or repair a guard refused, the reason."""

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
    file: GameFile, loader: Loader, *, repair: bool, final_newline: bool | None
) -> FixedFile:
    """Fix each level of a file, in memory."""
    ignore = file.settings.ignore
    if reason := reason_to_leave(file, loader):
        return FixedFile(file, file, left_because=reason)
    if isinstance(file, Configuration):
        return _fix_configuration(file, final_newline)
    if is_from_tiled(file):
        if check(file.level, ignore):
            error = MapkitError("rewriting a Tiled file would lose its other layers and art")
            raise error.hinting(
                f"convert it first with `mapkit export -o map{file.game.extension}`"
            )
        return FixedFile(file, file)
    results = [fix(level, repair=repair, ignore=ignore) for level in file.levels]
    if final_newline is not None:
        results[-1] = set_final_newline(results[-1], final_newline, ignore)
        # A rule may have added the newline that was then removed.
        results = [
            result._replace(changes=()) if level_bytes(result.level) == level_bytes(old) else result
            for old, result in zip(file.levels, results, strict=True)
        ]
    return _assembled(file, results)


def _assembled(file: MapFile, results: Sequence[FixResult]) -> FixedFile:
    changes: list[str] = []
    refusals = []
    for number, result in enumerate(results, 1):
        prefix = f"level {number}: " if len(results) > 1 else ""
        changes += (prefix + change for change in result.changes)
        if result.refusal:
            refusals.append(prefix + result.refusal)
    after = replace(file, levels=tuple(result.level for result in results)) if changes else file
    if changes and (len(results) > 1 or file.heading):  # the levels' lines may have moved
        text = Text.decode(map_bytes(after))
        after = read_map(text, file.game, file.settings, file.path, file.level.filename)
    return FixedFile(file, after, tuple(changes), refusals=tuple(refusals))


def is_from_tiled(file: MapFile) -> bool:
    return file.level.source is None and bool(file.path)


def _fix_configuration(file: Configuration, final_newline: bool | None) -> FixedFile:
    """Any fix of a configuration's fault would be a guess, so only its final newline changes."""
    if final_newline is None or not (change := final_newline_change(file.text, final_newline)):
        return FixedFile(file, file)
    text = file.text.edited({}, file.text.layout._replace(final_newline=final_newline))
    return FixedFile(file, replace(file, text=text), (change,))


def expected_failure(path: str | None, loader: Loader) -> str:
    """Say that the file at `path` is expected to fail, if it is under any of its names."""
    if path is None or path == STDIN:
        return ""
    if loader.expect(path) != "valid":
        return "mapkit.toml expects it to fail"
    names = [path, os.path.realpath(path)] if os.path.islink(path) else [path]
    for name in names:
        with suppress(MapkitError):  # a link may lead into a project that cannot be read
            failures = loader.project(name).expected_failures
            if failures and (other := failures.get(file_id(path))):
                return f"it is also {visible(relative_path(other))}, which is expected to fail"
    return ""


def reason_to_leave(file: GameFile, loader: Loader) -> str:
    """Why `fix` must not touch a file: it is meant to fail, or it may be no map of its game."""
    game = file.game
    levels = file.levels if isinstance(file, MapFile) else ()
    if file.settings.expect != "valid":
        return "mapkit.toml expects it to fail"
    if reason := expected_failure(file.path, loader):
        return reason
    if any(level.source is None for level in levels):
        return ""
    if any(level.source and level.source.foreign for level in levels):
        return f"it is mostly not the tiles of {game.title}, and so no map of it"
    if other := lookalike(file, loader.games(file.path)):
        return f"it looks like a map of {other.title}, not of {game.title}"
    if file.guessed and likelihood_of(file) < SURE:
        return f"that it is a map of {game.title} is only a guess; name its game"
    return ""
