"""Turn a position into a `PuzzleBoard`, the form in which the searches take it."""

from collections.abc import Iterable

from mapkit.core.grid import find_all, mask_of
from mapkit.core.level import Level, per_level
from mapkit.core.tiles import Role
from mapkit.games.roles.reachability import Reach
from mapkit.games.roles.step import Position, first_position
from mapkit.games.roles.tiles import ITEMS, MOVERS, cells_with
from mapkit.search.flood import REACHED
from mapkit.search.puzzle.board import BOX_FLOOR, EXIT, KEYS, PATROL_FLOOR, WALKABLE, PuzzleBoard

_AS_DIGITS = bytes.maketrans(b"\0\1", b"01")
_WALKABLE_IF_REACHED = bytes(0xFF if code == REACHED else 0xFF ^ WALKABLE for code in range(256))


def framed(cell: int, width: int) -> int:
    """The index of a level's cell on its board, which has a border of one cell around it."""
    return cell + width + 3 + 2 * (cell // width)


def unframed(cell: int, width: int) -> int:
    return cell - width - 1 - 2 * (cell // (width + 2))


@per_level
def first_board(level: Level) -> PuzzleBoard:
    return board_of(first_position(level))


def board_of(state: Position) -> PuzzleBoard:
    level, tiles, width = state.level, state.tiles, state.level.grid.width
    codes, ground = level.grid.cells, _ground(state)
    boxes = [box for box in state.boxes if ground[box] & WALKABLE]
    fixed = state.boxes.keys() - boxes
    for box in fixed:  # a box that is out of reach is as good as a wall
        ground[box] = 0
    goals = cells_with(level, "goal") if "cover-goals" in tiles.win else ()
    doors = [
        cell
        for cell in cells_with(level, "door")
        if ground[cell] & WALKABLE and state.is_locked(codes[cell])
    ]
    items = _items_that_matter(state, doors, has_boxes=bool(boxes))
    item_codes = bytes(codes[cell] for cell in reversed(items))

    def items_among(wanted: bytes) -> int:
        return int(b"0" + mask_of(item_codes, wanted).translate(_AS_DIGITS), 2)

    def on_board(cells: Iterable[int]) -> tuple[int, ...]:
        return tuple(framed(cell, width) for cell in cells)

    collectibles = items_among(tiles.with_role("collect"))
    keys = {door: items_among(keys) for door, keys in tiles.keys_of.items()}
    rows = [ground[first : first + width] for first in range(0, len(ground), width)]
    return PuzzleBoard(
        ground=bytes(width + 3) + bytes(2).join(rows) + bytes(width + 3),
        width=width + 2,
        start=framed(state.player, width),
        needs_exit="reach-exit" in tiles.win,
        must_push=state.must_push,
        items=on_board(items),
        needed=collectibles if "collect-all" in tiles.win else 0,
        shuts_exit=collectibles if tiles.exit_blocks else 0,
        stops_boxes=items_among(tiles.codes.translate(None, tiles.with_role("goal"))),
        doors={framed(door, width): keys[codes[door]] for door in doors},
        boxes=on_board(sorted(boxes)),
        goals=on_board(goal for goal in goals if goal not in fixed),
        patrols=tuple((framed(one.cell, width), KEYS.index(one.heading)) for one in state.patrols),
    )


def _items_that_matter(state: Position, doors: list[int], has_boxes: bool) -> list[int]:
    """The cells of the items that can change the route. Each one doubles the number of states."""
    tiles, codes = state.tiles, state.level.grid.cells
    wanted = b"".join(tiles.keys_of[code] for code in {codes[door] for door in doors})
    if has_boxes:  # any item stops a box
        wanted += tiles.with_role(*ITEMS)
    elif "collect-all" in tiles.win or tiles.exit_blocks:
        wanted += tiles.with_role("collect")
    return [cell for cell in find_all(mask_of(codes, wanted), 1) if not state.is_taken(cell)]


def _ground(state: Position) -> bytearray:
    """The flags of each cell, with `WALKABLE` only where the player can get to."""
    tiles, grid = state.tiles, state.level.grid
    flooded = Reach(tiles, grid, state.player, state.keys).unreached
    table = bytearray([_flags(("floor",))]) * 256
    for tile in tiles:
        table[tile.code] = _flags(tile.roles)
    flags, mask = grid.cells.translate(table), flooded.translate(_WALKABLE_IF_REACHED)
    both = int.from_bytes(flags, "big") & int.from_bytes(mask, "big")
    return bytearray(both.to_bytes(len(flags), "big"))


def _flags(roles: tuple[Role, ...]) -> int:
    if "solid" in roles:
        return 0
    flags = 0
    if "deadly" not in roles:
        flags |= WALKABLE | EXIT if "exit" in roles else WALKABLE
    if "goal" in roles or all(role in ("floor", *MOVERS, *ITEMS) for role in roles):
        flags |= BOX_FLOOR
    if "door" not in roles:
        flags |= PATROL_FLOOR
    return flags
