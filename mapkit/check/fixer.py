"""Apply the fixes that faults carry. No rule is known here, so an ignored one is never fixed."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from mapkit.check.checker import check
from mapkit.core.level import Level
from mapkit.core.rule import Fault, Fix
from mapkit.core.text import Text
from mapkit.formats.level_io import as_saved

_MAX_FIXES = 64
_MAX_TRIALS = 150
_CELLS_FOR_TRIALS = 1_000_000
"""A large level gets fewer tries at avoiding a warning."""


class Progress(NamedTuple):
    """A level as it would be saved, its faults, and the fixes that led to it."""

    level: Level
    faults: list[Fault]
    changes: tuple[str, ...] = ()

    @property
    def warnings(self) -> set[str]:
        return {fault.rule.name for fault in self.faults if not fault.is_error}


class Fork(NamedTuple):
    """Where a repair was made, and the other ways that it had."""

    before: Progress
    others: Iterator[Fix]


class Fixer:
    def __init__(self, ignore: Collection[str] = ()) -> None:
        self._ignore = ignore

    def start(self, level: Level) -> Progress:
        level = as_saved(level)
        return Progress(level, check(level, self._ignore))

    def after(self, before: Progress, fix: Fix) -> Progress:
        return self.start(fix.level)._replace(changes=(*before.changes, fix.description))

    def safe_fix(self, before: Progress, fault: Fault) -> Progress | None:
        """The fault's safe fix, unless the text would then be read as another level."""
        for fix in islice(fault.safe_fix(before.level), 1) if fault.safe_fix else ():
            if (after := self.after(before, fix)).level.grid == before.level.grid:
                return after
        return None

    def safe_fixes(self, now: Progress) -> Progress:
        for _ in range(_MAX_FIXES):
            after = next(filter(None, (self.safe_fix(now, fault) for fault in now.faults)), None)
            if after is None:
                break
            now = after
        return now

    def repairs(self, now: Progress, forks: list[Fork] | None = None) -> Progress | None:
        """Take each error's best repair until none is left; None if that never happens."""
        seen = set()
        for _ in range(_MAX_FIXES):
            errors = [fault for fault in now.faults if fault.spoils_play]
            if not errors:
                return now
            assert now.level.source
            if now.level.source.text.data in seen:  # two repairs undo each other
                break
            seen.add(now.level.source.text.data)
            for fault in errors:
                ways = iter(fault.repair(now.level) if fault.repair else ())
                if fix := next(ways, None):
                    if forks is not None:
                        forks.append(Fork(now, ways))
                    now = self.safe_fixes(self.after(now, fix))
                    break
            else:
                break
        return None

    def careful_repairs(self, start: Progress) -> Progress | None:
        """The same, but if that brings a new warning, other ways are tried."""
        forks: list[Fork] = []
        if (best := self.repairs(start, forks)) is None:
            return None

        def new_warnings(result: Progress) -> set[str]:
            return result.warnings - start.warnings

        def try_forks(best: Progress, forks: list[Fork]) -> Progress:
            trials = max(2, min(_MAX_TRIALS, _CELLS_FOR_TRIALS // (len(best.level.grid.cells) + 1)))
            for before, others in forks:
                for fix in islice(others, trials) if new_warnings(best) else ():
                    other = self.repairs(self.safe_fixes(self.after(before, fix)))
                    if other and new_warnings(other) < new_warnings(best):
                        best = other
                    if not new_warnings(best):
                        break
            return best

        best = try_forks(best, forks[::-1])
        for name in sorted(new_warnings(best)):
            repairs = [f.repair for f in best.faults if f.rule.name == name and f.repair]
            best = try_forks(best, [Fork(best, iter(repair(best.level))) for repair in repairs])
        return best


def fix(level: Level, *, repair: bool = False, ignore: Collection[str] = ()) -> Progress:
    """A repair is all or nothing: a level is never changed and then left invalid."""
    fixer = Fixer(ignore)
    safe = fixer.safe_fixes(fixer.start(level))
    return (fixer.careful_repairs(safe) if repair else None) or safe


def can_repair(level: Level, faults: list[Fault], ignore: Collection[str] = ()) -> bool:
    """Whether `fix` with `repair` would leave the level, which has those faults, with no error."""
    fixer = Fixer(ignore)
    start = Progress(level, faults) if level.typed else fixer.start(level)
    return fixer.repairs(fixer.safe_fixes(start)) is not None


def fix_fault(level: Level, fault: Fault) -> Progress | None:
    """Fix one fault of the level and no other; None if that cannot be done."""
    fixer, before = Fixer(), Progress(level, [fault])
    if fault.fix == "repair" and fault.repair:
        return next((fixer.after(before, fix) for fix in fault.repair(level)), None)
    return fixer.safe_fix(before, fault)


def final_newline_change(text: Text, wanted: bool) -> str:
    """Describe what it takes to end the text as wanted; empty if nothing is to be done."""
    if not text.string.strip() or text.layout.final_newline == wanted:
        return ""
    return "added a final newline" if wanted else "removed the final newline"


def set_final_newline(before: Progress, wanted: bool, ignore: Collection[str] = ()) -> Progress:
    level = before.level
    assert level.source
    if level.source.foreign or not (change := final_newline_change(level.source.text, wanted)):
        return before
    edited = replace(level, layout=level.layout._replace(final_newline=wanted))
    return Fixer(ignore).after(before, Fix(edited, change))
