"""Put a declared game's pieces on a floor so that, patrols aside, the level can be won."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice

from mapkit.core.chance import Chance
from mapkit.core.grid import all_but
from mapkit.core.level import Level
from mapkit.core.tiles import Role, Tile
from mapkit.games.declared.pulling import Start, pulled_puzzle
from mapkit.games.declared.spawn_distance import codes_called
from mapkit.games.declared.tiles import tiles_of
from mapkit.search.bfs import by_distance

_RING = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
_IN_THE_WAY: tuple[Role, ...] = ("solid", "deadly", "door", "exit", "push")
_PUZZLE_MOVERS: tuple[Role, ...] = ("push", "player")
_SITES_TRIED = 300
_DOORWAYS_TRIED = 12
_SAFE_START = 3
_SHORTEST_TELEPORT = 4


class NoRoomError(Exception):
    """The pieces do not fit this floor, so the generator should draw another."""


class Furnisher:
    def __init__(self, level: Level, wanted: Mapping[Tile, int], chance: Chance) -> None:
        self._level, self._tiles, self._chance = level, tiles_of(level), chance
        self._wanted = Counter(wanted)
        self._cells = bytearray(level.grid.cells)
        self._free = list(level.grid.find(self._tiles.floor.code))
        self._kept: set[int] = set()
        """Floor that the boxes' solution needs."""
        self._shut: set[int] = set()
        """The goals, which boxes will block once the puzzle is solved."""
        self._blocking = self._tiles.with_role(*_IN_THE_WAY)
        self._apart: list[tuple[bytes, bytes, int, list[int]]] = [
            (codes_called(level, one), codes_called(level, other), distance.more_than, [])
            for distance in self._tiles.declaration.distances
            for one, other in (distance.between, distance.between[::-1])
        ]
        """For each distance: the two sets of codes, the limit, and the second set's cells."""
        self._start = -1
        for cell, code in enumerate(level.grid.cells):
            if code != self._tiles.floor.code:
                self._note(cell, code)

    def furnished(self) -> Level:
        if not self._free:
            raise NoRoomError
        self._place_pieces()
        level = self._level.edited(self._level.grid.with_cells(self._cells))
        for count in self._tiles.counts:
            have = sum(map(self._cells.count, count.codes))
            if have < count.minimum or (count.maximum is not None and have > count.maximum):
                raise NoRoomError
        if 1 in map(self._cells.count, self._tiles.with_role("teleport")):
            raise NoRoomError
        return level

    def _place_pieces(self) -> None:
        if self._start < 0:
            has_puzzle = "cover-goals" in self._tiles.win and self._next("goal")
            self._place_exits_and_doors(self._place_boxes() if has_puzzle else self._place_player())
        self._scatter(+self._wanted)

    def _scatter(self, tiles: Iterable[Tile]) -> None:
        # Pieces that block the way are placed first, while the most cells are free.
        for tile in sorted(tiles, key=lambda tile: tile.code not in self._blocking):
            suits = self._suits_patrol(tile) if "patrol" in tile.roles else None
            suits = suits or (self._cuts_nothing if tile.code in self._blocking else None)
            while self._wanted[tile] > 0:
                if not self._place(tile, self._any_free(), suits, needed=False):
                    break

    def _next(self, role: Role) -> Tile | None:
        """A tile that has only this role and is still wanted."""
        return next((tile for tile in +self._wanted if tile.roles == (role,)), None)

    def _place_player(self) -> int:
        """Put the player near the rim, to leave room for any distance. Returns the cell."""
        grid, chance = self._level.grid, self._chance
        tile = next((tile for tile in +self._wanted if "player" in tile.roles), None)
        if tile is None:
            raise NoRoomError
        other = chance.pick(self._free)
        sample = self._free if self._apart else [chance.pick(self._free) for _ in range(4)]
        self._put(tile, max(sample, key=lambda cell: grid.distance(cell, other)))
        return self._start

    def _place_boxes(self) -> int:
        """Place the boxes, goals and player. Returns where the player stands after solving."""
        tiles, wanted = self._tiles, +self._wanted
        boxes, goals = (
            sum(n for t, n in wanted.items() if t.roles == (r,)) for r in ("push", "goal")
        )
        grid, count = self._level.grid, min(boxes, goals)
        puzzle = pulled_puzzle(grid, self._free, count, self._starts(), self._chance)
        if puzzle is None:
            raise NoRoomError
        things: dict[int, list[Role]] = {goal: ["goal"] for goal in puzzle.goals}
        for cell in puzzle.boxes:
            things.setdefault(cell, []).append("push")
        things.setdefault(puzzle.start, []).append("player")
        for cell, roles in things.items():
            plain = [self._next(role) for role in roles]
            tile = plain[0] if len(roles) == 1 else tiles.having(roles)
            if tile is None or not self._is_far_enough(tile, cell):
                raise NoRoomError
            self._put(tile, cell)
            self._wanted.subtract(each for each in plain if each and each != tile)
        self._kept, self._shut = set(puzzle.trail), set(puzzle.goals)
        return puzzle.end

    def _starts(self) -> list[Start]:
        """The ways to start a puzzle that the table has a tile for and its counts allow."""
        box, player = (self._tiles.having([role, "goal"]) for role in _PUZZLE_MOVERS)
        allowed: dict[Start, object] = {
            "player": self._next("player"),
            "player on goal": player and player.maximum != 0,
            "box on goal": box and box.maximum is None,
        }
        return [start for start, is_allowed in allowed.items() if is_allowed]

    def _place_exits_and_doors(self, origin: int) -> None:
        """Put the exit far away, doors on the way to it, and each key before its door."""
        steps, beside = self._steps_from(origin), self._level.grid.neighbours
        self._free = [cell for cell in self._free if cell in steps]
        farthest = [*reversed(steps)]
        far = farthest[: 1 + len(farthest) // 8]
        if tile := self._next("exit"):
            sites = [self._chance.take(far) for _ in range(min(len(far), _SITES_TRIED))]
            sites += farthest
            if self._kept and self._next("door"):  # off the boxes' trail, it can be shut in
                sites.sort(key=lambda cell: not self._kept.isdisjoint(beside(cell)))
            farthest[0] = self._place(tile, sites, self._cuts_nothing) or 0
        way = [farthest[0]]
        while steps[way[-1]]:
            way.append(min(beside(way[-1]), key=lambda cell: steps.get(cell, len(steps))))
        doors = [tile for tile in (+self._wanted).elements() if tile.roles == ("door",)]
        for number, door in enumerate(doors):
            stretch = way[len(way) * number // (len(doors) + 2) + 1 : -_SAFE_START]
            is_placed = self._place_door(door, stretch, origin)
            if not (is_placed or self._shut_in(way[0], door, origin) or door.minimum):
                self._wanted[door] = 0
        for tile in +self._wanted:  # the doors that are left go anywhere, and need keys too
            if "door" in tile.roles:
                self._place_key(tile, origin)

    def _place_door(self, door: Tile, sites: list[int], origin: int) -> bool:
        """Put a door where there is no way round it, and then its key. Returns whether it did."""
        open_now = self._steps_from(origin)
        doorways = (cell for cell in sites if cell in open_now and self._is_doorway(cell))

        def shuts_some_off(cell: int) -> bool:
            return len(self._steps_from(origin, cell)) < len(open_now) - 1

        if self._place(door, islice(doorways, _DOORWAYS_TRIED), shuts_some_off, False) is None:
            return False
        self._place_key(door, origin)
        return True

    def _shut_in(self, cell: int, door: Tile, origin: int) -> bool:
        """Where the floor has no doorway, wall an exit in and make the door its one way."""
        tiles, open_now = self._tiles, self._steps_from(origin)
        if "exit" not in tiles.roles(self._cells[cell]) or tiles.wall is None or tiles.wall.maximum:
            return False
        beside, solid = self._level.grid.neighbours, tiles.with_role("solid")
        sides = [side for side in beside(cell) if self._cells[side] not in solid]
        if not all(side in open_now and side != origin and self._is_free(side) for side in sides):
            return False
        left = self._steps_from(origin, *sides)
        if len(left) < len(open_now) - len(sides):  # the walls would cut something else off
            return False
        doorways = (side for side in sides if any(near in left for near in beside(side)))
        if (doorway := self._place(door, doorways, needed=False)) is None:
            return False
        for side in sides:
            if side != doorway:
                self._place(tiles.wall, [side])
        self._place_key(door, origin)
        return True

    def _place_key(self, door: Tile, origin: int) -> None:
        key = self._tiles.by_code[self._tiles.keys_of[door.code][0]]
        near = [*self._steps_from(origin)]
        if key.code not in (self._cells[cell] for cell in near):
            far = near[self._chance.between(len(near) // 2, len(near)) :]
            self._place(key, [*far, *reversed(near)])

    def _steps_from(self, origin: int, *shut: int) -> dict[int, int]:
        grid = self._level.grid.with_cells(self._cells)
        grid = grid.edited(dict.fromkeys([*self._shut, *shut], 0))
        return dict(
            by_distance(grid, all_but(self._tiles.with_role("solid", "door", "exit")), origin)
        )

    def _is_free(self, cell: int) -> bool:
        return self._cells[cell] == self._tiles.floor.code and cell not in self._kept

    def _any_free(self) -> Iterator[int]:
        passed: list[int] = []
        try:
            while self._free and len(passed) < _SITES_TRIED:
                cell = self._chance.take(self._free)
                if self._is_free(cell):
                    passed.append(cell)
                    yield cell
        finally:
            self._free += passed

    def _place(
        self,
        tile: Tile,
        sites: Iterable[int],
        suits: Callable[[int], bool] | None = None,
        needed: bool = True,
    ) -> int | None:
        for cell in sites:
            if (
                self._is_free(cell)
                and self._is_far_enough(tile, cell)
                and (not suits or suits(cell))
            ):
                self._put(tile, cell)
                return cell
        if needed:
            raise NoRoomError
        return None

    def _put(self, tile: Tile, cell: int) -> None:
        self._cells[cell] = tile.code
        self._wanted[tile] -= 1
        self._note(cell, tile.code)

    def _note(self, cell: int, code: int) -> None:
        if self._start < 0 and "player" in self._tiles.roles(code):
            self._start = cell
        for _, others, _, cells in self._apart:
            if code in others:
                cells.append(cell)

    def _is_far_enough(self, tile: Tile, cell: int) -> bool:
        distance = self._level.grid.distance
        twin = self._cells.find(tile.code) if "teleport" in tile.roles else -1
        if twin >= 0 and distance(cell, twin) < _SHORTEST_TELEPORT:
            return False
        return all(
            distance(cell, other) > least
            for codes, _, least, cells in self._apart
            if tile.code in codes
            for other in cells
        )

    def _ring(self, cell: int) -> list[int | None]:
        """The codes around a cell, clockwise from above; None off the map."""
        grid, (row, column) = self._level.grid, divmod(cell, self._level.grid.width)
        return [
            self._cells[cell + down * grid.width + right]
            if grid.bounds.holds(row + down, column + right)
            else None
            for down, right in _RING
        ]

    def _cuts_nothing(self, cell: int) -> bool:
        """Whether blocking a cell leaves its neighbours joined, and bars no piece beside it."""
        ring, ends = self._ring(cell), self._tiles.with_role("door", "exit", "goal", "push")
        if any(code is not None and code in ends for code in ring[::2]):
            return False
        is_open = [code is not None and code not in self._blocking + ends for code in ring]
        sides = range(0, len(ring), 2)
        joins = sum(is_open[side] and is_open[side - 1] and is_open[side - 2] for side in sides)
        return sum(is_open[::2]) - joins <= 1

    def _is_doorway(self, cell: int) -> bool:
        solid = self._tiles.with_role("solid")
        up, right, down, left = (code is None or code in solid for code in self._ring(cell)[::2])
        return (up and down) != (left and right) and up == down and left == right

    def _suits_patrol(self, tile: Tile) -> Callable[[int], bool]:
        """A test for cells where the patrol has room to walk and is not near the player."""
        grid, solid = self._level.grid, self._tiles.with_role("solid", "door")

        def suits(cell: int) -> bool:
            ahead = grid.beside(cell, self._tiles.headings[tile.code])
            has_room = ahead is not None and self._cells[ahead] not in solid
            return has_room and grid.distance(cell, self._start) >= _SAFE_START

        return suits
