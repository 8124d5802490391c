"""Rules about a map's outline: even rows, size, and the wall around it."""

from collections.abc import Iterator

from mapkit.core.grid import Grid, all_but, find_all, mask_of
from mapkit.core.level import Level
from mapkit.core.rule import MAX_MARKS, Fault, Repair, Rule, first_marks
from mapkit.core.words import counted, listed
from mapkit.rules.placing import nearest_floor

_MIN_SIDE = 3


def _not_rectangular(level: Level) -> Iterator[Fault]:
    if not (level.source and level.source.odd_rows):
        return
    odd, common = level.source.odd_rows, level.common_width
    row, length = next(iter(odd.items()))
    change = f"add {counted(common - length, 'tile')} to"
    if length > common:
        change = f"remove {counted(length - common, 'tile')} from"
    message = f"this row has {counted(length, 'tile')}, but the map is {common} wide"
    if len(odd) > 1:
        message += f" ({counted(len(odd), 'row')} differ)"
    # Point at the first tile too many, or at the place of the first missing one.
    ends = (row * level.grid.width + min(length, common) for row, length in odd.items())
    hint = f"{change} line {level.source.lines[row]}"
    yield Fault(message, hint, first_marks(ends), total=len(odd), fix="repair")


def _even_rows(level: Level) -> Repair | None:
    if not (level.source and level.source.odd_rows):
        return None
    grid, common, odd = level.grid, level.common_width, level.source.odd_rows
    rows = []
    for index in grid.bounds.rows:
        row = grid.row(index)
        long = odd.get(index, 0) > common
        rows.append(_shorten(level, row[: odd[index]], common) if long else row[:common])
    if any(len(row) > common for row in rows):
        return Repair(grid, f"filled every row out to {grid.width} tiles")
    evened = Grid(common, grid.height, b"".join(rows))
    return Repair(evened, f"made {counted(len(odd), 'row')} {common} tiles long")


def _shorten(level: Level, row: bytes, length: int) -> bytes:
    """Drop cells from the right, but neither a piece nor the closing wall."""
    pieces = bytes(tile.code for tile in level.tiles.pieces)
    closed = level.tiles.wall is not None and row[-1] == level.tiles.wall.code
    kept, excess = bytearray(), len(row) - length
    for offset, code in enumerate(reversed(row)):
        if excess and code not in pieces and not (closed and offset == 0):
            excess -= 1
        else:
            kept.append(code)
    return bytes(reversed(kept))


def _too_small(level: Level) -> Iterator[Fault]:
    width, height = level.grid.width, level.grid.height
    if min(width, height) < _MIN_SIDE:
        yield Fault(
            f"the map is {width}x{height}, with no room inside its walls",
            f"use at least {_MIN_SIDE} rows and {_MIN_SIDE} columns",
        )


def _wrong_size(level: Level) -> Iterator[Fault]:
    size, wanted = (level.common_width, level.grid.height), level.game.size
    if size != wanted:
        changes = [
            f"{'add' if have < want else 'remove'} {counted(abs(want - have), noun)}"
            for have, want, noun in zip(size, wanted, ("column", "row"), strict=True)
            if have != want
        ]
        message = "the map is {}x{}, but must be {}x{}".format(*size, *wanted)
        yield Fault(message, listed(changes))


def _border_gaps(level: Level) -> list[int]:
    """Border cells that are not walls. A row of the wrong length has no certain right end."""
    grid, width, wall = level.grid, level.common_width, level.tiles.filler.code
    bottom = len(grid.cells) - grid.width
    sides = (
        slice(0, width, 1),
        slice(bottom, bottom + width, 1),
        slice(0, None, grid.width),
        slice(width - 1, None, grid.width),
    )
    odd_rows = level.source.odd_rows if level.source else {}
    gaps: set[int] = set()
    for side in sides:
        cells = grid.cells[side]
        if cells.count(wall) != len(cells):
            offsets = find_all(mask_of(cells, all_but(bytes([wall]))), 1)
            gaps.update(side.start + offset * side.step for offset in offsets)
    return sorted(
        cell
        for cell in gaps
        if cell % grid.width != width - 1 or cell // grid.width not in odd_rows
    )


def _open_border(level: Level) -> Iterator[Fault]:
    gaps = _border_gaps(level)
    if not gaps:
        return
    known = [cell for cell in gaps if level.grid.cells[cell] in level.tiles.by_code]
    cells = known or gaps
    others = f" and {counted(len(cells) - 1, 'other cell')}" if len(cells) > 1 else ""
    yield Fault(
        f"the border is open in {counted(len(cells), 'cell')}",
        f"put a wall '{level.tiles.filler.symbol}' at {level.where(cells[0])}{others}",
        cells[:MAX_MARKS],
        total=len(cells),
        fix="repair",
        unless=None if known else "unknown-tile",
    )


def _close_border(level: Level) -> Repair:
    gaps, tiles = _border_gaps(level), level.tiles
    grid = level.grid.edited(dict.fromkeys(gaps, tiles.filler.code))
    description = f"closed the border in {counted(len(gaps), 'cell')}"
    displaced = [cell for cell in gaps if tiles.by_code.get(level.grid.cells[cell]) in tiles.pieces]
    moved = 0
    for cell in displaced:
        inside = nearest_floor(level.edited(grid), cell)
        if inside is None:
            break
        grid = grid.edited({inside: level.grid.cells[cell]})
        moved += 1
    if moved:
        description += f", moving {counted(moved, 'piece')} inside"
    if moved < len(displaced):
        description += f", dropping {counted(len(displaced) - moved, 'piece')} for lack of room"
    return Repair(grid, description)


NOT_RECTANGULAR = Rule(
    "not-rectangular",
    "The rows differ in length. Those that differ from the commonest length are blamed.",
    _not_rectangular,
    repair=_even_rows,
)
TOO_SMALL = Rule(
    "too-small",
    "The map has fewer than 3 rows or columns. Nothing fits inside its walls.",
    _too_small,
    halts=True,
)
WRONG_SIZE = Rule("wrong-size", "The map is not the game's fixed size.", _wrong_size, halts=True)
OPEN_BORDER = Rule(
    "open-border",
    "A cell of the border is not a wall. Corners count, though no player can reach them.",
    _open_border,
    repair=_close_border,
)
