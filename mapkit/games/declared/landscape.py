"""A random level for a game with jumps: terraces from left to right, with the exit at the end.

Each step and gap can be made in both directions, so nothing that is passed by is lost.
"""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from mapkit.core.chance import Chance
from mapkit.core.errors import MapkitError
from mapkit.core.level import Level
from mapkit.core.tiles import Role, Tile
from mapkit.games.declared.furnishing import Furnisher, NoRoomError

_SHORTEST, _LONGEST = 3, 8
_ROOM_FOR_A_FEATURE = 5
_HIGHEST_STEP = 3
_WIDEST_GAP = 6
_SPOTS_A_COLLECTIBLE = 5


class _Terrace(NamedTuple):
    row: int
    """The row in which the player stands."""
    columns: range


class Landscaper(Furnisher):
    """Builds the ground in an empty level, and then puts the pieces on it."""

    def __init__(self, level: Level, wanted: Mapping[Tile, int], chance: Chance) -> None:
        super().__init__(level, wanted, chance)
        tiles, grid = self._tiles, level.grid
        assert tiles.movement.jump
        self._jump = tiles.movement.jump
        self._is_enclosed = bool(tiles.declaration.enclosed)
        self._inside = grid.bounds.grown(-1 if self._is_enclosed else 0)
        self._deadly, self._ladder = self._unlimited("deadly"), self._unlimited("ladder")
        self._platform, self._wall = self._unlimited("platform"), self._unlimited("solid")
        if not (self._wall or self._platform):
            raise MapkitError(
                f"a random level of {level.game.title} needs ground: a tile with "
                'is = "solid" or is = "platform" alone, and no limit to its count'
            )
        self._spots: list[int] = []
        """The free cells that the player can get to and leave again."""

    def _place_pieces(self) -> None:
        terraces = list(self._terraces())
        way = [cell for terrace in terraces for cell in self._surface(terrace)]
        self._spots += way
        if (player := next((t for t in +self._wanted if "player" in t.roles), None)) is None:
            raise NoRoomError
        self._place(player, way)
        for tile in (tile for tile in +self._wanted if "exit" in tile.roles):
            for _ in range(self._wanted[tile]):
                self._place(tile, reversed(way))
        for terrace in terraces:
            if len(terrace.columns) >= _ROOM_FOR_A_FEATURE:
                self._add_feature(terrace)
        for tile in +self._wanted:
            self._put_on_spots(tile)

    def _terraces(self) -> Iterator[_Terrace]:
        """Lay the ground, a terrace at a time."""
        inside, chance = self._inside, self._chance
        lowest = self._level.grid.height - 2
        if lowest < inside.top:
            raise NoRoomError
        highest = min(lowest, inside.top + inside.height // 3)
        row, left = max(highest, lowest - 2), inside.left
        while left < inside.columns.stop:
            right = left + chance.between(_SHORTEST, _LONGEST)
            right = right if right + _SHORTEST <= inside.columns.stop else inside.columns.stop
            terrace = _Terrace(row, range(left, right))
            self._build(terrace)
            yield terrace
            room = inside.columns.stop - right - _SHORTEST
            left = right + self._dig_gap(terrace, room)
            if left == right and room >= 0:
                row = self._step(terrace, range(highest, lowest + 1))

    def _build(self, terrace: _Terrace) -> None:
        ground = self._wall or self._platform
        bottom = self._level.grid.height if self._wall else terrace.row + 2
        self._fill(ground, range(terrace.row + 1, bottom), terrace.columns)

    def _dig_gap(self, before: _Terrace, room: int) -> int:
        """Leave a gap after the terrace, or not. Returns its width."""
        widest, inside = min(room, self._jump.across, _WIDEST_GAP), self._inside
        # A border under the gap would catch the player, and leave them in a pit for ever.
        can_be_lost = not self._is_enclosed or (self._deadly and before.row + 1 in inside.rows)
        if widest < 1 or not (
            can_be_lost and self._has_headroom(before) and self._chance.happens(0.4)
        ):
            return 0
        width, left = self._chance.between((widest + 1) // 2, widest), before.columns.stop
        if self._is_enclosed:
            self._fill(self._deadly, inside.rows[-1:], range(left, left + width))
        return width

    def _step(self, before: _Terrace, rows: range) -> int:
        """Choose the next terrace's row. A cliff that is too high for a jump gets a ladder."""
        most = min(self._jump.up, _HIGHEST_STEP)
        if self._ladder and self._wall and self._chance.happens(0.3):
            most += _HIGHEST_STEP
        others = [row for row in rows if 0 < abs(row - before.row) <= most]
        row = self._chance.pick(others) if others else before.row
        if abs(row - before.row) > min(self._jump.up, _HIGHEST_STEP):
            column = before.columns.stop - (1 if row < before.row else 0)
            top, foot = sorted((row, before.row))
            self._fill(self._ladder, range(top + 1, foot + 1), range(column, column + 1))
        return row

    def _add_feature(self, terrace: _Terrace) -> None:
        """Give a terrace a door, a deadly tile or a platform, clear of both its ends."""
        inner, jump = self._surface(terrace)[1:-1], self._jump
        if not all(map(self._is_free, inner)):
            return
        middle, door = self._chance.pick(inner[1:-1]), self._next("door")
        can_hop = jump.up >= 2 and jump.across >= 3 and self._has_headroom(terrace)
        if door and self._wall and terrace.columns.start > self._inside.left:
            self._add_door(door, middle)
        elif self._deadly and can_hop and self._chance.happens(0.4):
            self._place(self._deadly, [middle], needed=False)
        elif self._platform and jump.up >= 2:
            row = terrace.row + 1 - self._chance.between(2, min(jump.up, _HIGHEST_STEP))
            if row > self._inside.top:
                self._fill(self._platform, range(row, row + 1), terrace.columns[1:-1])
                self._spots += self._surface(_Terrace(row - 1, terrace.columns[1:-1]))

    def _add_door(self, door: Tile, cell: int) -> None:
        """Put a door under a wall that goes up to the top, and its key somewhere before it."""
        row, column = divmod(cell, self._level.grid.width)
        self._place(door, [cell])
        self._fill(self._wall, range(row), range(column, column + 1))
        key = self._tiles.by_code[self._tiles.keys_of[door.code][0]]
        if key.code not in self._cells:
            self._place(key, self._in_any_order(self._spots_before(cell)))

    def _put_on_spots(self, tile: Tile) -> None:
        """Place the rest of a tile. What would block the way is buried in the ground."""
        if tile.code in self._blocking:
            wall, width = self._tiles.filler.code, self._level.grid.width
            buried = (
                cell
                for cell in range(width, len(self._cells))
                if self._cells[cell] == wall == self._cells[cell - width]
                and self._inside.holds(*divmod(cell, width))
            )
            for cell in islice(buried, max(0, tile.minimum - self._cells.count(tile.code))):
                self._put(tile, cell)
            return
        fitting = max(1, tile.minimum, len(self._spots) // _SPOTS_A_COLLECTIBLE)
        sites = self._in_any_order(self._spots)
        for _ in range(min(self._wanted[tile], fitting)):
            self._place(tile, sites, needed=False)

    def _spots_before(self, cell: int) -> list[int]:
        width = self._level.grid.width
        return [spot for spot in self._spots if spot % width < cell % width]

    def _in_any_order(self, cells: list[int]) -> Iterator[int]:
        left = list(cells)
        return (self._chance.take(left) for _ in cells)

    def _has_headroom(self, terrace: _Terrace) -> bool:
        return not self._is_enclosed or terrace.row - self._jump.up > self._inside.top

    def _surface(self, terrace: _Terrace) -> range:
        first = terrace.row * self._level.grid.width
        return range(first + terrace.columns.start, first + terrace.columns.stop)

    def _unlimited(self, role: Role) -> Tile | None:
        alone = (tile for tile in self._tiles if tile.roles == (role,))
        return next((tile for tile in alone if tile.maximum is None), None)

    def _fill(self, tile: Tile | None, rows: range, columns: range) -> None:
        assert tile
        for row in rows:
            for column in columns:
                self._put(tile, row * self._level.grid.width + column)
