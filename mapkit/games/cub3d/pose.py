"""Where the player stands and looks."""

import math
from typing import NamedTuple

from mapkit.core.grid import Grid
from mapkit.games.cub3d.tiles import FACINGS, START, STARTS, WALL

QUARTER = math.pi / 2


class Pose(NamedTuple):
    x: float
    y: float
    """The position, in cells from the map's top left corner."""
    angle: float
    """The direction of view, in radians clockwise from north."""

    @classmethod
    def on(cls, grid: Grid, cell: int, quarters: int) -> "Pose":
        """The pose in the middle of a cell, facing `quarters` quarter turns from north."""
        row, column = divmod(cell, grid.width)
        return cls(column + 0.5, row + 0.5, quarters % 4 * QUARTER)

    @property
    def ahead(self) -> tuple[float, float]:
        return math.sin(self.angle), -math.cos(self.angle)

    @property
    def right(self) -> tuple[float, float]:
        return math.cos(self.angle), math.sin(self.angle)

    @property
    def quarters(self) -> int:
        """The nearest point of the compass, as an index into `FACINGS`."""
        return round(self.angle / QUARTER) % 4

    def cell(self, grid: Grid) -> int:
        return int(self.y) * grid.width + int(self.x)


def start_cell(grid: Grid) -> int | None:
    """The cell of the start, or of the first one if there are several."""
    return min((cell for cell in map(grid.cells.find, START.codes) if cell >= 0), default=None)


def start_pose(grid: Grid, cell: int | None = None) -> Pose:
    """The pose at the start, or at `cell`. It faces as the start does, or north without one."""
    start = start_cell(grid)
    quarters = 0 if start is None else FACINGS.index(chr(grid.cells[start]))
    return Pose.on(grid, (start or 0) if cell is None else cell, quarters)


def start_with_a_view(grid: Grid, cell: int) -> int:
    """The code of the start that would look along the longest stretch from that cell."""
    row, column = divmod(cell, grid.width)
    line, cells = grid.row(row), grid.cells
    ways = (cells[cell :: -grid.width], line[column:], cells[cell :: grid.width], line[column::-1])
    stretches = [way.find(WALL.code) for way in ways]
    return STARTS[stretches.index(max(stretches))].code
