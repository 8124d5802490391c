"""Perfect mazes."""

from mapkit.core.chance import Chance
from mapkit.core.grid import Grid


def backtracker(width: int, height: int, floor: int, wall: int, chance: Chance) -> Grid:
    """A depth-first maze over the odd cells, from (1, 1). Both sides must be odd."""
    cells = bytearray([wall]) * (width * height)
    trail = [width + 1]
    cells[trail[0]] = floor
    while trail:
        cell = trail[-1]
        row, column = divmod(cell, width)
        ways = (
            (-width, row > 1),
            (-1, column > 1),
            (width, row < height - 2),
            (1, column < width - 2),
        )
        steps = [step for step, inside in ways if inside and cells[cell + 2 * step] == wall]
        if steps:
            step = chance.pick(steps)
            cells[cell + step] = cells[cell + 2 * step] = floor
            trail.append(cell + 2 * step)
        else:
            trail.pop()
    return Grid(width, height, bytes(cells))
