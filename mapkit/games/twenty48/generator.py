"""Random starting boards of 2048."""

from mapkit.core.chance import Chance
from mapkit.core.generator import GridGenerator
from mapkit.core.grid import Grid
from mapkit.core.options import Options
from mapkit.games.twenty48.board import EMPTY, with_new_tiles


class Twenty48Generator(GridGenerator):
    def draw(self, options: Options, size: tuple[int, int], style: str, chance: Chance) -> Grid:
        empty = Grid.filled(*size, EMPTY.code)
        return with_new_tiles(empty, 2, options.number("four-chance"), chance)


GENERATOR = Twenty48Generator()
