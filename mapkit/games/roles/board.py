"""Turn a position into a `PuzzleBoard`, the form in which the searches take it."""

from collections.abc import Iterable

from mapkit.core.grid import find_all, mask_of
from mapkit.core.level import Level, per_level
from mapkit.core.tiles import Role
from mapkit.games.roles.course import course_of, framed, in_frame, is_course
from mapkit.games.roles.reachability import Reach
from mapkit.games.roles.step import Position, first_position
from mapkit.games.roles.tiles import ITEMS, MOVERS, PAVING, REMOVABLE, cells_with, count_with
from mapkit.search.flood import REACHED
from mapkit.search.puzzle.board import BOX_FLOOR, EXIT, KEYS, PATROL_FLOOR, WALKABLE, PuzzleBoard

_AS_DIGITS = bytes.maketrans(b"\0\1", b"01")
_WALKABLE_IF_REACHED = bytes(0xFF if code == REACHED else 0xFF ^ WALKABLE for code in range(256))


@per_level
def first_board(level: Level) -> PuzzleBoard:
    return board_of(first_position(level))


def board_of(state: Position) -> PuzzleBoard:
    level, tiles, width = state.level, state.tiles, state.level.grid.width
    codes, ground = level.grid.cells, _ground(state)
    course = course_of(tiles, level.grid, state.keys) if _needs_course(state) else None
    # On a course, a box or a door that the player never enters can still end a slide.
    boxes = [box for box in state.boxes if course or ground[box] & WALKABLE]
    fixed = state.boxes.keys() - boxes
    for box in fixed:  # a box that is out of reach is as good as a wall
        ground[box] = 0
    goals = cells_with(level, "goal") if "cover-goals" in tiles.win else ()
    doors = [
        cell
        for cell in cells_with(level, "door")
        if (course or ground[cell] & WALKABLE) and state.is_locked(codes[cell])
    ]
    items = _items_that_matter(state, doors, has_boxes=bool(boxes))
    item_codes = bytes(codes[cell] for cell in reversed(items))

    def items_among(wanted: bytes) -> int:
        return int(b"0" + mask_of(item_codes, wanted).translate(_AS_DIGITS), 2)

    def on_board(cells: Iterable[int]) -> tuple[int, ...]:
        return tuple(framed(cell, width) for cell in cells)

    collectibles = items_among(tiles.with_role("collect"))
    keys = {door: items_among(keys) for door, keys in tiles.keys_of.items()}
    breakable = items_among(tiles.with_role("breakable"))
    return PuzzleBoard(
        ground=in_frame(ground, width),
        width=width + 2,
        start=framed(state.player, width),
        needs_exit="reach-exit" in tiles.win,
        must_push=state.must_push,
        items=on_board(items),
        needed=collectibles if "collect-all" in tiles.win else 0,
        shuts_exit=collectibles if tiles.exit_blocks else 0,
        stops_boxes=items_among(tiles.codes.translate(None, tiles.with_role("goal"))) | breakable,
        doors={framed(door, width): keys[codes[door]] for door in doors},
        boxes=on_board(sorted(boxes)),
        goals=on_board(goal for goal in goals if goal not in fixed),
        patrols=tuple((framed(one.cell, width), KEYS.index(one.heading)) for one in state.patrols),
        course=course,
        breakable=breakable,
    )


def _needs_course(state: Position) -> bool:
    stops_patrols = bool(state.patrols and count_with(state.level, "breakable"))
    return stops_patrols or is_course(state.tiles, state.level.grid)


def _items_that_matter(state: Position, doors: list[int], has_boxes: bool) -> list[int]:
    """The cells of the items that can change the route. Each one doubles the number of states."""
    tiles, codes = state.tiles, state.level.grid.cells
    wanted = b"".join(tiles.keys_of[code] for code in {codes[door] for door in doors})
    if has_boxes:  # any item stops a box
        wanted += tiles.with_role(*ITEMS)
    elif "collect-all" in tiles.win or tiles.exit_blocks:
        wanted += tiles.with_role("collect")
    breakable = tiles.with_role("breakable")
    if has_boxes or state.patrols:
        wanted += breakable
    else:  # it is like floor, unless it becomes ice
        wanted += bytes(code for code in breakable if code in tiles.slippery)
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
    if "goal" in roles or all(role in (*PAVING, *MOVERS, *REMOVABLE) for role in roles):
        flags |= BOX_FLOOR
    if "door" not in roles:
        flags |= PATROL_FLOOR
    return flags
