"""Random mazes: perfect ones, and with `perfect=false` boards."""

from mapkit.core.chance import Chance
from mapkit.core.errors import MapkitError
from mapkit.core.generator import Generator
from mapkit.core.grid import Grid
from mapkit.core.level import Level
from mapkit.games.amazeing import carving
from mapkit.games.amazeing.footer import Footer
from mapkit.games.amazeing.forty_two import forty_two
from mapkit.games.amazeing.paths import endpoints, footer_of, with_shortest_path
from mapkit.games.amazeing.tiles import refuse_size, wants_perfect
from mapkit.games.amazeing.wall_rules import FEWEST_LOOPS
from mapkit.games.amazeing.walls import Draft

_ALGORITHMS: dict[str, carving.Carve] = {
    "backtracker": carving.backtracker,
    "prim": carving.prim,
    "kruskal": carving.kruskal,
}


class MazeGenerator(Generator):
    styles = tuple(_ALGORITHMS)

    def make(self, blank: Level, style: str, chance: Chance) -> Level:
        width, height = blank.grid.width, blank.grid.height
        is_board = wants_perfect(blank.options) is False
        refuse_size(width, height)
        if is_board and (width - 1) * (height - 1) < FEWEST_LOOPS:
            raise MapkitError(
                f"a {width}x{height} maze has no room for the {FEWEST_LOOPS} loops of a board; "
                "make it 3x2 or larger, or perfect"
            )
        draft = Draft(Grid.filled(width, height, ord("F")))
        _ALGORITHMS[style](draft, forty_two(blank.grid, endpoints(blank) or ()), chance)
        if is_board:
            carving.add_loops(draft, FEWEST_LOOPS, chance)
        footer = Footer(footer_of(blank).entry, footer_of(blank).exit)
        return with_shortest_path(blank.edited(draft.grid()).with_header(footer))

    def fill(self, template: Level, chance: Chance) -> Level:
        raise MapkitError("a maze is generated from a configuration, not from another maze")


GENERATOR = MazeGenerator()
