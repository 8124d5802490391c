"""Rules about how many pieces there are, and how far apart."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from mapkit.core.game import Zone
from mapkit.core.level import Level
from mapkit.core.rule import Fault, Repair, Rule, first_marks
from mapkit.core.tiles import Tile
from mapkit.core.words import counted, listed
from mapkit.rules.look_alikes import is_mistyped
from mapkit.rules.placing import Allows, anywhere, nearest_floor, site_for
from mapkit.search.flood import REACHED


def missing_piece(
    allows: Allows = anywhere,
    needed: Callable[[Level, Tile], int] = lambda level, tile: tile.minimum,
) -> Rule:
    def shortfalls(level: Level) -> Iterator[tuple[Tile, int, int]]:
        cells = level.grid.cells
        for tile in level.tiles.pieces:
            want = needed(level, tile)
            if want > 1 or (want and tile.code not in cells):
                have = cells.count(tile.code)
                if have < want:
                    yield tile, have, want

    def check(level: Level) -> Iterator[Fault]:
        for tile, have, want in shortfalls(level):
            message = f"there is no {tile.label}"
            if have:
                message = f"the map has {counted(have, tile.name)}, but needs {want}"
            hint = (
                f"put {'one' if want - have == 1 else want - have} '{tile.symbol}' on a free cell"
            )
            cause = "unknown-tile" if is_mistyped(level, tile) else None
            yield Fault(message, hint, fix="repair", unless=cause)

    def repair(level: Level) -> Repair | None:
        tile, _, _ = next(shortfalls(level))
        # Starting from a different place for each kind of piece spreads them over the map.
        pieces, grid = level.tiles.pieces, level.grid
        share = (pieces.index(tile) + 0.5) / len(pieces)
        near = int(share * grid.height) * grid.width + int(share * grid.width)
        site = site_for(level, tile, allows, near)
        if site is None:
            return None
        return Repair(grid.edited({site: tile.code}), f"added {tile.label} at {level.where(site)}")

    return Rule(
        "missing-piece", "A piece that the game needs is not on the map.", check, repair=repair
    )


def _surpluses(level: Level) -> Iterator[tuple[Tile, int, int]]:
    for tile in level.tiles.pieces:
        if tile.maximum is not None and (have := level.grid.cells.count(tile.code)) > tile.maximum:
            yield tile, have, tile.maximum


def _extra_piece(level: Level) -> Iterator[Fault]:
    for tile, have, allowed in _surpluses(level):
        first = level.where(level.grid.cells.find(tile.code))
        yield Fault(
            f"the map has {have:,} of {tile.label}, but may have only {allowed}",
            f"keep one; the first is at {first}" if allowed == 1 else f"remove {have - allowed:,}",
            first_marks(islice(level.grid.find(tile.code), allowed, None)),
            total=have - allowed,
            fix="repair",
        )


def _remove_extra(level: Level) -> Repair:
    tile, have, allowed = next(_surpluses(level))
    grid, unreached = level.grid, level.game.unreached(level)
    candidates = first_marks(grid.find(tile.code))
    if unreached is not None:
        # Keeping those that can be reached saves opening walls afterwards.
        candidates.sort(key=lambda cell: unreached[cell] != REACHED)
    kept = candidates[:allowed]
    bare = grid.with_cells(grid.cells.replace(bytes([tile.code]), bytes([level.tiles.floor.code])))
    description = f"removed {have - allowed:,} extra {tile.label}"
    if allowed == 1:
        description += f", keeping the one at {level.where(kept[0])}"
    return Repair(bare.edited(dict.fromkeys(kept, tile.code)), description)


EXTRA_PIECE = Rule(
    "extra-piece",
    "A piece is on the map more often than the game allows.",
    _extra_piece,
    repair=_remove_extra,
)


class SpawnDistance:
    """Spawns must be more than the option `spawn-distance` from the goal, walls or not."""

    def __init__(self, spawns: Sequence[Tile], goal: Tile) -> None:
        self._spawns = spawns
        self._goal = goal
        names = listed([tile.name for tile in spawns], "or")
        self.rule = Rule(
            "spawn-distance",
            f"The {names} starts too near the {goal.name}. The Manhattan distance (rows apart "
            "plus columns apart) must be greater than the option `spawn-distance`.",
            self._check,
            repair=self._repair,
        )

    def zones(self, level: Level) -> list[Zone]:
        radius = level.options.whole("spawn-distance")
        centre = level.grid.only(self._goal.code) if radius else None
        return [] if centre is None else [Zone(centre, radius)]

    def allows(self, level: Level, tile: Tile, cell: int) -> bool:
        limit = level.options.whole("spawn-distance")
        others = (
            [self._goal] if tile in self._spawns else self._spawns if tile == self._goal else []
        )
        cells = (level.grid.cells.find(other.code) for other in others if limit)
        return all(other < 0 or level.grid.distance(cell, other) > limit for other in cells)

    def _too_near(self, level: Level) -> Iterator[tuple[Tile, int, Zone]]:
        for zone in self.zones(level):
            for tile in self._spawns:
                cell = level.grid.only(tile.code)
                if cell is not None and level.grid.distance(cell, zone.centre) <= zone.radius:
                    yield tile, cell, zone

    def _check(self, level: Level) -> Iterator[Fault]:
        near = list(self._too_near(level))
        if not near:
            return
        zone = near[0][2]
        distances = listed(
            [
                f"the {tile.name} is at Manhattan distance {level.grid.distance(cell, zone.centre)}"
                for tile, cell, _ in near
            ]
        )
        move = self._move(level)
        yield Fault(
            f"{distances} from the {self._goal.name}; it must be more than {zone.radius}",
            f"move the {move[0].name} to {level.where(move[2])}"
            if move
            else "move them further apart, or lower the option `spawn-distance`",
            [cell for _, cell, _ in near],
            fix="repair" if move else None,
        )

    def _move(self, level: Level) -> tuple[Tile, int, int] | None:
        """The smallest move that mends the fault: of the spawn, or failing that of the goal."""
        near = list(self._too_near(level))
        spawn, cell, zone = near[0]
        moves = [(spawn, cell), (self._goal, zone.centre)]
        for tile, origin in moves if len(near) == 1 else reversed(moves):
            site = nearest_floor(level, origin, partial(self.allows, level, tile))
            if site is not None:
                return tile, origin, site
        return None

    def _repair(self, level: Level) -> Repair | None:
        move = self._move(level)
        return moved(level, *move) if move else None


def moved(level: Level, tile: Tile, origin: int, site: int) -> Repair:
    grid = level.grid.edited({origin: level.tiles.floor.code, site: tile.code})
    return Repair(grid, f"moved {tile.label} from {level.where(origin)} to {level.where(site)}")
