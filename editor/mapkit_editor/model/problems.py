"""A document's problems as `mapkit validate` would find them after a save, and their marks."""

import re
import time
from collections.abc import Collection, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from mapkit.check.checker import check
from mapkit.check.findings import Finding
from mapkit.check.guards import bars_repairs
from mapkit.check.verdict import finding_of, is_valid
from mapkit.core.editing import Shading
from mapkit.core.grid import Grid
from mapkit.core.level import Level, per_level
from mapkit.core.parts import editing_of, rules_of
from mapkit.core.rule import Fault
from mapkit.core.solver import Route
from mapkit.core.tiles import Look
from mapkit.core.words import cell_place, counted
from mapkit.formats.level_io import as_saved, level_bytes
from mapkit.render.overlays import MISSING, SEALS, SHADE, ZONE, Marks
from mapkit.tasks.export import cuts_off, mark_problems
from mapkit_editor.model.folder import Tone
from mapkit_editor.model.shapes import Point

_SHADING_ALPHA = "66"
_LABELS = {
    SHADE: "cannot be reached",
    **dict.fromkeys(SEALS.values(), "the wall that cuts it off"),
    ZONE: "no spawn here",
    MISSING: "missing from its row",
}
_PLACE = re.compile(r"(?<!\w)'[^']*'|(?<= )(\d+):(\d+)\b")
"""A place in the file, or else a quotation, which must stay as it is."""
_text_of = per_level(level_bytes)


def place_in_words(point: Point, line: int | None) -> str:
    """A cell's row and column, with the file's line if that is not the row's own number."""
    return cell_place(*point) + ("" if line in (None, point[0] + 1) else f" (line {line})")


def with_lines_labelled(message: str) -> str:
    """Spell out the `line:column` places in a message, so that nobody takes a line for a row."""
    return _PLACE.sub(lambda m: f"line {m[1]} column {m[2]}" if m[1] else m[0], message)


class Problem(NamedTuple):
    fault: Fault
    finding: Finding
    point: Point | None
    """The first cell with the fault, on the level as the editor shows it."""

    @property
    def place(self) -> str:
        """Where the problem is, in words. A fault of the text has a line, and no cell."""
        if self.point and self.fault.cells:
            return place_in_words(self.point, self.finding.line)
        return f"Line {self.finding.line}" if self.finding.line else ""


@dataclass(frozen=True, eq=False)
class CheckedLevel:
    level: Level
    """The level as it would be read after a save. The faults' cells refer to this one."""
    corner: Point
    """Where `level` lies on the level as edited, since a save drops an empty margin."""
    problems: Sequence[Problem]

    @property
    def faults(self) -> list[Fault]:
        return [problem.fault for problem in self.problems]


class FileVerdict(NamedTuple):
    """What is known so far about a whole file."""

    problems: Sequence[tuple[int, Problem]] = ()
    """Each problem with the index of its level, in the order of the levels."""
    complete: bool = False
    """Whether every level has been checked since it last changed."""
    strict: bool = False
    unchecked: Collection[int] = ()
    """The indexes of the levels of which nothing is known yet."""

    def of_level(self, index: int) -> tuple[str, Tone]:
        """One level's verdict in words, and its colour."""
        if index in self.unchecked:
            return "Checking...", "muted"
        own = self._replace(problems=[each for each in self.problems if each[0] == index])
        if not own.problems:
            return "Valid", "good"
        return own.tally, "error" if own.invalid else "warning"

    @property
    def invalid(self) -> bool:
        return not is_valid((problem.finding for _, problem in self.problems), self.strict)

    @property
    def errors(self) -> list[tuple[int, Problem]]:
        return [(index, problem) for index, problem in self.problems if problem.fault.is_error]

    @property
    def tally(self) -> str:
        """The number of errors in words or, if there is none, the number of warnings."""
        if self.errors:
            return counted(len(self.errors), "error")
        return counted(len(self.problems), "warning")


def check_level(edited: Level, ignore: Collection[str]) -> CheckedLevel:
    saved = as_saved(edited)
    if corner := _corner_of(saved, edited):
        level, faults = saved, check(saved, ignore)
    else:
        # The text reads back as another grid, whose cells cannot be marked on the edited one.
        level, corner, faults = edited, (0, 0), check(edited, ignore)
        if not any(fault.is_error for fault in faults):
            faults = [_without_cells(fault) for fault in check(saved, ignore)]
    is_barred = bars_repairs(level, [fault for fault in faults if fault.spoils_play])
    problems = []
    for fault in faults:
        finding = finding_of(fault, level)
        if is_barred and finding.fix == "repair":  # the fixer would refuse it
            finding = replace(finding, fix=None)
        problems.append(Problem(fault, finding, _first_point(fault, level, corner)))
    return CheckedLevel(level, corner, problems)


class ProblemCache:
    """Remembers the problems of levels by their text, for one game, options and ignored rules.

    Problems name lines and may concern the file's name, so a level that has some is checked again
    when it moves. A level that has none is not.
    """

    def __init__(self, ignore: Collection[str]) -> None:
        self._ignore = ignore
        self._faultless: set[bytes] = set()
        self._faulty: dict[object, Sequence[Problem]] = {}

    def __len__(self) -> int:
        return len(self._faultless) + len(self._faulty)

    def get(self, level: Level, filename: str | None) -> Sequence[Problem] | None:
        """Return the level's problems, or None if it has not been checked."""
        if _text_of(level) in self._faultless:
            return ()
        return self._faulty.get(_key(level, filename))

    def put(self, level: Level, filename: str | None, problems: Sequence[Problem]) -> None:
        if problems:
            self._faulty[_key(level, filename)] = problems
        else:
            self._faultless.add(_text_of(level))

    def check(self, level: Level, filename: str | None) -> Sequence[Problem]:
        """Return the level's problems, and check it only if they are not cached."""
        if (problems := self.get(level, filename)) is None:
            problems = check_level(replace(level, filename=filename), self._ignore).problems
            self.put(level, filename, problems)
        return problems

    def check_for(self, seconds: float, levels: Iterable[Level], filename: str | None) -> None:
        """Check the levels in order until the time is up. At least one is checked."""
        deadline = time.monotonic() + seconds
        for level in levels:
            self.check(level, filename)
            if time.monotonic() > deadline:
                break


def _key(level: Level, filename: str | None) -> object:
    return _text_of(level), filename, level.source and level.source.text.first_line


def _first_point(fault: Fault, level: Level, corner: Point) -> Point | None:
    if len(cells := fault.marks(level)) == 0:
        return None
    row, column = divmod(cells[0], level.grid.width)
    return row + corner[0], column + corner[1]


def _without_cells(fault: Fault) -> Fault:
    fault = copy(fault)
    fault.cells, fault.positions, fault.safe_fix, fault.repair = (), (), None, None
    return fault


def _corner_of(saved: Level, edited: Level) -> Point | None:
    """Find where the saved grid lies on the edited one. None if it is not a part of it."""
    inner, outer = saved.grid, edited.grid
    if inner.bounds == outer.bounds:
        return 0, 0
    margin = bytes([edited.tiles.filler.code])
    top = (len(outer.cells) - len(outer.cells.lstrip(margin))) // max(1, outer.width)
    if not inner.cells or inner.width > outer.width or top + inner.height > outer.height:
        return None
    return (top, 0) if outer.cropped(inner.bounds._replace(top=top)) == inner else None


class Overlays(NamedTuple):
    unreachable: bool = True
    zones: bool = True
    shadings: bool = True
    route: bool = False


@dataclass(frozen=True, eq=False)
class Analysis(CheckedLevel):
    counts: list[int]
    """How many cells hold each code."""
    marks: Marks
    legend: dict[str, Look]
    """Each overlay that shows, by its label."""
    connected: Grid | None
    """The grid of this or the last analysis in which nothing was cut off."""

    @property
    def playable(self) -> bool:
        return not any(fault.spoils_play for fault in self.faults)


def add_shading(marks: Marks, shading: Shading) -> Look:
    """Tint the shading's cells, and return the look for the legend."""
    tint = (shading.colour + _SHADING_ALPHA)[: len("#rrggbbaa")]
    look = Look(f"shading {tint}", "", tint, "")
    marks.add(list(shading.cells), look)
    return look


def analyse(
    edited: Level,
    ignore: Collection[str],
    overlays: Overlays,
    route: Route | None,
    connected: Grid | None = None,
) -> Analysis:
    checked = check_level(edited, ignore)
    level, corner = checked.level, checked.corner
    marks, legend = Marks.of(level, route is None), {}
    if overlays.unreachable:
        marks.shade_unreached(level)
    for zone in rules_of(level.game).zones(level) if overlays.zones else ():
        marks.add_zone(level, zone)
    for shading in editing_of(level.game).shadings(level) if overlays.shadings else ():
        if len(shading.cells):
            legend[shading.label] = add_shading(marks, shading)
    if route:
        marks.add_route(route)
    mark_problems(marks, level, checked.faults, connected)
    shown = {look for stack in marks.stacks for look in stack}
    legend = {label: look for look, label in _LABELS.items() if look in shown} | legend
    if not any(map(cuts_off, checked.faults)):
        connected = level.grid
    if level.grid.bounds != edited.grid.bounds:
        layer = np.zeros((edited.grid.height, edited.grid.width), marks.layer.dtype)
        layer[level.grid.bounds._replace(top=corner[0], left=corner[1]).slices] = marks.layer
        marks.layer = layer
    counts = np.bincount(np.frombuffer(edited.grid.cells, np.uint8), minlength=256).tolist()
    return Analysis(level, corner, checked.problems, counts, marks, legend, connected)
