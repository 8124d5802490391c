"""What a test case is, and how it is written in the dialect that a program reads."""

import os
from dataclasses import dataclass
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
    "disputed",
    "not-checked",
]

NEUTRAL: tuple[Result, ...] = ("pass", "disputed", "not-checked")
"""The results that do not fail a run."""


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


DIALECTS = (Dialect(), Dialect("\n", False), Dialect("\r\n", True), Dialect("\r\n", False))


@dataclass(frozen=True)
class Case:
    name: str
    """`group/detail`. The group is the rule, where there is one."""
    expect: Expectation
    why: str
    data: bytes | None = None
    filename: str = ""
    """By default made from the name. With a slash at the end, a folder."""
    argument_count: int = 1

    @property
    def group(self) -> str:
        return self.name.partition("/")[0]

    def path(self, folder: str) -> str:
        *groups, detail = self.name.split("/")
        if self.filename:
            return os.path.join(
                folder, *groups, detail.replace(".", "-"), self.filename.rstrip("/")
            )
        return os.path.join(folder, *groups, f"{detail}.ber")

    def arguments(self, folder: str) -> list[str]:
        return [self.path(folder)] * self.argument_count


class Verdict(NamedTuple):
    case: Case
    result: Result
    detail: str
    output: str = ""

    @property
    def failed(self) -> bool:
        return self.result not in NEUTRAL
