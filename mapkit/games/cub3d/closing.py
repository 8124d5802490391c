"""Close a map's leaks with the fewest walls.

A leak is a pair of a ground cell and a gap beside it, and a wall on either closes it. So the
walls are a least vertex cover of a bipartite graph, which König's theorem gets from a matching.
"""

from typing import NamedTuple

from mapkit.core.grid import Grid, Rect, mask_of
from mapkit.games.cub3d.leaks import CORNERS, SIDES, find_leaks, gaps_around
from mapkit.games.cub3d.tiles import FLOOR, OUTSIDE, WALL
from mapkit.search.graphs import Graph, adjacency, components


class Closed(NamedTuple):
    grid: Grid
    walls: int
    """How many walls were added."""


def closed(grid: Grid, ground: bytes) -> Closed:
    """Add the fewest walls that close every leak.

    No wall replaces a piece, so the grid grows where a piece stands at its edge.
    """
    wide = grid.with_margin(OUTSIDE.code)
    leaks = find_leaks(wide, ground)
    gaps = {
        cell: [
            row * wide.width + column
            for row, column in gaps_around(wide, cell, SIDES)
            if row not in leaks.blank_rows
        ]
        for cell in leaks.beside.cells()
    }
    walls = {gap for cell in gaps if wide.cells[cell] != FLOOR.code for gap in gaps[cell]}
    graph = adjacency((cell, gap) for cell in gaps for gap in gaps[cell] if gap not in walls)

    def merit(cover: set[int]) -> tuple[int, int]:
        """Prefer the cover that keeps the grid's size, then the one that ends most corner gaps."""
        return -sum(map(wide.on_border, cover)), sum(_corners(wide, ground, at) for at in cover)

    for part in components(graph):
        floors, outside = [at for at in part if at in gaps], [at for at in part if at not in gaps]
        partner = _matching(graph, floors)
        walls |= max(_cover(graph, outside, partner), _cover(graph, floors, partner), key=merit)
    return Closed(_without_margin(wide.edited(dict.fromkeys(walls, WALL.code))), len(walls))


def walled_in(grid: Grid, ground: bytes) -> Grid:
    """Surround all ground with walls, corners too. The grid grows where ground is at its edge."""
    wide = grid.with_margin(OUTSIDE.code)
    # The grid is one number with a byte for each cell, and a shift moves all of them at once.
    near = int.from_bytes(mask_of(wide.cells, ground), "big")
    near |= near << 8 | near >> 8
    near |= near << 8 * wide.width | near >> 8 * wide.width
    near &= int.from_bytes(mask_of(wide.cells, bytes([OUTSIDE.code])), "big")
    cells = int.from_bytes(wide.cells, "big") + near * (WALL.code - OUTSIDE.code)
    return _without_margin(wide.with_cells(cells.to_bytes(len(wide.cells), "big")))


def _without_margin(wide: Grid) -> Grid:
    """Remove the margin, except on the sides where a wall was built in it."""
    width, height, cells = wide.width, wide.height, wide.cells
    sides = wide.row(0), cells[::width], wide.row(height - 1), cells[width - 1 :: width]
    top, left, bottom, right = (0 if WALL.code in side else 1 for side in sides)
    return wide.cropped(Rect(top, left, height - top - bottom, width - left - right))


def _corners(grid: Grid, ground: bytes, cell: int) -> int:
    """How many diagonal gaps a wall on the cell would close."""
    if grid.on_border(cell):
        return 0
    opposite = ground if grid.cells[cell] == OUTSIDE.code else bytes([OUTSIDE.code])
    return sum(grid.cells[cell + down * grid.width + right] in opposite for down, right in CORNERS)


def _matching(graph: Graph, side: list[int]) -> dict[int, int]:
    """A maximum matching, found by augmenting paths. It maps each matched node to its partner."""
    partner: dict[int, int] = {}
    # This is kept after a failed search, since no later one can succeed through those nodes.
    came_from: dict[int, int] = {}
    for first in sorted(side):
        queue, free = [first], None
        for node in queue:
            fresh = [near for near in graph[node] if near not in came_from]
            came_from.update(dict.fromkeys(fresh, node))
            if (free := next((near for near in fresh if near not in partner), None)) is not None:
                break
            queue += [partner[near] for near in fresh]
        while free is not None:
            node = came_from[free]
            partner[free], partner[node], free = node, free, partner.get(node)
            if free is None:
                came_from.clear()
    return partner


def _cover(graph: Graph, side: list[int], partner: dict[int, int]) -> set[int]:
    """The minimum vertex cover that takes the most nodes from `side`."""
    spared = [node for node in side if node not in partner]
    across: set[int] = set()
    for node in spared:
        fresh = [near for near in graph[node] if near not in across]
        across.update(fresh)
        spared += [partner[near] for near in fresh]
    return across | set(side).difference(spared)
