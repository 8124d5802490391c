"""Turn a level with ice, teleports, one-way cells or wrapping edges into a `Course`."""

from collections.abc import Iterable

from mapkit.core.grid import DIRECTIONS, OPPOSITE, Grid, find_all, mask_of
from mapkit.games.roles.tiles import RoleTiles, teleports_in
from mapkit.search.course import (
    CLOSED,
    DEADLY,
    ICE,
    MAY_BLOCK,
    MAY_STOP,
    PASSED,
    WRAPS,
    Course,
    explore,
)

MAX_COURSE_CELLS = 250_000
"""The largest course on which moves are counted. Reach has no limit."""

_MAX_CELLS_TIMES_KEY_SETS = 40_000
_KEEP_UNREACHED = b"\xff" + bytes(255)


def framed(cell: int, width: int) -> int:
    """The index of a level's cell once the level has a frame of one cell around it."""
    return cell + width + 3 + 2 * (cell // width)


def unframed(cell: int, width: int) -> int:
    return cell - width - 1 - 2 * (cell // (width + 2))


def in_frame(cells: bytes | bytearray, width: int, frame: int = 0) -> bytes:
    rows = [cells[first : first + width] for first in range(0, len(cells), width)]
    edge = bytes([frame]) * (width + 3)
    return edge + edge[:2].join(rows) + edge


def is_course(tiles: RoleTiles, grid: Grid) -> bool:
    """Whether some move in the grid may be other than a step that can be taken back."""
    cells = grid.cells
    if any(code in cells for code in tiles.slippery + tiles.with_role("teleport", "one-way")):
        return True
    if not tiles.movement.wrap:
        return False
    return bool(
        (cells[: grid.width] + cells[:: grid.width]).translate(None, tiles.with_role("solid"))
    )


def course_of(tiles: RoleTiles, grid: Grid, keys: bytes, closed: bytes = b"") -> Course:
    """The course of a player who holds `keys`. The tiles in `closed` count as walls."""
    has_boxes = bool(tiles.count(grid.cells, "push"))
    table = bytes(
        CLOSED if code in closed else _kind(tiles, code, keys, has_boxes) for code in range(256)
    )
    width, frame = grid.width, WRAPS if tiles.movement.wrap else CLOSED
    pairs = teleports_in(tiles, grid.cells).items()
    return Course(
        in_frame(grid.cells.translate(table), width, frame),
        width + 2,
        {framed(entry, width): framed(end, width) for entry, end in pairs},
    )


def _kind(tiles: RoleTiles, code: int, keys: bytes, has_boxes: bool) -> int:
    tile = tiles.by_code.get(code, tiles.floor)
    if "solid" in tile.roles:
        return CLOSED
    kind = DEADLY if "deadly" in tile.roles else 0
    if "one-way" in tile.roles and tile.heading:
        kind |= 1 << list(DIRECTIONS).index(OPPOSITE[tile.heading])
    if code in tiles.slippery:
        kind |= ICE | MAY_STOP if has_boxes or "breakable" in tile.roles else ICE
    is_locked = "door" in tile.roles and not any(key in keys for key in tiles.keys_of[code])
    if is_locked or ("exit" in tile.roles and tiles.exit_blocks):
        kind |= MAY_BLOCK
    return kind


def flood_course(tiles: RoleTiles, grid: Grid, start: int, keys: bytes, closed: bytes) -> bytes:
    """As `flood`: the grid's cells, with `REACHED` on those that the player can get to alive.

    An exit on ice counts only if a move can end on it.
    """
    course, width = course_of(tiles, grid, keys, closed), grid.width
    marks = bytearray(explore(course, framed(start, width), *_locks(tiles, grid, keys)))
    only_exits = tiles.with_role("exit").translate(None, tiles.with_role("collect", "key"))
    for cell in _framed_cells(grid, only_exits if "reach-exit" in tiles.win else b""):
        if marks[cell] == PASSED:
            marks[cell] = 0
    firsts = range(course.width + 1, len(marks) - course.width, course.width)
    keep = b"".join(marks[first : first + width] for first in firsts).translate(_KEEP_UNREACHED)
    left = int.from_bytes(grid.cells, "big") & int.from_bytes(keep, "big")
    return left.to_bytes(len(keep), "big")


def _locks(tiles: RoleTiles, grid: Grid, held: bytes) -> tuple[dict[int, int], dict[int, int]]:
    """The `keys` and `locks` for `explore`. Each kind of door doubles its work, so a large level
    has only the first kinds followed exactly."""
    doors = [
        door
        for door, openers in tiles.keys_of.items()
        if door in grid.cells and not any(key in held for key in openers)
        if "exit" not in tiles.roles(door) or not tiles.exit_blocks
    ]
    keys: dict[int, int] = {}
    locks: dict[int, int] = {}
    most = (_MAX_CELLS_TIMES_KEY_SETS // len(grid.cells)).bit_length()
    for number, door in enumerate(doors[:most]):
        locks |= dict.fromkeys(_framed_cells(grid, bytes([door])), 1 << number)
        for cell in _framed_cells(grid, tiles.keys_of[door]):
            keys[cell] = keys.get(cell, 0) | 1 << number
    return keys, locks


def _framed_cells(grid: Grid, codes: bytes) -> Iterable[int]:
    return (framed(cell, grid.width) for cell in find_all(mask_of(grid.cells, codes), 1))
