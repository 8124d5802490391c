"""`mapkit fix`."""

import sys
from typing import Annotated

import typer

from mapkit.cli import common
from mapkit.cli.common import FAILED, NO, OK, GameFlag, IgnoreFlag, Paths, SetFlag, notice, say
from mapkit.core.errors import MapkitError
from mapkit.core.style import Style
from mapkit.core.words import counted, visible
from mapkit.files.disk import write_file
from mapkit.lint.formats import as_concise
from mapkit.tasks.fix import Outcome, mend
from mapkit.tasks.load import STDIN, find_maps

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
) -> None:
    """Mend maps in place: by default, only what cannot change the level.

    That is the encoding, line ends, blank lines, padding and letter case. A map from standard
    input is written to standard output.
    """
    found = find_maps(paths)
    loader = common.make_loader(
        game, assignments, ignore=ignore or (), mixed=found.paths != paths[:1]
    )
    tell = notice if diff or STDIN in paths else say
    status, changed, invalid = OK, 0, 0
    for path in found.paths:
        try:
            outcome = mend(loader.load(path), repair=repair, final_newline=final_newline)
            _deliver(outcome, path, diff)
        except MapkitError as error:
            common.report_failure(path, error)
            status = FAILED
            continue
        report = outcome.after.report()
        tell(*(f"{visible(path)}: {change}" for change in outcome.changes))
        tell(*as_concise(report, Style.of(sys.stdout if tell is say else sys.stderr)))
        if not report.valid and (advice := outcome.advice(repair)):
            tell(f"{visible(path)}: {advice}")
        changed += bool(outcome.changes)
        invalid += not report.valid
    if found.paths:
        left = f"; {invalid:,} still invalid" if invalid else ""
        verb = "Would change" if diff else "Changed"
        tell(f"{verb} {changed:,} of {counted(len(found.paths), 'map')}{left}.")
    if found.complaint:
        raise found.complaint
    raise typer.Exit(status or (NO if invalid else OK))


def _deliver(outcome: Outcome, path: str, diff: bool) -> None:
    if diff:
        say(*outcome.diff())
    elif path == STDIN:
        common.say_bytes(outcome.data)
    elif outcome.changes:
        write_file(path, outcome.data)
