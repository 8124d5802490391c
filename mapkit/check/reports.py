"""The `text`, `concise` and `json` formats of a report, and the summary of a run."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from mapkit.check.findings import Finding, Report
from mapkit.check.snippet import snippet
from mapkit.check.verdict import Verdict, was_checked
from mapkit.core.configuration import Subject
from mapkit.core.rule import Setting
from mapkit.core.style import Style
from mapkit.core.words import as_flag, counted, visible
from mapkit.formats.locations import CONFIG_NAME

JSON_VERSION = 1
_NAMED_OPTIONS = 3
_CATEGORIES = (
    ("valid", "green"),
    ("broken as expected", "green"),
    ("invalid", "red"),
    ("not broken as expected", "red"),
    ("could not be checked", "red"),
)


def shown_findings(report: Report) -> Sequence[Finding]:
    """The findings to print. A map that should fail has none if it does, and one more if not."""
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
    keys = ["rule", "severity", "message", "hint", "line", "column", "cells", "count", "fix"]
    keys += ["end_line", "end_column"]
    level = {"level": finding.level} if finding.level else {}
    return {key: getattr(finding, key) for key in keys} | level


def as_flags(settings: Iterable[Setting]) -> str:
    return " ".join(as_flag(*setting) for setting in settings)


def summary(verdicts: Sequence[Verdict], other_files: int, style: Style) -> list[str]:
    """A line that counts the maps by their verdicts, and then what can be done about them."""
    usual = [verdict for verdict in verdicts if verdict.report.expected == "valid"]
    tally = Counter(_category(verdict.report) for verdict in verdicts)
    parts = [
        style(colour, f"{tally[text]:,} {text}") for text, colour in _CATEGORIES if tally[text]
    ]
    severities = Counter(f.severity for verdict in usual for f in verdict.report.findings)
    if severities["warning"]:
        parts.append(style("yellow", counted(severities["warning"], "warning")))
    has_config = any(os.path.basename(v.report.path or "") == CONFIG_NAME for v in verdicts)
    line = f"{counted(len(verdicts), 'file' if has_config else 'map')}: {', '.join(parts)}"
    if other_files:
        line += f" ({counted(other_files, 'other file')} skipped)"
    return [line, *_option_advice(usual), *_fix_advice(usual)]


def _category(report: Report) -> str:
    if report.expected != "valid":
        return "broken as expected" if report.ok else "not broken as expected"
    if report.valid:
        return "valid"
    return "invalid" if was_checked(report) else "could not be checked"


def _option_advice(verdicts: Sequence[Verdict]) -> Iterator[str]:
    allowed = Counter((v.allowed_by, v.is_tried) for v in verdicts if v.allowed_by)
    for (settings, is_tried), count in allowed.most_common(_NAMED_OPTIONS):
        verb = "would" if is_tried else "may"
        yield f"{counted(count, 'map')} {verb} be valid with `{as_flags(settings)}`."
    if allowed:
        yield "If that is meant, say so in mapkit.toml, which `mapkit init` starts."


def _fix_advice(verdicts: Sequence[Verdict]) -> Iterator[str]:
    """No repair is advised if it would remove what an option allows, such as enemies."""
    commands = {"safe": "mapkit fix"}
    if not any(verdict.allowed_by or verdict.repair_loses for verdict in verdicts):
        commands["repair"] = "mapkit fix --repair"
    for kind, command in commands.items():
        offers = [v.is_tried for v in verdicts for f in v.report.findings if f.fix == kind]
        if offers and all(offers):
            yield f"`{command}` can mend {counted(len(offers), 'finding')}."
        elif offers:
            yield f"`{command} --diff` shows what it can mend."
