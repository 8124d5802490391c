"""Reports as text for people, and as lines and JSON for programs."""

from collections import Counter
from collections.abc import Iterable, Sequence

from mapkit.check.findings import Finding, Report
from mapkit.check.snippet import snippet
from mapkit.check.verdict import Verdict, was_checked
from mapkit.core.configuration import Subject
from mapkit.core.style import Style
from mapkit.core.words import counted, visible
from mapkit.formats.names import is_tiled

JSON_VERSION = 1
_NAMED_OPTIONS = 3


def shown_findings(report: Report) -> Sequence[Finding]:
    """None for a map that fails as it should; and one more for a map that does not."""
    if report.expected == "valid":
        return report.findings
    if report.ok:
        return ()
    wanted = "to be invalid" if report.expected == "invalid" else f"to raise '{report.expected}'"
    actual = "it is valid" if report.valid else "it does not"
    unmet = Finding(
        rule="expect",
        severity="error",
        message=f"mapkit.toml expects this map {wanted}, but {actual}",
        hint="break the map as its name says, or change `expect` for it",
    )
    return (unmet, *report.findings)


def headline(path: str | None, finding: Finding, style: Style) -> str:
    place = visible(path or "<map>")
    if finding.line is not None:
        place += f":{finding.line}:{finding.column}"
    colour = "red" if finding.severity == "error" else "yellow"
    label = style(colour, f"{finding.severity}[{finding.rule}]")
    return f"{style('bold', place)}: {label}: {message_of(finding)}"


def message_of(finding: Finding) -> str:
    return f"level {finding.level}: {finding.message}" if finding.level else finding.message


def as_concise(report: Report, style: Style) -> list[str]:
    return [headline(report.path, finding, style) for finding in shown_findings(report)]


def explained(path: str | None, finding: Finding, level: Subject | None, style: Style) -> list[str]:
    """A finding with its piece of the map and its hint, and a blank line after it."""
    if level is None:
        return [headline(path, finding, style)]
    drawn = snippet(level, finding, style)
    return [
        headline(path, finding, style),
        *drawn,
        f"  {style('cyan', 'help:')} {finding.hint}",
        "",
    ]


def as_text(verdict: Verdict, style: Style) -> list[str]:
    report = verdict.report
    return [
        line
        for finding in shown_findings(report)
        for line in explained(report.path, finding, verdict.level_of(finding), style)
    ]


def as_json(verdicts: Iterable[Verdict]) -> dict[str, object]:
    return {"version": JSON_VERSION, "files": [_file_json(verdict) for verdict in verdicts]}


def _file_json(verdict: Verdict) -> dict[str, object]:
    report = verdict.report
    return {
        **{key: getattr(report, key) for key in ("path", "game", "valid", "expected", "ok")},
        "guessed": verdict.guessed,
        "findings": [_finding_json(finding) for finding in report.findings],
    }


def _finding_json(finding: Finding) -> dict[str, object]:
    keys: tuple[str, ...] = (
        "rule",
        "severity",
        "message",
        "hint",
        "line",
        "column",
        "cells",
        "count",
        "fix",
    )
    keys += ("end_line", "end_column")
    return {key: getattr(finding, key) for key in (*keys, *["level"] * bool(finding.level))}


def as_flags(values: Iterable[tuple[str, str]]) -> str:
    import shlex

    assignments = (f"{name}={value}".removesuffix("=true") for name, value in values)
    return " ".join(f"--set {visible(shlex.quote(assignment))}" for assignment in assignments)


def summary(verdicts: Sequence[Verdict], other_files: int, style: Style) -> list[str]:
    reports = [verdict.report for verdict in verdicts]
    usual = [report for report in reports if report.expected == "valid"]
    valid = sum(report.valid for report in usual)
    unchecked = sum(not was_checked(report) for report in usual)
    as_expected = sum(report.ok for report in reports) - valid
    warnings = sum(finding.severity == "warning" for report in usual for finding in report.findings)
    tallies = (
        (valid, "green", "valid"),
        (as_expected, "green", "broken as expected"),
        (len(usual) - valid - unchecked, "red", "invalid"),
        (len(reports) - len(usual) - as_expected, "red", "not broken as expected"),
        (unchecked, "red", "could not be checked"),
        (warnings, "yellow", "warning" + "s" * (warnings > 1)),
    )
    line = f"{counted(len(reports), 'map')}: "
    line += ", ".join(
        style(colour, f"{count:,} {text}") for count, colour, text in tallies if count
    )
    if other_files:
        line += f" ({counted(other_files, 'other file')} skipped)"
    return [line, *_ways_out([v for v in verdicts if v.report.expected == "valid"])]


def _ways_out(verdicts: Sequence[Verdict]) -> list[str]:
    """A repair would remove what an option allows, such as enemies, so then it is not advised."""
    allowed = Counter(verdict.allowed_by for verdict in verdicts if verdict.allowed_by)
    lines = [
        f"{counted(count, 'map')} would be valid with `{as_flags(values)}`."
        for values, count in allowed.most_common(_NAMED_OPTIONS)
    ]
    if allowed:
        lines.append("If that is meant, say so in mapkit.toml, which `mapkit init` starts.")
    fixable = Counter(
        finding.fix
        for verdict in verdicts
        if not is_tiled(verdict.report.path or "")
        for finding in verdict.report.findings
    )
    if fixable["safe"]:
        lines.append(f"`mapkit fix` can mend {counted(fixable['safe'], 'finding')}.")
    if fixable["repair"] and not (allowed or any(verdict.repair_loses for verdict in verdicts)):
        lines.append(f"`mapkit fix --repair` can mend {counted(fixable['repair'], 'finding')}.")
    return lines
