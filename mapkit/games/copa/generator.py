"""Random levels of Copa."""

from mapkit.core.chance import Chance
from mapkit.core.errors import MapkitError
from mapkit.core.generator import GridGenerator
from mapkit.core.grid import Grid
from mapkit.core.level import Level
from mapkit.core.options import Options
from mapkit.games.copa.placement import place_pieces
from mapkit.games.copa.tiles import CORRIDOR, POTION, WALL, is_bare
from mapkit.games.copa.turn import EFFECTS, FULL_LIFE
from mapkit.search.terrain import backtracker


class CopaGenerator(GridGenerator):
    def draw(self, options: Options, size: tuple[int, int], style: str, chance: Chance) -> Grid:
        return _furnish(backtracker(*size, CORRIDOR.code, WALL.code, chance), options, chance)

    def fill(self, template: Level, chance: Chance) -> Level:
        if not is_bare(template):
            raise MapkitError("that level already has pieces; only a bare maze can be filled")
        return Level(
            template.game, _furnish(template.grid, template.options, chance), template.options
        )


def _furnish(maze: Grid, options: Options, chance: Chance) -> Grid:
    """Place the pieces. Raises MapkitError if the options make every placement unwinnable."""
    distance, cost = options.whole("spawn-distance"), options.whole("step-cost")
    most_life = FULL_LIFE + POTION.minimum * EFFECTS[POTION.code].life
    if (distance + 1) * cost >= most_life:
        raise MapkitError(
            f"at {cost} life a step, nobody survives the {distance + 1} steps to the cup"
        )
    return place_pieces(maze, distance, chance)


GENERATOR = CopaGenerator()
