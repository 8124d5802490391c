"""Random levels of Labirinto."""

from mapkit.core.chance import Chance
from mapkit.core.errors import MapkitError
from mapkit.core.generator import GridGenerator
from mapkit.core.grid import Grid
from mapkit.core.options import Options
from mapkit.games.labirinto.tiles import (
    CORNERS,
    EMPTY,
    STARTS,
    TORCH,
    TRAP,
    TREASURE,
    treasure_rows,
)

_ODDS = ((TRAP, 0.25), (TORCH, 0.15))


def _chosen_corners(options: Options) -> list[str]:
    players = options.whole("players")
    if not options.text("corners"):
        return list(CORNERS)[:players]
    corners = options.text("corners").split(",")
    if "players" in options.changed() and players != len(corners):
        raise MapkitError(f"{players} players need {players} corners, not {len(corners)}")
    return corners


class LabirintoGenerator(GridGenerator):
    # A fair treasure always lies in the middle columns, which would give it away.
    ignored_in_play = ("unfair-start",)

    def draw(self, options: Options, size: tuple[int, int], style: str, chance: Chance) -> Grid:
        starts = zip(_chosen_corners(options), STARTS, strict=False)
        grid = Grid.filled(*size, EMPTY.code)
        grid = grid.edited({CORNERS[corner]: start.code for corner, start in starts})
        for tile, odds in _ODDS:
            drawn = [cell for cell in grid.find(EMPTY.code) if chance.happens(odds)]
            grid = grid.edited(dict.fromkeys(drawn[: tile.maximum], tile.code))
        rows = range(1, grid.height - 1) if options.text("corners") else treasure_rows(grid)
        sites = [cell for cell in grid.find(EMPTY.code) if cell // grid.width in rows]
        return grid.edited({chance.pick(sites): TREASURE.code})


GENERATOR = LabirintoGenerator()
