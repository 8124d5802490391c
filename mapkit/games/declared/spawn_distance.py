"""The rule `spawn-distance` for a table's `[[distance]]` blocks: tiles must start apart."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from heapq import merge
from itertools import islice, product

from mapkit.check.rules.placing import floor_near, moved
from mapkit.core.level import Level, per_level
from mapkit.core.rule import Fault, Fix, Rule, Zone, first_marks
from mapkit.core.tiles import Tile
from mapkit.games.declared.declaration import Distance
from mapkit.games.declared.tiles import tiles_of

_MAX_ZONES = 100


def codes_called(level: Level, name: str) -> bytes:
    """The codes of the tiles with that name, and of those that hold one: a player on a goal."""
    tiles = tiles_of(level)
    named = tiles.called(name)
    sole = {t.roles[0] for t in named if t == tiles.having(t.roles) and len(t.roles) == 1}
    shared = (tile for tile in tiles if len(tile.roles) > 1 and sole.intersection(tile.roles))
    return bytes({tile.code: None for tile in (*named, *shared)})


def _cells(level: Level, name: str) -> Iterator[int]:
    return merge(*map(level.grid.find, codes_called(level, name)))


class _NearbyCells:
    """A spatial index of one tile's cells.

    Its buckets are diamonds as wide as the distance, so a search looks at only nine of them.
    """

    def __init__(self, level: Level, name: str, distance: int) -> None:
        self._grid, self._distance = level.grid, distance
        self._buckets: dict[tuple[int, int], list[int]] = defaultdict(list)
        for cell in _cells(level, name):
            self._buckets[self._bucket(cell)].append(cell)

    def _bucket(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell, self._grid.width)
        return (row + column) // (self._distance + 1), (row - column) // (self._distance + 1)

    def too_near(self, cell: int, but: int | None = None) -> int | None:
        across, down = self._bucket(cell)
        for more, further in product((0, -1, 1), repeat=2):
            for other in self._buckets.get((across + more, down + further), ()):
                if other != but and self._grid.distance(cell, other) <= self._distance:
                    return other
        return None


@per_level
def _indexes(level: Level) -> list[tuple[bytes, _NearbyCells]]:
    """For each end of each distance: its tiles' codes, and the cells to keep them away from."""
    return [
        (codes_called(level, name), _NearbyCells(level, other, distance.more_than))
        for distance in tiles_of(level).declaration.distances
        for name, other in (distance.between, distance.between[::-1])
    ]


def allows(level: Level, tile: Tile, cell: int, but: int | None = None) -> bool:
    indexes = (index for codes, index in _indexes(level) if tile.code in codes)
    return all(index.too_near(cell, but) is None for index in indexes)


def zones(level: Level) -> Sequence[Zone]:
    return [
        Zone(cell, distance.more_than)
        for distance in tiles_of(level).declaration.distances
        for cell in islice(_cells(level, distance.between[1]), _MAX_ZONES)
    ]


def _spawn_distance(level: Level) -> Iterator[Fault]:
    for distance in tiles_of(level).declaration.distances:
        first, second = distance.between
        index = _NearbyCells(level, second, distance.more_than)
        # A cell that holds both things is too near itself, unless the two names are the same.
        found = (
            (c, index.too_near(c, c if first == second else None)) for c in _cells(level, first)
        )
        if pairs := [(cell, other) for cell, other in found if other is not None]:
            yield _fault(level, distance, pairs)


def _fault(level: Level, distance: Distance, pairs: list[tuple[int, int]]) -> Fault:
    (first, second), pair = distance.between, pairs[0]
    move = next(_moves(level, pair), None)
    return Fault(
        f"the {first} is at Manhattan distance {level.grid.distance(*pair)} from the {second}; "
        f"it must be more than {distance.more_than}",
        f"move the {move[0].name} to {level.where(move[2])}" if move else "move them further apart",
        first_marks(cell for cell, _ in pairs),
        total=len(pairs),
        repair=partial(_repair, pair) if move else None,
        unless="extra-piece",
    )


def _moves(level: Level, pair: tuple[int, int]) -> Iterator[tuple[Tile, int, int]]:
    for origin in pair:
        tile = level.tiles.by_code[level.grid.cells[origin]]
        if tile in level.tiles.pieces:
            for site in floor_near(level, origin, partial(allows, level, tile, but=origin)):
                yield tile, origin, site


def _repair(pair: tuple[int, int], level: Level) -> Iterator[Fix]:
    return (moved(level, *move) for move in _moves(level, pair))


SPAWN_DISTANCE = Rule(
    "spawn-distance",
    "Two pieces start too near each other. The Manhattan distance (rows apart plus columns "
    "apart) must be greater than the game's table says.",
    _spawn_distance,
    title="Starts too close",
)
