"""Rules about where a scene's ground meets the outside."""

from collections.abc import Iterable, Iterator
from itertools import islice

from mapkit.core.level import Level, per_level
from mapkit.core.rule import MAX_MARKS, Fault, Fix, Rule, first_marks
from mapkit.core.words import counted, listed
from mapkit.games.cub3d.leaks import CORNERS, SIDES, Leaks, Step, find_leaks, gaps_around
from mapkit.games.cub3d.tiles import FLOOR, START, WALL, ground_codes


@per_level
def leaks_of(level: Level) -> Leaks:
    return find_leaks(level.grid, ground_codes(level.tiles))


def _marks(level: Level, cells: Iterable[int], steps: tuple[Step, ...]) -> list[int]:
    """The cells to mark: each leaking cell, then its gaps, where the grid has a cell for them."""
    grid, blank = level.grid, leaks_of(level).blank_rows
    marks = {}
    for cell in islice(cells, MAX_MARKS // 2):
        marks[cell] = True
        for row, column in gaps_around(grid, cell, steps):
            if 0 <= row < grid.height and 0 <= column < grid.width and row not in blank:
                marks[row * grid.width + column] = True
    return first_marks(marks)


def _first_gap(level: Level, cell: int, steps: tuple[Step, ...]) -> tuple[Step, str | None]:
    """The step from a cell to its first gap, and the gap's `line:column` if the file has one."""
    grid, blank = level.grid, leaks_of(level).blank_rows
    row, column = next(gap for gap in gaps_around(grid, cell, steps) if gap[0] not in blank)
    step = row - cell // grid.width, column - cell % grid.width
    if not 0 <= row < grid.height or column < 0:
        return step, None
    return step, f"{level.position(row * grid.width)[0]}:{column + 1}"


def _for_all(hint: str, total: int) -> str:
    return f"{hint}, and likewise at the others" if total > 1 else hint


def _open_map(level: Level) -> Iterator[Fault]:
    leaking = leaks_of(level).beside
    if not leaking.rows:
        return
    cells, total = _marks(level, leaking.cells(), SIDES), leaking.total
    step, gap = _first_gap(level, cells[0], SIDES)
    side = dict(zip(SIDES, ("above", "left of", "right of", "below"), strict=True))[step]
    tile, here = level.tiles.by_code[level.grid.cells[cells[0]]], level.where(cells[0])
    name = START.name if tile in START.tiles else tile.name
    places = [place for place in (gap, here if tile is FLOOR else None) if place]
    hint = "put a wall '1' " + ("at " + listed(places, "or") if places else f"{side} it")
    extent = f" in {total:,} cells" if total > 1 else ""
    yield Fault(
        f"the map is open{extent}: there is nothing {side} the {name} at {here}",
        _for_all(hint, total),
        cells,
        total=total,
        repair=_close,
    )


def _close(level: Level) -> Iterator[Fix]:
    from mapkit.games.cub3d.closing import closed

    grid, walls = closed(level.grid, ground_codes(level.tiles))
    yield Fix(level.edited(grid), f"closed the map with {counted(walls, 'wall')}")


def _diagonal_gap(level: Level) -> Iterator[Fault]:
    leaks = leaks_of(level)
    cornered, total = list(islice(leaks.at_corner.cells(), MAX_MARKS // 2)), leaks.at_corner.total
    if leaks.beside.rows:  # a gap that also leaks is `open-map`'s alone
        cornered = [cell for cell in cornered if not _has_leaking_corner(level, cell)]
        total = len(cornered)
    if cornered:
        _, gap = _first_gap(level, cornered[0], CORNERS)
        verb = "touches" if total == 1 else "touch"
        yield Fault(
            f"{counted(total, 'cell')} {verb} the outside at a corner",
            _for_all(f"put a wall '1' at {gap}", total),
            _marks(level, cornered, CORNERS),
            total=total,
            repair=_wall_corners,
        )


def _has_leaking_corner(level: Level, cell: int) -> bool:
    grid, ground = level.grid, ground_codes(level.tiles)
    return any(
        grid.bounds.holds(row + down, column + right)
        and grid.cells[(row + down) * grid.width + column + right] in ground
        for row, column in gaps_around(grid, cell, CORNERS)
        for down, right in SIDES
    )


def _wall_corners(level: Level) -> Iterator[Fix]:
    from mapkit.games.cub3d.closing import walled_in

    grid = walled_in(level.grid, ground_codes(level.tiles))
    walls = grid.cells.count(WALL.code) - level.grid.cells.count(WALL.code)
    yield Fix(level.edited(grid), f"closed {counted(walls, 'diagonal gap')}")


OPEN_MAP = Rule(
    "open-map",
    "A floor or start cell has the outside above, below, left or right of it. "
    "A space is outside, and so is all beyond the end of a short row. "
    "It makes no difference whether the player can get there.",
    _open_map,
    title="The map is not closed",
)
DIAGONAL_GAP = Rule(
    "diagonal-gap",
    "A floor or start cell touches the outside only at a corner. "
    "Some programs refuse that, and rays slip through it.",
    _diagonal_gap,
    "warning",
    title="Gap at a corner",
)
