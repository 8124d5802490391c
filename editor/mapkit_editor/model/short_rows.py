"""Keep a short row short when the map's size changes.

The grid holds the filler in place of the cells that a row lacks. Once the width has changed, a
save can no longer tell that filler from wall that was painted, and would write it.
"""

from collections.abc import Mapping

from mapkit.core.level import Level, Source
from mapkit.core.parts import format_of
from mapkit.formats.level_io import as_saved, with_cells_typed
from mapkit.formats.row_finder import row_source
from mapkit.formats.row_format import RowFormat


def short_rows_of(level: Level) -> Mapping[int, int]:
    """The length of each row that lacks cells, in a level that may have been edited."""
    if not (level.source and level.source.short_rows):
        return {}
    saved = as_saved(level)
    return saved.source.short_rows if saved.source else {}


def filled_source(level: Level) -> Source | None:
    """The level's source, with the filler typed into every cell that a row lacks."""
    width = level.grid.width
    ends = [(row + 1) * width - 1 for row in short_rows_of(level)]
    longer = with_cells_typed(level, ends) if ends else None
    return longer or level.source


def with_rows_cut(level: Level, lengths: Mapping[int, int]) -> Level:
    """The level with those rows cut to those lengths. A row keeps at least one cell."""
    format, bounds = format_of(level.game), level.grid.bounds
    if not (lengths and isinstance(format, RowFormat)):
        return level
    saved = as_saved(level)
    if saved.grid.bounds != bounds or not (source := row_source(saved)):
        return level
    rows = {row: saved.grid.row(row)[: max(1, length)] for row, length in lengths.items()}
    cut = format.with_rows(saved, source, rows)
    return cut if cut.grid.bounds == bounds else level
