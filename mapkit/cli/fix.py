"""`mapkit fix`."""

import sys
from dataclasses import replace
from typing import Annotated

import typer

from mapkit.check import reports
from mapkit.check.checker import blockers
from mapkit.check.verdict import Verdict, judge
from mapkit.cli import common
from mapkit.cli.common import FAILED, NO, OK, GameFlag, IgnoreFlag, Paths, SetFlag, notice, say
from mapkit.core.configuration import require_map
from mapkit.core.errors import MapkitError
from mapkit.core.style import Style
from mapkit.core.words import counted, visible
from mapkit.formats.disk import write_file
from mapkit.formats.level_io import map_bytes
from mapkit.init.commit import maps_to_fix
from mapkit.tasks.companions import adopted, load_companion, with_companions
from mapkit.tasks.find import find_maps
from mapkit.tasks.fix import Outcome, fix_file
from mapkit.tasks.load import STDIN

EXAMPLES = (
    "mapkit fix maps/",
    "mapkit fix level1.ber --repair --diff",
    "mapkit fix maps/ --no-final-newline",
)


def command(
    paths: Paths,
    game: GameFlag = None,
    assignments: SetFlag = None,
    repair: Annotated[
        bool, typer.Option("--repair", help="Also change the level, as little as possible.")
    ] = False,
    diff: Annotated[bool, typer.Option("--diff", help="Show the changes; write nothing.")] = False,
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
    found = maps_to_fix(paths) if hook else find_maps(paths, force_exclude)
    loader = common.make_loader(
        game, assignments, near=paths[0], ignore=ignore or (), mixed=found.paths != paths[:1]
    )
    tell = notice if diff or STDIN in paths else say
    style = Style.of(sys.stdout if tell is say else sys.stderr)
    status, changed, invalid, passed_over = OK, 0, 0, 0
    jobs = with_companions(loader, found.paths)
    for path, named_by in jobs:
        try:
            if loader.expect(path) != "valid":
                tell(f"{visible(path)}: passed over, since mapkit.toml expects it to fail")
                passed_over += 1
                continue
            file = load_companion(loader, named_by, path) if named_by else loader.open(path)
            if named_by and not loader.game_of(path):  # then its content must show what it is
                file = replace(file, guessed=True)
            outcome = fix_file(file, loader.games(path), repair=repair, final_newline=final_newline)
            _deliver(outcome, path, diff)
        except MapkitError as error:
            common.report_failure(path, error)
            status = FAILED
            continue
        verdict = judge(
            adopted(named_by, require_map(outcome.after)) if named_by else outcome.after
        )
        if named_by:
            tell(f"{visible(path)}: taken as {visible(named_by.path or '')} describes it")
        tell(*(f"{visible(path)}: {change}" for change in outcome.changes))
        if not outcome.left_because:
            tell(*reports.as_concise(verdict.report, style))
        if advice := _advice(outcome, verdict, repair):
            tell(f"{visible(path)}: {advice}")
        changed += bool(outcome.changes)
        invalid += not verdict.report.valid
    if found.paths:
        left = f"; {invalid:,} still invalid" * bool(invalid)
        left += f"; {passed_over:,} passed over" * bool(passed_over)
        verb = "Would change" if diff else "Changed"
        tell(f"{verb} {changed:,} of {counted(len(jobs), 'map')}{left}.")
    if found.complaint:
        raise found.complaint
    raise typer.Exit(status or (NO if invalid else OK))


def _advice(outcome: Outcome, verdict: Verdict, repair_was_tried: bool) -> str:
    """What to do about the errors that are left."""
    errors = [f for f in verdict.report.findings if f.severity == "error" and f.hint]
    if outcome.left_because:
        return f"left as it was: {outcome.left_because}"
    if verdict.allowed_by:
        return f"it is valid with {reports.as_flags(verdict.allowed_by)}"
    if repair_was_tried and any(blockers(level) for level in outcome.after.subjects) and errors:
        return "no repair makes this level valid, so the level is left as it was"
    if any(finding.fix == "repair" for finding in errors) and not verdict.repair_loses:
        return "add --repair to let mapkit change the level"
    return ""


def _deliver(outcome: Outcome, path: str, diff: bool) -> None:
    if diff:
        say(*outcome.diff())
    elif path == STDIN:
        common.say_bytes(map_bytes(outcome.after))
    elif outcome.changes:
        write_file(path, map_bytes(outcome.after))
