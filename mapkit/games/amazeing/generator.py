"""Random mazes: perfect ones, and with `perfect=false` boards."""

from mapkit.core.chance import Chance
from mapkit.core.errors import MapkitError
from mapkit.core.generator import Generator, Order
from mapkit.core.grid import Grid
from mapkit.core.level import Level
from mapkit.formats.level_io import blank_level
from mapkit.games.amazeing import carving
from mapkit.games.amazeing.config import config_of
from mapkit.games.amazeing.footer import Footer
from mapkit.games.amazeing.forty_two import forty_two
from mapkit.games.amazeing.paths import endpoints, footer_of, with_shortest_path
from mapkit.games.amazeing.tiles import wants_perfect
from mapkit.games.amazeing.wall_rules import FEWEST_LOOPS
from mapkit.games.amazeing.walls import Draft

MAX_CELLS = 2000 * 2000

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
        _refuse_size(width, height, is_board)
        draft = Draft(Grid.filled(width, height, ord("F")))
        _ALGORITHMS[style](draft, forty_two(blank.grid, endpoints(blank) or ()), chance)
        if is_board:
            carving.add_loops(draft, FEWEST_LOOPS, chance)
        footer = Footer(footer_of(blank).entry, footer_of(blank).exit)
        return with_shortest_path(blank.edited(draft.grid()).with_header(footer))

    def order(self, template: Level) -> Order:
        if (config := config_of(template)) is None:
            raise MapkitError("a maze is generated from a configuration, not from another maze")
        width, height, entry, exit = config.request
        size = width or 0, height or 0
        _refuse_size(*size, is_board=False)
        options = template.options.updated({"perfect": config.perfect})
        blank = blank_level(template.game, options, size)
        return Order(blank.with_header(Footer(entry, exit)), config.seed)


def _refuse_size(width: int, height: int, is_board: bool) -> None:
    if width * height > MAX_CELLS:
        raise MapkitError(f"a generated maze has at most {MAX_CELLS:,} cells (2000x2000)")
    if width * height < 2:
        raise MapkitError("a maze needs 2 cells or more, for its entry and its exit")
    if is_board and (width - 1) * (height - 1) < FEWEST_LOOPS:
        raise MapkitError(
            f"a {width}x{height} maze has no room for the {FEWEST_LOOPS} loops of a board; "
            "make it 3x2 or larger, or perfect"
        )


GENERATOR = MazeGenerator()
