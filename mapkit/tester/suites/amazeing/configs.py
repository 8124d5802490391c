"""A-Maze-ing's cases: valid configurations, disputed ones, broken ones and bad arguments."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from mapkit.core.chance import Chance
from mapkit.core.errors import LoadError
from mapkit.core.text import Text
from mapkit.formats.disk import read_file
from mapkit.games.amazeing import GAME
from mapkit.games.amazeing.sniff import EXAMPLES
from mapkit.tester.cases import CONTROL, Case, Expectation, join_lines

Changes = Mapping[str, str | None]
"""Changes to a configuration: the new value of each key, or None to leave the key out."""

SEED = "SEED"
"""The commonest key for the seed. The subject names none."""
TOO_SMALL_FOR_42 = (6, 5)

_CONFIG_NAME = "config.txt"
_WIDTH, _HEIGHT = 15, 11
_OUTPUT, _OTHER_OUTPUT = "maze.txt", "another_name.txt"
_RANDOM_MAZES = 6
_UNWRITABLE = "OUTPUT_FILE cannot be written"
_EXPECTED: dict[Expectation, str] = {
    "accept": "a valid maze, as configured, in OUTPUT_FILE",
    "reject": "a message and no maze, since {}",
    "either": "a valid maze or a message, since {}",
}

_VALID: dict[str, Changes] = {
    "backwards": {"ENTRY": "14,10", "EXIT": "0,0"},
    "other-corners": {"ENTRY": "14,0", "EXIT": "0,10"},
    "entry-inside": {"ENTRY": "1,1", "EXIT": "13,9"},
    "exit-beside-entry": {"ENTRY": "0,0", "EXIT": "1,0"},
    "another-output-file": {"OUTPUT_FILE": _OTHER_OUTPUT},
}
_SIZES = {
    "wide": (25, 9),
    "tall": (11, 17),
    "even-sides": (20, 14),
    "too-small-for-42": TOO_SMALL_FOR_42,
}
_DISPUTED_SIZES = {
    "large": (60, 50, "a program may have a size limit"),
    "two-cells": (2, 1, "a program may have a least size"),
    "one-column": (1, 8, "a program may have a least size"),
    "two-by-two": (2, 2, "a program may have a least size"),
}
_BROKEN: dict[str, Changes] = {
    **{f"missing-key/{key}": {key: None} for key in EXAMPLES},
    **{f"empty-value/{key}": {key: ""} for key in EXAMPLES},
    **{
        f"bad-size/{key}-{name}": {key: value}
        for key in ("WIDTH", "HEIGHT")
        for name, value in {
            "zero": "0",
            "negative": "-15",
            "word": "ten",
            "fraction": "15.5",
        }.items()
    },
    **{
        f"bad-position/{key}-{name}": {key: value}
        for key in ("ENTRY", "EXIT")
        for name, value in {
            "one-number": "1",
            "three-numbers": "1,0,1",
            "letters": "a,b",
            "no-comma": "1 0",
            "negative": "-1,0",
            "right-of-the-maze": f"{_WIDTH},0",
            "below-the-maze": f"0,{_HEIGHT}",
        }.items()
    },
    "bad-position/entry-is-exit": {"ENTRY": "1,0", "EXIT": "1,0"},
    "bad-perfect/word": {"PERFECT": "maybe"},
    "bad-perfect/number": {"PERFECT": "42"},
}


def own_config(folder: str) -> Sequence[str]:
    """The lines of the program's own configuration, if it has one."""
    path = os.path.join(folder, _CONFIG_NAME)
    try:
        return Text.decode(read_file(path)).lines if os.path.isfile(path) else []
    except LoadError:
        return []


def further_keys(lines: Sequence[str]) -> dict[str, str]:
    """What a configuration sets beyond the subject's keys."""
    pairs = (map(str.strip, line.split("=", 1)) for line in lines if "=" in line)
    return {
        key: value for key, value in pairs if key.isidentifier() and key.upper() not in EXAMPLES
    }


def sized(width: int, height: int) -> Changes:
    return {"WIDTH": str(width), "HEIGHT": str(height), "EXIT": f"{width - 1},{height - 1}"}


@dataclass(frozen=True)
class Configs:
    seed: int
    further_keys: Mapping[str, str]

    def control_case(self) -> Case:
        return self._case(CONTROL, self._lines())

    def valid(self, name: str, changes: Changes, expected: str) -> Case:
        return replace(self._case(name, self._lines(changes)), expected=expected)

    def cases(self) -> list[Case]:
        return [*self._valid(), *self._disputed(), *self._broken(), *self._bad_arguments()]

    def _lines(self, changes: Changes | None = None) -> list[str]:
        usual = {**EXAMPLES, **sized(_WIDTH, _HEIGHT), "OUTPUT_FILE": _OUTPUT, **self.further_keys}
        values = {**usual, **(changes or {})}
        return [f"{key}={value}" for key, value in values.items() if value is not None]

    def _case(self, name: str, lines: list[str], open_because: str = "") -> Case:
        data = join_lines(lines).encode(errors="surrogateescape")
        absent = dict.fromkeys((_OUTPUT, _OTHER_OUTPUT))  # an earlier run's maze must not count
        case = Case(name, "accept", "it is valid", data, _CONFIG_NAME, replaced=absent)
        case = case.validated(GAME, GAME.configure())
        return _expecting(case, "either", open_because) if open_because else _expecting(case)

    def _valid(self) -> Iterator[Case]:
        for name, changes in _VALID.items():
            yield self._case(f"valid/{name}", self._lines(changes))
        chance, sizes = Chance(self.seed), dict(_SIZES)
        for number in range(1, _RANDOM_MAZES + 1):
            sizes[f"random-{number}"] = chance.between(11, 25), chance.between(9, 18)
        for name, size in sizes.items():
            for kind, perfect in (("perfect", "True"), ("imperfect", "False")):
                seed = {SEED: str(1 + chance.below(99))} if SEED in self.further_keys else {}
                changes = {**sized(*size), "PERFECT": perfect, **seed}
                yield self._case(f"valid/{name}-{kind}", self._lines(changes))
        lines = self._lines()
        yield self._case("valid/comments", ["# A maze", *lines[:2], "#WIDTH=3", *lines[2:]])
        yield self._case("valid/blank-lines", ["", *lines[:2], "", *lines[2:], ""])
        yield self._case("valid/keys-reversed", lines[::-1])
        yield replace(self._case("valid/another-name", lines), filename="settings.txt")
        control = self._case("valid/no-final-newline", lines)
        yield replace(control, data=(control.data or b"")[:-1])

    def _disputed(self) -> Iterator[Case]:
        for name, (width, height, why) in _DISPUTED_SIZES.items():
            yield self._case(f"disputed/{name}", self._lines(sized(width, height)), why)
        lines, middle = self._lines(), f"{_WIDTH // 2 + 1},{_HEIGHT // 2}"
        parts = [line.partition("=") for line in lines]
        for name, (changed, why) in {
            "lower-case-keys": (
                [f"{k.lower()}={v}" for k, _, v in parts],
                "keys are in lower case",
            ),
            "lower-case-true": (self._lines({"PERFECT": "true"}), "PERFECT is in lower case"),
            "spaces": ([f"{k} = {v.replace(',', ', ')}" for k, _, v in parts], "it has spaces"),
            "repeated-key": ([*lines, lines[0]], "a key stands twice"),
            "unknown-key": ([*lines, "COLOUR=blue"], "a key is not the subject's"),
            "line-ends": ([f"{line}\r" for line in lines], "the lines end in CRLF"),
            "entry-on-the-42": (self._lines({"ENTRY": middle}), "the entry may be a solid cell"),
        }.items():
            yield self._case(f"disputed/{name}", changed, why)

    def _broken(self) -> Iterator[Case]:
        for name, changes in _BROKEN.items():
            yield self._case(name, self._lines(changes))
        lines = self._lines()
        yield self._case("bad-line/no-equals-sign", ["WIDTH 15", *lines[1:]])
        yield self._case("bad-line/colon", [*lines[:1], "HEIGHT: 11", *lines[2:]])
        yield self._case("bad-line/words", [*lines, "make it hard"])
        for name, changed, why in (
            ("empty-file/nothing", [], "the file is empty"),
            ("empty-file/comments", ["# WIDTH=15"], "the file holds only a comment"),
            ("bad-line/not-text", ["\udc80\udcfe\udcff", *lines[1:]], "the file is not text"),
            ("output/no-folder", self._lines({"OUTPUT_FILE": "/dev/null/maze.txt"}), _UNWRITABLE),
            ("output/folder", self._lines({"OUTPUT_FILE": os.curdir}), _UNWRITABLE),
        ):
            yield _expecting(self._case(name, changed), "reject", why)

    def _bad_arguments(self) -> Iterator[Case]:
        control = self.control_case()
        nothing = replace(control, data=None)
        for name, case, why in (
            ("missing-file", nothing, "the file does not exist"),
            ("folder", replace(nothing, filename="folder.txt/"), "the file is a folder"),
            ("two", replace(control, argument_count=2), "two files are named"),
        ):
            yield _expecting(replace(case, name=f"arguments/{name}"), "reject", why)
        none = replace(nothing, name="arguments/none", argument_count=0)
        yield _expecting(none, "either", "a program may have a default configuration")


def _expecting(case: Case, expect: Expectation | None = None, why: str = "") -> Case:
    expect, why = expect or case.expect, why or case.why
    return replace(case, expect=expect, why=why, expected=_EXPECTED[expect].format(why))
