"""Playing Copa, and finding the route that wins in the fewest turns."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from mapkit.core.chance import Chance
from mapkit.core.engine import Engine, Hint, Motion, Stat, State, View
from mapkit.core.grid import DIRECTIONS, Rect
from mapkit.core.level import Level
from mapkit.core.solver import Route, Solver
from mapkit.core.tiles import Tile
from mapkit.core.words import counted
from mapkit.games.copa import tiles
from mapkit.games.copa.placement import place_pieces
from mapkit.games.copa.tiles import CORRIDOR, CUP, PLAYER, RIVAL, TILES
from mapkit.games.copa.turn import (
    EFFECTS,
    FULL_LIFE,
    corridor_beside,
    life_after,
    rival_step,
    survivable_route,
)

_CUP_SHOWS_AT = 15
_NOWHERE = -1
_SPELLS = (tiles.IMPEDIMENTA, tiles.RIDDIKULUS)


@dataclass(frozen=True, kw_only=True)
class Race(State):
    player: int
    rival: int
    cup: int
    rival_slot: int = 0
    """The rival's position in its repeating schedule of directions."""
    life: int = FULL_LIFE
    taken: frozenset[int] = frozenset()
    """The cells whose piece the player has met, and which are now empty."""

    def has(self, tile: Tile) -> bool:
        return any(self.level.grid.cells[cell] == tile.code for cell in self.taken)

    @property
    def cup_shows(self) -> bool:
        return self.life <= _CUP_SHOWS_AT or self.has(tiles.SPHINX)


class CopaEngine(Engine[Race]):
    def start(self, level: Level, seed: int, at: int | None = None) -> Race:
        if tiles.is_bare(level):
            distance = level.options.whole("spawn-distance")
            level = level.edited(place_pieces(level.grid, distance, Chance(seed)))
        find = level.grid.cells.find
        return Race(
            level=level,
            player=find(PLAYER.code) if at is None else at,
            rival=find(RIVAL.code),
            cup=find(CUP.code),
            messages=("Find the cup. It shows once you meet the sphinx, or when life is low.",),
        )

    def _move(self, state: Race, key: str) -> Race:
        if key not in DIRECTIONS:
            return state.saying("Move with w, a, s and d.")
        grid = state.level.grid
        cell = corridor_beside(grid, state.player, key)
        if cell is None:
            return state.saying("A wall is in the way.")

        life = state.life - state.level.options.whole("step-cost")
        state = replace(state, player=cell, life=life, moves=state.moves + 1, messages=())
        if life > 0 and cell == state.cup:
            return state.won(f"You took the cup in {counted(state.moves, 'turn')}. You won!")
        if life > 0 and grid.cells[cell] in EFFECTS and cell not in state.taken:
            state = _meet_piece(state, cell)
        if state.life <= 0:
            return replace(state, life=0).lost(*state.messages, "Your life ran out. You lost.")

        rival, slot = rival_step(grid, state.rival, state.rival_slot)
        state = replace(state, rival=rival, rival_slot=slot)
        if rival == state.cup:
            return state.lost("The rival took the cup. You lost.")
        return state

    def view(self, state: Race, window: Rect) -> View:
        grid = state.level.grid
        gone = [*state.taken, *grid.find(PLAYER.code), *grid.find(RIVAL.code)]
        if not state.cup_shows and state.cup not in (state.player, state.rival):
            gone.append(state.cup)
        above = {state.rival: (RIVAL.look,), state.player: (PLAYER.look,)}
        return View(window, grid.edited(dict.fromkeys(gone, CORRIDOR.code)).cropped(window), above)

    def status(self, state: Race) -> list[Stat]:
        spells = [spell for spell in _SPELLS if state.has(spell)]
        names = ", ".join(spell.name for spell in spells) or "none"
        icons = tuple((spell.look, spell.name) for spell in spells)
        return [
            Stat("life", state.life, "Life", f"{state.life}/{FULL_LIFE}", state.life / FULL_LIFE),
            Stat("inventory", [spell.symbol for spell in spells], "Spells", names, icons=icons),
        ]

    def focus(self, state: Race) -> int:
        return state.player

    def motions(self, before: Race, key: str, after: Race) -> list[Motion]:
        return [
            Motion(RIVAL.look, (before.rival, after.rival)),
            Motion(PLAYER.look, (before.player, after.player)),
        ]

    def as_seen(self, state: Race, window: Rect) -> Race:
        return state if state.cup_shows else replace(state, cup=_NOWHERE)

    def is_harmless(self, before: Race, after: Race) -> bool:
        return after.life >= before.life - before.level.options.whole("step-cost")

    def hint_while_hidden(self, state: Race) -> Hint | None:
        if state.cup_shows:
            return None
        sphinx = state.level.grid.cells.find(tiles.SPHINX.code)
        if steps := survivable_route(state.level, state.player, sphinx, state.life, state.taken):
            to_go = counted(len(steps), "move")
            return Hint(f"{to_go} from the sphinx, who shows the cup", steps[0], steps[0])
        return Hint(f"the sphinx is out of reach, so the cup shows only at {_CUP_SHOWS_AT} life")


def _meet_piece(state: Race, cell: int) -> Race:
    grid = state.level.grid
    tile = TILES.by_code[grid.cells[cell]]
    life = life_after(grid, state.life, cell, state.taken)
    if tile in _SPELLS:
        message = f"You learn {tile.name}."
    elif tile == tiles.SPHINX:
        message = "The sphinx shows you the cup."
    elif tile == tiles.POTION:
        message = f"You drink a potion: +{life - state.life} life."
    elif life == state.life:
        message = f"Your spell drives the {tile.name} away."
    else:
        message = f"The {tile.name} attacks: -{state.life - life} life."
    return replace(state, life=life, taken=state.taken | {cell}).saying(message)


ENGINE = CopaEngine()


def _fastest_win(state: Race) -> str | None:
    return survivable_route(state.level, state.player, state.cup, state.life, state.taken)


def _rival_arrival(state: Race, turns: int) -> int | None:
    """The turn on which the rival takes the cup, or None if it needs `turns` turns or more."""
    rival, slot = state.rival, state.rival_slot
    for turn in range(1, turns):
        rival, slot = rival_step(state.level.grid, rival, slot)
        if rival == state.cup:
            return turn
    return None


def why_unwinnable(level: Level) -> tuple[str, str] | None:
    """Why the level cannot be won, and a hint for mending it. None if it can be won."""
    state = ENGINE.start(level, seed=0)
    steps = _fastest_win(state)
    if steps is None:
        return "life runs out on every route", "shorten the way to the cup, or put potions on it"
    if arrival := _rival_arrival(state, len(steps)):
        return (
            f"the rival arrives first, on turn {arrival}, "
            f"and the player needs {counted(len(steps), 'turn')}",
            "move the rival further along the corridors, or shorten the player's way",
        )
    return None


class CopaSolver(Solver[Race]):
    def routes(self, state: Race, deadline: float) -> Iterator[Route]:
        steps = _fastest_win(state)
        if steps is not None and not _rival_arrival(state, len(steps)):
            yield Route(state.player, steps, len(steps))


SOLVER = CopaSolver()
