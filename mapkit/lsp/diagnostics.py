"""Findings, and mistakes in `mapkit.toml`, as the protocol's diagnostics."""

import os
import re

from lsprotocol import types
from pygls.uris import from_fs_path

from mapkit.check.findings import Finding
from mapkit.check.reports import shown_findings
from mapkit.check.verdict import Verdict
from mapkit.core.configuration import Configuration
from mapkit.core.words import counted, visible
from mapkit.formats.locations import CONFIG_NAME
from mapkit.formats.toml import BlamedError
from mapkit.formats.toml_places import blamed_span
from mapkit.lsp.buffer import Buffer
from mapkit.lsp.checking import Checked

SOURCE = "mapkit"
MAX_DIAGNOSTICS = 1000
_MAX_RELATED = 20
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_JUDGED_ON_DISK = ("encoding", "line-endings", "final-newline")
_FLAG = re.compile(r"""say so with --set ([\w-]+)(?:=(?:'[^']*'|"'"|[\w@%+=:,./-])+)?""")
"""The part of a hint that only suits the command line."""


def diagnostics_of(checked: Checked) -> list[types.Diagnostic]:
    if checked.mistake:
        return [_mistake(checked.buffer, checked.mistake)]
    if checked.verdict is None:
        return []
    findings = shown_findings(checked.verdict.report)
    if len(findings) > MAX_DIAGNOSTICS:
        findings = sorted(findings, key=lambda finding: finding.severity != "error")
        rest = f"{counted(len(findings) - MAX_DIAGNOSTICS, 'more finding')}; see `mapkit validate`"
        findings[MAX_DIAGNOSTICS:] = [Finding(rule="too-many", severity="warning", message=rest)]
    found = [diagnostic(checked, finding) for finding in findings]
    if checked.companion and isinstance(checked.verdict.file, Configuration):
        found += _of_companion(checked.buffer, checked.verdict.file, checked.companion)
    return found


def diagnostic(checked: Checked, finding: Finding) -> types.Diagnostic:
    buffer = checked.buffer
    others = [
        types.DiagnosticRelatedInformation(
            types.Location(buffer.uri, buffer.range((line, column), (line, column + 1))),
            "also here",
        )
        for line, column in finding.cells[1 : 1 + _MAX_RELATED]
    ]
    return _diagnostic(finding, _range(checked, finding), "", others)


def _range(checked: Checked, finding: Finding) -> types.Range:
    """A fault with no place stands on the first line of the file, or of its level."""
    if finding.cells and finding.end_line and finding.end_column:
        return checked.buffer.range(finding.cells[0], (finding.end_line, finding.end_column))
    source = checked.map.at(finding.level).level.source if checked.map and finding.level else None
    return checked.buffer.whole_line(source.lines[0] if source and source.lines else 1)


def _diagnostic(
    finding: Finding,
    where: types.Range,
    prefix: str,
    related: list[types.DiagnosticRelatedInformation],
) -> types.Diagnostic:
    hint = _FLAG.sub(rf"say so with the option '\1' in {CONFIG_NAME}", finding.hint)
    if finding.rule in _JUDGED_ON_DISK:
        hint += ", or run `mapkit fix`; this is about the file as it was last saved"
    return types.Diagnostic(
        range=where,
        message=prefix + finding.message + (f"\nhelp: {hint}" if hint else ""),
        severity=_SEVERITIES[finding.severity],
        code=finding.rule,
        source=SOURCE,
        related_information=related or None,
    )


def _of_companion(
    buffer: Buffer, naming: Configuration, companion: Verdict
) -> list[types.Diagnostic]:
    """The findings of the map that a configuration names stand on the line that names it."""
    name, uri = naming.request.output or "", from_fs_path(companion.report.path or "") or ""
    numbered = enumerate(buffer.lines, 1)
    line = next((n for n, text in numbered if name in text and not text.startswith("#")), 1)
    found = []
    for finding in shown_findings(companion.report):
        start = types.Position((finding.line or 1) - 1, (finding.column or 1) - 1)
        there = types.Location(uri, types.Range(start, start))
        place = f":{finding.line}:{finding.column}" if finding.line else ""
        related = [types.DiagnosticRelatedInformation(there, f"in the {naming.request.noun}")]
        prefix = f"{visible(name)}{place}: "
        found.append(_diagnostic(finding, buffer.whole_line(line), prefix, related))
    return found


def _mistake(buffer: Buffer, error: BlamedError) -> types.Diagnostic:
    file, *places = error.places
    if os.path.abspath(file) == buffer.path:
        span = blamed_span(buffer.string, places, error.cause)
        message = str(BlamedError(tuple(places), error.cause))
    else:
        span, message = blamed_span(buffer.string, ["'extends'"], ""), str(error)
    return types.Diagnostic(
        buffer.range(*span), message, _SEVERITIES["error"], code="settings", source=SOURCE
    )
