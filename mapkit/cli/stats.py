"""`mapkit stats`."""

import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from mapkit.cli import common
from mapkit.cli.common import FAILED, OK, GameFlag, Paths, SetFlag, say
from mapkit.cli.table import as_columns, as_csv
from mapkit.core.style import Style
from mapkit.core.words import unknown_name
from mapkit.tasks.find import find_maps, natural_order
from mapkit.tasks.levels import levels_of

if TYPE_CHECKING:
    from mapkit.tasks.stats import Stats

JSON_VERSION = 1
_HEADING = ("path", "size", "valid", "open cells", "pieces", "shortest", "dead ends", "difficulty")

EXAMPLES = (
    "mapkit stats maps/",
    "mapkit stats maps/ --sort difficulty",
    "mapkit stats maps/ --format csv > maps.csv",
)


def command(
    paths: Paths,
    game: GameFlag = None,
    assignments: SetFlag = None,
    sort: Annotated[
        str, typer.Option(metavar="KEY", help="A column, such as shortest or difficulty.")
    ] = "path",
    time_limit: common.TimeLimitFlag = 10,
    output: Annotated[
        Literal["text", "json", "csv"], typer.Option("--format", help="How to report.")
    ] = "text",
) -> None:
    """Compare maps: their size, pieces, shortest route, dead ends and difficulty."""
    from mapkit.tasks.solve import check_time_limit
    from mapkit.tasks.stats import Stats, measure

    key = sort.replace("-", "_")
    if key not in Stats._fields:
        raise unknown_name("column", sort, Stats._fields)
    check_time_limit(time_limit)
    found = find_maps(paths)
    loader = common.make_loader(game, assignments, near=paths[0], mixed=found.paths != paths[:1])
    in_order = common.with_progress(sorted(found.paths, key=natural_order), "Measuring")
    status, rows, notes = OK, [], set()
    for entry in levels_of(loader, in_order):
        if entry.error and not entry.expected_to_fail:
            common.report_failure(entry.path, entry.error)
            status = FAILED
        rows.append((entry.label, measure(entry, time_limit)))
        if entry.file and (game_of_file := entry.file.game).solver is None:
            notes.add(f"{game_of_file.title} {game_of_file.why_no_solver}.")
    if key != "path":
        rows.sort(key=lambda row: ((value := getattr(row[1], key)) is None, value))

    if output == "json":
        common.say_json({"version": JSON_VERSION, "files": [row._asdict() for _, row in rows]})
    elif output == "csv":
        say(*as_csv([Stats._fields, *(row for _, row in rows)]))
    elif rows:
        say(*_as_text(rows), *sorted(notes))
    if found.complaint:
        raise found.complaint
    raise typer.Exit(status)


def _as_text(rows: "list[tuple[str, Stats]]") -> list[str]:
    def number(value: float | None) -> str:
        return "-" if value is None else f"{value:,}"

    lines = [
        (
            label,
            "-" if row.width is None else f"{row.width}x{row.height}",
            "yes" if row.valid else "no",
            *map(number, (row.open_cells, row.pieces)),
            f"~{number(row.shortest)}" if row.optimal is False else number(row.shortest),
            *map(number, (row.dead_ends, row.difficulty)),
        )
        for label, row in rows
    ]
    table = as_columns([_HEADING, *lines], "<>>>>>>>", Style.of(sys.stdout))
    if any(row.optimal is False for _, row in rows):
        table.append("~ is the best route found, which is not proven shortest.")
    return table
