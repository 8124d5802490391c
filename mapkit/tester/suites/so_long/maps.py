"""so_long's cases: valid maps, disputed ones, broken ones and bad names."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from mapkit.core.level import Level
from mapkit.core.options import Options
from mapkit.formats.level_io import level_text
from mapkit.games.so_long import GAME
from mapkit.tasks.generate import Recipe
from mapkit.tester.cases import CONTROL, Case, Dialect, Expectation, join_lines
from mapkit.tester.suites.so_long.broken_maps import broken_cases
from mapkit.tester.window_games.planner import LARGE, argument_cases, wrong_names

CONTROL_SIZES = ((13, 7), (7, 5), (21, 11))
"""The control map's sizes, which are tried in turn since a program may have size limits."""

_SHAPES = {
    "smallest": "11111 1PCE1 11111",
    "tall": "111 1P1 101 1C1 1E1 111",
    "square": "11111 1P001 10C01 100E1 11111",
    "sealed-empty-room": "111111111 1P0C0E101 100000101 111111111",
    "full-of-collectibles": "1111111 1PCCCC1 1CCCCC1 1CCCCE1 1111111",
    "exit-beside-start": "1111111 1EP00C1 1111111",
    "way-leads-up-and-left": "1111111 1E000C1 1111101 1C000P1 1111111",
}
_OLDER_SHAPES = {
    "several-exits": "1111111 1EPC0E1 1111111",
    "several-starts": "1111111 1PC0EP1 1111111",
}
_LARGE_SIZE = (56, 30)


def generated(options: Options, seed: int, size: tuple[int, int], style: str = "rooms") -> Level:
    """A random level that any program should accept, however it treats the exit or enemies."""
    plain = GAME.configure(
        {"collectibles": 3, "spawn-distance": min(options.whole("spawn-distance"), 2)}
    )
    return Recipe(GAME, plain, size, style).generate(seed).with_options(options)


def from_rows(rows: str) -> str:
    return rows.replace(" ", "\n") + "\n"


@dataclass(frozen=True)
class Maps:
    control: Level
    dialect: Dialect
    seed: int
    largest: tuple[int, int] | None = None
    """The most columns and rows that the program can be expected to show, if more than `size`."""

    @property
    def size(self) -> tuple[int, int]:
        return self.control.grid.width, self.control.grid.height

    def case(
        self, name: str, text: str, expect: Expectation = "accept", why: str = "the map is valid"
    ) -> Case:
        return Case(name, expect, why, self.dialect.encode(text), extension=".ber")

    def control_case(self) -> Case:
        return self.case(CONTROL, level_text(self.control))

    def cases(self) -> list[Case]:
        text = level_text(self.control)
        return [
            *self._valid(),
            *self._disputed(),
            *broken_cases(self.control, self.dialect, self.seed),
            *(self.judged(f"extension/{name}", text, name) for name in wrong_names("map", ".ber")),
            *argument_cases(self.control_case()),
        ]

    def judged(
        self, name: str, text: str, filename: str = "", options: Options | None = None
    ) -> Case:
        """A case whose expectation is the validator's verdict."""
        case = replace(self.case(name, text), filename=filename)
        case = case.validated(GAME, options or self.control.options, {"enemy-in-the-way"})
        lines, (columns, rows) = text.split(), self.largest or self.size
        if case.expect == "accept" and (len(lines[0]) > columns or len(lines) > rows):
            return replace(case, expect="either", why="the map may be larger than the screen")
        return case

    def from_lines(self, name: str, lines: Iterable[str]) -> Case:
        return self.judged(name, join_lines(lines))

    def _valid(self) -> Iterator[Case]:
        for name, rows in _SHAPES.items():
            yield self.judged(f"valid/{name}", from_rows(rows))
        for style, size in (("maze", (15, 9)), ("cave", (19, 9))):
            level = generated(self.control.options, self.seed, size, style)
            yield self.judged(f"valid/{style}", level_text(level))
        yield self.judged("valid/dots-in-the-name", level_text(self.control), "level.1.ber")
        yield self.judged(LARGE, self._large())
        for option, rows in _OLDER_SHAPES.items():
            if self.control.options.flag(option):
                yield self.judged(f"valid/{option}", from_rows(rows))

    def _large(self) -> str:
        """A map of many collectibles, as large as fits with a row and a column to spare for a
        frame.
        """
        width, height = _LARGE_SIZE
        if self.largest:
            width, height = min(width, self.largest[0] - 1), min(height, self.largest[1] - 1)
        inside = [
            "".join("C" if (x + 2 * y) % 5 == 0 else "0" for x in range(width - 2))
            for y in range(height - 2)
        ]
        inside[0], inside[-1] = "P" + inside[0][1:], inside[-1][:-1] + "E"
        return from_rows(" ".join(["1" * width, *(f"1{row}1" for row in inside), "1" * width]))

    def _disputed(self) -> Iterator[Case]:
        text = level_text(self.control)
        for name, other in self.dialect.variations().items():
            why = f"the file has {other}"
            yield replace(self, dialect=other).case(f"disputed/{name}", text, "either", why)
        yield self.judged("disputed/walking-over-the-exit", from_rows("1111111 1P0E0C1 1111111"))
        yield self.judged("disputed/named-just-ber", text, ".ber")
        wide = from_rows(f"{'1' * 250} 1PCE{'0' * 245}1 {'1' * 250}")
        why = "the map is larger than the screen"
        yield self.case("disputed/larger-than-screen", wide, "either", why)
