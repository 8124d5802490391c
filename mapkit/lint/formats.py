"""Reports as text for people, and as lines and JSON for programs."""

from collections.abc import Iterable, Sequence

from mapkit.core.level import Level
from mapkit.core.style import Style
from mapkit.core.words import counted, visible
from mapkit.files.names import is_tiled
from mapkit.lint.check import was_checked
from mapkit.lint.findings import Finding, Report
from mapkit.lint.snippet import snippet

JSON_VERSION = 1


def headline(path: str | None, finding: Finding, style: Style) -> str:
    place = visible(path or "<map>")
    if finding.line is not None:
        place += f":{finding.line}:{finding.column}"
    colour = "red" if finding.severity == "error" else "yellow"
    label = style(colour, f"{finding.severity}[{finding.rule}]")
    return f"{style('bold', place)}: {label}: {finding.message}"


def as_concise(report: Report, style: Style) -> list[str]:
    return [headline(report.path, finding, style) for finding in report.findings]


def as_text(report: Report, level: Level | None, style: Style) -> list[str]:
    """Each finding with its piece of the map and its hint, and a blank line after it."""
    if level is None:
        return as_concise(report, style)
    lines = []
    for finding in report.findings:
        lines += [headline(report.path, finding, style), *snippet(level, finding, style)]
        lines += [f"  {style('cyan', 'help:')} {finding.hint}", ""]
    return lines


def as_github(report: Report) -> list[str]:
    """Workflow commands, which GitHub shows as annotations."""
    lines = []
    for finding in report.findings:
        path = _escape_data(visible(report.path or "")).replace(":", "%3A").replace(",", "%2C")
        place = f",line={finding.line},col={finding.column}" if finding.line else ""
        text = _escape_data(f"{finding.message}\nhelp: {finding.hint}".removesuffix("\nhelp: "))
        lines.append(f"::{finding.severity} file={path}{place},title={finding.rule}::{text}")
    return lines


def _escape_data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def as_json(reports: Iterable[Report]) -> dict[str, object]:
    files = [
        {
            "path": report.path,
            "game": report.game,
            "valid": report.valid,
            "findings": [_finding_json(finding) for finding in report.findings],
        }
        for report in reports
    ]
    return {"version": JSON_VERSION, "files": files}


def _finding_json(finding: Finding) -> dict[str, object]:
    keys = ("rule", "severity", "message", "hint", "line", "column", "cells", "count", "fix")
    return {key: getattr(finding, key) for key in keys}


def summary(reports: Sequence[Report], other_files: int, style: Style) -> list[str]:
    findings = [finding for report in reports for finding in report.findings]
    valid = sum(report.valid for report in reports)
    unchecked = sum(not was_checked(report) for report in reports)
    invalid = len(reports) - valid - unchecked
    warnings = sum(finding.severity == "warning" for finding in findings)
    tallies = (
        (valid, "green", f"{valid:,} valid"),
        (invalid, "red", f"{invalid:,} invalid"),
        (unchecked, "red", f"{unchecked:,} could not be checked"),
        (warnings, "yellow", counted(warnings, "warning")),
    )
    line = f"{counted(len(reports), 'map')}: "
    line += ", ".join(style(colour, text) for count, colour, text in tallies if count)
    if other_files:
        line += f" ({counted(other_files, 'other file')} skipped)"
    lines = [line]
    mendable = [f for report in reports if not is_tiled(report.path or "") for f in report.findings]
    for kind, command in (("safe", "mapkit fix"), ("repair", "mapkit fix --repair")):
        if count := sum(finding.fix == kind for finding in mendable):
            lines.append(f"`{command}` can mend {counted(count, 'finding')}.")
    return lines
