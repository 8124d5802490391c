"""`mapkit validate`."""

import sys
from collections.abc import Callable
from typing import Annotated, Literal

import typer

from mapkit.cli import common
from mapkit.cli.common import FAILED, NO, OK, GameFlag, IgnoreFlag, Paths, SetFlag, notice, say
from mapkit.core.errors import LoadError, MapkitError
from mapkit.core.style import Style
from mapkit.lint import formats
from mapkit.lint.check import failure_report, was_checked
from mapkit.tasks.load import STDIN, Loader, find_maps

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
    output: Annotated[Format, typer.Option("--format", help="How to report.")] = "text",
) -> None:
    """Find every fault of every map: where it is, why, and how to mend it."""

    def new_loader(mixed: bool) -> Loader:
        return common.make_loader(
            game, assignments, strict=strict, ignore=ignore or (), mixed=mixed
        )

    if watch:
        new_loader(mixed=True)  # wrong flags end the command; wrong files only this round
        _watch(paths, output, new_loader)
    else:
        raise typer.Exit(_validate(paths, output, new_loader))


def _validate(paths: list[str], output: Format, new_loader: Callable[[bool], Loader]) -> int:
    found = find_maps(paths)
    loader = new_loader(found.paths != paths[:1])
    style = Style.of(sys.stdout)
    reports, lines = [], []
    for path in common.with_progress(found.paths, "Checking"):
        try:
            report, level = loader.validate(path)
        except MapkitError as error:
            if len(found.paths) == 1:
                raise
            # One folder's wrong `mapkit.toml` must not stop the maps of the others.
            report, level = failure_report(path, None, LoadError("unreadable", str(error))), None
        reports.append(report)
        if output == "text":
            lines += formats.as_text(report, level, style)
        elif output == "concise":
            lines += formats.as_concise(report, style)
        elif output == "github":
            lines += formats.as_github(report)

    alone = len(reports) == 1
    if output == "json":
        common.say_json(formats.as_json(reports))
    elif output == "text" and alone and was_checked(reports[0]) and not reports[0].valid:
        say("Error")
    say(*lines)
    if reports and not (alone and not was_checked(reports[0])) and output != "json":
        # The line formats are read by programs, which expect nothing but findings.
        (say if output == "text" else notice)(*formats.summary(reports, found.other_files, style))
    if found.complaint:
        raise found.complaint
    if not all(map(was_checked, reports)):
        return FAILED
    return OK if all(report.valid for report in reports) else NO


def _watch(paths: list[str], output: Format, new_loader: Callable[[bool], Loader]) -> None:
    from mapkit.tasks.watch import changes

    if STDIN in paths:
        raise MapkitError("--watch needs files or folders, not standard input")
    for _ in changes(paths):
        if sys.stdout.isatty():
            sys.stdout.write("\x1b[2J\x1b[H")
        try:
            _validate(paths, output, new_loader)
        except MapkitError as error:
            notice(f"mapkit: {error}")
        sys.stdout.flush()
        notice("Watching for changes; Ctrl+C stops.")
