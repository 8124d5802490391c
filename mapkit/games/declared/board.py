"""A moment of play as a board for the searches."""

from collections.abc import Iterable

from mapkit.core.grid import find_all, mask_of
from mapkit.core.level import Level, per_level
from mapkit.core.tiles import Role
from mapkit.games.declared.engine import Position, first_position
from mapkit.games.declared.reach import cells_with, exit_blocks, explore
from mapkit.games.declared.tiles import MOVERS, TAKEN, tiles_of
from mapkit.search.flood import REACHED
from mapkit.search.puzzle.board import EXIT, KEYS, REST, ROAM, WALK, Board


def framed(cell: int, width: int) -> int:
    """A level's cell on its board, which has a border around it."""
    return cell + width + 3 + 2 * (cell // width)


def unframed(cell: int, width: int) -> int:
    return cell - width - 1 - 2 * (cell // (width + 2))


@per_level
def first_board(level: Level) -> Board:
    return board_of(first_position(level))


def board_of(state: Position) -> Board:
    level, tiles, width = state.level, tiles_of(state.level), state.level.grid.width
    codes, ground = level.grid.cells, _ground(state)
    fixed = {box for box in state.boxes if not ground[box] & WALK}
    for box in fixed:  # out of reach, and so as good as a wall
        ground[box] = 0
    boxes = [box for box in state.boxes if box not in fixed]
    wanted = cells_with(level, "goal") if "cover-goals" in tiles.win else ()
    doors = [
        cell
        for cell in cells_with(level, "door")
        if ground[cell] & WALK and state.is_locked(codes[cell])
    ]
    # Only the items that bear on the route are told apart.
    counts = "collect-all" in tiles.win or exit_blocks(level)
    matter = tiles.with_role(*TAKEN) if boxes else tiles.with_role("collect") * counts
    matter += b"".join(tiles.keys_of[code] for code in {codes[door] for door in doors})
    items = [cell for cell in find_all(mask_of(codes, matter), 1) if not state.is_taken(cell)]
    item_codes = bytes(codes[cell] for cell in reversed(items))

    def items_among(wanted: bytes) -> int:
        return int(b"0" + mask_of(item_codes, wanted).translate(_DIGITS), 2)

    def moved(cells: Iterable[int]) -> tuple[int, ...]:
        return tuple(framed(cell, width) for cell in cells)

    collectibles = items_among(tiles.with_role("collect"))
    keys = {door: items_among(keys) for door, keys in tiles.keys_of.items()}
    rows = [ground[first : first + width] for first in range(0, len(ground), width)]
    return Board(
        ground=bytes(width + 3) + bytes(2).join(rows) + bytes(width + 3),
        width=width + 2,
        start=framed(state.player, width),
        needs_exit="reach-exit" in tiles.win,
        items=moved(items),
        needed=collectibles * ("collect-all" in tiles.win),
        shuts_exit=collectibles * exit_blocks(level),
        stops_boxes=items_among(tiles.codes.translate(None, tiles.with_role("goal"))),
        doors={framed(door, width): keys[codes[door]] for door in doors},
        boxes=moved(sorted(boxes)),
        goals=moved(goal for goal in wanted if goal not in fixed),
        patrols=tuple((framed(one.cell, width), KEYS.index(one.heading)) for one in state.patrols),
    )


_DIGITS = bytes.maketrans(b"\0\1", b"01")


def _ground(state: Position) -> bytearray:
    level, tiles = state.level, tiles_of(state.level)
    left = explore(level, level.grid, state.player, state.keys)
    flags = level.grid.cells.translate(bytes(_flags(tiles.roles(code)) for code in range(256)))
    allowed = left.translate(bytes(0xFF if code == REACHED else 0xFF ^ WALK for code in range(256)))
    both = int.from_bytes(flags, "big") & int.from_bytes(allowed, "big")
    return bytearray(both.to_bytes(len(flags), "big"))


def _flags(roles: tuple[Role, ...]) -> int:
    if "solid" in roles:
        return 0
    is_plain = all(role in ("floor", *MOVERS, *TAKEN) for role in roles)
    return (
        WALK * ("deadly" not in roles)
        | REST * (is_plain or "goal" in roles)
        | ROAM * ("door" not in roles)
        | EXIT * ("exit" in roles and "deadly" not in roles)
    )
