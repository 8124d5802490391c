"""A rule is a name, a check, the text that documents it, and perhaps a repair."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, NamedTuple

from mapkit.core.grid import Grid
from mapkit.core.level import Level
from mapkit.core.source import Position

Severity = Literal["error", "warning"]
FixKind = Literal["safe", "repair"]

MAX_MARKS = 20_000
"""A fault counts all of its cells but lists no more than this."""


class Fault(NamedTuple):
    """What a check saw: in cells of the grid, or at positions of the text outside it."""

    message: str
    hint: str
    cells: Sequence[int] = ()
    positions: Sequence[Position] = ()
    total: int | None = None
    """How many places have the fault, when more do than are listed."""
    fix: FixKind | None = None
    unless: str | None = None
    """A rule whose finding has the same cause, and makes this one needless."""
    setting: tuple[str, str] | None = None
    """An option and a value with which this would be no fault."""


class Repair(NamedTuple):
    grid: Grid
    description: str


Check = Callable[[Level], Iterable[Fault]]
Repairer = Callable[[Level], Repair | None]


@dataclass(frozen=True, slots=True)
class Rule:
    name: str
    explanation: str
    """One sentence that says when the rule is raised, then why it matters."""
    check: Check
    severity: Severity = "error"
    repair: Repairer | None = None
    halts: bool = False
    """Whether later rules have nothing useful to add once this one is raised."""
    needs_valid: bool = False
    """Whether the check plays the level, and so runs only when the level has no fault."""


@dataclass(frozen=True, slots=True)
class Sample:
    """A map that shows a rule at work."""

    text: str
    options: Mapping[str, object] = field(default_factory=dict)
    filename: str | None = None


class Samples(NamedTuple):
    """A game's examples for `mapkit rules`: one good map, and a bad one for each rule."""

    good: Sample
    bad: Mapping[str, Sample]


def first_marks(cells: Iterable[int]) -> list[int]:
    return list(islice(cells, MAX_MARKS))
