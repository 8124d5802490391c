"""From faults to a report: true positions, fixes that work, and what was expected."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mapkit.check.checker import check
from mapkit.check.findings import Finding, Report
from mapkit.core.configuration import GameFile, Subject
from mapkit.core.errors import LoadError, MapkitError, with_flag_hint
from mapkit.core.level import Level
from mapkit.core.map_file import Settings
from mapkit.core.parts import format_of
from mapkit.core.registry import FATAL_RULES
from mapkit.core.rule import Fault
from mapkit.formats.level_io import under_options

MAX_LISTED_CELLS = 1000
MAX_TRIED_CELLS = 100_000
"""A repair is offered only once it was tried, which on a larger level would take too long."""


class Verdict(NamedTuple):
    """A report, with what is needed to show it."""

    report: Report
    file: GameFile | None = None
    allowed_by: tuple[tuple[str, str], ...] = ()
    """Options and values under which the map would be valid, if there are such."""
    guessed: bool = False
    named_by: str | None = None
    """The file whose companion this is."""
    repair_loses: bool = False
    """Whether a repair would remove something that an option allows, such as a door."""

    def level_of(self, finding: Finding) -> Subject | None:
        return self.file.subjects[(finding.level or 1) - 1] if self.file else None


def finding_of(
    fault: Fault, subject: Subject, number: int | None = None, fixable: bool = True
) -> Finding:
    places = fault.positions
    if not places and isinstance(subject, Level):
        places = [subject.position(cell) for cell in fault.cells[:MAX_LISTED_CELLS]]
    end = fault.end_in(subject if isinstance(subject, Level) else subject.text)
    return Finding(
        rule=fault.rule.name,
        severity=fault.rule.severity,
        message=fault.message,
        hint=fault.hint,
        cells=tuple(places[:MAX_LISTED_CELLS]),
        count=fault.total or len(fault.positions) or len(fault.cells) or 1,
        fix=fault.fix if fixable else None,
        level=number,
        end_line=end[0] if end else None,
        end_column=end[1] if end else None,
    )


def is_valid(findings: Iterable[Finding], strict: bool) -> bool:
    return not any(strict or finding.severity == "error" for finding in findings)


def judge(file: GameFile) -> Verdict:
    settings, numbered = file.settings, format_of(file.game).several_levels
    findings: list[Finding] = []
    allowances, repair_loses = [], False
    subjects: Sequence[Subject] = file.subjects
    for number, level in enumerate(subjects, 1):
        if not (faults := check(level, settings.ignore)):
            continue
        findings += (
            finding_of(fault, level, number if numbered else None, fixable)
            for fault, fixable in zip(faults, _fixable(level, faults, settings), strict=True)
        )
        repair_loses |= any(fault.setting and fault.repair for fault in faults)
        if any(fault.is_error for fault in faults):
            allowances.append(_allowance(level, faults, settings))
    report = Report(
        path=file.path,
        game=file.game.name,
        valid=is_valid(findings, settings.strict),
        findings=tuple(findings),
        expected=settings.expect,
    )
    allowed_by = {pair for allowance in allowances for pair in allowance} if all(allowances) else ()
    return Verdict(report, file, tuple(sorted(allowed_by)), file.guessed, repair_loses=repair_loses)


def _fixable(level: Subject, faults: Sequence[Fault], settings: Settings) -> list[bool]:
    """Whether each fault's fix works."""
    if not isinstance(level, Level) or not any(fault.fix == "repair" for fault in faults):
        return [True] * len(faults)
    from mapkit.check.fixer import can_repair

    works = len(level.grid.cells) <= MAX_TRIED_CELLS and can_repair(
        level, list(faults), settings.ignore
    )
    return [works or fault.fix == "safe" for fault in faults]


def _allowance(
    level: Subject, faults: Sequence[Fault], settings: Settings
) -> list[tuple[str, str]]:
    if not isinstance(level, Level):
        return []
    values = dict(fault.setting for fault in faults if fault.setting)
    try:
        other = under_options(level, level.options.updated(values)) if values else None
    except MapkitError:
        return []
    if other is None or any(fault.is_error for fault in check(other, settings.ignore)):
        return []
    return list(values.items())


def unchecked(
    path: str | None, game: str | None, error: LoadError, expected: str = "valid"
) -> Verdict:
    finding = Finding(rule=error.rule, severity="error", message=with_flag_hint(error))
    return Verdict(
        Report(path=path, game=game, valid=False, findings=(finding,), expected=expected)
    )


def was_checked(report: Report) -> bool:
    return not any(finding.rule in FATAL_RULES for finding in report.findings)
