"""`mapkit fix`."""

import os
import sys
from collections import Counter
from typing import Annotated

import typer

from mapkit.check import reports
from mapkit.check.checker import blockers
from mapkit.check.verdict import Verdict, judge, tried
from mapkit.cli import common
from mapkit.cli.common import FAILED, NO, OK, GameFlag, IgnoreFlag, SetFlag, notice, say
from mapkit.core.configuration import require_map
from mapkit.core.errors import MapkitError
from mapkit.core.style import Style
from mapkit.core.words import counted, visible
from mapkit.formats.level_io import map_bytes
from mapkit.init.commit import maps_to_fix
from mapkit.tasks.companions import adopted
from mapkit.tasks.find import find_maps
from mapkit.tasks.fix import FixedFile
from mapkit.tasks.fix_run import FixJob, FixRun
from mapkit.tasks.load import STDIN
from mapkit.tasks.undo import undo as undo_run

EXAMPLES = (
    "mapkit fix maps/",
    "mapkit fix level1.ber --repair --diff",
    "mapkit fix maps/ --no-final-newline",
    "mapkit fix --undo",
)


def command(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="PATH", help="Files, folders, or - for standard input."),
    ] = None,
    game: GameFlag = None,
    assignments: SetFlag = None,
    repair: Annotated[
        bool, typer.Option("--repair", help="Also change the level, as little as possible.")
    ] = False,
    diff: Annotated[bool, typer.Option("--diff", help="Show the changes; write nothing.")] = False,
    undo: Annotated[
        bool, typer.Option("--undo", help="Put back the last run's files, or those in the PATHs.")
    ] = False,
    final_newline: Annotated[
        bool | None,
        typer.Option(
            "--final-newline/--no-final-newline",
            help="Add or remove the newline after the last row. By default it is left as it is.",
            show_default=False,
        ),
    ] = None,
    ignore: IgnoreFlag = None,
    force_exclude: common.ForceExcludeFlag = False,
    hook: common.HookFlag = False,
) -> None:
    """Mend maps in place: by default, only what cannot change the level.

    That is the encoding, line ends, blank lines, padding and letter case. A map from standard
    input is written to standard output.
    """
    if undo:
        if repair or diff or hook or final_newline is not None:
            raise MapkitError("--undo only puts files back, and takes nothing but paths")
        raise typer.Exit(_undo(paths or []))
    if not paths:
        raise MapkitError("name the files or folders to fix, such as `mapkit fix maps/`")
    found = maps_to_fix(paths) if hook else find_maps(paths, force_exclude)
    loader = common.make_loader(
        game, assignments, near=paths[0], ignore=ignore or (), mixed=found.paths != paths[:1]
    )
    named = [os.curdir] if hook else paths  # a hook's paths come from git, not from the user
    run = FixRun(loader, named, repair, final_newline, not diff, lambda s: notice(f"mapkit: {s}"))
    printer = _Printer(repair, diff, to_stderr=diff or STDIN in paths)
    for job in run.jobs(found.paths):
        printer.show(job)
    if found.paths:
        printer.summarise(names_undo=repair and run.can_undo)
    if found.complaint:
        raise found.complaint
    raise typer.Exit(printer.status())


def _undo(paths: list[str]) -> int:
    restored, changed, errors = undo_run(paths)
    say(*(f"{_shown(path)}: put back" for path in restored))
    say(*(f"{_shown(path)}: left as it is, since it has changed since the run" for path in changed))
    notice(*(f"mapkit: {error}" for error in errors))
    say(f"Put back {counted(len(restored), 'file')}.")
    return FAILED if errors else NO if changed else OK


def _shown(path: str) -> str:
    return visible(path.removeprefix(os.path.join(os.getcwd(), "")))


class _Printer:
    """Prints what became of each file, and counts the outcomes."""

    def __init__(self, repair: bool, diff: bool, to_stderr: bool) -> None:
        self._repair, self._diff = repair, diff
        self._tell = notice if to_stderr else say
        self._style = Style.of(sys.stderr if to_stderr else sys.stdout)
        self._tally: Counter[str] = Counter()

    def show(self, job: FixJob) -> None:
        self._tally["maps"] += 1
        if job.error:
            self._tally["failed"] += 1
            common.report_failure(job.path, job.error)
        elif job.fixed:
            self._show_fixed(job, job.fixed)
        else:
            self._tally["passed over"] += 1
            self._tell(f"{visible(job.path)}: passed over, since {job.passed_over}")

    def _show_fixed(self, job: FixJob, fixed: FixedFile) -> None:
        name, naming = visible(job.path), job.named_by
        if self._diff:
            say(*fixed.diff(), newline="\n")  # a CR would count as part of the map's line
        elif job.path == STDIN:
            common.say_bytes(map_bytes(fixed.after))
        verdict = judge(adopted(naming, require_map(fixed.after)) if naming else fixed.after)
        lines = [f"{name}: taken as {visible(naming.path or '')} describes it"] if naming else []
        lines += (f"{name}: {change}" for change in fixed.changes)
        if fixed.left_because:
            lines.append(f"{name}: left as it was: {fixed.left_because}")
        elif verdict.report.findings:
            lines += reports.as_concise(verdict.report, self._style)
            lines += (f"{name}: {advice}" for advice in self._advice(fixed, verdict))
        self._tell(*lines)
        if fixed.changes:
            self._tally["changed"] += 1
        if not verdict.report.valid:
            self._tally["still invalid"] += 1

    def _advice(self, fixed: FixedFile, verdict: Verdict) -> list[str]:
        """Why errors are left, and what to do about them."""
        verdict = tried(verdict, may_fix=not (self._repair or verdict.repair_loses))
        errors = [f for f in verdict.report.findings if f.severity == "error" and f.hint]
        left = "not repaired" if fixed.changes else "left as it was"
        lines = [f"{left}: {refusal}" for refusal in fixed.refusals]
        if verdict.allowed_by:
            lines.append(f"it is valid with {reports.as_flags(verdict.allowed_by)}")
        elif any(finding.fix == "repair" for finding in errors):
            lines.append("add --repair to let mapkit change the level")
        elif self._repair and errors and not lines and any(map(blockers, fixed.after.subjects)):
            lines.append("no repair makes this level valid, so the level is left as it was")
        return lines

    def summarise(self, names_undo: bool) -> None:
        tally, verb = self._tally, "Would change" if self._diff else "Changed"
        parts = [f"{verb} {tally['changed']:,} of {counted(tally['maps'], 'map')}"]
        parts += (f"{tally[key]:,} {key}" for key in ("still invalid", "passed over") if tally[key])
        undo = " `mapkit fix --undo` takes that back." if names_undo else ""
        self._tell(f"{'; '.join(parts)}.{undo}")

    def status(self) -> int:
        return FAILED if self._tally["failed"] else NO if self._tally["still invalid"] else OK
