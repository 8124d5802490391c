"""The rules `missing-piece`, `extra-piece` and `spawn-distance`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from heapq import merge
from itertools import islice

from mapkit.check.rules.confusables import is_mistyped
from mapkit.check.rules.placing import Allows, anywhere, floor_near, sites_for
from mapkit.core.level import Level
from mapkit.core.parts import rules_of
from mapkit.core.rule import Fault, Fix, Rule, Zone, first_marks
from mapkit.core.tiles import Count, Role, Tile
from mapkit.core.words import counted, listed
from mapkit.search.flood import REACHED

_MANY_PIECES = 100


def _cells_of(level: Level, count: Count) -> Iterator[int]:
    return merge(*map(level.grid.find, count.codes))


def missing_piece(
    allows: Allows = anywhere,
    needed: Callable[[Level, Count], int] = lambda level, count: count.minimum,
) -> Rule:
    def check(level: Level) -> Iterator[Fault]:
        cells = level.grid.cells
        for count in level.tiles.counts:
            want, tile = needed(level, count), count.tiles[0]
            if not want or (want == 1 and any(code in cells for code in count.codes)):
                continue
            if (have := sum(map(cells.count, count.codes))) >= want:
                continue
            message = f"there is no {count.label}"
            if have:
                message = f"the map has {counted(have, count.name)}, but needs {want}"
            amount = "one" if want - have == 1 else want - have
            hint = f"put {amount} '{tile.symbol}' on a free cell"
            cause = "unknown-tile" if is_mistyped(level, tile) else None
            yield Fault(message, hint, repair=partial(add, tile, want - have), unless=cause)

    def add(tile: Tile, amount: int, level: Level) -> Iterator[Fix]:
        # Starting from a different place for each kind of piece spreads them over the map.
        pieces, grid = level.tiles.pieces, level.grid
        share = (pieces.index(tile) + 0.5) / len(pieces) if tile in pieces else 0.5
        near = int(share * grid.height) * grid.width + int(share * grid.width)
        sites = sites_for(level, tile, allows, near)
        is_first = True
        while chosen := list(islice(sites, amount)):
            there = dict.fromkeys(level.tiles.by_code[grid.cells[site]] for site in chosen)
            lost = [piece.label for piece in there if piece in pieces]
            if lost and not is_first:  # a later fix only avoids a warning: not worth a piece
                return
            is_first = False
            places = listed([level.where(site) for site in chosen])
            if lost:
                places += f", in place of {listed(lost)}"
            added = level.edited(grid.edited(dict.fromkeys(chosen, tile.code)))
            yield Fix(added, f"added {tile.label} at {places}")

    return Rule("missing-piece", "A piece that the game needs is not on the map.", check)


def extra_piece(lifted_by: Mapping[Role, str] | None = None) -> Rule:
    """`lifted_by` names the option that allows several pieces of a role."""

    def check(level: Level) -> Iterator[Fault]:
        for count in level.tiles.counts:
            allowed = count.maximum
            if allowed is None or not (
                extra := first_marks(islice(_cells_of(level, count), allowed, None))
            ):
                continue
            have = sum(map(level.grid.cells.count, count.codes))
            hint = f"remove {have - allowed:,}"
            if allowed == 1:
                hint = f"keep one; the first is at {level.where(next(_cells_of(level, count)))}"
            option = next(filter(None, map((lifted_by or {}).get, count.tiles[0].roles)), None)
            yield Fault(
                f"the {count.label} appears {counted(have, 'time')}, but the limit is {allowed}",
                f"{hint}. If your game allows more, say so" if option else hint,
                extra,
                total=have - allowed,
                repair=partial(_remove_extra, count, allowed),
                setting=(option, "true") if option else None,
            )

    return Rule("extra-piece", "A piece is on the map more often than the game allows.", check)


def _remove_extra(count: Count, allowed: int, level: Level) -> Iterator[Fix]:
    grid, unreached = level.grid, rules_of(level.game).unreached(level)
    candidates = first_marks(_cells_of(level, count))
    if unreached is not None:
        # Keeping those that can be reached saves opening walls afterwards.
        candidates.sort(key=lambda cell: unreached[cell] != REACHED)
    beneath = bytes(_beneath(level, tile).code for tile in count.tiles)
    bare = grid.with_cells(grid.cells.translate(bytes.maketrans(count.codes, beneath)))
    removed = sum(map(grid.cells.count, count.codes)) - allowed
    for first in range(max(1, len(candidates) - allowed + 1) if allowed else 1):
        kept = candidates[first : first + allowed]
        description = f"removed the {count.label} from {counted(removed, 'cell')}"
        if allowed == 1:
            description += f", keeping the one at {level.where(kept[0])}"
        yield Fix(level.edited(bare.edited({cell: grid.cells[cell] for cell in kept})), description)


def _beneath(level: Level, tile: Tile) -> Tile:
    """The tile that is left when a piece is removed: floor, or the goal that it stood on."""
    goals = (other for other in level.tiles if other.roles == ("goal",) != tile.roles)
    return next(goals, level.tiles.floor) if "goal" in tile.roles else level.tiles.floor


EXTRA_PIECE = extra_piece()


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


def moved(level: Level, tile: Tile, origin: int, site: int) -> Fix:
    grid = level.grid.edited({origin: level.tiles.floor.code, site: tile.code})
    places = f"from {level.where(origin)} to {level.where(site)}"
    return Fix(level.edited(grid), f"moved {tile.label} {places}")
