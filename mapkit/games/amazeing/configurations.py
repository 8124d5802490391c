"""The configuration: `KEY=VALUE` lines that ask a program for a maze."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple, TypeVar

from mapkit.core.configuration import Configuration, Configurations, Request
from mapkit.core.game import Game
from mapkit.core.level import Level
from mapkit.core.options import Options
from mapkit.core.rule import MAX_MARKS, Fault, Rule
from mapkit.core.text import Position, Text
from mapkit.core.words import listed, nearest_name, quoted
from mapkit.formats.level_io import blank_level
from mapkit.games.amazeing import footer
from mapkit.games.amazeing.footer import Footer, Point
from mapkit.games.amazeing.sniff import EXAMPLES, is_config
from mapkit.games.amazeing.solution import footer_of

T = TypeVar("T")

_WRAPPERS = "\"'`“”‘’()[]{}"  # noqa: RUF001
_MAX_KEYS_COMPARED = 100


class MazeRequest(Request):
    noun = "maze"

    def __init__(self, text: Text) -> None:
        reader = _Reader(text)
        width = reader.value("WIDTH", _size, "a whole number above 0")
        height = reader.value("HEIGHT", _size, "a whole number above 0")
        entry, exit = (reader.point(key, width, height) for key in ("ENTRY", "EXIT"))
        if entry and entry == exit:
            reader.blame("EXIT", f"ENTRY and EXIT are both {entry}", "make them different cells")
        self._asked = footer.Request(width, height, entry, exit)
        self.output = reader.value("OUTPUT_FILE", _file_name, "the name of a file")
        perfect = reader.value("PERFECT", _truth, "True or False")
        self.options = {} if perfect is None else {"perfect": perfect}
        self.seed = _whole(reader.settings["SEED"].value) if "SEED" in reader.settings else None
        faults = [*reader.faults, *reader.missing_keys()]
        self.faults = sorted(faults, key=lambda fault: list(fault.positions))

    def blank(self, game: Game, options: Options) -> Level:
        from mapkit.games.amazeing.generator import refuse_size

        width, height, entry, exit = self._asked
        size = width or 0, height or 0
        refuse_size(*size)
        return blank_level(game, options, size).with_header(Footer(entry, exit))

    def attached_to(self, level: Level) -> Level:
        return level.with_header(replace(footer_of(level), request=self._asked))


def _whole(value: str) -> int | None:
    return int(value) if re.fullmatch("[0-9]{1,100}", value) else None


def _size(value: str) -> int | None:
    return _whole(value) or None


def _truth(value: str) -> bool | None:
    return {"true": True, "false": False}.get(value.lower())


def _file_name(value: str) -> str | None:
    return value if value and value == value.strip(_WRAPPERS) else None


class _Setting(NamedTuple):
    value: str
    position: Position
    """Where the value starts."""


class _Reader:
    def __init__(self, text: Text) -> None:
        self.settings: dict[str, _Setting] = {}
        self.faults: list[Fault] = []
        self._unreadable_keys: set[str] = set()
        malformed = []
        for number, line in enumerate(text.lines, text.first_line):
            if not line.strip() or line.lstrip().startswith("#"):
                continue
            key, equals, value = line.partition("=")
            if equals and key.strip():
                position = number, len(line) - len(value.lstrip()) + 1
                self.settings[key.strip().upper()] = _Setting(value.strip(), position)
            else:
                malformed.append((number, len(line) - len(line.lstrip()) + 1))
                self._unreadable_keys.add(re.split(r"\W", line.strip(), maxsplit=1)[0].upper())
        if malformed:
            others = f", nor are {len(malformed) - 1:,} more" if len(malformed) > 2 else ""
            others = ", nor is 1 more" if len(malformed) == 2 else others
            message = f"the line {quoted(text.line(malformed[0][0]).strip())} is not KEY=VALUE"
            hint = "write KEY=VALUE, or start the line with # to make it a comment"
            shown = malformed[:MAX_MARKS]
            self.faults.append(Fault(message + others, hint, positions=shown, total=len(malformed)))

    def blame(self, key: str, message: str, hint: str) -> None:
        self.faults.append(Fault(message, hint, positions=[self.settings[key].position]))

    def value(self, key: str, parse: Callable[[str], T | None], expected: str) -> T | None:
        if key not in self.settings:
            return None
        typed = self.settings[key].value
        if (value := parse(typed)) is None:
            hint = f"write it like {key}={EXAMPLES[key]}"
            if "#" in typed:
                hint = "put the comment on a line of its own"
            elif any(char in _WRAPPERS for char in typed):
                hint += ", with no quotes or brackets"
            seen = f"not {quoted(typed)}" if typed else "but it is empty"
            self.blame(key, f"{key} must be {expected}, {seen}", hint)
        return value

    def point(self, key: str, width: int | None, height: int | None) -> Point | None:
        point = self.value(key, Point.parse, "x,y")

        def fits(x: int, y: int) -> bool:
            return 0 <= x < (width or x + 1) and 0 <= y < (height or y + 1)

        if point is None or fits(*point):
            return point
        hint = "x is the column and y the row, both from 0"
        if fits(*point.swapped()):
            hint = f"swap x and y, to {point.swapped()}: the column comes first"
        elif width and height:
            hint = f"x goes from 0 to {width - 1}, and y from 0 to {height - 1}"
        self.blame(key, f"{key} {point} is outside the maze", hint)
        return None

    def missing_keys(self) -> Iterator[Fault]:
        others = [key for key in self.settings if key not in EXAMPLES][:_MAX_KEYS_COMPARED]
        absent = []
        for key in EXAMPLES:
            if key in self.settings or key in self._unreadable_keys:
                continue
            if slip := nearest_name(key, others):
                line = self.settings[slip].position[0]
                hint = f"write {key} for {quoted(slip)}"
                yield Fault(f"{key} is missing", hint, positions=[(line, 1)])
            else:
                absent.append(key)
        if absent:
            yield Fault(
                f"{listed(absent, limit=6)} {'are' if absent[1:] else 'is'} missing",
                f"add {listed([f'{key}={EXAMPLES[key]}' for key in absent], limit=6)}, or the like",
            )


def _bad_config(configuration: Configuration) -> list[Fault]:
    assert isinstance(configuration.request, MazeRequest)
    return configuration.request.faults


CONFIGURATIONS = Configurations(
    read=lambda text: MazeRequest(text) if is_config(text.string) else None,
    rules=[
        Rule(
            "bad-config",
            "A configuration lacks a key, or has a bad line or value. It needs WIDTH and HEIGHT "
            "above 0, ENTRY and EXIT as two different cells x,y, OUTPUT_FILE, and PERFECT as True "
            "or False, with no quotes or brackets.",
            _bad_config,
            title="Malformed configuration",
        )
    ],
)
