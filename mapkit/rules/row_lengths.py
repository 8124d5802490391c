"""Rows of the wrong length: where each went wrong, and how to even it."""

from collections.abc import Iterator

from mapkit.core.grid import Grid
from mapkit.core.level import Level, per_level
from mapkit.core.rule import MAX_MARKS, Fault, Repair, Rule
from mapkit.core.words import counted
from mapkit.rules.look_alikes import is_invisible, unknown_codes


def typed_row(level: Level, row: int) -> bytes:
    """The row's cells, without the wall that filled it out."""
    cells = level.grid.row(row)
    return cells[: level.source.length(row)] if level.source else cells


def lost_left_wall(level: Level, row: int) -> bool:
    """Whether the row is short because its first wall was left out."""
    cells, wall = typed_row(level, row), level.tiles.wall
    is_inner = 0 < row < level.grid.height - 1
    is_short = len(cells) < level.common_width
    return bool(wall and is_inner and is_short and cells[0] != wall.code == cells[-1])


@per_level
def _invisible_codes(level: Level) -> bytes:
    return bytes(code for code in unknown_codes(level) if is_invisible(level.symbol(code)))


def _looks_even(level: Level, row: int) -> bool:
    seen = typed_row(level, row).translate(None, _invisible_codes(level))
    return len(seen) == level.common_width


def _not_rectangular(level: Level) -> Iterator[Fault]:
    source, common = level.source, level.common_width
    if not (source and source.odd_rows):
        return
    seen = source.odd_rows
    if _invisible_codes(level):
        seen = [row for row in seen if not _looks_even(level, row)]
    odd = seen or source.odd_rows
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
    yield Fault(message, hint, slips, total=len(odd), fix="repair", unless=cause)


def even_rows(level: Level) -> Repair | None:
    if not (level.source and (odd := level.source.odd_rows)):
        return None
    grid, width = level.grid, level.common_width
    typed = [typed_row(level, row) for row in grid.bounds.rows]
    rows = [_shortened(level, cells, width) for cells in typed]
    description = f"made {counted(len(odd), 'row')} {width} tiles long"
    if max(map(len, rows)) > width:  # a long row has too many pieces to be cut
        rows, width, description = typed, grid.width, f"filled every row out to {grid.width} tiles"
    cells = b"".join(_lengthened(level, row, cells, width) for row, cells in enumerate(rows))
    return Repair(Grid(width, grid.height, cells), description)


def _shortened(level: Level, cells: bytes, width: int) -> bytes:
    """Drop unknown tiles, then cells from the right, but no piece and no wall at an end."""
    if len(cells) <= width:
        return cells
    tiles = level.tiles
    for code in (*_invisible_codes(level), *sorted(set(cells) - set(tiles.codes))):
        cells = cells.replace(bytes([code]), b"", len(cells) - width)
    pieces = bytes(tile.code for tile in tiles.pieces)
    ends, wall = (0, len(cells) - 1), tiles.wall.code if tiles.wall else None
    kept, excess = bytearray(), len(cells) - width
    for offset, code in enumerate(reversed(cells)):
        if excess and code not in pieces and not (offset in ends and code == wall):
            excess -= 1
        else:
            kept.append(code)
    return bytes(reversed(kept))


def _lengthened(level: Level, row: int, cells: bytes, width: int) -> bytes:
    """New cells are floor inside the walls, so that no way is shut."""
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
    grid, tiles, last = level.grid, level.tiles, level.common_width - 1
    if not (level.source and level.source.odd_rows):
        return grid
    cells = bytearray(grid.cells)
    for row in level.source.odd_rows:
        length = level.source.length(row)
        if 0 < row < grid.height - 1 and length <= last:
            start = row * grid.width
            length -= length > 1 and cells[start + length - 1] == tiles.filler.code
            cells[start + length : start + last] = bytes([tiles.floor.code]) * (last - length)
    return grid.with_cells(cells)


NOT_RECTANGULAR = Rule(
    "not-rectangular",
    "The rows differ in length. Those that differ from the commonest length are blamed.",
    _not_rectangular,
    repair=even_rows,
)
