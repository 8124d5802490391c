"""The rule `not-rectangular`: where each row of the wrong length went wrong, and its repair."""

from collections.abc import Iterator, Sequence
from functools import partial

from mapkit.check.rules.confusables import is_invisible, unknown_codes
from mapkit.core.grid import Grid
from mapkit.core.level import Level, per_level
from mapkit.core.parts import format_of
from mapkit.core.rule import MAX_MARKS, Fault, Fix, Rule
from mapkit.core.text import Extent
from mapkit.core.words import counted
from mapkit.formats.row_finder import RowSource, common_width, row_source
from mapkit.formats.row_format import RowFormat


@per_level
def odd_rows(level: Level) -> Sequence[int]:
    """The rows that were not typed at the common length."""
    source = row_source(level)
    return source.rows_where(lambda row: len(row.tiles) != source.common_length) if source else ()


def typed_row(level: Level, row: int) -> bytes:
    """The row's cells, without the wall that filled it out."""
    cells, source = level.grid.row(row), row_source(level)
    return cells[: source.length(row)] if source else cells


def lost_left_wall(level: Level, row: int) -> bool:
    """Whether the row is short because its first wall was left out."""
    cells, wall = typed_row(level, row), level.tiles.wall
    is_inner = 0 < row < level.grid.height - 1
    is_short = len(cells) < common_width(level)
    return bool(wall and is_inner and is_short and cells[0] != wall.code == cells[-1])


@per_level
def _invisible_codes(level: Level) -> bytes:
    return bytes(code for code in unknown_codes(level) if is_invisible(level.symbol(code)))


def _looks_even(level: Level, row: int) -> bool:
    seen = typed_row(level, row).translate(None, _invisible_codes(level))
    return len(seen) == common_width(level)


def _not_rectangular(level: Level) -> Iterator[Fault]:
    source, common = row_source(level), common_width(level)
    if not (source and (seen := odd_rows(level))):
        return
    if _invisible_codes(level):
        seen = [row for row in seen if not _looks_even(level, row)]
    odd = seen or odd_rows(level)
    length = source.length(odd[0])
    change = f"add {counted(common - length, 'tile')} to"
    if length > common:
        change = f"remove {counted(length - common, 'tile')} from"
    message = f"this row has {counted(length, 'tile')}, but the map is {common} wide"
    if len(odd) > 1:
        message += f" ({counted(len(odd), 'row')} differ)"
    # Point at the first tile too many, or at the place of the first missing one.
    slips = [
        row * level.grid.width
        + (0 if lost_left_wall(level, row) else min(source.length(row), common))
        for row in odd[:MAX_MARKS]
    ]
    hint = f"{change} line {source.lines[odd[0]]}"
    cause = None if seen else "unknown-tile"
    extent: Extent | None = None
    if length > common:  # cover all the tiles too many, but not a note after them
        extent = "word" if source.note(odd[0]) else "line"
    yield Fault(
        message,
        hint,
        slips,
        total=len(odd),
        repair=partial(_even_rows, source),
        unless=cause,
        extent=extent,
    )


def _even_rows(source: RowSource, level: Level) -> Iterator[Fix]:
    grid, width, format = level.grid, source.common_length, format_of(level.game)
    assert isinstance(format, RowFormat)
    rows = {row: _shortened(level, _as_typed(source, row), width) for row in odd_rows(level)}
    description = f"made {counted(len(rows), 'row')} {width} tiles long"
    if max(map(len, rows.values())) > width:  # a long row has too many pieces to be cut
        width, description = grid.width, f"filled every row out to {grid.width} tiles"
        rows = {
            row: _as_typed(source, row) for row in grid.bounds.rows if source.length(row) < width
        }
    rows = {row: _lengthened(level, row, cells, width) for row, cells in rows.items()}
    yield Fix(format.with_rows(level, source, rows), description)


def drop_invisible(level: Level) -> Iterator[Fix]:
    """Remove invisible characters from the rows that are too long only because of them."""
    source, format, invisible = row_source(level), format_of(level.game), _invisible_codes(level)
    if not (source and invisible and isinstance(format, RowFormat)):
        return
    rows = {row: _as_typed(source, row) for row in odd_rows(level) if _looks_even(level, row)}
    if rows := {row: cells.translate(None, invisible) for row, cells in rows.items()}:
        description = f"removed what cannot be seen from {counted(len(rows), 'row')}"
        yield Fix(format.with_rows(level, source, rows), description)


def _as_typed(source: RowSource, row: int) -> bytes:
    """The row's cells before any lower case was read as capitals."""
    start = row * source.grid.width
    return (source.unfolded or source.grid.cells)[start : start + source.length(row)]


def _shortened(level: Level, cells: bytes, width: int) -> bytes:
    """Cut a row down to `width`, if that needs no piece and no wall at an end to be dropped.

    Invisible characters go first, then ground from the right, and only then unknown tiles.
    """
    tiles, wall = level.tiles, level.tiles.wall.code if level.tiles.wall else None
    pieces = bytes(tile.code for tile in tiles.pieces)
    ground, unknown = tiles.codes.translate(None, pieces), unknown_codes(level)
    tail = len(cells) - len(cells.rstrip(unknown))
    cells = cells[: max(width, len(cells) - tail)]
    for spare in (_invisible_codes(level), ground, unknown):
        kept, excess, ends = bytearray(), len(cells) - width, (0, len(cells) - 1)
        if excess <= 0:
            break
        for offset, code in enumerate(reversed(cells)):
            if excess and code in spare and not (offset in ends and code == wall):
                excess -= 1
            else:
                kept.append(code)
        cells = bytes(reversed(kept))
    return cells


def _lengthened(level: Level, row: int, cells: bytes, width: int) -> bytes:
    """Fill a row out to `width`. New cells inside the walls are floor, so that no way is shut."""
    floor, filler = (bytes([tile.code]) for tile in (level.tiles.floor, level.tiles.filler))
    if len(cells) == width:
        return cells
    if lost_left_wall(level, row):
        cells = filler + cells
    if level.tiles.wall is None or row in (0, level.grid.height - 1):
        return cells.ljust(width, filler)
    inside = cells.removesuffix(filler) if len(cells) > 1 else cells
    return inside.ljust(width - 1, floor) + filler


@per_level
def walkable(level: Level) -> Grid:
    """The grid for path checks. A short row's end, typed or filled in, must cut nothing off."""
    grid, tiles, last = level.grid, level.tiles, common_width(level) - 1
    if not ((source := row_source(level)) and odd_rows(level)):
        return grid
    cells = bytearray(grid.cells)
    for row in odd_rows(level):
        length = source.length(row)
        if 0 < row < grid.height - 1 and length <= last:
            start = row * grid.width
            if length > 1 and cells[start + length - 1] == tiles.filler.code:
                length -= 1
            cells[start + length : start + last] = bytes([tiles.floor.code]) * (last - length)
    return grid.with_cells(cells)


NOT_RECTANGULAR = Rule(
    "not-rectangular",
    "The rows differ in length. Those that differ from the commonest length are blamed.",
    _not_rectangular,
    title="Rows differ in length",
)
