"""What a test case is, how it is written to disk, and what may come of it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from mapkit.core.text import Layout, Text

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
    "disputed",
    "not-checked",
]

NEUTRAL: tuple[Result, ...] = ("pass", "disputed", "not-checked")
"""The results that do not fail a run."""

CONTROL = "valid/control"
"""The case that runs first, and shows how the program wants its files written."""

ASSETS = "mapkit-textures"
"""The folder in which a case's text looks for the files that come with it."""


class Dialect(NamedTuple):
    newline: str = "\n"
    final_newline: bool = True

    def __str__(self) -> str:
        ends = "LF" if self.newline == "\n" else "CRLF"
        return f"{ends}, {'with a' if self.final_newline else 'with no'} final newline"

    def spell(self, text: str) -> bytes:
        """`text` ends in a newline, unless it is empty. A blank last line needs that newline."""
        final = self.final_newline or text.endswith("\n\n")
        return Text.of(
            text.removesuffix("\n").split("\n"), Layout(newline=self.newline, final_newline=final)
        ).data

    def neighbours(self) -> dict[str, "Dialect"]:
        """The dialects that differ from this one in one way, by the name of that way."""
        return {
            "final-newline": self._replace(final_newline=not self.final_newline),
            "line-ends": self._replace(newline="\r\n" if self.newline == "\n" else "\n"),
        }


DIALECTS = (Dialect(), Dialect("\n", False), Dialect("\r\n", True), Dialect("\r\n", False))


class File(NamedTuple):
    path: str
    data: bytes | None
    """None for a folder."""
    readable: bool = True


@dataclass(frozen=True, eq=False)
class Case:
    name: str
    """`group/detail`. The group is the rule, where there is one."""
    expect: Expectation
    why: str
    data: bytes | None = None
    filename: str = ""
    """By default made from the name and `extension`. With a slash at the end, a folder."""
    extension: str = ""
    argument_count: int = 1
    expected: str = ""
    """What should happen, in words, where that is not simply a window or an error."""
    assets: tuple[File, ...] = ()
    """Files in the folder `ASSETS`."""
    replaced: Mapping[str, bytes | None] = field(default_factory=dict)
    """Files of the working folder that have this content for the run, or are absent."""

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
        """What to write, for a program that runs in `working_folder`."""
        files = [asset._replace(path=os.path.join(assets, asset.path)) for asset in self.assets]
        if self.filename.endswith("/"):
            files.append(File(self.path(folder), None))
        elif (data := self.data) is not None:
            if self.assets:
                way = os.path.relpath(os.path.realpath(assets), os.path.realpath(working_folder))
                data = data.replace(ASSETS.encode(), os.fsencode(way))
            files.append(File(self.path(folder), data))
        return files


class Verdict(NamedTuple):
    case: Case
    result: Result
    detail: str
    output: str = ""
    notes: tuple[str, ...] = ()
    """For the reader to know. Each is said once, however many verdicts have it."""

    @property
    def failed(self) -> bool:
        return self.result not in NEUTRAL
