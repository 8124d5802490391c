"""Playing a declared game, by the roles of its tiles."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from mapkit.core.engine import Engine, Stat, State, View
from mapkit.core.errors import MapkitError
from mapkit.core.grid import DIRECTIONS, Grid, Rect, find_all, mask_of
from mapkit.core.level import Level
from mapkit.core.parts import engine_of
from mapkit.core.tiles import Look, Role, Tile
from mapkit.core.words import counted, listed
from mapkit.games.declared.declaration import HEADINGS, Declaration
from mapkit.games.declared.reach import cells_with, count_with, exit_blocks
from mapkit.games.declared.tiles import MOVERS, TAKEN, DeclaredTiles, layers, tiles_of

_OPPOSITE = dict(zip("wasd", "sdwa", strict=True))
_WORDS = {heading: word for word, heading in HEADINGS.items()}


class _Mover(NamedTuple):
    code: int
    role: Role
    heading: str = ""


class Patrol(NamedTuple):
    cell: int
    heading: str
    code: int


@dataclass(frozen=True, kw_only=True)
class Position(State):
    player: int
    player_code: int
    boxes: Mapping[int, int]
    """For each box's cell, the code of the tile that it started as."""
    patrols: tuple[Patrol, ...]
    taken: Mapping[int, int]
    """For each row, a bit for each column whose piece is gone: a step never copies the grid."""
    keys: bytes
    total: int
    left: int
    goals: int
    bare_goals: int

    def is_taken(self, cell: int) -> bool:
        row, column = divmod(cell, self.level.grid.width)
        return bool(self.taken.get(row, 0) >> column & 1)

    def ground(self, cell: int) -> list[Role]:
        """What is in a cell now, but for the player, boxes and patrols."""
        gone = ("floor", *MOVERS, *(TAKEN if self.is_taken(cell) else ()))
        return [role for role in self.tile(cell).roles if role not in gone]

    def tile(self, cell: int) -> Tile:
        tiles = self.level.tiles
        return tiles.by_code.get(self.level.grid.cells[cell], tiles.floor)

    def is_locked(self, door: int) -> bool:
        return not any(key in self.keys for key in tiles_of(self.level).keys_of[door])

    @property
    def is_done(self) -> bool:
        """Whether all is done that must be before the exit."""
        win = tiles_of(self.level).win
        return not ("collect-all" in win and self.left) and not (
            "cover-goals" in win and self.bare_goals
        )

    @property
    def is_won(self) -> bool:
        win = tiles_of(self.level).win
        is_there = "reach-exit" not in win or "exit" in self.tile(self.player).roles
        return bool(win) and self.is_done and is_there


class DeclaredEngine(Engine[Position]):
    def __init__(self, declaration: Declaration) -> None:
        self.echoes_moves = bool(declaration.base and engine_of(declaration.base).echoes_moves)

    def start(self, level: Level, seed: int, at: int | None = None) -> Position:
        return first_position(level, at)

    def _move(self, state: Position, key: str) -> Position:
        if key not in DIRECTIONS:
            return state.saying("Move with w, a, s and d.")
        cell = state.level.grid.beside(state.player, key)
        if cell is None:
            return state.saying("That is the edge of the map.")
        if refusal := _refusal(state, cell):
            return state.saying(refusal)
        if cell in state.boxes:
            beyond = state.level.grid.beside(cell, key)
            if beyond is None or not _takes_box(state, beyond):
                return state.saying(f"The {_name(state, state.boxes[cell], 'push')} will not move.")
            state = _pushed(state, cell, beyond)
        state = replace(state, player=cell, moves=state.moves + 1, messages=())
        if "deadly" in state.ground(cell):
            return _lost(state, f"You stepped on the {_name(state, state.tile(cell).code)}.")
        if caught := _caught(state):
            return caught
        state = _take(state)
        if state.is_won:
            return _won(state)
        if state.patrols:
            state = replace(state, patrols=tuple(_stepped(state, one) for one in state.patrols))
        return _caught(state) or state

    def view(self, state: Position, window: Rect) -> View:
        tiles, width = tiles_of(state.level), state.level.grid.width
        board = state.level.grid.cropped(window)
        movers = {cell: [_Mover(code, "push")] for cell, code in state.boxes.items()}
        player = state.player_code or tiles.with_role("player")[0]
        movers.setdefault(state.player, []).append(_Mover(player, "player"))
        for patrol in state.patrols:
            movers.setdefault(patrol.cell, []).append(
                _Mover(_facing(tiles, patrol), "patrol", patrol.heading)
            )

        changing = mask_of(board.cells, tiles.with_role(*MOVERS, *TAKEN, "door", "exit"))
        inside = {
            (window.top + at // window.width) * width + window.left + at % window.width
            for at in find_all(changing, 1)
        }
        inside.update(cell for cell in movers if window.holds(*divmod(cell, width)))
        cells, above = bytearray(board.cells), {}
        for cell in inside:
            row, column = divmod(cell, width)
            at = (row - window.top) * window.width + column - window.left
            cells[at], looks = _drawn(state, cell, movers.get(cell, []))
            if looks:
                above[cell] = looks
        return View(window, Grid(window.width, window.height, bytes(cells)), above)

    def status(self, state: Position) -> list[Stat]:
        tiles, stats = tiles_of(state.level), []
        if tiles.with_role("collect"):
            collected = state.total - state.left
            stats.append(Stat("collected", collected, "Collected", f"{collected}/{state.total}"))
        if tiles.with_role("goal"):
            covered = state.goals - state.bare_goals
            stats.append(Stat("covered", covered, "Goals", f"{covered}/{state.goals}"))
        if tiles.keys_of:
            names = list(dict.fromkeys(_name(state, code, "key") for code in state.keys))
            stats.append(Stat("keys", names, "Keys", listed(names) or "none"))
        return stats

    def focus(self, state: Position) -> int:
        return state.player


def first_position(level: Level, at: int | None = None) -> Position:
    tiles, cells = tiles_of(level), level.grid.cells
    home = next(cells_with(level, "player"), at)
    if home is None:
        raise MapkitError("the level has no player")
    boxes = {cell: cells[cell] for cell in cells_with(level, "push")}
    total, goals = count_with(level, "collect"), count_with(level, "goal")
    state = Position(
        level=level,
        player=home if at is None or at in boxes else at,
        player_code=cells[home] if cells[home] in tiles.with_role("player") else 0,
        boxes=boxes,
        patrols=tuple(
            Patrol(cell, tiles.headings[cells[cell]], cells[cell])
            for cell in cells_with(level, "patrol")
        ),
        taken={},
        keys=b"",
        total=total,
        left=total,
        goals=goals,
        bare_goals=goals - sum("goal" in tiles.roles(code) for code in boxes.values()),
    )
    state = _take(state).saying(level.game.summary)
    return _won(state) if state.is_won else state


def _name(state: Position, code: int, role: Role | None = None) -> str:
    """Of the tile, or of the one thing in it that has the role."""
    tiles = tiles_of(state.level)
    tile = tiles.by_code[code]
    alone = tiles.having([role]) if role and len(tile.roles) > 1 else None
    return tiles.entry(alone or tile).name


def _refusal(state: Position, cell: int) -> str | None:
    tile = state.tile(cell)
    if "solid" in tile.roles:
        return f"The {_name(state, tile.code)} is in the way."
    if "door" in tile.roles and state.is_locked(tile.code):
        key = tiles_of(state.level).entry(tile).key
        return f"The {_name(state, tile.code)} is locked: find the {key}."
    if "exit" in tile.roles and state.left and exit_blocks(state.level):
        return f"The {_name(state, tile.code)} is shut: {state.left:,} more to collect."
    return None


def _takes_box(state: Position, cell: int) -> bool:
    ground = state.ground(cell)
    is_free = cell not in state.boxes and all(patrol.cell != cell for patrol in state.patrols)
    return is_free and (not ground or "goal" in ground)


def _pushed(state: Position, cell: int, beyond: int) -> Position:
    boxes = dict(state.boxes)
    boxes[beyond] = boxes.pop(cell)
    change = ("goal" in state.tile(cell).roles) - ("goal" in state.tile(beyond).roles)
    return replace(state, boxes=boxes, bare_goals=state.bare_goals + change)


def _take(state: Position) -> Position:
    ground, code = state.ground(state.player), state.tile(state.player).code
    if not any(role in ground for role in TAKEN):
        return state
    row, column = divmod(state.player, state.level.grid.width)
    taken = {**state.taken, row: state.taken.get(row, 0) | 1 << column}
    state = replace(state, taken=taken, left=state.left - ("collect" in ground))
    if "key" in ground and code not in state.keys:
        state = replace(state, keys=state.keys + bytes([code]))
        return state.saying(f"You took the {_name(state, code, 'key')}.")
    return state.saying("That is all of them.") if "collect" in ground and not state.left else state


def _stepped(state: Position, patrol: Patrol) -> Patrol:
    back = _OPPOSITE[patrol.heading]
    for heading in (patrol.heading, back):
        cell = state.level.grid.beside(patrol.cell, heading)
        if cell is None or cell in state.boxes:
            continue
        roles = state.tile(cell).roles
        if "solid" not in roles and "door" not in roles:
            return Patrol(cell, heading, patrol.code)
    return patrol._replace(heading=back)


def _caught(state: Position) -> Position | None:
    for patrol in state.patrols:
        if patrol.cell == state.player:
            return _lost(state, f"The {_name(state, patrol.code, 'patrol')} caught you.")
    return None


def _lost(state: Position, message: str) -> Position:
    return replace(state, outcome="lost").saying(message)


def _won(state: Position) -> Position:
    return replace(state, outcome="won").saying(f"You won in {counted(state.moves, 'move')}.")


def _facing(tiles: DeclaredTiles, patrol: Patrol) -> int:
    """Where one name has a tile for each heading, the one for the way it goes now."""
    own = tiles.by_code[patrol.code]
    twins = [own, *tiles.called(tiles.entry(own).name)]
    return next((t.code for t in twins if tiles.headings.get(t.code) == patrol.heading), own.code)


def _drawn(state: Position, cell: int, movers: list[_Mover]) -> tuple[int, tuple[Look, ...]]:
    """The tile that a cell shows, and what is drawn over it."""
    tiles, tile, ground = tiles_of(state.level), state.tile(cell), state.ground(cell)
    is_whole = "floor" in tile.roles or len(ground) == len(tile.roles)
    shown = tile if is_whole else tiles.having(ground)
    looks = [] if shown else [tiles.part(tile, role) for role in layers(ground)]
    is_open_door = "door" in ground and not state.is_locked(tile.code)
    is_open_exit = ground == ["exit"] and state.is_done and len(tiles.win) > 1
    if shown and (is_open_door or is_open_exit):
        looks.append(shown.look._replace(sprite=f"{shown.look.sprite}-open", glyph="><"))
    for code, role, heading in movers:
        mover = tiles.by_code[code]
        both = tiles.having([*ground, role]) if ground and not looks else None
        if both and (both is mover or len(tiles.with_role(role)) == 2):
            shown = None
            looks.append(both.look)
        elif heading and heading != tiles.headings[code]:
            looks.append(mover.look._replace(sprite=f"{mover.look.sprite}-{_WORDS[heading]}"))
        else:
            looks.append(tiles.part(mover, role))
    return (shown or tiles.floor).code, tuple(looks)


engine_for = DeclaredEngine
