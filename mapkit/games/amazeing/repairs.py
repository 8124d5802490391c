"""Repairs of walls. Each changes as few as it can, and spares the solid cells if it can."""

from collections import deque
from collections.abc import Iterator

from mapkit.core.level import Level
from mapkit.core.rule import Fix
from mapkit.core.words import counted
from mapkit.games.amazeing.solution import bfs_tree, footer_of, free_cell
from mapkit.games.amazeing.tiles import EAST, OPPOSITE, SOLID
from mapkit.games.amazeing.walls import Draft, cells_in, count_sides, walls_of


def close_one_sided(level: Level) -> Iterator[Fix]:
    sides = walls_of(level).one_sided
    yield _closed(level, sides, f"closed {counted(count_sides(sides) // 2, 'one-sided wall')}")


def close_border(level: Level) -> Iterator[Fix]:
    sides = walls_of(level).border_gaps
    yield _closed(level, sides, f"closed {counted(count_sides(sides), 'wall')} of the border")


def _closed(level: Level, sides: bytes, description: str) -> Fix:
    """Close the given sides. A cell that would become solid gets a door: it may be the entry."""
    walls = walls_of(level)
    draft, doors = Draft(walls.with_closed(sides)), 0
    for cell in cells_in(sides):
        if draft.walls[cell] == SOLID and not walls.solid[cell] and (around := draft.around(cell)):
            draft.open(cell, min(around, key=lambda near: walls.solid[near[0]])[1])
            doors += 1
    if doors:
        description += f", and opened {counted(doors, 'cell')} that this shut in"
    return Fix(level.edited(draft.grid()), description)


def join_parts(level: Level) -> Iterator[Fix]:
    """Join cut-off parts by a search that prefers passages, then walls, and solid cells last."""
    walls, draft = walls_of(level), Draft(level.grid)
    entry = free_cell(level, footer_of(level).entry)
    start = walls.solid.find(0) if entry is None else entry
    way_back = bytearray(len(walls.solid))
    by_cost: tuple[deque[tuple[int, int]], ...] = deque([(start, SOLID)]), deque(), deque()
    joined, opened = bytearray(len(walls.solid)), 0
    joined[start] = 1
    while waiting := next(filter(None, by_cost), None):
        cell, side = waiting.popleft()
        if way_back[cell]:
            continue
        way_back[cell] = side
        tip = cell
        while not walls.solid[cell] and not joined[tip]:
            joined[tip] = 1
            if walls.closed[tip] & way_back[tip]:
                draft.open(tip, way_back[tip])
                opened += 1
            tip = draft.behind(tip, way_back[tip]) or 0
        for near, side in draft.around(cell):
            if not way_back[near]:
                cost = 2 if walls.solid[near] else 1 if walls.closed[cell] & side else 0
                by_cost[cost].append((near, OPPOSITE[side]))
    yield Fix(level.edited(draft.grid()), f"opened {counted(opened, 'wall')} to join the maze")


def break_open_areas(level: Level) -> Iterator[Fix]:
    """Add a wall inside each open 3 x 3 block, where it can cut nothing off."""
    draft, added = Draft(level.grid), 0
    for corner in cells_in(walls_of(level).open_areas()):
        if draft.is_open_area(corner):
            draft.close(corner + 2 * draft.width + 1, EAST)  # most later blocks share this one
            added += 1
    yield Fix(level.edited(draft.grid()), f"added {counted(added, 'wall')} in open areas")


def break_loops(level: Level) -> Iterator[Fix]:
    """Close the passages that no shortest way uses, so no cell gets further from the entry."""
    if search := bfs_tree(level):
        spare = search.spare_passages()
        added = counted(count_sides(spare) // 2, "wall")
        yield Fix(level.edited(walls_of(level).with_closed(spare)), f"added {added} to break loops")
