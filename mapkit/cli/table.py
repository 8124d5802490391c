"""Rows as aligned text, and as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from mapkit.core.style import Style
from mapkit.core.words import screen_width, visible


def as_columns(rows: Sequence[Sequence[str]], alignment: str, style: Style) -> list[str]:
    """Align rows under the first, the heading. `alignment` has `<` or `>` for each column."""
    widths = [max(map(screen_width, column)) for column in zip(*rows, strict=True)]

    def line(row: Sequence[str]) -> str:
        cells = (
            " " * (width - screen_width(cell)) + cell
            if side == ">"
            else cell + " " * (width - screen_width(cell))
            for cell, width, side in zip(row, widths, alignment, strict=True)
        )
        return "  ".join(cells).rstrip()

    return [style("bold", line(rows[0])), *map(line, rows[1:])]


def as_csv(rows: Iterable[Iterable[object]]) -> list[str]:
    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerows(map(_field, row) for row in rows)
    return stream.getvalue().splitlines()


def _field(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    text = visible(value)
    # A spreadsheet would take such a name for a formula.
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
