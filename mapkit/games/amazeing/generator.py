"""Random mazes: perfect ones by three algorithms, and with `perfect=false` boards with loops."""

from array import array
from collections.abc import Callable, Collection

from mapkit.core.chance import Chance
from mapkit.core.errors import MapkitError
from mapkit.core.generator import Generator
from mapkit.core.grid import Grid
from mapkit.core.level import Level
from mapkit.games.amazeing.footer import Footer
from mapkit.games.amazeing.forty_two import forty_two
from mapkit.games.amazeing.solution import endpoints, footer_of, with_shortest_path
from mapkit.games.amazeing.tiles import EAST, SOLID, SOUTH, wants_perfect
from mapkit.games.amazeing.wall_rules import FEWEST_LOOPS
from mapkit.games.amazeing.walls import Draft

_MAX_CELLS = 2000 * 2000

Carve = Callable[[Draft, Collection[int], Chance], None]
"""Opens walls to join all cells but the given solid ones, with no loop. Cell 0 is never solid."""


def _taken(draft: Draft, solid: Collection[int]) -> bytearray:
    taken = bytearray(len(draft.walls))
    for cell in (0, *solid):
        taken[cell] = 1
    return taken


def backtracker(draft: Draft, solid: Collection[int], chance: Chance) -> None:
    """Depth-first carving, which makes long winding corridors."""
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
    """Prim's algorithm, which makes short branches that spread from one corner."""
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
    """Kruskal's algorithm, which makes an even texture with many short dead ends."""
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
        if draft.walls[cell] != SOLID and _open_one(draft, cell, chance):
            loops += 1


def _is_dead_end(draft: Draft, cell: int) -> bool:
    return draft.walls[cell].bit_count() == 3


def _open_one(draft: Draft, cell: int, chance: Chance) -> bool:
    """Open a wall of the cell, if one can go without making an open area."""
    walls = draft.walls
    ways = [(n, side) for n, side in draft.around(cell) if walls[cell] & side and walls[n] != SOLID]
    shuffled = [chance.take(ways) for _ in range(len(ways))]
    # Prefer a neighbour that is a dead end too, since one opening then ends both.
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


_ALGORITHMS: dict[str, Carve] = {"backtracker": backtracker, "prim": prim, "kruskal": kruskal}


def refuse_size(width: int, height: int) -> None:
    """Raise MapkitError if no maze of this size can be generated."""
    if width * height > _MAX_CELLS:
        raise MapkitError(f"a generated maze has at most {_MAX_CELLS:,} cells (2000x2000)")
    if width * height < 2:
        raise MapkitError("a maze needs 2 cells or more, for its entry and its exit")


class MazeGenerator(Generator):
    styles = tuple(_ALGORITHMS)

    def make(self, blank: Level, style: str, chance: Chance) -> Level:
        width, height = blank.grid.width, blank.grid.height
        is_board = wants_perfect(blank.options) is False
        refuse_size(width, height)
        if is_board and (width - 1) * (height - 1) < FEWEST_LOOPS:
            raise MapkitError(
                f"a {width}x{height} maze has no room for the {FEWEST_LOOPS} loops of a board; "
                "make it 3x2 or larger, or perfect"
            )
        draft = Draft(Grid.filled(width, height, ord("F")))
        _ALGORITHMS[style](draft, forty_two(blank.grid, endpoints(blank) or ()), chance)
        if is_board:
            add_loops(draft, FEWEST_LOOPS, chance)
        footer = Footer(footer_of(blank).entry, footer_of(blank).exit)
        return with_shortest_path(blank.edited(draft.grid()).with_header(footer))

    def fill(self, template: Level, chance: Chance) -> Level:
        raise MapkitError("a maze is generated from a configuration, not from another maze")


GENERATOR = MazeGenerator()
