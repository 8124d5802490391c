"""Find a level's shortest route, and show it as text."""

from collections.abc import Callable, Sequence

from mapkit.check.checker import blockers
from mapkit.core.configuration import Subject
from mapkit.core.engine import State
from mapkit.core.errors import MapkitError
from mapkit.core.level import Level
from mapkit.core.parts import engine_of, format_of, solver_of, thin_walls_of
from mapkit.core.solver import Route
from mapkit.core.style import Style
from mapkit.core.tiles import Tileset
from mapkit.core.words import screen_width
from mapkit.formats.level_io import level_rows
from mapkit.tasks.background_solver import RouteSearch

_ARROWS = {"w": "^", "a": "<", "s": "v", "d": ">"}


def refuse_invalid(subject: Subject) -> None:
    if errors := blockers(subject):
        raise MapkitError(f"the map is invalid: {errors[0].message}")


def first_state(level: Level, seed: int | None = None) -> State:
    """The state that a route starts from. Raises MapkitError if the level cannot be solved."""
    refuse_invalid(level)
    solver = solver_of(level.game)
    level = level.with_options(level.options.updated(solver.replay_options()))
    state: State = engine_of(level.game).start(level, seed or 0)
    if state.level is not level and seed is None:
        error = MapkitError("the pieces of this level are placed at random, so a seed is needed")
        raise error.hinting("give one with --seed")
    return state


def check_time_limit(seconds: float) -> None:
    if not seconds > 0:
        raise MapkitError("the time limit must be more than 0 seconds")


def find_route(
    state: State,
    seconds: float,
    watch: Callable[[Route | None], None] = lambda best: None,
    interruptible: bool = False,
) -> Route | None:
    """The best route found in time, or None if the game cannot be won.

    `watch` is called with the best so far. If `interruptible`, Ctrl+C returns that route.
    """
    check_time_limit(seconds)
    search = RouteSearch(state, min(seconds, 1e9))
    try:
        while not search.wait():
            watch(search.best)
    except KeyboardInterrupt:
        if not (interruptible and search.best):
            raise
    finally:
        search.stop()
    if search.error:
        raise search.error
    return search.best


def route_rows(level: Level, route: Route, style: Style) -> list[str]:
    """The map, with an arrow on each free cell of the route, and `+` where it leaves two ways."""
    width = level.grid.width
    if walls := thin_walls_of(level.game):
        return walls.draw_route(level, route.cells(width), style)
    ways: dict[int, set[str]] = {}
    for visit in route.visits(width):
        if visit.goes != ".":
            ways.setdefault(visit.cell, set()).add(visit.goes)
    free = {level.tiles.floor.code, *(tile.code for tile in level.tiles if tile.roles == ("ice",))}
    rows = []
    for row, text in enumerate(_symbols(level)):
        drawn = []
        for cell, symbol in enumerate(text, row * width):
            code = level.grid.cells[cell]
            if code in free and cell in ways:
                arrow = _ARROWS[next(iter(ways[cell]))] if len(ways[cell]) == 1 else "+"
                drawn.append(style("cyan", arrow) + " ")
            else:
                plain = _plain(level.tiles, code, symbol, style)
                is_wide = symbol in plain and screen_width(symbol) > 1
                drawn.append(plain if is_wide else f"{plain} ")
        rows.append("".join(drawn).removesuffix(" "))
    return rows


def _symbols(level: Level) -> Sequence[Sequence[str]]:
    """Each row's cells as they are typed. A word shows its last character, or `#` if solid."""
    if format_of(level.game).one_character_tiles:
        return level_rows(level)
    shown = {code: level.symbol(code)[-1:] or " " for code in set(level.grid.cells)}
    shown |= dict.fromkeys(level.tiles.with_role("solid"), "#")
    return [[shown[code] for code in level.grid.row(row)] for row in level.grid.bounds.rows]


def _plain(tiles: Tileset, code: int, symbol: str, style: Style) -> str:
    if tiles.wall and code == tiles.wall.code:
        return style("dim", "#")
    if code != tiles.floor.code:
        return style("yellow", symbol)
    is_taken = any(tile.symbol == "." for tile in tiles if tile.roles != ("floor",))
    return " " if is_taken else style("dim", ".")
