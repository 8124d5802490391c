"""Playing and solving Labirinto."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from mapkit.core.chance import Chance
from mapkit.core.engine import Controls, Engine, Hint, Motion, Stat, State, View
from mapkit.core.errors import MapkitError
from mapkit.core.grid import Grid, Rect
from mapkit.core.level import Level
from mapkit.core.solver import Route, Solver
from mapkit.core.tiles import Look
from mapkit.core.words import counted
from mapkit.games.labirinto.routes import route_to_explore, survivable_route
from mapkit.games.labirinto.tiles import EMPTY, FULL_HP, STARTS, TORCH, TRAP, TREASURE, start_cells

KEYS = ("wasd", "8456", "ijkl", "tfgh")
STEPS_A_TURN = (3, 10)
COVERED = Look("covered", "##", "#69718f", "?")

_TRAP_MARK, _TORCH_MARK = "*", "&"
_MARK_SPRITES = {_TRAP_MARK: "sprung", _TORCH_MARK: "glow"}


class Player(NamedTuple):
    cell: int
    hp: int = FULL_HP
    mark: str = ""
    """A symbol for the trap or torch that the player's last step set off, if any."""


@dataclass(frozen=True, kw_only=True)
class Hunt(State):
    board: Grid
    """The traps, torches and treasure that are left."""
    players: tuple[Player, ...]
    uncovered: frozenset[int]
    chance: int
    turn: int = 0
    """The player whose turn it is. In simultaneous play, the player who moved last."""
    steps_left: int = 0
    winner: int | None = None

    @property
    def simultaneous(self) -> bool:
        return self.level.options.flag("simultaneous")

    @property
    def alive(self) -> list[int]:
        return [number for number, player in enumerate(self.players) if player.hp]

    @property
    def covered(self) -> list[int]:
        return [cell for cell in range(len(self.board.cells)) if cell not in self.uncovered]

    def adding(self, message: str) -> "Hunt":
        return self.saying(*self.messages, message)

    def won_by(self, winner: int, how: str) -> "Hunt":
        message = f"Player {winner + 1} {how} and wins!"
        return replace(self, winner=winner).won(*self.messages, message)


class LabirintoEngine(Engine[Hunt]):
    cell_columns = 4
    cell_lines = 2

    def start(self, level: Level, seed: int, at: int | None = None) -> Hunt:
        starts = start_cells(level.grid)
        cells = starts if at is None else [at, *starts[1:]]
        state = Hunt(
            level=level,
            board=level.grid.edited(dict.fromkeys(starts, EMPTY.code)),
            players=tuple(Player(cell) for cell in cells),
            uncovered=frozenset([*starts, *cells]),
            chance=seed,
        )
        if state.simultaneous:
            return state.saying("Everyone moves at once. Go!")
        return _start_turn(state, 0)

    def _move(self, state: Hunt, key: str) -> Hunt:
        mover = next((number for number in state.alive if key in tuple(KEYS[number])), None)
        if mover is None and state.simultaneous:
            return state.saying("That key moves nobody.")
        if mover is None or not (state.simultaneous or mover == state.turn):
            keys = " ".join(KEYS[state.turn])
            return state.saying(f"It is player {state.turn + 1}'s turn: use {keys}.")
        cell = state.board.beside(state.players[mover].cell, "wasd"[KEYS[mover].index(key)])
        if cell is None:
            return state.saying(f"Player {mover + 1} cannot leave the board.")

        state = _enter(replace(state, moves=state.moves + 1, turn=mover, messages=()), cell)
        return _after_step(state) if state.outcome == "playing" else state

    def view(self, state: Hunt, window: Rect) -> View:
        covered = state.covered
        above: dict[int, tuple[Look, ...]] = dict.fromkeys(covered, (COVERED,))
        for number, cell in enumerate(start_cells(state.level.grid)):
            above[cell] = (Look(f"home-{number + 1}", "<>", STARTS[number].look.colour, "."),)
        for cell in {state.players[number].cell for number in state.alive}:
            above[cell] = (*above.get(cell, ()), *_player_looks(state, cell))
        seen = state.board.edited(dict.fromkeys(covered, EMPTY.code))
        return View(window, seen.cropped(window), above)

    def status(self, state: Hunt) -> list[Stat]:
        stats = [
            Stat(f"hp{number}", hp, f"P{number} HP", f"{hp}/{FULL_HP}", bar=hp / FULL_HP)
            for number, hp in enumerate((player.hp for player in state.players), 1)
        ]
        if state.winner is not None:
            return [*stats, Stat("winner", state.winner + 1, "Winner", f"P{state.winner + 1}")]
        if state.simultaneous:
            return stats
        return [
            *stats,
            Stat("turn", state.turn + 1, "Turn", f"P{state.turn + 1}"),
            Stat("steps_left", state.steps_left, "Steps left", str(state.steps_left)),
        ]

    def focus(self, state: Hunt) -> int:
        return state.players[state.turn].cell

    def controls(self, level: Level) -> list[Controls]:
        players = range(len(start_cells(level.grid)))
        return [Controls(f"P{number + 1}", KEYS[number]) for number in players]

    def arrow(self, state: Hunt, direction: str) -> str:
        return KEYS[0 if state.simultaneous else state.turn]["wasd".index(direction)]

    def motions(self, before: Hunt, key: str, after: Hunt) -> list[Motion]:
        return [
            Motion(
                STARTS[number].look._replace(sprite=f"player-{number + 1}"), (old.cell, new.cell)
            )
            for number, (old, new) in enumerate(zip(before.players, after.players, strict=True))
            if old.cell != new.cell
        ]

    def as_seen(self, state: Hunt, window: Rect) -> Hunt:
        """The board with a treasure under every cover, in a turn that never ends.

        A covered cell may hold anything, so a walk may end on one but not cross it. That is just
        what a treasure allows.
        """
        return replace(
            state,
            board=state.board.edited(dict.fromkeys(state.covered, TREASURE.code)),
            turn=0 if state.simultaneous else state.turn,
            steps_left=len(state.board.cells),
        )

    def is_harmless(self, before: Hunt, after: Hunt) -> bool:
        return after.players[before.turn].hp == before.players[before.turn].hp

    def hint_while_hidden(self, state: Hunt) -> Hint | None:
        if state.board.cells.find(TREASURE.code) in state.uncovered:
            return None
        if steps := route_to_explore(state.board, self.focus(state), state.uncovered):
            key = KEYS[state.turn]["wasd".index(steps[0])]
            return Hint("to explore; the treasure is still covered", steps[0], key)
        return Hint("the treasure is still covered, and traps bar every way on")


def _after_step(state: Hunt) -> Hunt:
    """Count the step that was just taken, and pass the turn on if it is over."""
    mover = state.turn
    following = next((number for number in state.alive if number > mover), state.alive[0])
    if state.simultaneous:
        return state if mover in state.alive else replace(state, turn=following)
    if state.steps_left == 1 or mover not in state.alive:
        return _start_turn(state, following)
    state = replace(state, steps_left=state.steps_left - 1)
    return state.adding(f"Player {mover + 1} has {counted(state.steps_left, 'step')} left.")


def _start_turn(state: Hunt, turn: int) -> Hunt:
    chance = Chance(state.chance)
    steps = chance.between(*STEPS_A_TURN)
    state = replace(state, turn=turn, steps_left=steps, chance=chance.state)
    return state.adding(f"Player {turn + 1}'s turn: {steps} steps.")


def _enter(state: Hunt, cell: int) -> Hunt:
    """Move the player whose turn it is onto `cell`, and let what is there act."""
    name, code = f"Player {state.turn + 1}", state.board.cells[cell]
    player = Player(cell, state.players[state.turn].hp)
    lit = {cell}
    if code == TRAP.code:
        player = Player(cell, player.hp - 1, _TRAP_MARK)
        state = state.adding(f"{name} stepped on a trap and lost 1 HP.")
    elif code == TORCH.code:
        player = player._replace(mark=_TORCH_MARK)
        lit.update(state.board.neighbours(cell))
        state = state.adding(f"{name} found a torch. It lights the cells around.")
    state = replace(
        state,
        board=state.board if code == TREASURE.code else state.board.edited({cell: EMPTY.code}),
        players=(*state.players[: state.turn], player, *state.players[state.turn + 1 :]),
        uncovered=state.uncovered | lit,
    )
    if code == TREASURE.code:
        return state.won_by(state.turn, "found the treasure")
    if not player.hp:
        state = state.adding(f"{name} is out.")
    if len(state.alive) == 1:
        return state.won_by(state.alive[0], "is the last one left")
    return state


def _player_looks(state: Hunt, cell: int) -> list[Look]:
    """The looks of the players who stand on `cell`, with the one whose turn it is on top."""
    here = [number for number in state.alive if state.players[number].cell == cell]
    mark = max(state.players[number].mark for number in here)
    digits = "".join(str(number + 1) for number in here)
    names = "".join(f"P{digit}" for digit in digits)
    glyph = next(
        text for text in (mark + names + mark, mark + digits + mark, digits) if len(text) <= 4
    )
    looks = [Look(_MARK_SPRITES[mark], glyph, TORCH.look.colour, ".")] if mark else []
    for number in sorted(here, key=lambda number: number == state.turn):
        sprite = f"{'small' if len(here) > 1 else 'player'}-{number + 1}"
        looks.append(Look(sprite, glyph, STARTS[number].look.colour, str(number + 1), solid=True))
    return looks


ENGINE = LabirintoEngine()


class LabirintoSolver(Solver[Hunt]):
    """Finds one player's shortest survivable route, as if the others stood still."""

    def routes(self, state: Hunt, deadline: float) -> Iterator[Route]:
        number = state.turn if state.moves else state.level.options.whole("player") - 1
        if number >= len(state.players):
            raise MapkitError(f"this level has no player {number + 1}")
        player = state.players[number]
        steps = survivable_route(state.board, player.cell, player.hp)
        if steps is not None:
            yield Route(player.cell, steps, len(steps), KEYS[number])

    def replay_options(self) -> dict[str, object]:
        return {"simultaneous": True}


SOLVER = LabirintoSolver()
