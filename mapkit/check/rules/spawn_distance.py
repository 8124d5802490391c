"""The rule `spawn-distance`, for games that have an option of that name."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from mapkit.check.rules.placing import floor_near, moved
from mapkit.core.level import Level
from mapkit.core.rule import Fault, Fix, Rule, Zone
from mapkit.core.tiles import Tile
from mapkit.core.words import listed

_MANY_PIECES = 100


class SpawnDistance:
    """The rule that spawns start further than the option `spawn-distance` from a goal tile."""

    def __init__(self, spawns: Sequence[Tile], goal: Tile) -> None:
        self._spawns = spawns
        self._goal = goal
        names = listed([tile.name for tile in spawns], "or")
        self.rule = Rule(
            "spawn-distance",
            f"The {names} starts too near the {goal.name}. The Manhattan distance (rows apart "
            "plus columns apart) must be greater than the option `spawn-distance`.",
            self._check,
            title="Starts too close",
        )

    def zones(self, level: Level) -> list[Zone]:
        radius = level.options.whole("spawn-distance")
        return [Zone(cell, radius) for cell in self._cells(level, self._goal)] if radius else []

    def allows(self, level: Level, tile: Tile, cell: int) -> bool:
        limit = level.options.whole("spawn-distance")
        others = [self._goal] if any(tile.code == spawn.code for spawn in self._spawns) else []
        others += self._spawns if tile.code == self._goal.code else []
        cells = (cell for other in others if limit for cell in self._cells(level, other))
        return all(level.grid.distance(cell, other) > limit for other in cells)

    def _cells(self, level: Level, tile: Tile) -> list[int]:
        """The cells of a piece. There are none if it appears too often, which is `extra-piece`."""
        cells = list(islice(level.grid.find(tile.code), _MANY_PIECES))
        if level.tiles.by_code[tile.code].maximum == 1 and len(cells) > 1:
            return []
        return cells[:1] if "player" in tile.roles else cells

    def _too_near(self, level: Level) -> Iterator[tuple[Tile, int, Zone]]:
        for zone in self.zones(level):
            for tile in self._spawns:
                for cell in self._cells(level, tile):
                    if level.grid.distance(cell, zone.centre) <= zone.radius:
                        yield tile, cell, zone

    def _check(self, level: Level) -> Iterator[Fault]:
        near = list(self._too_near(level))
        if not near:
            return
        distances = listed(
            [
                f"the {tile.name} is at Manhattan distance {level.grid.distance(cell, zone.centre)}"
                for tile, cell, zone in near
            ]
        )
        move = next(self._moves(level), None)
        yield Fault(
            f"{distances} from the {self._goal.name}; it must be more than {near[0][2].radius}",
            f"move the {move[0].name} to {level.where(move[2])}"
            if move
            else "move them further apart, or lower the option `spawn-distance`",
            list(dict.fromkeys(cell for _, cell, _ in near)),
            repair=self._repair if move else None,
        )

    def _moves(self, level: Level) -> Iterator[tuple[Tile, int, int]]:
        """The moves of a spawn or of the goal that would end the fault, the shortest first."""
        near = list(self._too_near(level))
        spawn, cell, zone = near[0]
        moves = [(spawn, cell), (self._goal, zone.centre)]
        for tile, origin in moves if len(near) == 1 else reversed(moves):
            for site in floor_near(level, origin, partial(self.allows, level, tile)):
                yield tile, origin, site

    def _repair(self, level: Level) -> Iterator[Fix]:
        return (moved(level, *move) for move in self._moves(level))
