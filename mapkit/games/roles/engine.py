"""Playing a game of roles: keys go to `step`, and a position is turned into what is shown."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import NamedTuple

from mapkit.core.engine import Engine, Motion, Stat, View
from mapkit.core.grid import DIRECTIONS, Grid, Rect, find_all, mask_of
from mapkit.core.level import Level
from mapkit.core.tiles import Look, Role, Tile
from mapkit.core.words import listed
from mapkit.games.roles.step import Patrol, Position, Wording, first_position, step
from mapkit.games.roles.tiles import HEADINGS, MOVERS, REMOVABLE, VISITOR, RoleTiles, layers

_Drawn = tuple[int, tuple[Look, ...]]
"""The code of the tile that a cell shows, and what is drawn over it."""

_HEADING_WORDS = {heading: word for word, heading in HEADINGS.items()}


class _Mover(NamedTuple):
    code: int
    role: Role
    heading: str = ""


class RoleEngine(Engine[Position]):
    wording = Wording()
    greeting = ""
    """The first message. By default it is the game's summary."""
    open_colour = ""
    """The colour of an open exit or door in a terminal. By default it keeps its own."""

    def start(self, level: Level, seed: int, at: int | None = None) -> Position:
        state = first_position(level, at, self.wording)
        return state if state.messages else state.saying(self.greeting or level.game.summary)

    def _move(self, state: Position, key: str) -> Position:
        return step(state, key) if key in DIRECTIONS else state.saying("Move with w, a, s and d.")

    def status(self, state: Position) -> list[Stat]:
        tiles, stats = state.tiles, []
        if tiles.with_role("collect"):
            taken = state.collectibles - state.uncollected
            stats.append(Stat("collected", taken, "Collected", f"{taken}/{state.collectibles}"))
        if tiles.with_role("goal"):
            covered = state.goals - state.bare_goals
            stats.append(Stat("covered", covered, "Goals", f"{covered}/{state.goals}"))
        if tiles.keys_of:
            looks = {
                state.name(code, "key"): tiles.part(tiles.by_code[code], "key")
                for code in state.keys
            }
            names, icons = list(looks), tuple((look, name) for name, look in looks.items())
            stats.append(Stat("keys", names, "Keys", listed(names) or "none", icons=icons))
        return stats

    def focus(self, state: Position) -> int:
        return state.player

    def motions(self, before: Position, key: str, after: Position) -> list[Motion]:
        tiles, moved = after.tiles, []
        if self.has_pushed(before, after):
            (end,) = after.boxes.keys() - before.boxes.keys()
            moved.append((_Mover(after.boxes[end], "push"), [after.trail[0], end]))
        way = [before.player, *after.trail]
        if way[-1] != after.player:  # the far end of a teleport
            way.append(after.player)
        moved.append((_Mover(after.player_code, "player"), way))
        moved += [
            (_patrol_mover(tiles, new), [old.cell, new.cell])
            for old, new in zip(before.patrols, after.patrols, strict=True)
        ]
        return [Motion(_look_of(tiles, mover), cells) for mover, cells in moved]

    def has_pushed(self, before: Position, after: Position) -> bool:
        return after.boxes != before.boxes

    def as_seen(self, state: Position, window: Rect) -> Position:
        width = state.level.grid.width
        in_view = (each for each in state.patrols if window.holds(*divmod(each.cell, width)))
        return replace(state, patrols=tuple(in_view))

    def is_harmless(self, before: Position, after: Position) -> bool:
        return not self.has_pushed(before, after)

    def moving_dangers(self, state: Position) -> Hashable:
        return state.patrols

    def view(self, state: Position, window: Rect) -> View:
        width, board = state.level.grid.width, state.level.grid.cropped(window)
        movers = _movers(state)
        cells, above = bytearray(board.cells), {}
        # Where nothing stands, all cells of one tile look alike until they are emptied.
        cache: dict[object, _Drawn] = {}
        for at in _changing(state, window, board, movers):
            cell = (window.top + at // window.width) * width + window.left + at % window.width
            kind = cell if cell in movers else (cells[at], state.is_taken(cell))
            if kind not in cache:
                cache[kind] = self._drawn(state, cell, movers.get(cell, []))
            cells[at], looks = cache[kind]
            if looks:
                above[cell] = looks
        return View(window, board.with_cells(cells), above)

    def _drawn(self, state: Position, cell: int, movers: list[_Mover]) -> _Drawn:
        tiles, tile, ground = state.tiles, state.tile(cell), state.ground(cell)
        is_whole = "floor" in tile.roles or len(ground) == len(tile.roles)
        shown = tile if is_whole else tiles.having(ground)
        looks = [] if shown else [tiles.part(tile, role) for role in layers(ground)]
        if shown and _is_open(state, tile, ground):
            sprite, colour = f"{shown.look.sprite}-open", self.open_colour or shown.look.colour
            looks.append(shown.look._replace(sprite=sprite, glyph="><", colour=colour))
        for mover in movers:
            both = tiles.having([*ground, mover.role]) if ground and not looks else None
            if both and (both.code == mover.code or len(tiles.with_role(mover.role)) == 2):
                shown = None
                looks.append(both.look)
            else:
                looks.append(_look_of(tiles, mover))
        return (shown or tiles.floor).code, tuple(looks)


def _look_of(tiles: RoleTiles, mover: _Mover) -> Look:
    tile = tiles.by_code.get(mover.code, VISITOR)
    if mover.heading and mover.heading != tiles.headings[mover.code]:
        return tile.look._replace(sprite=f"{tile.look.sprite}-{_HEADING_WORDS[mover.heading]}")
    return tiles.part(tile, mover.role)


def _is_open(state: Position, tile: Tile, ground: list[Role]) -> bool:
    if "door" in ground:
        return not state.is_locked(tile.code)
    return ground == ["exit"] and state.is_ready_to_exit and len(state.tiles.win) > 1


def _changing(state: Position, window: Rect, board: Grid, movers: Iterable[int]) -> set[int]:
    """The cells of `board`, which is the window's, that may no longer look as they started."""
    tiles = state.tiles
    places = set(find_all(mask_of(board.cells, tiles.with_role(*MOVERS, "door", "exit")), 1))
    for row in (row - window.top for row in window.rows if row in state.taken):
        items = find_all(mask_of(board.row(row), tiles.with_role(*REMOVABLE)), 1)
        places.update(row * board.width + column for column in items)
    for row, column in (divmod(cell, state.level.grid.width) for cell in movers):
        if window.holds(row, column):
            places.add((row - window.top) * board.width + column - window.left)
    return places


def _movers(state: Position) -> dict[int, list[_Mover]]:
    """The boxes, the player and the patrols by cell, in drawing order."""
    movers = {cell: [_Mover(code, "push")] for cell, code in state.boxes.items()}
    movers.setdefault(state.player, []).append(_Mover(state.player_code, "player"))
    for patrol in state.patrols:
        movers.setdefault(patrol.cell, []).append(_patrol_mover(state.tiles, patrol))
    return movers


def _patrol_mover(tiles: RoleTiles, patrol: Patrol) -> _Mover:
    return _Mover(_facing_tile(tiles, patrol), "patrol", patrol.heading)


def _facing_tile(tiles: RoleTiles, patrol: Patrol) -> int:
    """The code of the patrol's tile for its current heading, if its name has one for each."""
    twins = [patrol.code, *(tile.code for tile in tiles.called(tiles.name(patrol.code)))]
    return next((code for code in twins if tiles.headings.get(code) == patrol.heading), patrol.code)
