"""The walls of a generated level. Every style gives one connected floor inside a closed border."""

from array import array
from collections.abc import Callable

from mapkit.core.chance import Chance
from mapkit.core.grid import Grid, Rect, find_all, mask_of
from mapkit.search.bfs import cheapest_path

FLOOR, WALL = b"01"

Style = Callable[[int, int, float, Chance], Grid]
"""A style takes the width, the height and how open the level is, from 0 to 1."""

_MIN_ROOM = 3
_MAX_ROOM = 9
_SMALLEST_CAVERN = 6
_DEAD_END = 3 * WALL + FLOOR


def backtracker(width: int, height: int, floor: int, wall: int, chance: Chance) -> Grid:
    """A perfect maze, dug depth first over the odd cells, from (1, 1). Both sides must be odd."""
    cells = bytearray([wall]) * (width * height)
    # The two closed rows at the end also serve as those above the first, by negative indexing.
    unvisited = bytearray((bytes(width) + b"\0\1" * (width // 2) + b"\0") * (height // 2))
    unvisited += bytes(2 * width)
    cell, two_rows = width + 1, 2 * width
    cells[cell], unvisited[cell] = floor, False
    trail = array("i")
    while True:
        steps = []
        if unvisited[cell - two_rows]:
            steps.append(-width)
        if unvisited[cell - 2]:
            steps.append(-1)
        if unvisited[cell + two_rows]:
            steps.append(width)
        if unvisited[cell + 2]:
            steps.append(1)
        if steps:
            trail.append(cell)
            step = chance.pick(steps)
            cells[cell + step] = floor
            cell += 2 * step
            cells[cell], unvisited[cell] = floor, False
        elif trail:
            cell = trail.pop()
        else:
            return Grid(width, height, bytes(cells))


def maze(width: int, height: int, openness: float, chance: Chance) -> Grid:
    """A perfect maze, with some of its dead ends opened into loops."""
    grid = backtracker(width - 1 + width % 2, height - 1 + height % 2, FLOOR, WALL, chance)
    cells = bytearray(grid.cells)
    down = grid.width
    for row in range(1, grid.height, 2):
        for cell in range(row * down + 1, (row + 1) * down, 2):
            around = cells[cell - down] + cells[cell - 1] + cells[cell + down] + cells[cell + 1]
            if around == _DEAD_END:
                walls = (near for near in grid.neighbours(cell) if cells[near] == WALL)
                inner = [near for near in walls if not grid.on_border(near)]
                if inner and chance.happens(openness):
                    cells[chance.pick(inner)] = FLOOR
    # A perfect maze has odd sides. For an even side, one line of corridors is doubled.
    rows = [bytes(cells[top : top + grid.width]) for top in range(0, len(cells), grid.width)]
    if grid.width < width:
        twice = 1 + 2 * chance.below(grid.width // 2)
        rows = [row[: twice + 1] + row[twice:] for row in rows]
    if grid.height < height:
        twice = 1 + 2 * chance.below(grid.height // 2)
        rows.insert(twice, rows[twice])
    return Grid(width, height, b"".join(rows))


def rooms(width: int, height: int, openness: float, chance: Chance) -> Grid:
    """A building: halls divided again and again, with doors, and pillars in the large ones."""
    cells = bytearray(Grid.filled(width, height, FLOOR, WALL).cells)
    partitions: list[tuple[range, int]] = []
    halls = [Rect(1, 1, height - 2, width - 2)]
    while halls:
        top, left, tall, wide = hall = halls.pop()
        longest = max(tall, wide)
        if longest <= 2 * _MIN_ROOM or (
            longest <= _MAX_ROOM and partitions and chance.happens(0.7)
        ):
            for row, column in _pillars(hall, chance):
                cells[row * width + column] = WALL
            continue
        margin = max(_MIN_ROOM, longest // 3)
        cut = chance.between(margin, longest - 1 - margin)
        corner = top * width + left
        if wide >= tall:
            wall, across = range(corner + cut, corner + cut + tall * width, width), 1
            halls += [Rect(top, left, tall, cut), Rect(top, left + cut + 1, tall, wide - cut - 1)]
        else:
            wall, across = range(corner + cut * width, corner + cut * width + wide), width
            halls += [Rect(top, left, cut, wide), Rect(top + cut + 1, left, tall - cut - 1, wide)]
        cells[wall.start : wall.stop : wall.step] = bytes([WALL]) * len(wall)
        partitions.append((wall, across))

    # Doors come last, so that no later wall ends against one.
    for wall, across in partitions:
        sites = [cell for cell in wall if cells[cell - across] == cells[cell + across] == FLOOR]
        doors = 1 + sum(chance.happens(openness) for _ in range(len(wall) // 8))
        for part in range(doors):
            stretch = sites[part * len(sites) // doors : (part + 1) * len(sites) // doors]
            cells[chance.pick(stretch[1:-1] or stretch or sites)] = FLOOR
    return Grid(width, height, bytes(cells))


def _pillars(hall: Rect, chance: Chance) -> list[tuple[int, int]]:
    """A hall's pillars. They touch neither a wall nor each other, so they cut nothing off."""
    top, left, tall, wide = hall
    if min(tall, wide) < 3 or max(tall, wide) < 5 or chance.happens(0.25):
        return []
    if min(tall, wide) >= 5 and chance.happens(0.5):
        return [(r, c) for r in (top + 1, top + tall - 2) for c in (left + 1, left + wide - 2)]
    inset_rows, inset_columns = (tall - 1) // 2, (wide - 1) // 2
    if wide > tall:
        inset_columns = min(2, inset_columns)
    else:
        inset_rows = min(2, inset_rows)
    block = Rect(
        top + inset_rows, left + inset_columns, tall - 2 * inset_rows, wide - 2 * inset_columns
    )
    return [(row, column) for row in block.rows for column in block.columns]


def cave(width: int, height: int, openness: float, chance: Chance) -> Grid:
    """Noise, smoothed by letting each cell follow its neighbours; the caverns are then joined."""
    border = Grid.filled(width, height, 0, 1).cells
    odds = 0.45 - 0.08 * openness
    rock = bytes(chance.happens(odds) for _ in border)
    for round_number in range(4):
        around = _neighbourhood_sums(rock, width)
        islands = round_number < 2
        rock = around.translate(bytes(n >= 5 or (islands and n == 0) for n in range(256)))
        rock = (int.from_bytes(rock, "big") | int.from_bytes(border, "big")).to_bytes(
            len(rock), "big"
        )
    cells = bytearray(rock.translate(bytes([FLOOR, WALL]) + bytes(254)))
    _join_caverns(cells, width, height)
    return Grid(width, height, bytes(cells))


def _neighbourhood_sums(rock: bytes, width: int) -> bytes:
    """Count the rock in the 3x3 square around each cell, using one integer with a byte a cell."""
    number = int.from_bytes(rock, "big")
    across = number + (number << 8) + (number >> 8)
    total = across + (across << 8 * width) + (across >> 8 * width)
    return total.to_bytes(len(rock) + width + 1, "big")[width + 1 :]


def _join_caverns(cells: bytearray, width: int, height: int) -> None:
    """Dig a tunnel from each cavern to the largest, and fill in those that are too small."""
    import numpy as np

    from mapkit.search.distance_field import breadth_first

    unseen = bytearray(mask_of(bytes(cells), bytes([FLOOR])))
    caverns = [breadth_first(unseen, width, start).cells for start in find_all(unseen, True)]
    caverns.sort(key=len, reverse=True)
    joined = bytearray([WALL]) * len(cells)
    in_bulk = np.frombuffer(joined, np.uint8)
    in_bulk[caverns[0] if caverns else height // 2 * width + width // 2] = FLOOR
    grid = Grid(width, height, bytes(cells))

    def toll(cell: int) -> int | None:
        return None if grid.on_border(cell) else 1

    for cavern in caverns[1:]:
        if len(cavern) >= _SMALLEST_CAVERN:
            tunnel = cheapest_path(grid, cavern.tolist(), lambda cell: joined[cell] == FLOOR, toll)
            in_bulk[tunnel or []] = in_bulk[cavern] = FLOOR
    cells[:] = joined


STYLES: dict[str, Style] = {"rooms": rooms, "maze": maze, "cave": cave}
