"""Playing from the side: keys go to `physics`, and each cell that is entered goes to `step`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from mapkit.core import engine
from mapkit.core.engine import Controls, SideViewEngine, Stat, View
from mapkit.core.grid import Rect
from mapkit.core.level import Level
from mapkit.games.roles.engine import RoleEngine
from mapkit.games.roles.side.physics import TICKS_A_SECOND, TILE, Body, Input, World
from mapkit.games.roles.step import Position, Wording, arrive, end_move, why_blocked
from mapkit.games.roles.tiles import VISITOR

_JUMP_KEYS = frozenset("w ")
_WAIT = "."
_EARLY_JUMP_TICKS = 8
"""A jump key that is pressed this long before the player lands still jumps."""
_ROUNDING = 1e-9


@dataclass(frozen=True, kw_only=True)
class Run(engine.State):
    """A game in real time. Its `moves` are the cells that the player has entered."""

    position: Position
    """The player's cell, and what they have taken."""
    body: Body
    last_body: Body = field(compare=False)
    """The body one tick ago. A frame between two ticks is drawn between the two."""
    spare_time: float = 0
    """The time that has passed since the last tick, as a share of a tick."""
    held: frozenset[str] = frozenset()
    jump_wish: int = 0
    """For how many more ticks the last press of a jump key waits for something to jump from."""
    faces_left: bool = False

    @property
    def world(self) -> World:
        level, position = self.level, self.position
        return World(level.grid, level.tiles, lambda cell: why_blocked(position, cell) is not None)


class SideEngine(SideViewEngine[Run]):
    held_keys = "wasd "

    def __init__(self) -> None:
        self._cells = RoleEngine()
        self._cells.wording = Wording(solid="", deadly="You touched the {name}.")

    def start(self, level: Level, seed: int, at: int | None = None) -> Run:
        position = self._cells.start(level, seed, at)
        if why_blocked(position, position.player) is not None:
            position = self._cells.start(level, seed)
        body = Body.on(level.grid, position.player)
        return _at(Run(level=level, position=position, body=body, last_body=body), position)

    def advance(self, state: Run, held: Mapping[str, float], seconds: float) -> Run:
        keys = frozenset(key for key, strength in held.items() if strength > 0)
        if state.outcome != "playing" or (not keys and _is_at_rest(state)):
            return state
        wish = _EARLY_JUMP_TICKS if (keys - state.held) & _JUMP_KEYS else state.jump_wish
        time = state.spare_time + seconds * TICKS_A_SECOND
        ticks = int(time + _ROUNDING)
        state = replace(state, held=keys, jump_wish=wish, spare_time=max(0, time - ticks))
        for _ in range(ticks):
            if state.outcome == "playing":
                state = _tick(state, _input_of(state))
        return state

    def _move(self, state: Run, key: str) -> Run:
        """With no screen, a key runs or climbs one tile, starts a full jump, or waits."""
        if len(key) != 1 or key not in self.held_keys + _WAIT:
            return state.saying(f"Run with a and d, jump with w, and wait with '{_WAIT}'.")
        keys = _input_of(replace(state, held=frozenset(key)))._replace(keep_rising=True)
        state, first = state.saying(), state.body
        if key in _JUMP_KEYS and (after := _tick(state, keys._replace(jump=True))).body.fall < 0:
            return replace(after, last_body=after.body)
        for _ in range(TICKS_A_SECOND):
            after = _tick(state, keys)
            if state.body != first and _has_left_ground(state, after) and keys.run:
                break  # at the brink, from which the next key can make the longest jump
            state = after
            if state.outcome != "playing" or _ends_move(state, first, keys):
                break
        return replace(state, last_body=state.body)

    def body(self, state: Run) -> engine.Body:
        tiles, world = state.position.tiles, state.world
        share = state.spare_time if state.outcome == "playing" else 1
        last, now = state.last_body, state.body
        x, y = last.x + (now.x - last.x) * share, last.y + (now.y - last.y) * share
        return engine.Body(
            tiles.part(tiles.by_code.get(state.position.player_code, VISITOR), "player"),
            x / TILE - 0.5,
            y / TILE - 1,
            state.faces_left,
            not (world.stands(now) or world.holds_ladder(now)),
        )

    def scenery(self, state: Run, window: Rect) -> View:
        return self._cells.view(replace(state.position, player=-1), window)

    def view(self, state: Run, window: Rect) -> View:
        return self._cells.view(state.position, window)

    def status(self, state: Run) -> list[Stat]:
        return self._cells.status(state.position)

    def focus(self, state: Run) -> int:
        return state.position.player

    def controls(self, level: Level) -> list[Controls]:
        has_ladder = any(code in level.grid.cells for code in level.tiles.with_role("ladder"))
        climb = [Controls("Climb", "ws")] if has_ladder else []
        return [Controls("Run", "ad"), Controls("Jump", "w "), *climb]


def _is_at_rest(state: Run) -> bool:
    return state.body == state.last_body and not (state.held or state.jump_wish) and _stands(state)


def _stands(state: Run) -> bool:
    return state.world.stands(state.body)


def _input_of(state: Run) -> Input:
    def axis(less: str, more: str) -> int:
        return (1 if more in state.held else 0) - (1 if less in state.held else 0)

    return Input(axis("a", "d"), axis("w", "s"), state.jump_wish > 0, bool(state.held & _JUMP_KEYS))


def _tick(state: Run, keys: Input) -> Run:
    world, before = state.world, state.body
    body = world.tick(before, keys)
    state = replace(
        state,
        body=body,
        last_body=before,
        jump_wish=_wish_left(state, body, keys),
        faces_left=keys.run < 0 if keys.run else state.faces_left,
    )
    for cell in world.cells_entered(before, body):
        if cell != state.position.player and state.outcome == "playing":
            state = _enter(state, cell)
    if state.outcome == "playing" and body.row >= world.grid.height:
        return state.lost("You fell out of the map.")
    if keys.run and body.x == before.x:
        ahead = world.grid.beside(state.position.player, "a" if keys.run < 0 else "d")
        if ahead is not None and (refusal := why_blocked(state.position, ahead)):
            return state.saying(refusal)
    return state


def _wish_left(state: Run, body: Body, keys: Input) -> int:
    """A wish to jump is spent by a jump, or by climbing with the same key. It waits for a rung."""
    has_jumped = body.fall < min(0, state.body.fall)
    if has_jumped or (body.climb and keys.climb):
        return 0
    return state.jump_wish if body.climb else max(0, state.jump_wish - 1)


def _enter(state: Run, cell: int) -> Run:
    position = arrive(replace(state.position, player=cell, moves=state.moves + 1, messages=()))
    return _at(state, end_move(position) if position.outcome == "playing" else position)


def _at(state: Run, position: Position) -> Run:
    """The run with a new position. A message stays until there is a newer one."""
    messages = position.messages or state.messages
    return replace(
        state, position=position, outcome=position.outcome, moves=position.moves, messages=messages
    )


def _has_left_ground(before: Run, after: Run) -> bool:
    return _stands(before) and not _stands(after)


def _ends_move(state: Run, first: Body, keys: Input) -> bool:
    """Whether the move of a single key, which began at `first`, is over after this tick."""
    last, body = state.last_body, state.body
    if keys.run and body.x != last.x:
        middle = (first.x // TILE + keys.run) * TILE + TILE // 2
        return (middle - body.x) * keys.run <= 0
    return body.row != last.row if body.fall else _stands(state)
