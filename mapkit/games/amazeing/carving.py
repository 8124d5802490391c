"""Open walls in a maze of closed cells: perfect mazes by three algorithms, and loops."""

from array import array
from collections.abc import Callable, Collection

from mapkit.core.chance import Chance
from mapkit.games.amazeing.tiles import EAST, SOLID, SOUTH
from mapkit.games.amazeing.walls import Draft

Carve = Callable[[Draft, Collection[int], Chance], None]
"""Joins all cells but the solid ones that are given, with no loop. Cell 0 is never solid."""


def _taken(draft: Draft, solid: Collection[int]) -> bytearray:
    taken = bytearray(len(draft.walls))
    for cell in (0, *solid):
        taken[cell] = 1
    return taken


def backtracker(draft: Draft, solid: Collection[int], chance: Chance) -> None:
    """Long winding corridors."""
    taken, stack = _taken(draft, solid), [0]
    while stack:
        if ways := [way for way in draft.around(stack[-1]) if not taken[way[0]]]:
            near, side = chance.pick(ways) if ways[1:] else ways[0]
            draft.open(stack[-1], side)
            taken[near] = 1
            stack.append(near)
        else:
            stack.pop()


def prim(draft: Draft, solid: Collection[int], chance: Chance) -> None:
    """Short branches, spreading from one corner."""
    taken, inside, frontier = _taken(draft, solid), bytearray(len(draft.walls)), [0]
    while frontier:
        cell = chance.take(frontier)
        sides = []
        for near, side in draft.around(cell):
            if inside[near]:
                sides.append(side)
            elif not taken[near]:
                taken[near] = 1
                frontier.append(near)
        inside[cell] = 1
        if sides:
            draft.open(cell, chance.pick(sides))


def kruskal(draft: Draft, solid: Collection[int], chance: Chance) -> None:
    """An even texture, with many short dead ends."""
    leaders = array("i", range(len(draft.walls)))

    def leader(cell: int) -> int:
        while (above := leaders[cell]) != cell:
            leaders[cell] = cell = leaders[above]
        return cell

    walls = array("i", range(2 * len(leaders)))  # east and south of each cell
    while walls:
        cell, is_south = divmod(chance.take(walls), 2)
        side = SOUTH if is_south else EAST
        near = draft.behind(cell, side)
        if near is None or cell in solid or near in solid:
            continue
        first, second = leader(cell), leader(near)
        if first != second:
            leaders[max(first, second)] = min(first, second)
            draft.open(cell, side)


def add_loops(draft: Draft, fewest: int, chance: Chance) -> None:
    """Open each dead end of a perfect maze, and then other walls until there are enough loops."""
    cells = range(len(draft.walls))
    loops = sum(_open_one(draft, cell, chance) for cell in cells if _is_dead_end(draft, cell))
    for cell in cells:
        if loops >= fewest:
            break
        loops += draft.walls[cell] != SOLID and _open_one(draft, cell, chance)


def _is_dead_end(draft: Draft, cell: int) -> bool:
    return draft.walls[cell].bit_count() == 3


def _open_one(draft: Draft, cell: int, chance: Chance) -> bool:
    """Open a wall of the cell, if one can go without making an open area."""
    walls = draft.walls
    ways = [(n, side) for n, side in draft.around(cell) if walls[cell] & side and walls[n] != SOLID]
    shuffled = [chance.take(ways) for _ in range(len(ways))]
    # Joining two dead ends is rid of both for one wall.
    for _, side in sorted(shuffled, key=lambda way: not _is_dead_end(draft, way[0])):
        draft.open(cell, side)
        # The middle of an open block has no wall, which rules out nearly all at a glance.
        rows = (cell - draft.width, cell, cell + draft.width)
        middles = (row + right for row in rows for right in (-1, 0, 1))
        if not any(
            0 <= middle < len(walls)
            and not walls[middle]
            and draft.is_open_area(middle - draft.width - 1)
            for middle in middles
        ):
            return True
        draft.close(cell, side)
    return False
