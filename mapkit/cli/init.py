"""`mapkit init`."""

import os
import shlex
import shutil
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from mapkit.check import reports
from mapkit.check.verdict import Verdict
from mapkit.cli.common import notice, say
from mapkit.core.style import Style
from mapkit.core.words import counted, listed, visible

if TYPE_CHECKING:
    from mapkit.init.draft import Table
    from mapkit.init.setup import InitResult
    from mapkit.init.starter import Starter

EXAMPLES = (
    "mapkit init",
    "mapkit init --ci && mapkit validate .",
    "mapkit init ../so_long --force",
)

_MOST_LISTED = 8


def command(
    folder: Annotated[str, typer.Argument(metavar="DIR", help="The project's folder.")] = ".",
    ci: Annotated[
        bool, typer.Option("--ci", help="Also write a GitHub workflow and pre-commit hooks.")
    ] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Replace the files that exist, but keep your own games.")
    ] = False,
) -> None:
    """Write mapkit.toml from a repository's maps and source.

    It finds the game, the libraries to leave out, the maps that are broken on purpose, extra
    letters and sprites. For a game of your own, it finds the levels and writes a first table.
    It runs and builds nothing of the repository.
    """
    from mapkit.init.setup import set_up

    result, style = set_up(folder, with_ci=ci, force=force), Style.of(sys.stdout)
    if config := result.config:
        say(*_choices(config.tables, style))
        if unread := [visible(path) for path in sorted(config.unread)]:
            notice(f"Too large or unreadable, and so not looked at: {listed(unread)}.")
    _report_files(result, ci)
    if config and config.mistake:
        notice("Your own games are kept as you wrote them, but no map was checked, because:")
        raise config.mistake
    if result.verdicts:
        say("", *_verdicts(result.verdicts, folder, style))
    if config and config.starter:
        say(*_what_to_correct(config.starter, result.verdicts, folder))


def _what_to_correct(starter: "Starter", verdicts: Sequence[Verdict], folder: str) -> Iterator[str]:
    if not all(verdict.report.ok for verdict in verdicts):
        yield "The tiles are guesses, so the mistake may be in mapkit.toml rather than in the maps."
    yield "\nWorth correcting:"
    yield from (f"  {doubt}" for doubt in starter.doubts)
    yield "  Every name and role is a guess."
    path = shlex.quote(visible(os.path.normpath(os.path.join(folder, starter.paths[0]))))
    yield f"In `mapkit edit {path}`, double-click a tile to set its name, role and picture."


def _report_files(result: "InitResult", ci: bool) -> None:
    say(*(f"Wrote {visible(path)}" for path in result.written))
    if result.replaced:
        say("`mapkit fix --undo` brings back what was replaced.")
    notice(*(f"Kept {visible(path)}; use --force to replace it." for path in result.kept))
    if result.hooks_to_add:
        say("To run mapkit at each commit, add this under `repos:`", result.hooks_to_add)
    elif ci:
        say("Commit these files. `pre-commit install` turns the hooks on.")
    if ci and not shutil.which("mapkit"):
        notice("The hooks run `mapkit`, which is not on your PATH.")


def _choices(tables: Sequence["Table"], style: Style) -> Iterator[str]:
    for table in tables:
        if table.header and table.why:
            yield style("bold", visible(table.why))
        indent = "  " if table.header else ""
        for key, value, why in table.settings:
            if key != "version":
                note = style("dim", f"  ({visible(why)})") if why else ""
                yield f"{indent}{visible(key)}: {visible(_shown(value))}{note}"
    yield ""


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}={_shown(item)}" for key, item in value.items())
    if isinstance(value, str) and value in ("", " ", "\t", ",", ";"):
        return repr(value)
    if isinstance(value, list):
        return listed([_shown(item) for item in value], limit=4)
    return str(value).lower() if isinstance(value, bool) else str(value).removeprefix("/")


def _verdicts(verdicts: Sequence[Verdict], folder: str, style: Style) -> Iterator[str]:
    yield reports.summary(verdicts, 0, style)[0]
    failed = [verdict.report for verdict in verdicts if not verdict.report.ok]
    for report in failed[:_MOST_LISTED]:
        rules = dict.fromkeys(f.rule for f in report.findings if f.severity == "error")
        cause = listed(list(rules)) or "named as broken, but it breaks no rule"
        yield f"  {visible((report.path or '').removeprefix('./'))}: {cause}"
    if failed:
        more = f"and {len(failed) - _MOST_LISTED:,} more; " if len(failed) > _MOST_LISTED else ""
        yield f"  {more}`mapkit validate {visible(folder)}` explains {counted(len(failed), 'map')}."
