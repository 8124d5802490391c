"""A maze's solution: its entry and exit, the path written between them, and the shortest one."""

from dataclasses import replace

from mapkit.core.level import Level, per_level
from mapkit.games.amazeing.bfs import BfsTree
from mapkit.games.amazeing.footer import Footer, Point
from mapkit.games.amazeing.tiles import SIDE_OF_STEP
from mapkit.games.amazeing.walls import offsets, walls_of


def footer_of(level: Level) -> Footer:
    """The level's footer, or an empty footer if it has none."""
    return level.header if isinstance(level.header, Footer) else Footer()


def free_cell(level: Level, point: Point | None) -> int | None:
    """The point's cell, or None if it is off the grid or solid."""
    cell = point.cell(level.grid) if point else None
    return None if cell is None or walls_of(level).solid[cell] else cell


def endpoints(level: Level, footer: Footer | None = None) -> tuple[int, int] | None:
    """The cells of the entry and the exit, if nothing is wrong with them."""
    footer = footer or footer_of(level)
    entry, exit = free_cell(level, footer.entry), free_cell(level, footer.exit)
    return None if entry is None or exit is None or entry == exit else (entry, exit)


def swapped(footer: Footer) -> Footer:
    """The footer with x and y swapped in its entry and exit."""
    entry, exit = (point.swapped() if point else None for point in (footer.entry, footer.exit))
    return replace(footer, entry=entry, exit=exit)


@per_level
def bfs_tree(level: Level) -> BfsTree | None:
    """A BFS from the entry, or from another cell if the entry is bad. None if all are solid."""
    walls, entry = walls_of(level), free_cell(level, footer_of(level).entry)
    if entry is not None:
        return BfsTree(walls, entry)
    if (first := walls.solid.find(0)) < 0:
        return None
    search = BfsTree(walls, first)
    if 2 * search.cut_off.count(1) > walls.solid.count(0):  # the first cell lay in a pocket
        return BfsTree(walls, search.cut_off.rfind(1))
    return search


@per_level
def shortest_path(level: Level) -> str | None:
    ends, search = endpoints(level), bfs_tree(level)
    return search.path_to(ends[1]) if ends and search else None


def follow(level: Level, start: int, path: str) -> tuple[int, int]:
    """How many of the path's steps can be taken before a wall, and the cell that they reach."""
    closed, offset = walls_of(level).closed, offsets(level.grid.width)
    moves = {step: (side, offset[side]) for step, side in SIDE_OF_STEP.items()}
    cell = start
    for taken, step in enumerate(path):
        side, onward = moves[step]
        if closed[cell] & side:
            return taken, cell
        cell += onward
    return len(path), cell


def is_sound(level: Level, footer: Footer) -> bool:
    """Whether the footer's path leads from its entry to its exit."""
    ends, path = endpoints(level, footer), footer.path
    return bool(ends and path and follow(level, ends[0], path) == (len(path), ends[1]))


def trail(level: Level, start: int, path: str) -> list[int]:
    """The cells of a path, through any walls, until it leaves the grid."""
    border, offset = walls_of(level).border, offsets(level.grid.width)
    cells = [start]
    for side in map(SIDE_OF_STEP.__getitem__, path):
        if border[cells[-1]] & side:
            break
        cells.append(cells[-1] + offset[side])
    return cells


def with_shortest_path(level: Level) -> Level:
    """The level with a shortest path in its footer. A written path that is as short is kept."""
    footer, shortest = footer_of(level), shortest_path(level)
    if shortest and len(shortest) == len(footer.path or "") and is_sound(level, footer):
        return level
    return level if shortest == footer.path else level.with_header(replace(footer, path=shortest))
