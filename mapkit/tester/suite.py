"""All the cases of a run: valid maps, disputed ones, bad arguments, and the user's own."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from mapkit.core.errors import LoadError, MapkitError
from mapkit.core.level import Level
from mapkit.core.options import Options
from mapkit.core.words import visible
from mapkit.files.reader import read_level
from mapkit.files.writer import level_text
from mapkit.games.so_long import GAME
from mapkit.lint.check import check
from mapkit.tasks.find import find_maps
from mapkit.tasks.generate import Recipe
from mapkit.tasks.load import Loader
from mapkit.tester.cases import Case, Dialect
from mapkit.tester.faults import broken_cases

CONTROL_SIZES = ((13, 7), (7, 5), (21, 11))
"""Tried in turn, for a program with limits of its own."""

_SHAPES = {
    "smallest": "11111 1PCE1 11111",
    "tall": "111 1P1 101 1C1 1E1 111",
    "square": "11111 1P001 10C01 100E1 11111",
    "sealed-empty-room": "111111111 1P0C0E101 100000101 111111111",
    "full-of-collectibles": "1111111 1PCCCC1 1CCCCC1 1CCCCE1 1111111",
    "exit-beside-start": "1111111 1EP00C1 1111111",
    "way-leads-up-and-left": "1111111 1E000C1 1111101 1C000P1 1111111",
}
_WRONG_NAMES = ("map.txt", "map", "mapber", "map.be", "map.berr", "map.ber.txt", "map.BER")


def generated(options: Options, seed: int, size: tuple[int, int], style: str = "rooms") -> Level:
    """A level that any program should take, whatever it makes of the exit or of enemies."""
    plain = GAME.configure(
        {"collectibles": 3, "spawn-distance": min(options.whole("spawn-distance"), 2)}
    )
    return Recipe(GAME, plain, size, style).generate(seed).with_options(options)


def from_rows(rows: str) -> str:
    return rows.replace(" ", "\n") + "\n"


class Suite(NamedTuple):
    control: Level
    dialect: Dialect
    seed: int
    screen: tuple[int, int]
    """The most columns and rows that the program can be expected to show."""

    def cases(self) -> list[Case]:
        return [
            *self._valid(),
            *self._disputed(),
            *broken_cases(self.control, self.dialect, self.seed),
            *self._bad_arguments(),
        ]

    def judged(
        self, name: str, text: str, filename: str = "", options: Options | None = None
    ) -> Case:
        """A case whose expectation is the validator's verdict."""
        data = self.dialect.spell(text)
        level = read_level(data, GAME, options or self.control.options, filename or None)
        problems = check(level, {"line-endings", "enemy-in-the-way"})
        if errors := [problem for problem in problems if problem.is_error]:
            return Case(name, "reject", errors[0].message, data, filename)
        if problems:
            return Case(name, "either", problems[0].message, data, filename)
        if level.grid.width > self.screen[0] or level.grid.height > self.screen[1]:
            return Case(name, "either", "the map may be larger than the screen", data, filename)
        return Case(name, "accept", "the map is valid", data, filename)

    def own_cases(self, folder: str, loader: Loader) -> Iterator[Case]:
        paths = [path for path in find_maps([folder]).paths if path.lower().endswith(".ber")]
        if not os.path.isdir(folder) or not paths:
            raise MapkitError(f"there are no .ber files in {visible(folder)}")
        for path in paths:
            name = "own/" + os.path.relpath(path, folder).replace(os.sep, "/")
            try:
                level = loader.load(path).level
            except LoadError as error:
                yield Case(name, "either", f"mapkit cannot judge the file: {error}")
                continue
            assert level.source
            text = level.source.text.string + "\n" * (not level.layout.final_newline)
            yield self.judged(name, text, os.path.basename(path), level.options)

    def _valid(self) -> Iterator[Case]:
        for name, rows in _SHAPES.items():
            yield self.judged(f"valid/{name}", from_rows(rows))
        for style, size in (("maze", (15, 9)), ("cave", (19, 9))):
            level = generated(self.control.options, self.seed, size, style)
            yield self.judged(f"valid/{style}", level_text(level))
        yield self.judged("valid/dots-in-the-name", level_text(self.control), "level.1.ber")

    def _disputed(self) -> Iterator[Case]:
        text, dialect = level_text(self.control), self.dialect
        others = {
            "final-newline": dialect._replace(final_newline=not dialect.final_newline),
            "line-ends": dialect._replace(newline="\r\n" if dialect.newline == "\n" else "\n"),
        }
        for name, other in others.items():
            yield Case(f"disputed/{name}", "either", f"the file has {other}", other.spell(text))
        yield self.judged("disputed/walking-over-the-exit", from_rows("1111111 1P0E0C1 1111111"))
        yield self.judged("disputed/named-just-ber", text, ".ber")
        wide = f"{'1' * 250} 1PCE{'0' * 245}1 {'1' * 250}"
        why = "the map is larger than the screen"
        yield Case("disputed/larger-than-screen", "either", why, dialect.spell(from_rows(wide)))

    def _bad_arguments(self) -> Iterator[Case]:
        text = level_text(self.control)
        for name in _WRONG_NAMES:
            yield self.judged(f"extension/{name}", text, name)
        data = self.dialect.spell(text)
        yield Case("arguments/none", "reject", "no map is named", argument_count=0)
        yield Case("arguments/two", "reject", "two maps are named", data, argument_count=2)
        yield Case("arguments/missing-file", "reject", "the file does not exist")
        yield Case("arguments/folder", "reject", "the map is a folder", filename="folder.ber/")
