"""Reports for GitHub Actions: annotations, and a job summary."""

import os
import re
from collections.abc import Sequence

from mapkit.check.findings import Report
from mapkit.check.reports import message_of, shown_findings
from mapkit.core.words import visible

_MAX_SUMMARY_BYTES = 900_000
"""GitHub drops a step's summary that is over 1 MiB."""


def annotations(report: Report) -> list[str]:
    lines = []
    for finding in shown_findings(report):
        path = _escape_data(_path_of(report)).replace(":", "%3A").replace(",", "%2C")
        place = f",line={finding.line},col={finding.column}" if finding.line else ""
        text = _escape_data(f"{message_of(finding)}\nhelp: {finding.hint}".removesuffix("\nhelp: "))
        lines.append(f"::{finding.severity} file={path}{place},title={finding.rule}::{text}")
    return lines


def _path_of(report: Report) -> str:
    """The path as git spells it, since GitHub matches it letter for letter."""
    return visible((report.path or "").replace(os.sep, "/")).removeprefix("./")


def _escape_data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def job_summary(reports: Sequence[Report], summary: Sequence[str]) -> str:
    """Markdown that lists every finding, since a step shows only ten annotations of a kind."""
    rows = [
        (
            _path_of(report),
            f"{finding.line}:{finding.column}" if finding.line else "",
            f"{finding.severity}[{finding.rule}]",
            message_of(finding),
            finding.hint,
        )
        for report in sorted(reports, key=lambda report: report.ok)
        for finding in shown_findings(report)
    ]
    lines = ["## mapkit validate", "", *(f"{_with_code(line)}\n" for line in summary)]
    if rows:
        lines += ["| Map | At | Rule | Fault | Help |", "|---|---|---|---|---|"]
    size = 0
    for done, row in enumerate(rows):
        line = f"| {' | '.join(map(_as_text, row))} |"
        if (size := size + len(line.encode())) > _MAX_SUMMARY_BYTES:
            lines += ["", f"The log lists the other {len(rows) - done:,} findings."]
            break
        lines.append(line)
    return "\n".join(lines) + "\n\n"


def _with_code(line: str) -> str:
    """Escape a summary line but keep its `command` as code, unless that holds a backtick too."""
    parts = line.split("`")
    if len(parts) != 3:
        return _as_text(line)
    return f"{_as_text(parts[0])}`{visible(parts[1])}`{_as_text(parts[2])}"


def _as_text(text: str) -> str:
    """Escape everything that Markdown or HTML would act on."""
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"[\\`*_\[\]|~$@]", r"\\\g<0>", visible(text))
