"""Apply the fixes that faults carry. No rule is known here, so an ignored one is never fixed."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from mapkit.check import guards
from mapkit.check.checker import check
from mapkit.core.level import Level
from mapkit.core.rule import Fault, Fix, FixKind
from mapkit.core.text import LineEdits, Text
from mapkit.core.words import listed
from mapkit.formats.level_io import as_saved, retyped

_MAX_FIXES = 64
_MAX_TRIALS = 150
_CELLS_FOR_TRIALS = 1_000_000
"""Limits the cells that are checked in trying alternatives, so a large level gets fewer tries."""


class FixResult(NamedTuple):
    """A level as it would be saved, its faults, and the fixes that led to it."""

    level: Level
    faults: list[Fault]
    changes: tuple[str, ...] = ()
    refusal: str = ""
    """Why a guard kept the level from being fixed or repaired, if one did."""

    @property
    def errors(self) -> list[Fault]:
        """The faults that take a repair."""
        return [fault for fault in self.faults if fault.spoils_play]

    @property
    def warnings(self) -> set[str]:
        return {fault.rule.name for fault in self.faults if not fault.is_error}


class _Choice(NamedTuple):
    """The state before a repair, and the alternatives to that repair."""

    before: FixResult
    others: Iterator[Fix]


class _Fixer:
    """Fixes one level, within the limits that `guards` sets."""

    def __init__(
        self, level: Level, ignore: Collection[str], faults: list[Fault] | None = None
    ) -> None:
        self._ignore = ignore
        self._trials = max(2, min(_MAX_TRIALS, _CELLS_FOR_TRIALS // (len(level.grid.cells) + 1)))
        is_checked = faults is not None and level.typed
        self.start = FixResult(level, faults or []) if is_checked else self._checked(level)

    def _checked(self, level: Level) -> FixResult:
        level = as_saved(level)
        return FixResult(level, check(level, self._ignore))

    def apply(self, before: FixResult, fix: Fix) -> FixResult:
        return self._checked(fix.level)._replace(changes=(*before.changes, fix.description))

    def safe_fix(self, before: FixResult, fault: Fault) -> FixResult | None:
        """Apply a fault's safe fix, unless it would change a cell, or touch any words."""
        for fix in islice(fault.safe_fix(before.level), 1) if fault.safe_fix else ():
            after = self.apply(before, fix)
            old, new = before.level, after.level
            if new.grid == old.grid and guards.words_of(new) == guards.words_of(old):
                return after
        return None

    def _safe_fixes(self, now: FixResult) -> FixResult:
        for _ in range(_MAX_FIXES):
            after = next(filter(None, (self.safe_fix(now, fault) for fault in now.faults)), None)
            if after is None:
                break
            now = after
        return now

    @cached_property
    def _tidied(self) -> FixResult:
        return self._safe_fixes(self.start)

    @cached_property
    def _trimmed(self) -> dict[tuple[int, ...], FixResult]:
        """For each set of doubtful lines, the level without them and the words, if that is valid.

        Only the sets that leave the fewest warnings count: the others drop a line that is right.
        """
        source = self.start.level.source
        if source is None or not self.start.errors:
            return {}
        words = guards.without_words(source, self.start.errors)
        if words and not (clean := self._edited(words)).errors:
            return {(): clean}
        doubtful = islice(guards.doubtful_lines(source, self.start.faults), self._trials)
        tried = {tuple(n): self._edited({**words, **dict.fromkeys(n, ())}) for n in doubtful}
        if self._cut_rows:
            tried[tuple(self._cut_rows)] = self._edited({**words, **self._cut_rows})
        valid = {lines: result for lines, result in tried.items() if not result.errors}
        fewest = min((len(result.warnings) for result in valid.values()), default=0)
        return {lines: result for lines, result in valid.items() if len(result.warnings) == fewest}

    @cached_property
    def _cut_rows(self) -> LineEdits:
        return guards.without_doubtful_ends(self.start.level)

    def _edited(self, edits: LineEdits) -> FixResult:
        fix = Fix(retyped(self.start.level, edits), "removed the words")
        return self._safe_fixes(self.apply(self.start, fix))

    def _doubt(self) -> str:
        lines = next(iter(self._trimmed))
        part = "the end of line" if lines == tuple(self._cut_rows) else "line"
        numbers = listed([str(line) for line in lines])
        return f"it is valid without {part} {numbers}; delete what is no part of the map"

    def objection(self, repaired: FixResult) -> str:
        """Why a repair must not be made; empty if it may be."""
        if obstacle := guards.bars_repairs(self.start.level, self.start.errors):
            return obstacle
        if not self._trimmed:
            lost = guards.lost_piece(self.start.level, repaired.level)
            return f"a repair would remove every {lost}" if lost else ""
        level = self._safe_fixes(repaired).level
        if any(guards.keeps_all_of(clean.level, level) for clean in self._trimmed.values()):
            return ""
        return "only the words need to go" if () in self._trimmed else self._doubt()

    def safely_fixed(self) -> FixResult:
        """Make every safe fix; or none, if they might take stray lines for a part of the map."""
        notation = guards.other_notation(self.start.level, self.start.errors)
        if notation and not any(fault.setting for fault in self.start.errors):
            return self.start._replace(refusal=notation)
        before, after = self.start.level.source, self._tidied.level.source
        for line in {line for lines in self._trimmed for line in lines}:
            if (
                before
                and after
                and (line in before.lines or before.text.line(line) not in after.text.lines)
            ):
                return self.start._replace(refusal=self._doubt())
        return self._tidied

    def repaired(self, avoid_warnings: bool = True) -> FixResult:
        """Mend every error, or else make only the safe fixes."""
        if obstacle := guards.bars_repairs(self.start.level, self.start.errors):
            return self.safely_fixed()._replace(refusal=obstacle)
        choices: list[_Choice] = []
        best = self._repairs(self._tidied, choices)
        objection = self.objection(best) if best and best.changes else ""
        if best is None or objection:
            safe = self.safely_fixed()
            return self._trimmed.get(()) or safe._replace(refusal=objection or safe.refusal)
        if avoid_warnings:
            best = self._with_fewer_warnings(best, choices[::-1])
            for name in sorted(self._new_warnings(best)):
                repairs = [f.repair for f in best.faults if f.rule.name == name and f.repair]
                choices = [_Choice(best, iter(repair(best.level))) for repair in repairs]
                best = self._with_fewer_warnings(best, choices)
        return best

    def _repairs(self, now: FixResult, choices: list[_Choice]) -> FixResult | None:
        """Take each error's best repair until none is left; None if that never happens."""
        seen = set()
        for _ in range(_MAX_FIXES):
            if not now.errors:
                return now
            assert now.level.source
            if now.level.source.text.data in seen:  # two repairs undo each other
                break
            seen.add(now.level.source.text.data)
            for fault in now.errors:
                ways = iter(fault.repair(now.level) if fault.repair else ())
                if fix := next(ways, None):
                    choices.append(_Choice(now, ways))
                    now = self._safe_fixes(self.apply(now, fix))
                    break
            else:
                break
        return None

    def _new_warnings(self, result: FixResult) -> set[str]:
        return result.warnings - self._tidied.warnings

    def _with_fewer_warnings(self, best: FixResult, choices: list[_Choice]) -> FixResult:
        """Try the alternatives at each choice, while `best` has a warning that a repair brought."""
        for before, others in choices:
            for fix in islice(others, self._trials) if self._new_warnings(best) else ():
                other = self._repairs(self._safe_fixes(self.apply(before, fix)), [])
                is_better = other and self._new_warnings(other) < self._new_warnings(best)
                if other and is_better and not self.objection(other):
                    best = other
                if not self._new_warnings(best):
                    break
        return best


def fix(level: Level, *, repair: bool = False, ignore: Collection[str] = ()) -> FixResult:
    """A repair is all or nothing: a level is never changed and then left invalid."""
    fixer = _Fixer(level, ignore)
    return fixer.repaired() if repair else fixer.safely_fixed()


def can_repair(level: Level, faults: list[Fault], ignore: Collection[str] = ()) -> bool:
    """Whether `fix` with `repair` would leave the level, which has those faults, with no error."""
    return not _Fixer(level, ignore, faults).repaired(avoid_warnings=False).errors


def working_fixes(level: Level, ignore: Collection[str] = ()) -> set[tuple[str, FixKind | None]]:
    """Try what the level's faults offer. Returns the rule and kind of each fix that `fix` makes."""
    fixer = _Fixer(level, ignore)
    offered = {(fault.rule.name, fault.fix) for fault in fixer.start.faults}
    left = {(fault.rule.name, fault.fix) for fault in fixer.safely_fixed().faults}
    repairs = {(rule, kind) for rule, kind in offered if kind == "repair"}
    working = offered - repairs - left
    if repairs and not fixer.repaired(avoid_warnings=False).errors:
        working |= repairs
    return working


def fix_fault(level: Level, fault: Fault, ignore: Collection[str] = ()) -> FixResult | None:
    """Fix one fault of the level and no other; None if it has no fix that works."""
    fixer = _Fixer(level, ignore)
    before = FixResult(level, [fault])
    if not (fault.fix == "repair" and fault.repair):
        safe = fixer.safely_fixed()
        return safe if safe.refusal else fixer.safe_fix(before, fault)
    after = next((fixer.apply(before, fix) for fix in fault.repair(level)), None)
    if after and (objection := fixer.objection(after)):
        return fixer.start._replace(refusal=objection)
    return after


def final_newline_change(text: Text, wanted: bool) -> str:
    """Describe what it takes to end the text as wanted; empty if nothing is to be done."""
    if not text.string.strip() or text.layout.final_newline == wanted:
        return ""
    return "added a final newline" if wanted else "removed the final newline"


def set_final_newline(before: FixResult, wanted: bool, ignore: Collection[str] = ()) -> FixResult:
    level = before.level
    assert level.source
    change = final_newline_change(level.source.text, wanted)
    if level.source.foreign or before.refusal or not change:
        return before
    edited = replace(level, layout=level.layout._replace(final_newline=wanted))
    return _Fixer(edited, ignore).start._replace(changes=(*before.changes, change))
