"""Furnish a level with ice: play it first, and then put what is needed along the moves made."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from mapkit.core.tiles import Role, Tile
from mapkit.games.declared.furnishing import Furnisher, NoRoomError
from mapkit.games.roles.step import Position, first_position, step
from mapkit.search.bfs import by_distance

_ON_THE_TRAIL: tuple[Role, ...] = ("exit", "goal", "door", "key", "collect")
_LEGS = 3
"""Where there is something to take, the player goes this many times to the farthest cell."""
_MAX_STOPS = 1500
_MAX_PUSHES = 3
_CELLS_A_POND = 40


class _Way(NamedTuple):
    end: Position
    cells: tuple[int, ...]


class TrailFurnisher(Furnisher):
    """A piece that takes the place of ice only adds a cell to stop on, so the moves still win."""

    def _place_pieces(self) -> None:
        self._place_player()
        self._lay_ice()
        later = [tile for tile in +self._wanted if "patrol" in tile.roles or _is_on_trail(tile)]
        self._scatter([tile for tile in +self._wanted if tile not in later])
        state, trail = self._play()
        if tile := self._wanted_with("exit"):
            self._place(tile, [state.player, *reversed(trail)])
        for cell in state.boxes.keys() - first_position(state.level).boxes.keys():
            if tile := self._wanted_with("goal"):
                self._place(tile, [cell])
        if self._wanted_with("goal"):
            raise NoRoomError
        self._place_doors(trail)
        trail = [self._chance.take(trail) for _ in range(len(trail))]
        for tile in filter(_is_on_trail, +self._wanted):
            sites = iter(trail)
            while self._wanted[tile] > 0 and self._place(tile, sites, needed=False) is not None:
                pass
        self._scatter([tile for tile in +self._wanted if "patrol" in tile.roles])

    def _is_free(self, cell: int) -> bool:
        return self._tiles.roles(self._cells[cell]) == ("ice",) or super()._is_free(cell)

    def _wanted_with(self, role: Role) -> Tile | None:
        return next((t for t in +self._wanted if role in t.roles and _is_on_trail(t)), None)

    def _lay_ice(self) -> None:
        """Put the ice in ponds, since single cells of it make no puzzle."""
        grid, floor = self._level.grid, bytes([self._tiles.floor.code])
        for tile in (tile for tile in +self._wanted if tile.roles == ("ice",)):
            dry = (cell for cell in self._any_free() if self._cells[cell] in floor)
            while self._wanted[tile] > 0 and (middle := next(dry, None)) is not None:
                for cell, _ in islice(by_distance(grid, floor, middle), _CELLS_A_POND):
                    if self._wanted[tile] > 0 and self._cells[cell] in floor:
                        self._put(tile, cell)

    def _play(self) -> tuple[Position, list[int]]:
        """Push each box, and wander. Returns the last position, and the cells in order of visit."""
        level = self._level.edited(self._level.grid.with_cells(self._cells))
        # Nothing is there to take or to cover yet, which must not count as a win.
        state = replace(first_position(level), outcome="playing", uncollected=1, bare_goals=1)
        trail: list[int] = []
        for box in list(state.boxes) if self._wanted_with("goal") else ():
            state, cells = self._pushed(state, box)
            trail += cells
        has_items = self._wanted_with("collect") or self._wanted_with("door")
        for _ in range(_LEGS if has_items else 1):
            *_, (state, cells) = self._ways(state)
            trail += cells
        return state, list(dict.fromkeys(trail))

    def _ways(self, start: Position) -> Iterator[_Way]:
        """The shortest way to each cell that a move can end on with no push, nearest first."""
        seen, queue = {start.player}, [_Way(start, ())]
        for way in islice(queue, _MAX_STOPS):
            yield way
            for after in (step(way.end, direction) for direction in "wasd"):
                is_harmless = after.outcome == "playing" and after.boxes == start.boxes
                if is_harmless and after.player not in seen:
                    seen.add(after.player)
                    queue.append(_Way(after, way.cells + after.trail))

    def _pushed(self, start: Position, box: int) -> _Way:
        """The way to a box and a few pushes on, or no way at all if it cannot be moved."""
        for state, cells in self._ways(start):
            for direction in "wasd":
                if state.beside(state.player, direction) != box:
                    continue
                for _ in range(self._chance.between(1, _MAX_PUSHES)):
                    after = step(state, direction)
                    if after.boxes != state.boxes and after.outcome == "playing":
                        state, cells = after, cells + after.trail
                if box not in state.boxes:
                    return _Way(state, cells)
        return _Way(start, ())

    def _place_doors(self, trail: list[int]) -> None:
        """Put each door on the second half of the trail, and its key on the first."""
        half = len(trail) // 2
        while door := self._wanted_with("door"):
            key = self._tiles.by_code[self._tiles.keys_of[door.code][0]]
            self._place(door, reversed(trail[half:]))
            if key.code not in self._cells:
                self._place(key, reversed(trail[:half]))


def _is_on_trail(tile: Tile) -> bool:
    return any(role in _ON_THE_TRAIL for role in tile.roles) and "push" not in tile.roles
