"""Perfect mazes."""

from array import array

from mapkit.core.chance import Chance
from mapkit.core.grid import Grid


def backtracker(width: int, height: int, floor: int, wall: int, chance: Chance) -> Grid:
    """A depth-first maze over the odd cells, from (1, 1). Both sides must be odd."""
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
