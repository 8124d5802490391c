"""Quick fixes, "fix all", formatting, and the edits of `mapkit.toml` that allow a fault."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import tomlkit
from lsprotocol import types
from pygls.uris import from_fs_path

from mapkit.check.checker import check
from mapkit.check.findings import Finding
from mapkit.check.fixer import fix_fault
from mapkit.check.verdict import MAX_TRIED_CELLS
from mapkit.config.storing import Draft
from mapkit.core.errors import MapkitError
from mapkit.core.map_file import MapFile
from mapkit.core.rule import Fault, Setting
from mapkit.core.text import Position
from mapkit.formats.disk import read_file
from mapkit.formats.level_io import map_bytes
from mapkit.formats.locations import CONFIG_NAME
from mapkit.lsp.buffer import Buffer
from mapkit.lsp.checking import Checked
from mapkit.lsp.diagnostics import diagnostic
from mapkit.lsp.edits import edits_to
from mapkit.tasks.fix import fix_file, reason_to_leave

QUICK_FIX = types.CodeActionKind.QuickFix.value
FIX_ALL = "source.fixAll.mapkit"
_MAX_FIXED_FINDINGS = 12
"""A selection may cover thousands of findings, and each fix costs several checks."""


def code_actions(
    checked: Checked, params: types.CodeActionParams, can_create: bool
) -> list[types.CodeAction]:
    """`can_create` says whether the client lets an edit make a new file."""
    verdict, only = checked.verdict, params.context.only
    if not (verdict and verdict.file) or verdict.report.expected != "valid":
        return []
    findings = verdict.report.findings
    here = [finding for finding in findings if _touches(checked, finding, params.range)]
    here.sort(key=partial(_distance, checked.buffer.from_client(params.range.start)))
    actions = []
    if _is_wanted(QUICK_FIX, params):
        for finding in here[:_MAX_FIXED_FINDINGS]:
            actions += checked.cached(finding, partial(_mending, checked, finding, can_create))
    if _is_wanted(FIX_ALL, params) and (only or here) and (edits := safe_edits(checked)):
        edit = _edit_of(checked.buffer, edits)
        actions.append(types.CodeAction("Make every safe fix", FIX_ALL, edit=edit))
    return actions


def _is_wanted(kind: str, params: types.CodeActionParams) -> bool:
    only = [getattr(each, "value", each) for each in params.context.only or ()]
    return not only or any(f"{kind}.".startswith(f"{each}.") for each in only)


def safe_edits(checked: Checked) -> list[types.TextEdit]:
    """What `mapkit fix` would do to the text."""

    def edits(file: MapFile) -> list[types.TextEdit]:
        with suppress(MapkitError):
            fixed = fix_file(file, checked.loader, repair=False, final_newline=None)
            return edits_to(checked.buffer, map_bytes(fixed.after))
        return []

    findings = checked.verdict.report.findings if checked.verdict else ()
    if checked.map is None or not any(finding.fix for finding in findings):
        return []
    return checked.cached(FIX_ALL, partial(edits, checked.map))


def _touches(checked: Checked, finding: Finding, selection: types.Range) -> bool:
    """Whether any place of the finding is on a selected line."""
    lines = [line - 1 for line, _ in finding.cells]
    lines = lines or [diagnostic(checked, finding).range.start.line]
    return any(selection.start.line <= line <= selection.end.line for line in lines)


def _distance(cursor: Position, finding: Finding) -> Position:
    """How many lines and columns lie between the cursor and the finding's nearest place."""
    places = finding.cells or [(1, 1)]
    return min((abs(line - cursor[0]), abs(column - cursor[1])) for line, column in places)


def _mending(checked: Checked, finding: Finding, can_create: bool) -> list[types.CodeAction]:
    shown = [diagnostic(checked, finding)]
    return [
        types.CodeAction(title, QUICK_FIX, shown, is_preferred=is_safe, edit=edit)
        for title, edit, is_safe in _ways(checked, finding, can_create)
    ]


def _ways(
    checked: Checked, finding: Finding, can_create: bool
) -> Iterator[tuple[str, types.WorkspaceEdit, bool]]:
    """Each way to be rid of a finding: its title, its edit, and whether it is a safe fix."""
    fault = _fault_behind(checked, finding)
    with suppress(MapkitError):  # such as a level that its literal cannot spell
        if checked.map and (fixed := _fixed(checked, checked.map.at(finding.level or 1), fault)):
            yield *fixed, fault.fix == "safe"
    with suppress(MapkitError):
        if fault.setting and (allowed := _allowed(checked, fault.setting, can_create)):
            yield *allowed, False


def _fault_behind(checked: Checked, finding: Finding) -> Fault:
    """A level's findings are its faults, in the same order."""
    verdict = checked.verdict
    assert verdict
    assert verdict.file
    subject, ignore = verdict.file.subjects[(finding.level or 1) - 1], verdict.file.settings.ignore
    faults = checked.cached(subject, lambda: check(subject, ignore))
    siblings = [each for each in verdict.report.findings if each.level == finding.level]
    return faults[siblings.index(finding)]


def _fixed(checked: Checked, file: MapFile, fault: Fault) -> tuple[str, types.WorkspaceEdit] | None:
    is_too_slow = fault.fix == "repair" and len(file.level.grid.cells) > MAX_TRIED_CELLS
    if not fault.fix or is_too_slow or reason_to_leave(file, checked.loader):
        return None
    result = fix_fault(file.level, fault, file.settings.ignore)
    if result is None or result.refusal or not result.changes:
        return None
    edits = edits_to(checked.buffer, map_bytes(file.with_level(result.level)))
    title = f"{'Fix' if fault.fix == 'safe' else 'Repair'}: {'; '.join(result.changes)}"
    return (title, _edit_of(checked.buffer, edits)) if edits else None


def _allowed(
    checked: Checked, setting: Setting, can_create: bool
) -> tuple[str, types.WorkspaceEdit] | None:
    """Store an option where the editor's window would store it."""
    assert checked.verdict
    assert checked.verdict.file
    (name, typed), file, loader = setting, checked.verdict.file, checked.loader
    if checked.named_by and name in checked.named_by.request.options:
        return None  # the configuration wins over `mapkit.toml`
    value = file.settings.options.updated({name: typed})[name]
    draft = Draft(checked.buffer.path, file.game, loader.built_in, loader.unsaved)
    draft.put(draft.deciding(name), name, value)
    title = f"Allow: set {name} = {tomlkit.item(value).as_string()} in {CONFIG_NAME}"
    uri = from_fs_path(draft.path) or ""
    if not os.path.lexists(draft.path):
        text = types.TextEdit(Buffer(uri, draft.path, "").whole_line(1), draft.finished().decode())
        document = types.OptionalVersionedTextDocumentIdentifier(uri)
        steps = types.CreateFile(uri), types.TextDocumentEdit(document, [text])
        return (title, types.WorkspaceEdit(document_changes=steps)) if can_create else None
    settings = checked.open_source(draft.path) or Buffer(
        uri,
        draft.path,
        read_file(draft.path).decode("utf-8-sig", "replace"),
        None,
        checked.buffer.units,
    )
    edits = edits_to(settings, draft.finished())
    return (title, _edit_of(settings, edits)) if edits else None


def _edit_of(buffer: Buffer, edits: list[types.TextEdit]) -> types.WorkspaceEdit:
    return types.WorkspaceEdit(changes={buffer.uri: edits})
