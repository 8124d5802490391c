"""Which cells the player can get to. Keys open doors; boxes and patrols count as absent.

In a level with boxes a slide may end on any cell, since a box could be pushed in its way.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Literal

from mapkit.check.rules.row_lengths import walkable
from mapkit.core.grid import Grid, all_but, find_all
from mapkit.core.level import Level, per_level
from mapkit.games.roles.course import MAX_COURSE_CELLS, course_of, flood_course, framed, is_course
from mapkit.games.roles.tiles import RoleTiles, given_start, tiles_of
from mapkit.search.flood import REACHED, flood

NeededExits = Literal["any", "each", "the one"]
"""Which exits must be reachable. "the one" is for a game that reports further exits as extra."""

_MANY_EXITS = 1000


class Reach:
    """Floods from one cell. Each gives the grid's cells, with `REACHED` on those it gets to."""

    def __init__(
        self,
        tiles: RoleTiles,
        grid: Grid,
        start: int,
        held_keys: bytes = b"",
        *,
        crosses_deadly: bool = False,
        needed_exits: NeededExits = "any",
    ) -> None:
        self.tiles, self.grid, self.start = tiles, grid, start
        self.needed_exits = needed_exits
        self._held_keys = held_keys
        self.is_course = is_course(tiles, grid)
        self._doors = [door for door in tiles.keys_of if door in grid.cells]
        self._closed = tiles.with_role("solid")
        if not crosses_deadly:
            self._closed += tiles.with_role("deadly")

    @cached_property
    def before_exits(self) -> bytes:
        """The flood that treats every exit as a wall."""
        return self._flood(self.tiles.with_role("exit"))

    @cached_property
    def unreached(self) -> bytes:
        """The flood that follows the game's own rule for exits."""
        tiles, grid = self.tiles, self.grid
        if self.is_course:
            return self._unreached_on_course()
        if tiles.exit_blocks and not self._passes_blocking_exits():
            limit = _MANY_EXITS if self.needed_exits == "the one" else None
            touched = self._touched(tiles.find(self.before_exits, "exit"))
            return self._entering(list(islice(touched, limit))).cells
        exits = list(islice(tiles.find(grid.cells, "exit"), _MANY_EXITS))
        if self._doors or len(exits) == _MANY_EXITS:
            return self._flood()
        # Carrying on from the exits lets one pass over the map answer both properties.
        exits = list(self._touched(exits))
        so_far, passable = self._entering(exits), all_but(self._closed)
        if any(so_far.cells[near] in passable for cell in exits for near in grid.neighbours(cell)):
            return flood(so_far, passable, exits)
        return so_far.cells

    def _unreached_on_course(self) -> bytes:
        tiles, flooded = self.tiles, self._flood()
        if not (tiles.exit_blocks and tiles.count(self.before_exits, "collect")):
            return flooded
        exits = tiles.find(self.before_exits, "exit")
        return self._entering([cell for cell in exits if flooded[cell] == REACHED]).cells

    def _passes_blocking_exits(self) -> bool:
        """Whether a shut exit can be opened and then walked over without ending the game."""
        ends_game = "reach-exit" in self.tiles.win and "cover-goals" not in self.tiles.win
        return not ends_game and not self.tiles.count(self.before_exits, "collect")

    def _touched(self, exits: Iterable[int]) -> Iterator[int]:
        """The exits that the player can get beside, and that are neither deadly nor locked."""
        flooded = self.before_exits
        barred = self._closed + self._still_locked(flooded)
        for cell in exits:
            around = [flooded[near] for near in self.grid.neighbours(cell)]
            if REACHED in around and flooded[cell] not in barred:
                yield cell

    def _entering(self, exits: list[int]) -> Grid:
        flooded = self.grid.with_cells(self.before_exits)
        return flooded.edited(dict.fromkeys(exits, REACHED)) if exits else flooded

    def _flood(self, shut: bytes = b"") -> bytes:
        """The flood in which the tiles in `shut` count as walls."""
        return self.unlocking(lambda locked: self._flood_once(shut + locked))[0]

    def _flood_once(self, shut: bytes) -> bytes:
        if self.is_course:
            return flood_course(self.tiles, self.grid, self.start, self._held_keys, shut)
        return flood(self.grid, all_but(self._closed + shut), [self.start])

    def unlocking(self, flood_without: Callable[[bytes], bytes]) -> tuple[bytes, bytes]:
        """Flood from the start, and again each time that the keys met unlock a kind of door.

        Returns the last flood, and the codes of the doors that stay locked.
        """
        locked = self._still_locked(self.grid.cells)
        while True:
            flooded = flood_without(locked)
            was_locked, locked = locked, self._still_locked(flooded)
            if locked == was_locked:
                return flooded, locked

    def _still_locked(self, flooded: bytes) -> bytes:
        """The codes of the doors for which no key is held, and the flood has met none."""
        locked = b""
        for door in self._doors:
            if not any(
                key in self._held_keys or flooded.count(key) < self.grid.cells.count(key)
                for key in self.tiles.keys_of[door]
            ):
                locked += bytes([door])
        return locked

    def missed_exits(self, flooded: bytes) -> int:
        """How many exits to report as cut off, given one of the floods."""
        tiles = self.tiles
        missed = tiles.count(flooded, "exit") if "reach-exit" in tiles.win else 0
        if not missed or self.needed_exits == "each":
            return missed
        if missed < tiles.count(self.grid.cells, "exit"):
            return 0
        return 1 if self.needed_exits == "the one" else missed


def start_of(tiles: RoleTiles, cells: bytes) -> int | None:
    """The first player's cell. None if there is no player, or more than the game allows."""
    players = list(islice(tiles.find(cells, "player"), 2))
    for count in tiles.counts:
        # Counting takes a pass over the map, which is spared where there are too few to matter.
        may_exceed = count.maximum is not None and (len(players) > 1 or not count.maximum)
        is_of_players = may_exceed and "player" in count.tiles[0].roles
        if is_of_players and sum(map(cells.count, count.codes)) > (count.maximum or 0):
            return None
    return players[0] if players else None


@per_level
def reach_of(level: Level) -> Reach | None:
    """What can be reached from the level's start, if it has one."""
    tiles = tiles_of(level)
    start = start_of(tiles, level.grid.cells) if tiles.with_role("player") else given_start(level)
    return None if start is None else Reach(tiles, walkable(level), start)


def unreached(level: Level) -> bytes | None:
    reach = reach_of(level)
    return reach.unreached if reach else None


@per_level
def moves_from_start(level: Level) -> dict[int, int] | None:
    """On a course, the fewest moves to each cell that can be reached, as if no door needed a key.

    It is empty for a level that is too large to measure, and None for one that is no course.
    """
    from mapkit.search.puzzle.move_graph import MoveGraph

    if (reach := reach_of(level)) is None or not reach.is_course:
        return None
    width, moves = level.grid.width, {}
    if len(reach.unreached) <= MAX_COURSE_CELLS:
        start = framed(reach.start, width)
        graph = MoveGraph(course_of(reach.tiles, reach.grid, b""), start)
        by_node = graph.moves_from(start)
        for cell in find_all(reach.unreached, REACHED):
            nodes = graph.nodes_at(framed(cell, width))
            if nodes:
                moves[cell] = min(map(by_node.__getitem__, nodes))
    return moves
