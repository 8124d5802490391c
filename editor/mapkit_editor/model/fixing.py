"""Go to a workspace's problems, fix them, and say why they keep a level from being played."""

from bisect import bisect_left
from functools import partial
from itertools import groupby
from operator import itemgetter

from mapkit.check.checker import blockers, check, why_ignoring_fails
from mapkit.check.findings import Finding
from mapkit.check.fixer import FixResult, can_repair, fix, fix_fault
from mapkit.check.verdict import MAX_TRIED_CELLS
from mapkit.core.level import Level
from mapkit.core.rule import Fault
from mapkit.core.words import counted, listed, sentence
from mapkit_editor.model.problems import Problem
from mapkit_editor.model.workspace import Notice, Workspace

Place = tuple[int, int]
"""The index of a problem's level, and the problem's index within that level."""


def problems_by_place(space: Workspace) -> dict[Place, Problem]:
    """List the file's problems: the current level's first, and then the others in order."""
    places = {
        (index, position): problem
        for index, group in groupby(space.checks.verdict.problems, key=itemgetter(0))
        for position, (_, problem) in enumerate(group)
    }
    return dict(sorted(places.items(), key=lambda item: item[0][0] != space.document.index))


def chosen_fault(space: Workspace) -> Fault | None:
    problem = space.chosen_problem and problems_by_place(space).get(space.chosen_problem)
    return problem.fault if problem else None


def go_to_next(space: Workspace) -> None:
    """Go to the next problem of this level or a later one, and wrap around at the end."""
    index, chosen = space.document.index, space.chosen_problem
    last = chosen if chosen and chosen[0] == index else (index, -1)
    if places := problems_by_place(space):
        go_to(space, min((place for place in places if place > last), default=min(places)))


def go_to(space: Workspace, place: Place) -> None:
    if problem := problems_by_place(space).get(place):
        space.document.turn_to(place[0])
        space.chosen_problem, space.message = place, sentence(problem.fault.message)
        if problem.point:
            space.jump_to(problem.point)


def go_to_finding(space: Workspace, finding: Finding) -> None:
    """Go to a finding of the folder panel, whose line and column refer to the file on disk."""
    document = space.document
    document.turn_to(min(finding.level or 1, document.level_count) - 1)
    space.message, source = sentence(finding.message), document.metadata.source
    if source and finding.line in source.lines and finding.column:
        row = source.lines.index(finding.line)
        columns = range(source.grid.width)
        column = bisect_left(columns, finding.column, key=lambda n: source.position(row, n)[1])
        space.jump_to(
            (min(row, document.bounds.height - 1), min(column, document.bounds.width - 1))
        )


def fix_one(space: Workspace, index: int | None = None) -> None:
    """Fix one of the current level's problems: by default the chosen one, or else the first."""
    result, chosen = space.checks.result, space.chosen_problem
    if not (result and space.checks.up_to_date):
        space.message = "The map is still being checked."
        return
    faults = result.faults
    if index is not None:
        faults = faults[index : index + 1]
    elif chosen and chosen[0] == space.document.index:
        faults = [*faults[chosen[1] : chosen[1] + 1], *faults]
    fault = next((fault for fault in faults if fault.fix), None)
    ignore = space.document.settings.ignore
    _adopt(space, fix_fault(result.level, fault, ignore) if fault else None)


def fix_all(space: Workspace) -> None:
    _adopt(space, fix(space.document.level(), repair=True, ignore=space.document.settings.ignore))


def playable(space: Workspace) -> Level | None:
    """Return the current level if it can be played. If not, set a notice that says why."""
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


def _adopt(space: Workspace, fixed: FixResult | None) -> None:
    if not (fixed and fixed.changes):
        space.message = "There is nothing that mapkit can fix by itself."
        if fixed and fixed.refusal:
            space.message = f"Left as it was: {fixed.refusal}."
        return
    elsewhere = [index for index, _ in space.checks.verdict.errors if index != space.document.index]
    space.document.adopt(fixed.level)
    space.message, space.chosen_problem = sentence(listed(fixed.changes)), None
    if left := len([fault for fault in fixed.faults if fault.is_error]) + len(elsewhere):
        space.message += f" Left: {counted(left, 'error')}."
