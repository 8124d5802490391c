"""Put the pieces of a generated level on its terrain."""

import math
from array import array
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from mapkit.core.chance import Chance
from mapkit.core.grid import Grid, mask_of
from mapkit.games.so_long.request import Request
from mapkit.games.so_long.tiles import COLLECTIBLE, EXIT, PLAYER
from mapkit.search.distance_field import BfsOrder, Cells, breadth_first
from mapkit.search.terrain import FLOOR, WALL

_CANDIDATES = 8


def furnish(terrain: Grid, request: Request, chance: Chance) -> Grid | None:
    """The terrain with the pieces on it, or None if they do not fit."""
    cells, width = bytearray(terrain.cells), terrain.width

    def search_from(start: int) -> BfsOrder:
        return breadth_first(bytearray(mask_of(bytes(cells), bytes([FLOOR]))), width, start)

    floor = cells.count(FLOOR)
    anywhere = np.flatnonzero(np.frombuffer(cells, np.uint8) == FLOOR)[chance.below(floor)]
    start = int(search_from(int(anywhere)).cells[-1])
    from_start = search_from(start)
    door = _choose_door(terrain, from_start, request)
    if door is None:
        return None
    from_door = search_from(door).field(len(cells))
    detours = from_start.field(len(cells)) + from_door
    cells[door] = EXIT.code

    if request.enemies and not _place_enemies(
        cells, width, search_from(start), from_door, request.enemies, chance
    ):
        return None
    free = search_from(start).cells[1:]
    if len(free) < max(request.collectibles, (floor - len(request.enemies) - 2) // 2):
        return None
    free = free[detours[free].argsort(kind="stable")]
    low, high = (round(share * len(free)) for share in request.difficulty.detours)
    sites = free[low:high] if high - low >= request.collectibles else free
    _scatter_collectibles(cells, width, sites, request.collectibles, chance)
    cells[start] = PLAYER.code
    return terrain.with_cells(cells)


def _choose_door(terrain: Grid, from_start: BfsOrder, request: Request) -> int | None:
    """A cell for the exit: about as far as the difficulty asks, cutting nothing off if it can."""
    width = terrain.width
    rows, columns = np.divmod(from_start.cells, width)
    allowed = abs(rows - rows[0]) + abs(columns - columns[0]) > request.spawn_distance
    if not allowed.any():
        return None
    ideal = request.difficulty.exit_reach * int(from_start.steps[-1])
    ranked = abs(from_start.steps[allowed] - ideal).argsort(kind="stable")
    doors = from_start.cells[allowed][ranked[: max(_CANDIDATES, len(ranked) // 6)]]
    codes = np.frombuffer(terrain.cells, np.uint8)
    is_floor = np.array([codes[doors + offset] == FLOOR for offset in _ring(width)])
    harmless = _floor_groups(is_floor) <= 1
    walls = 4 - is_floor[::2].sum(axis=0)
    return int(doors[(5 * harmless + walls).argmax()])


def _walls_around(cells: bytearray, width: int, cell: int) -> int:
    return sum(cells[cell + offset] == WALL for offset in (-width, -1, width, 1))


def _ring(width: int) -> tuple[int, ...]:
    """The steps to the eight cells around one, clockwise from the one above."""
    return -width, 1 - width, 1, width + 1, width, width - 1, -1, -width - 1


def _can_block(cells: bytearray, width: int, cell: int) -> bool:
    """Whether the floor around a cell stays joined without it."""
    is_floor = np.array([cells[cell + offset] == FLOOR for offset in _ring(width)])
    return bool(_floor_groups(is_floor) <= 1)


def _floor_groups(is_floor: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Count the separate groups of floor beside a cell. The first axis is the cell's `_ring`."""
    joined_to_last = is_floor[[7, 1, 3, 5]] & is_floor[[6, 0, 2, 4]]
    groups: NDArray[np.intp] = (is_floor[::2] & ~joined_to_last).sum(axis=0)
    return groups


def _place_enemies(
    cells: bytearray,
    width: int,
    from_start: BfsOrder,
    from_door: Cells,
    enemies: bytes,
    chance: Chance,
) -> bool:
    """Put the enemies where they can be walked around. Returns whether all of them fit."""
    apart = (from_start.steps > 1) & (from_door[from_start.cells] > 1)
    sites = array("i", from_start.cells[apart].tobytes())
    corridors = []
    waiting = list(enemies)
    while waiting and sites:
        cell = chance.take(sites)
        alone = all(cells[cell + step] in (FLOOR, WALL) for step in _ring(width))
        if alone and _can_block(cells, width, cell):
            cells[cell] = waiting.pop()
        else:
            corridors.append(cell)
    # A maze has too few such cells, but blocking the far end of a corridor is always safe.
    steps = from_start.field(len(cells)).data
    for cell in sorted(corridors, key=steps.__getitem__, reverse=True):
        if waiting and _can_block(cells, width, cell):
            cells[cell] = waiting.pop()
    return not waiting


def _scatter_collectibles(
    cells: bytearray, width: int, ranked: Cells, count: int, chance: Chance
) -> None:
    """Put each collectible on the best of a few random cells: away from others, in a nook."""
    sites = array("i", ranked.tobytes())
    side = max(2, math.isqrt(2 * len(sites) // count))
    crowd: Counter[tuple[int, int]] = Counter()

    def district(cell: int) -> tuple[int, int]:
        return cell // width // side, cell % width // side

    def appeal(cell: int) -> tuple[bool, int, int]:
        alone = all(cells[cell + step] != COLLECTIBLE.code for step in (-width, -1, width, 1))
        return alone, -crowd[district(cell)], _walls_around(cells, width, cell)

    for _ in range(count):
        drawn = [chance.take(sites) for _ in range(min(_CANDIDATES, len(sites)))]
        drawn.sort(key=appeal)
        best = drawn.pop()
        sites.extend(drawn)
        cells[best] = COLLECTIBLE.code
        crowd[district(best)] += 1
