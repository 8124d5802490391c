"""Rules about a maze's walls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from mapkit.core.grid import mask_of
from mapkit.core.level import Level
from mapkit.core.rule import MAX_MARKS, Fault, first_marks
from mapkit.core.words import counted, listed
from mapkit.games.amazeing import repairs
from mapkit.games.amazeing.footer import Point
from mapkit.games.amazeing.forty_two import SMALLEST_MAZE, corner_cells, middle_cells
from mapkit.games.amazeing.solution import bfs_tree, footer_of, free_cell
from mapkit.games.amazeing.tiles import OPPOSITE, SIDE_NAMES, is_old, wants_perfect
from mapkit.games.amazeing.walls import Wall, cells_in, count_sides, offsets, walls_in, walls_of


@dataclass(eq=False)
class MazeFault(Fault):
    """A fault with `walls` or a `trail` to mark in a diagram. With neither, its cells are."""

    walls: Sequence[Wall] = ()
    trail: Sequence[int] = ()
    """A path, as neighbouring cells in order."""


FEWEST_LOOPS = 2
_MOST_DEAD_ENDS = 2


def _first_of(count: int, noun: str) -> str:
    return f" (the first of {counted(count, noun)})" if count > 1 else ""


def one_sided_wall(level: Level) -> Iterator[Fault]:
    walls, grid = walls_of(level), level.grid
    if not (total := count_sides(walls.one_sided) // 2):
        return
    marked = list(islice(walls_in(walls.one_sided), MAX_MARKS))
    cell, side = marked[0]
    other = cell + offsets(grid.width)[side]
    if not walls.written[cell] & side:
        cell, other, side = other, cell, OPPOSITE[side]
    here, there, back = Point.of(cell, grid), Point.of(other, grid), OPPOSITE[side]
    yield MazeFault(
        f"cell {here} has a wall to the {SIDE_NAMES[side]}, but cell {there} has none to the "
        f"{SIDE_NAMES[back]}{_first_of(total, 'such wall')}",
        f"change a wall in both of its cells: add {back} to {there}, or take {side} from {here}",
        first_marks(cells_in(walls.one_sided)),
        total=total,
        repair=repairs.close_one_sided,
        walls=marked,
    )


def open_border(level: Level) -> Iterator[Fault]:
    gaps = walls_of(level).border_gaps
    if total := count_sides(gaps):
        marked = list(islice(walls_in(gaps), MAX_MARKS))
        point, side = Point.of(marked[0][0], level.grid), marked[0][1]
        yield MazeFault(
            f"the border is open to the {SIDE_NAMES[side]} of cell {point}"
            + _first_of(total, "gap"),
            f"add {side} to that cell; the border is closed even at the entry and the exit",
            first_marks(cells_in(gaps)),
            total=total,
            repair=repairs.close_border,
            walls=marked,
        )


def unreachable(level: Level) -> Iterator[Fault]:
    search, footer = bfs_tree(level), footer_of(level)
    if search is None or not (total := search.cut_off.count(1)):
        return
    exit = free_cell(level, footer.exit)
    among = ""
    if exit is not None and search.cut_off[exit]:
        among = ", the exit among them," if total > 1 else ", the exit,"
    origin = "the rest" if free_cell(level, footer.entry) is None else "the entry"
    yield MazeFault(
        f"{counted(total, 'cell')}{among} cannot be reached from {origin}",
        "open a wall into each part that is cut off; only a solid cell (F) may be shut in",
        first_marks(cells_in(search.cut_off)),
        total=total,
        repair=repairs.join_parts,
    )


def unreached(level: Level) -> bytes | None:
    search = bfs_tree(level)
    if search is None:
        return None
    shut_in = int.from_bytes(search.cut_off, "big") | int.from_bytes(walls_of(level).solid, "big")
    cells = int.from_bytes(level.grid.cells, "big") & shut_in * 0xFF
    return cells.to_bytes(len(level.grid.cells), "big")


def open_area(level: Level) -> Iterator[Fault]:
    walls = walls_of(level)
    corners = walls.open_areas()
    if total := corners.count(1):
        first = Point.of(corners.find(1), level.grid)
        cells = walls.spread_over_areas(corners)
        yield MazeFault(
            f"the 3x3 block from {first} to {Point(first.x + 2, first.y + 2)} has no inner wall"
            + _first_of(total, "such block"),
            "add a wall inside it: no corridor may be wider than 2 cells",
            first_marks(cells_in(cells)),
            total=cells.count(1),
            repair=repairs.break_open_areas,
        )


def not_perfect(level: Level) -> Iterator[Fault]:
    if not wants_perfect(level.options) or (search := bfs_tree(level)) is None:
        return
    spare = search.spare_passages()
    if loops := count_sides(spare) // 2:
        loop = search.short_loop(spare)
        yield MazeFault(
            f"a perfect maze has no loop, but this one has {loops:,}: "
            f"one of {len(loop):,} cells goes through {Point.of(min(loop), level.grid)}",
            "close one wall on each loop",
            sorted(loop)[:MAX_MARKS],
            total=len(loop),
            repair=repairs.break_loops,
            trail=[*loop, loop[0]],
        )


def no_42(level: Level) -> Iterator[Fault]:
    grid, (width, height) = level.grid, SMALLEST_MAZE
    if grid.width >= width and grid.height >= height and 1 not in walls_of(level).solid:
        yield Fault(
            f'there is no "42", though a {grid.width}x{grid.height} maze has room for it',
            "draw it with solid cells (F)",
        )


def not_a_board(level: Level) -> Iterator[Fault]:
    wants_board = wants_perfect(level.options) is False and not is_old(level.options)
    if not wants_board or (search := bfs_tree(level)) is None:
        return
    walls, grid = walls_of(level), level.grid
    lacks: list[tuple[str, str, list[int]]] = []
    if (loops := count_sides(search.spare_passages()) // 2) < FEWEST_LOOPS:
        lacks.append((f"{'only 1' if loops else 'no'} loop", "open walls for 2 loops or more", []))
    ends = walls.dead_ends()
    if (count := mask_of(ends, b"\0").count(0)) > _MOST_DEAD_ENDS:
        cells = first_marks(cells_in(ends))
        lacks.append((f"{count:,} dead ends", "open all dead ends but 2", cells))
    if corners := [cell for cell in corner_cells(grid) if walls.solid[cell]]:
        lacks.append(("a solid corner", "keep the corners open", corners))
    if all(walls.solid[cell] for cell in middle_cells(grid)):
        lacks.append(("a solid middle", "keep the middle open", middle_cells(grid)))
    if lacks:
        yield MazeFault(
            f"a maze that is not perfect should be a board to play on, but this one has "
            f"{listed([lack for lack, _, _ in lacks])}",
            listed([hint for _, hint, _ in lacks]),
            sorted({cell for _, _, cells in lacks for cell in cells}),
        )
