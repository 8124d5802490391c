"""Test cases: their files on disk, what they expect of the program, and their verdicts."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from mapkit.check.checker import check
from mapkit.core.game import Game
from mapkit.core.level import Level
from mapkit.core.map_file import Settings
from mapkit.core.options import Options
from mapkit.core.text import Layout, Position, Text
from mapkit.formats.level_io import read_game_file

Expectation = Literal["accept", "reject", "either"]
Result = Literal[
    "pass",
    "accepted-invalid",
    "rejected-valid",
    "crash",
    "hang",
    "bad-message",
    "leak",
    "wrong-play",
    "wrong-output",
    "wrong-project",
    "disputed",
    "not-checked",
]

NEUTRAL: tuple[Result, ...] = ("pass", "disputed", "not-checked")
"""The results that do not fail a run."""

CONTROL = "valid/control"
"""The name of the case that runs first, to learn how the program wants its files written."""

ASSETS = "mapkit-textures"
"""The folder that holds a case's textures, as the case's text names it."""


def join_lines(lines: Iterable[str]) -> str:
    return "".join(line + "\n" for line in lines)


class Dialect(NamedTuple):
    """The line ends that a program wants in its files."""

    newline: str = "\n"
    final_newline: bool = True

    def __str__(self) -> str:
        ends = "LF" if self.newline == "\n" else "CRLF"
        return f"{ends}, {'with a' if self.final_newline else 'with no'} final newline"

    def encode(self, text: str) -> bytes:
        """Encode text that is empty or ends in a newline. A blank last line keeps its newline."""
        final = self.final_newline or text.endswith("\n\n")
        return Text.of(
            text.removesuffix("\n").split("\n"), Layout(newline=self.newline, final_newline=final)
        ).data

    def variations(self) -> dict[str, "Dialect"]:
        """The dialects that differ from this one in one respect, by the name of that respect."""
        return {
            "final-newline": self._replace(final_newline=not self.final_newline),
            "line-ends": self._replace(newline="\r\n" if self.newline == "\n" else "\n"),
        }


DIALECTS = (Dialect(), Dialect("\n", False), Dialect("\r\n", True), Dialect("\r\n", False))


class File(NamedTuple):
    path: str
    data: bytes | None
    """The file's content, or None for a folder."""
    readable: bool = True


@dataclass(frozen=True, eq=False)
class Case:
    name: str
    """A name of the form `group/detail`. The group is the rule that is broken, if there is one."""
    expect: Expectation
    why: str
    data: bytes | None = None
    filename: str = ""
    """The file's name, if not made from `name` and `extension`. A folder's ends in a slash."""
    extension: str = ""
    argument_count: int = 1
    expected: str = ""
    """What should happen, in words, where that is not simply a window or an error."""
    assets: tuple[File, ...] = ()
    """The textures that come with the case, which are written to the folder `ASSETS`."""
    replaced: Mapping[str, bytes | None] = field(default_factory=dict)
    """Files of the working folder to replace during the run. None removes the file."""
    rules: frozenset[str] = frozenset()
    """The rules that the validator found broken."""
    marks: Sequence[Position] = ()
    """The lines and columns of the fault in `data`, for the report to point at."""
    map_lines: Sequence[int] = ()
    """The numbers of the lines of `data` that are the map's rows."""
    wrapper: Sequence[str] = ()
    """The command that the program runs under, such as valgrind with its flags."""

    @property
    def group(self) -> str:
        return self.name.partition("/")[0]

    def path(self, folder: str) -> str:
        *groups, detail = self.name.split("/")
        if self.filename:
            return os.path.join(
                folder, *groups, detail.replace(".", "-"), self.filename.rstrip("/")
            )
        return os.path.join(folder, *groups, detail + self.extension)

    def arguments(self, folder: str) -> list[str]:
        return [self.path(folder)] * self.argument_count

    def files(self, folder: str, assets: str, working_folder: str) -> list[File]:
        """The files to write for this case, given the folder in which the program will run."""
        files = [asset._replace(path=os.path.join(assets, asset.path)) for asset in self.assets]
        if self.filename.endswith("/"):
            files.append(File(self.path(folder), None))
        elif (data := self.data) is not None:
            if self.assets:
                way = os.path.relpath(os.path.realpath(assets), os.path.realpath(working_folder))
                data = data.replace(ASSETS.encode(), os.fsencode(way))
            files.append(File(self.path(folder), data))
        return files

    def validated(self, game: Game, options: Options, ignore: Collection[str] = ()) -> "Case":
        """This case, expecting the validator's verdict: an error rejects, and a warning may."""
        text = Text.decode(self.data or b"")
        file = read_game_file(text, game, Settings(options), None, self.filename or None)
        subject, case = file.subjects[0], self
        if isinstance(subject, Level) and subject.source:
            case = replace(self, map_lines=subject.source.lines)
        # The line ends are the program's own choice.
        faults = check(subject, {"line-endings", *ignore})
        if errors := [fault for fault in faults if fault.is_error]:
            first, rules = errors[0], frozenset(fault.rule.name for fault in errors)
            marks = first.positions
            if not marks and isinstance(subject, Level):
                marks = [subject.position(cell) for cell in first.cells]
            return replace(case, expect="reject", why=first.message, rules=rules, marks=marks)
        return replace(case, expect="either", why=faults[0].message) if faults else case


class Verdict(NamedTuple):
    case: Case
    result: Result
    detail: str
    output: str = ""
    notes: tuple[str, ...] = ()
    """Remarks for the user. The report prints each once, however many verdicts have it."""
    place: str = ""
    """Where in the program's source it went wrong. Failures in one place have one cause."""
    label: str = ""
    """A more exact name than `result` for the text report, such as `use-after-free`."""

    @property
    def failed(self) -> bool:
        return self.result not in NEUTRAL
