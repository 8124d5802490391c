"""Every level of several files, one by one, for the commands that give a row for each."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mapkit.core.configuration import Configuration
from mapkit.core.errors import MapkitError
from mapkit.core.map_file import MapFile
from mapkit.core.parts import format_of
from mapkit.core.words import visible
from mapkit.tasks.load import Loader


class ListedLevel(NamedTuple):
    path: str
    file: MapFile | None
    """The file, with this level as its current one; None if it could not be read."""
    error: MapkitError | None = None
    expected_to_fail: bool = False

    @property
    def number(self) -> int | None:
        """The level's number, or None if the game's files hold only one."""
        if self.file and format_of(self.file.game).several_levels:
            return self.file.index + 1
        return None

    @property
    def label(self) -> str:
        several = self.file and len(self.file.levels) > 1
        return visible(self.path) + (f" #{self.number}" if several else "")


def levels_of(loader: Loader, paths: Iterable[str]) -> Iterator[ListedLevel]:
    for path in paths:
        to_fail = False
        try:
            to_fail = loader.expect(path) != "valid"
            file = loader.open(path)
        except MapkitError as error:
            yield ListedLevel(path, None, error, to_fail)
            continue
        if not isinstance(file, Configuration):
            yield from levels_in(file, to_fail)
        elif not loader.mixed:  # a configuration among many files is skipped
            yield ListedLevel(path, None, file.not_a_map(), to_fail)


def levels_in(file: MapFile, expected_to_fail: bool = False) -> Iterator[ListedLevel]:
    for number in range(1, len(file.levels) + 1):
        yield ListedLevel(file.path or "", file.at(number), None, expected_to_fail)
