"""What a move does: the one definition that play uses and the searches must agree with.

Saved games are replayed through `step`, so what it does with today's roles must never change.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from mapkit.core.engine import State
from mapkit.core.errors import MapkitError
from mapkit.core.grid import OPPOSITE
from mapkit.core.level import Level
from mapkit.core.tiles import Role, Tile
from mapkit.core.words import counted
from mapkit.games.roles.tiles import (
    MOVERS,
    PAVING,
    REMOVABLE,
    VISITOR,
    RoleTiles,
    cells_with,
    count_with,
    given_start,
    teleports,
    tiles_of,
)


class Wording(NamedTuple):
    """The messages of play that a game may put in its own words. An empty one is not shown.

    `{name}` is the tile's name. `{left}` is how many collectibles remain, and `{collectibles}`
    is that number with the noun.
    """

    edge: str = "That is the edge of the map."
    solid: str = "The {name} is in the way."
    shut_exit: str = "The {name} is shut: {left:,} more to collect."
    early_exit: str = ""
    """On walking over an exit while something is left to collect."""
    all_collected: str = "That is all of them."
    deadly: str = "You stepped on the {name}."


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
    """For each row, a bit for each column whose item or breakable tile is gone."""
    keys: bytes
    """The codes of the keys that are held."""
    collectibles: int
    uncollected: int
    goals: int
    bare_goals: int
    must_push: bool = False
    """True until the first push, in a level whose boxes start where they must end."""
    wording: Wording = field(compare=False)
    trail: tuple[int, ...] = field(compare=False, default=())
    """The cells that the last move stepped onto. The far end of a teleport is not among them."""

    @property
    def tiles(self) -> RoleTiles:
        return tiles_of(self.level)

    def tile(self, cell: int) -> Tile:
        """The tile that the level has in a cell at the start."""
        tiles = self.level.tiles
        return tiles.by_code.get(self.level.grid.cells[cell], tiles.floor)

    def moved_to(self, cell: int) -> "Position":
        """The position as a move's first step lands. `replace` would take a third of its time."""
        moved = object.__new__(Position)
        vars(moved).update(
            vars(self), player=cell, moves=self.moves + 1, messages=(), trail=(cell,)
        )
        return moved

    def is_taken(self, cell: int) -> bool:
        row, column = divmod(cell, self.level.grid.width)
        return bool(self.taken.get(row, 0) >> column & 1)

    def ground(self, cell: int) -> list[Role]:
        """What lies in a cell now, leaving out floor, the player, boxes and patrols."""
        gone = ("floor", *MOVERS, *REMOVABLE) if self.is_taken(cell) else ("floor", *MOVERS)
        return [role for role in self.tile(cell).roles if role not in gone]

    def is_unbroken(self, cell: int) -> bool:
        return "breakable" in self.tile(cell).roles and not self.is_taken(cell)

    def is_slippery(self, cell: int) -> bool:
        return self.level.grid.cells[cell] in self.tiles.slippery and not self.is_unbroken(cell)

    def beside(self, cell: int, direction: str) -> int | None:
        return self.level.grid.beside(cell, direction, self.level.tiles.movement.wrap)

    def is_locked(self, door_code: int) -> bool:
        return not any(key in self.keys for key in self.tiles.keys_of[door_code])

    def name(self, code: int, role: Role) -> str:
        """What to call the thing with that role in a tile: `box`, rather than `box on goal`."""
        alone = self.tiles.having([role]) if len(self.tiles.roles(code)) > 1 else None
        return self.tiles.name(alone.code if alone else code)

    @property
    def is_ready_to_exit(self) -> bool:
        """Whether every condition for winning holds, `reach-exit` aside."""
        win = self.tiles.win
        if "collect-all" in win and self.uncollected:
            return False
        return not ("cover-goals" in win and (self.bare_goals or self.must_push))

    @property
    def is_won(self) -> bool:
        win = self.tiles.win
        if "reach-exit" in win and "exit" not in self.tile(self.player).roles:
            return False
        return bool(win) and self.is_ready_to_exit


def first_position(level: Level, at: int | None = None, wording: Wording | None = None) -> Position:
    """The position before the first move. `at` puts the player on another cell."""
    tiles, cells = tiles_of(level), level.grid.cells
    home = next(cells_with(level, "player"), given_start(level) if at is None else at)
    if home is None and tiles.with_role("player"):
        raise MapkitError("the level has no player")
    if home is None:
        error = MapkitError(f"{level.game.title} has no player, so it needs a cell to start from")
        raise error.hinting("give one with --set start=ROW,COLUMN")
    players = tiles.with_role("player") or bytes([VISITOR.code])
    boxes = {cell: cells[cell] for cell in cells_with(level, "push")}
    collectibles, goals = count_with(level, "collect"), count_with(level, "goal")
    covered = sum("goal" in tiles.roles(code) for code in boxes.values())
    state = Position(
        level=level,
        player=home if at is None or at in boxes else at,
        player_code=cells[home] if cells[home] in players else players[0],
        boxes=boxes,
        patrols=tuple(
            Patrol(cell, tiles.headings[cells[cell]], cells[cell])
            for cell in cells_with(level, "patrol")
        ),
        taken={},
        keys=b"",
        collectibles=collectibles,
        uncollected=collectibles,
        goals=goals,
        bare_goals=goals - covered,
        wording=wording or Wording(),
    )
    state = _pick_up(state).saying()
    if not state.is_won:
        return state
    if "cover-goals" in tiles.win and boxes and covered == len(boxes):
        return replace(state, must_push=True)
    return _won(state)


def step(state: Position, direction: str) -> Position:
    """The position after one move. A refused move changes nothing but the message."""
    cell = state.beside(state.player, direction)
    if cell is None:
        return state.saying(state.wording.edge)
    after = state
    if cell in state.boxes and (beyond := _room_for_box(state, cell, direction)) is not None:
        after = _push(state, cell, beyond)
    if obstacle := _obstacle(after, cell, direction):
        return state.saying(obstacle)
    after = _enter(after.moved_to(cell))
    if cell not in state.boxes and state.is_slippery(cell):
        if (slid := _slide(after, direction)) is None:
            return state.saying("That slide would never end.")
        after = slid
    return end_move(after) if after.outcome == "playing" else after


def _slide(state: Position, direction: str) -> Position | None:
    """Go on from the first cell of a slide to its end. None if it would go round for ever."""
    trail, goes_on = [state.player], True
    while goes_on and state.outcome == "playing":
        cell = state.beside(state.player, direction)
        if cell is None or _obstacle(state, cell, direction):
            break
        if cell == trail[0]:
            return None
        trail.append(cell)
        goes_on = state.is_slippery(cell)
        state = _enter(replace(state, player=cell))
    return replace(state, trail=tuple(trail))


def _obstacle(state: Position, cell: int, direction: str) -> str | None:
    """Why a step in that direction cannot enter a cell."""
    tile = state.tile(cell)
    if refusal := why_blocked(state, cell):
        return refusal
    if "one-way" in tile.roles and tile.heading == OPPOSITE[direction]:
        return f"The {state.name(tile.code, 'one-way')} leads the other way."
    if cell in state.boxes:
        return f"The {state.name(state.boxes[cell], 'push')} will not move."
    if "teleport" in tile.roles and (end := teleports(state.level).get(cell, cell)) in state.boxes:
        box, teleport = state.name(state.boxes[end], "push"), state.name(tile.code, "teleport")
        return f"The {box} blocks the other end of the {teleport}."
    return None


def _enter(state: Position) -> Position:
    """Apply what the player finds in the cell that they have stepped onto, a teleport included."""
    state = arrive(state)
    if state.outcome == "playing" and "teleport" in state.tile(state.player).roles:
        return arrive(replace(state, player=teleports(state.level).get(state.player, state.player)))
    return state


def why_blocked(state: Position, cell: int) -> str | None:
    """Why the player cannot enter a cell, boxes aside."""
    tiles, tile = state.tiles, state.tile(cell)
    if "solid" in tile.roles:
        return _worded(state, state.wording.solid, tile)
    if "door" in tile.roles and state.is_locked(tile.code):
        key = tiles.name(tiles.keys_of[tile.code][0])
        return f"The {tiles.name(tile.code)} is locked: find the {key}."
    if "exit" in tile.roles and state.uncollected and tiles.exit_blocks:
        return _worded(state, state.wording.shut_exit, tile)
    return None


def _room_for_box(state: Position, box: int, direction: str) -> int | None:
    """The cell that a push would move a box to, if it is free."""
    cell = state.beside(box, direction)
    if cell is None or cell in state.boxes or any(each.cell == cell for each in state.patrols):
        return None
    ground = [role for role in state.ground(cell) if role not in PAVING]
    return cell if not ground or ("goal" in ground and "breakable" not in ground) else None


def _push(state: Position, cell: int, beyond: int) -> Position:
    boxes, bare_goals = dict(state.boxes), state.bare_goals
    boxes[beyond] = boxes.pop(cell)
    if "goal" in state.tile(cell).roles:
        bare_goals += 1
    if "goal" in state.tile(beyond).roles:
        bare_goals -= 1
    return replace(state, boxes=boxes, bare_goals=bare_goals, must_push=False)


def arrive(state: Position) -> Position:
    """Apply what the player finds in the cell that they have just entered."""
    tile = state.tile(state.player)
    if "deadly" in tile.roles:
        return state.lost(_worded(state, state.wording.deadly, tile))
    if "exit" in tile.roles and state.uncollected and state.wording.early_exit:
        state = state.saying(_worded(state, state.wording.early_exit, tile))
    return _caught(state) or _pick_up(state)


def _pick_up(state: Position) -> Position:
    tile = state.tile(state.player)
    if tile.code not in state.tiles.with_role(*REMOVABLE) or state.is_taken(state.player):
        return state
    row, column = divmod(state.player, state.level.grid.width)
    state = replace(state, taken={**state.taken, row: state.taken.get(row, 0) | 1 << column})
    if "collect" in tile.roles:
        state = replace(state, uncollected=state.uncollected - 1)
        if not state.uncollected:
            state = state.saying(state.wording.all_collected)
    if "key" in tile.roles and tile.code not in state.keys:
        state = replace(state, keys=state.keys + bytes([tile.code]))
        state = state.saying(f"You took the {state.name(tile.code, 'key')}.")
    return state


def end_move(state: Position) -> Position:
    """The game is won where the move ends. If it is not, every patrol steps once."""
    if state.is_won:
        return _won(state)
    if not state.patrols:
        return state
    state = replace(state, patrols=tuple(_patrolled(state, patrol) for patrol in state.patrols))
    return _caught(state) or state


def _patrolled(state: Position, patrol: Patrol) -> Patrol:
    back = OPPOSITE[patrol.heading]
    for heading in (patrol.heading, back):
        cell = state.beside(patrol.cell, heading)
        if cell is None or cell in state.boxes:
            continue
        roles = state.tile(cell).roles
        if "solid" not in roles and "door" not in roles and not state.is_unbroken(cell):
            return Patrol(cell, heading, patrol.code)
    return patrol._replace(heading=back)


def _caught(state: Position) -> Position | None:
    for patrol in state.patrols:
        if patrol.cell == state.player:
            return state.lost(f"The {state.name(patrol.code, 'patrol')} caught you.")
    return None


def _worded(state: Position, template: str, tile: Tile) -> str:
    name, left = state.tiles.name(tile.code), state.uncollected
    return template.format(name=name, left=left, collectibles=counted(left, "collectible"))


def _won(state: Position) -> Position:
    return state.won(f"You won in {counted(state.moves, 'move')}.")
