"""A rule is a name, the text that documents it, and a check whose faults carry their fixes."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple

from mapkit.core.level import Level
from mapkit.core.text import Extent, Position, Text

if TYPE_CHECKING:  # `typing.TypeVar` takes a default only from Python 3.13
    from typing_extensions import TypeVar

    Checked = TypeVar("Checked", default=Level)
else:
    from typing import TypeVar

    Checked = TypeVar("Checked")
from mapkit.core.words import as_flag, visible

Severity = Literal["error", "warning"]
FixKind = Literal["safe", "repair"]
Setting = tuple[str, str]
"""An option's name, and a value for it."""

MAX_MARKS = 20_000
"""A fault counts all of its cells but lists no more than this."""


class Fix(NamedTuple):
    level: Level
    description: str
    """What was done, such as `opened 1 wall at 2:4`."""


Fixes = Callable[[Level], Iterable[Fix]]
"""Yields the ways to mend a fault in the level that has it, the best first.

The later ones are computed only if the first leads to a new warning.
"""


@dataclass(eq=False)
class Fault:
    """Something wrong that a rule found: in `cells` of the grid, or at `positions` of the text."""

    message: str
    hint: str
    cells: Sequence[int] = ()
    positions: Sequence[Position] = ()
    total: int | None = None
    """How many places have the fault, when more do than are listed."""
    safe_fix: Fixes | None = None
    """A fix that changes how the level is typed, and never the level."""
    repair: Fixes | None = None
    """A fix that may change the level. A warning is repaired only if another repair caused it."""
    unless: str | None = None
    """The name of a rule with the same cause. If that rule is raised, this fault is dropped."""
    setting: Setting | None = None
    """An option and a value with which this would be no fault."""
    extent: Extent | None = None
    """How much text the first place covers. By default a position covers the rest of its line,
    and a cell covers itself and the faulty cells that directly follow it in its row."""
    rule: "Rule[Any]" = field(init=False)
    """Set by `Rule.faults`."""

    @property
    def hint_with_flag(self) -> str:
        """The hint for the command line. Where it has "say so", `setting` follows as a flag."""
        if not self.setting:
            return self.hint
        name, value = self.setting
        return self.hint.replace("say so", f"say so with {as_flag(name, value[:200])}", 1)

    @property
    def hint_with_option(self) -> str:
        """The hint for a window, which has options and no flags."""
        if not self.setting:
            return self.hint
        name, value = self.setting
        typed = "" if value == "true" else f"{visible(value[:200])} in "
        return self.hint.replace("say so", f"say so with {typed}the option '{name}'", 1)

    @property
    def is_error(self) -> bool:
        return self.rule.severity == "error"

    @property
    def fix(self) -> FixKind | None:
        """The kind of fix that mends the fault, if any does."""
        return "repair" if self.repair and self.is_error else "safe" if self.safe_fix else None

    @property
    def spoils_play(self) -> bool:
        """Whether the level itself is wrong, and not just the way it was typed or named."""
        return self.is_error and self.rule.spoils_play and self.fix != "safe"

    def end_in(self, subject: Level | Text) -> Position | None:
        """The position just after the first place, or None for a fault of the whole file."""
        if isinstance(subject, Text):
            if not self.positions:
                return None
            return subject.end_of(self.positions[0], self.extent or "line")
        if self.positions:
            return self.end_in(subject.source.text) if subject.source else self.positions[0]
        if not self.cells:
            return None
        if self.extent and subject.typed:
            return subject.typed.text.end_of(subject.position(self.cells[0]), self.extent)
        last = self.cells[0]
        for cell in islice(self.cells, 1, None):
            if cell != last + 1 or cell % subject.grid.width == 0:
                break
            last = cell
        return subject.end_of(last)

    def marks(self, level: Level) -> Sequence[int]:
        """The cells to mark. A fault of the text is marked at the nearest cell of its row."""
        if self.cells or not (level.source and level.grid.cells):
            return self.cells
        lines, grid = level.source.lines, level.grid
        return [
            min(bisect_left(lines, line), grid.height - 1) * grid.width
            + min(column, grid.width)
            - 1
            for line, column in self.positions
        ]


@dataclass(frozen=True, slots=True)
class Rule(Generic[Checked]):
    """A check of a level, or as `Rule[Configuration]` of a configuration."""

    name: str
    explanation: str
    """One sentence that says when the rule is raised, then why it matters."""
    check: Callable[[Checked], Iterable[Fault]]
    severity: Severity = "error"
    halts: bool = False
    """Whether the later rules are skipped once this one is raised."""
    needs_valid: bool = False
    """Whether the check plays the level, and so runs only when the level has no fault."""
    spoils_play: bool = True
    """Whether an error with no safe fix keeps the level from being played."""
    title: str = ""
    """A few plain words for what is wrong, such as `Cannot be reached`."""

    @property
    def heading(self) -> str:
        """The title or, for a rule that has none, its name in words."""
        return self.title or self.name.replace("-", " ").capitalize()

    def faults(self, subject: Checked) -> list[Fault]:
        faults = list(self.check(subject))
        for fault in faults:
            fault.rule = self
            if isinstance(subject, Level) and subject.source and subject.source.foreign:
                fault.safe_fix = fault.repair = None
        return faults


class Zone(NamedTuple):
    """The cells within a Manhattan distance of one cell."""

    centre: int
    radius: int


class Rulebook(NamedTuple):
    rules: Sequence[Rule]
    """The rules, in the order in which they are checked and fixed."""
    unreached: Callable[[Level], bytes | None] = lambda level: None
    """The level's cells with zero wherever the player can walk; None if that is unknown."""
    zones: Callable[[Level], Sequence[Zone]] = lambda level: ()
    """The zones in which a spawn may not stand, for the editor to show."""
    moves: Callable[[Level], Mapping[int, int] | None] = lambda level: None
    """The fewest moves from the start to each cell, where a move is not simply a step."""


@dataclass(frozen=True, slots=True)
class Sample:
    """A map that shows a rule at work."""

    text: str
    options: Mapping[str, object] = field(default_factory=dict)
    filename: str | None = None

    def changed(self, old: str, new: str) -> "Sample":
        """This sample with the first `old` in its text replaced by `new`."""
        return Sample(self.text.replace(old, new, 1), self.options, self.filename)


class Samples(NamedTuple):
    """A game's examples for `mapkit rules`: one good map, and a bad one for each rule."""

    good: Sample
    bad: Mapping[str, Sample]


def first_marks(cells: Iterable[int]) -> list[int]:
    return list(islice(cells, MAX_MARKS))
