"""Turn a file's faults into a report, and on demand find out which of their fixes work."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from mapkit.check.checker import check
from mapkit.check.findings import Finding, Report
from mapkit.core.configuration import GameFile, Subject
from mapkit.core.errors import LoadError, MapkitError, with_flag_hint
from mapkit.core.level import Level
from mapkit.core.map_file import MapFile
from mapkit.core.parts import format_of
from mapkit.core.registry import FATAL_RULES
from mapkit.core.rule import Fault, FixKind, Setting
from mapkit.formats.level_io import under_options

MAX_LISTED_CELLS = 1000
MAX_TRIED_CELLS = 100_000
"""A repair is offered only once it was tried, which on a larger level would take too long."""


class Verdict(NamedTuple):
    """A report, with the file and the advice that are shown beside it."""

    report: Report
    file: GameFile | None = None
    allowed_by: tuple[Setting, ...] = ()
    """Options and values under which the map would be valid, if there are such."""
    guessed: bool = False
    named_by: str | None = None
    """The configuration that names this file as its output."""
    repair_loses: bool = False
    """Whether a repair would remove something that an option allows, such as a door."""
    is_tried: bool = False
    """Whether `allowed_by` and each finding's `fix` are known to work, and not merely offered."""

    def level_of(self, finding: Finding) -> Subject | None:
        return self.file.subjects[(finding.level or 1) - 1] if self.file else None


def finding_of(fault: Fault, subject: Subject, number: int | None = None) -> Finding:
    places = fault.positions
    if not places and isinstance(subject, Level):
        places = [subject.position(cell) for cell in fault.cells[:MAX_LISTED_CELLS]]
    end = fault.end_in(subject if isinstance(subject, Level) else subject.text)
    return Finding(
        rule=fault.rule.name,
        severity=fault.rule.severity,
        message=fault.message,
        hint=fault.hint_with_flag,
        cells=tuple(places[:MAX_LISTED_CELLS]),
        count=fault.total or len(fault.positions) or len(fault.cells) or 1,
        fix=fault.fix,
        level=number,
        end_line=end[0] if end else None,
        end_column=end[1] if end else None,
    )


def is_valid(findings: Iterable[Finding], strict: bool) -> bool:
    return not any(strict or finding.severity == "error" for finding in findings)


def judge(file: GameFile) -> Verdict:
    """Check a file. The fixes and options that its faults offer are not tried: see `tried`."""
    settings, numbered = file.settings, format_of(file.game).several_levels
    findings: list[Finding] = []
    suggested, repair_loses = [], False
    subjects: Sequence[Subject] = file.subjects
    for number, subject in enumerate(subjects, 1):
        if not (faults := check(subject, settings.ignore)):
            continue
        findings += (finding_of(fault, subject, number if numbered else None) for fault in faults)
        repair_loses |= any(fault.setting and fault.repair for fault in faults)
        if any(fault.is_error for fault in faults):
            suggested.append(dict(fault.setting for fault in faults if fault.setting))
    report = Report(
        path=file.path,
        game=file.game.name,
        valid=is_valid(findings, settings.strict),
        findings=tuple(findings),
        expected=settings.expect,
    )
    options = {pair for each in suggested for pair in each.items()} if all(suggested) else ()
    return Verdict(report, file, tuple(sorted(options)), file.guessed, repair_loses=repair_loses)


def tried(verdict: Verdict, may_fix: bool = True) -> Verdict:
    """The verdict with only the fixes and options that work. This costs several more checks."""
    file, report = verdict.file, verdict.report
    levels = file.levels if isinstance(file, MapFile) else ()
    ignore = file.settings.ignore if file else frozenset()
    findings, allowed_by = [], verdict.allowed_by
    for number, group in groupby(report.findings, lambda finding: finding.level or 1):
        own, working = list(group), set()
        if levels and may_fix:
            working = _working_fixes(levels[number - 1], own, ignore)
        findings += [f if (f.rule, f.fix) in working else replace(f, fix=None) for f in own]
        if allowed_by and not (levels and _is_valid_with(levels[number - 1], allowed_by, ignore)):
            allowed_by = ()
    report = replace(report, findings=tuple(findings))
    return verdict._replace(report=report, allowed_by=allowed_by, is_tried=True)


def _working_fixes(
    level: Level, findings: Sequence[Finding], ignore: Collection[str]
) -> set[tuple[str, FixKind | None]]:
    if len(level.grid.cells) > MAX_TRIED_CELLS or not any(finding.fix for finding in findings):
        return {(finding.rule, "safe") for finding in findings}
    from mapkit.check.fixer import working_fixes

    return working_fixes(level, ignore)


def _is_valid_with(level: Level, options: Iterable[Setting], ignore: Collection[str]) -> bool:
    try:
        other = under_options(level, level.options.updated(dict(options)))
    except MapkitError:
        return False
    return not any(fault.is_error for fault in check(other, ignore))


def unchecked(
    path: str | None, game: str | None, error: LoadError, expected: str = "valid"
) -> Verdict:
    """The verdict on a file that could not be read."""
    finding = Finding(rule=error.rule, severity="error", message=with_flag_hint(error))
    return Verdict(
        Report(path=path, game=game, valid=False, findings=(finding,), expected=expected)
    )


def was_checked(report: Report) -> bool:
    return not any(finding.rule in FATAL_RULES for finding in report.findings)
