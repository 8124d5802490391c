"""Random levels of Copa."""

from mapkit.core.chance import Chance
from mapkit.core.errors import MapkitError
from mapkit.core.extras import Generator
from mapkit.core.grid import Grid
from mapkit.core.level import Level
from mapkit.core.options import Options
from mapkit.games.copa.placement import place_pieces
from mapkit.games.copa.tiles import CORRIDOR, WALL, is_bare
from mapkit.search.mazes import backtracker


class CopaGenerator(Generator):
    def draw(self, options: Options, size: tuple[int, int], style: str, chance: Chance) -> Grid:
        maze = backtracker(*size, CORRIDOR.code, WALL.code, chance)
        return place_pieces(maze, options.whole("spawn-distance"), chance)

    def fill(self, template: Level, chance: Chance) -> Grid:
        if not is_bare(template):
            raise MapkitError("that level already has pieces; only a bare maze can be filled")
        return place_pieces(template.grid, template.options.whole("spawn-distance"), chance)


GENERATOR = CopaGenerator()
