"""`mapkit validate`."""

import os
import sys
from collections.abc import Callable, Iterable
from typing import Annotated, Literal

import typer

from mapkit.check import reports
from mapkit.check.verdict import Verdict, was_checked
from mapkit.cli import common
from mapkit.cli.common import FAILED, NO, OK, GameFlag, IgnoreFlag, Paths, SetFlag, notice, say
from mapkit.core.errors import MapkitError, reason, with_flag_hint
from mapkit.core.style import Style
from mapkit.core.words import visible
from mapkit.tasks.companions import companion_path
from mapkit.tasks.find import FoundMaps, find_maps
from mapkit.tasks.load import STDIN, Loader
from mapkit.tasks.validate import validate_files

Format = Literal["text", "concise", "json", "github"]

EXAMPLES = (
    "mapkit validate maps/",
    "mapkit validate bonus.ber --set enemies=X --set exit-blocks",
    "mapkit validate level1.ber --watch",
)


def command(
    paths: Paths,
    game: GameFlag = None,
    assignments: SetFlag = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    ignore: IgnoreFlag = None,
    watch: Annotated[bool, typer.Option("--watch", help="Check again on every change.")] = False,
    force_exclude: common.ForceExcludeFlag = False,
    hook: common.HookFlag = False,
    output: Annotated[Format, typer.Option("--format", help="How to report.")] = "text",
) -> None:
    """Find every fault of every map: where it is, why, and how to mend it."""

    def new_loader(mixed: bool) -> Loader:
        flags = {"strict": strict, "ignore": ignore or (), "mixed": mixed}
        return common.make_loader(game, assignments, near=paths[0], **flags)

    def run() -> int:
        if hook:
            from mapkit.init.commit import maps_to_check

            found = maps_to_check(paths)
        else:
            found = find_maps(paths, force_exclude)
        is_search = found.paths != paths[:1]
        return _validate(found, new_loader(is_search), output, is_search)

    if not watch:
        raise typer.Exit(run())
    _watch(paths, new_loader(mixed=True), run)  # wrong flags end the command; wrong files do not


def _validate(found: FoundMaps, loader: Loader, output: Format, is_search: bool) -> int:
    style, job_summary = Style.of(sys.stdout), os.environ.get("GITHUB_STEP_SUMMARY")
    one_file = len(found.paths) == 1
    checked = validate_files(
        loader,
        common.with_progress(found.paths, "Checking"),
        alone=one_file and (output == "text" or not is_search),
        try_fixes=output in ("text", "json") or bool(job_summary),
    )
    verdicts, lines = _collect(checked, output, style)
    failed = [verdict.report for verdict in verdicts if not verdict.report.ok]
    if output == "text" and one_file and any(map(was_checked, failed)):
        say("Error")
    say(*lines)
    _conclude(verdicts, found.other_files, output, style)
    if verdicts and job_summary:
        _add_job_summary(job_summary, verdicts, found.other_files)
    if found.complaint:
        raise found.complaint
    return FAILED if not all(map(was_checked, failed)) else NO if failed else OK


def _conclude(verdicts: list[Verdict], other_files: int, output: Format, style: Style) -> None:
    """Print the JSON, or the summary. A lone file that could not be checked needs no summary."""
    if output == "json":
        common.say_json(reports.as_json(verdicts))
    elif len(verdicts) > 1 or any(v.report.ok or was_checked(v.report) for v in verdicts):
        # The line formats are read by programs, which expect nothing but findings.
        (say if output == "text" else notice)(*reports.summary(verdicts, other_files, style))


def _collect(
    verdicts: Iterable[Verdict], output: Format, style: Style
) -> tuple[list[Verdict], list[str]]:
    """Turn each verdict into its lines at once, so that no map stays in memory."""
    drawn: dict[str, tuple[Verdict, list[str]]] = {}
    for verdict in verdicts:
        key = os.path.normpath(verdict.report.path or "")
        # A companion that the search also found is listed once, as its configuration asks for it.
        if key in drawn and drawn[key][0].named_by and not verdict.named_by:
            continue
        if key in drawn and (drawn[key][0].named_by or not verdict.named_by):
            key += f"\0{len(drawn)}"
        drawn[key] = verdict._replace(file=None), _lines(verdict, output, style)
    return [v for v, _ in drawn.values()], [line for _, lines in drawn.values() for line in lines]


def _lines(verdict: Verdict, output: Format, style: Style) -> list[str]:
    report, file = verdict.report, verdict.file
    if output == "github":
        from mapkit.check.github import annotations

        return annotations(report)
    if output != "text":
        return reports.as_concise(report, style) if output == "concise" else []
    notes = []
    if verdict.guessed and report.expected == "valid":
        notes.append(f"read as {report.game}, going by its content")
    if file and (named := companion_path(file)) and not os.path.isfile(named):
        why = "is a folder" if os.path.isdir(named) else "is not there to be checked"
        notes.append(f"it names {visible(named)}, which {why}")
    place = style("bold", visible(report.path or ""))
    return [*reports.as_text(verdict, style), *(f"{place}: note: {note}" for note in notes)]


def _add_job_summary(target: str, verdicts: list[Verdict], other_files: int) -> None:
    from mapkit.check.github import job_summary

    summary = reports.summary(verdicts, other_files, Style())
    try:
        with open(target, "a", encoding="utf-8") as stream:
            stream.write(job_summary([verdict.report for verdict in verdicts], summary))
    except OSError as error:
        notice(f"mapkit: cannot write the job summary to {visible(target)}: {reason(error)}")


def _watch(paths: list[str], loader: Loader, run: Callable[[], int]) -> None:
    from mapkit.tasks.watch import changes

    if STDIN in paths:
        raise MapkitError("--watch needs files or folders, not standard input")
    for _ in changes(paths, loader):
        if sys.stdout.isatty():
            sys.stdout.write("\x1b[2J\x1b[H")
        try:
            run()
        except MapkitError as error:
            notice(f"mapkit: {with_flag_hint(error)}")
        sys.stdout.flush()
        notice("Watching for changes; Ctrl+C stops.")
