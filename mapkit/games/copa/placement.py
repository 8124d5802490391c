"""Putting the pieces into a bare maze."""

from collections.abc import Iterator

from mapkit.core.chance import Chance
from mapkit.core.errors import MapkitError
from mapkit.core.grid import Grid, all_but, find_all
from mapkit.games.copa.tiles import CUP, PLAYER, RIVAL, TILES, WALL
from mapkit.search.flood import REACHED, flood

GROUND = all_but(bytes([WALL.code]))
_OTHER_PIECES = b"EABIRPPPF"
_PIECES = sum(tile.minimum for tile in TILES.pieces)
_ATTEMPTS = 200


def is_walled_in(grid: Grid, cell: int) -> bool:
    return all(grid.cells[near] == WALL.code for near in grid.neighbours(cell))


def _corridors(maze: Grid) -> list[int]:
    return [cell for cell, code in enumerate(maze.cells) if code != WALL.code]


def _spawn_sites(maze: Grid, cup: int, distance: int) -> tuple[list[int], list[int]]:
    """The cells where the rival may start, and the cells where the player may start."""
    rivals = [
        cell
        for cell in _corridors(maze)
        if maze.distance(cell, cup) > distance and not is_walled_in(maze, cell)
    ]
    joined = set(find_all(flood(maze, GROUND, [cup]), REACHED))
    return rivals, [cell for cell in rivals if cell in joined]


def _viable_cups(maze: Grid, distance: int) -> Iterator[int]:
    corridors = _corridors(maze)
    if len(corridors) < _PIECES:
        return
    for cup in corridors:
        rivals, players = _spawn_sites(maze, cup, distance)
        if players and len(rivals) > 1:
            yield cup


def has_placement(maze: Grid, distance: int) -> bool:
    return next(_viable_cups(maze, distance), None) is not None


def place_pieces(maze: Grid, distance: int, chance: Chance) -> Grid:
    """Fill the maze with a legal placement of the pieces.

    They are drawn in the order C, E, A, B, I, R, P, P, P, F, G, J. Seeded levels and saved games
    depend on that order.
    """
    if not has_placement(maze, distance):
        raise MapkitError(f"no two spawns in this maze are further than {distance} from the cup")
    for _ in range(_ATTEMPTS):
        free = _corridors(maze)
        cup = chance.take(free)
        placed = {cup: CUP.code} | {chance.take(free): code for code in _OTHER_PIECES}
        for tile, sites in zip((RIVAL, PLAYER), _spawn_sites(maze, cup, distance), strict=True):
            if vacant := [cell for cell in sites if cell not in placed]:
                placed[chance.pick(vacant)] = tile.code
        if len(placed) == _PIECES:
            return maze.edited(placed)
    return _place_spawns_first(maze, distance, chance)


def _place_spawns_first(maze: Grid, distance: int, chance: Chance) -> Grid:
    """Place the player and the rival before the other pieces, as a very tight maze needs."""
    cup = chance.pick(list(_viable_cups(maze, distance)))
    rivals, players = _spawn_sites(maze, cup, distance)
    player = chance.pick(players)
    rival = chance.pick([cell for cell in rivals if cell != player])
    placed = {cup: CUP.code, player: PLAYER.code, rival: RIVAL.code}
    free = [cell for cell in _corridors(maze) if cell not in placed]
    return maze.edited(placed | {chance.take(free): code for code in _OTHER_PIECES})
