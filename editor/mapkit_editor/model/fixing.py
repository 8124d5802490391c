"""Go to a workspace's faults and fix them; and say why they keep a level from being played."""

from bisect import bisect_left
from functools import partial

from mapkit.check.checker import blockers, check, why_ignoring_fails
from mapkit.check.findings import Finding
from mapkit.check.fixer import Progress, can_repair, fix, fix_fault
from mapkit.check.verdict import MAX_TRIED_CELLS
from mapkit.core.level import Level
from mapkit.core.rule import Fault
from mapkit.core.words import counted, listed, sentence
from mapkit_editor.model.workspace import Notice, Workspace


def chosen_fault(space: Workspace) -> Fault | None:
    faults, index = _faults(space), space.chosen_fault
    return faults[index] if index is not None and index < len(faults) else None


def go_to_next(space: Workspace) -> None:
    if faults := _faults(space):
        go_to(space, 0 if space.chosen_fault is None else (space.chosen_fault + 1) % len(faults))


def go_to(space: Workspace, index: int) -> None:
    result = space.inspector.result
    assert result
    space.chosen_fault, space.message = index, sentence(result.faults[index].message)
    if point := result.point_of(result.faults[index]):
        space.jump_to(point)


def go_to_finding(space: Workspace, finding: Finding) -> None:
    """One of the file on disk."""
    document = space.document
    document.turn_to(min(finding.level or 1, document.level_count) - 1)
    space.message, source = sentence(finding.message), document.form.source
    if source and finding.line in source.lines and finding.column:
        row = source.lines.index(finding.line)
        columns = range(source.grid.width)
        column = bisect_left(columns, finding.column, key=lambda n: source.position(row, n)[1])
        space.jump_to(
            (min(row, document.bounds.height - 1), min(column, document.bounds.width - 1))
        )


def fix_one(space: Workspace, index: int | None = None) -> None:
    """By default the fault last gone to, or else the first that has a fix."""
    result, faults = space.inspector.result, _faults(space)
    if not (result and space.inspector.up_to_date):
        space.message = "The map is still being checked."
        return
    likeliest = [chosen_fault(space), *faults] if index is None else [faults[index]]
    fault = next((fault for fault in likeliest if fault and fault.fix), None)
    _adopt(space, fix_fault(result.level, fault) if fault else None)


def fix_all(space: Workspace) -> None:
    _adopt(space, fix(space.document.level(), repair=True, ignore=space.document.settings.ignore))


def playable(space: Workspace) -> Level | None:
    """The level; or None, with a notice that says why not."""
    level, ignore = space.document.level(), space.document.settings.ignore
    if not (errors := blockers(level)):
        return level
    text = f"The level cannot be played: {errors[0].message}."
    if len(errors) > 1:
        text += f" And {len(errors) - 1} more."
    if why := why_ignoring_fails(errors, ignore):
        text += f" {sentence(why)}"
    space.notice = Notice(text, revision=space.document.revision)
    is_small = len(level.grid.cells) <= MAX_TRIED_CELLS
    if not why and is_small and can_repair(level, check(level, ignore), ignore):
        space.notice.actions = {"Fix all": partial(fix_all, space), "OK": lambda: None}
    return None


def _faults(space: Workspace) -> list[Fault]:
    return space.inspector.result.faults if space.inspector.result else []


def _adopt(space: Workspace, fixed: Progress | None) -> None:
    if not (fixed and fixed.changes):
        space.message = "There is nothing that mapkit can fix by itself."
        return
    space.document.adopt(fixed.level)
    space.message, space.chosen_fault = sentence(listed(fixed.changes)), None
    if left := sum(fault.is_error for fault in fixed.faults):
        space.message += f" Left: {counted(left, 'error')}."
