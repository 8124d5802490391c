"""The contract for play: immutable states, the moves between them, and what the player sees."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Generic, Literal, NamedTuple, TypeVar

from mapkit.core.grid import Grid, Rect
from mapkit.core.level import Level
from mapkit.core.tiles import Look

if TYPE_CHECKING:
    from PIL.Image import Image

Outcome = Literal["playing", "won", "lost"]
S = TypeVar("S", bound="State")
Figure = int | str | bool | list[int] | list[str]


@dataclass(frozen=True, kw_only=True)
class State:
    """The state of a game in play. It shares the level, and records only what has changed."""

    level: Level = field(compare=False)
    outcome: Outcome = "playing"
    moves: int = 0
    """The number of accepted moves. A refused key changes nothing but `messages`."""
    messages: tuple[str, ...] = ()

    def saying(self: S, *messages: str) -> S:
        return replace(self, messages=messages)

    def won(self: S, *messages: str) -> S:
        return replace(self, outcome="won", messages=messages)

    def lost(self: S, *messages: str) -> S:
        return replace(self, outcome="lost", messages=messages)


class Stat(NamedTuple):
    """A figure in the status line, such as the score. `key` and `value` go into the JSON."""

    key: str
    value: Figure
    label: str
    text: str
    """The value in words. A figure with no text is only in the JSON."""
    bar: float | None = None
    """To show the figure as a bar: how full it is, from 0 to 1."""
    icons: tuple[tuple[Look, str], ...] = ()
    """To show the figure as icons: the look and the name of each thing that is held."""

    @property
    def is_low(self) -> bool:
        """Whether the bar is so nearly empty that it takes a warning colour."""
        return self.bar is not None and self.bar <= 0.3


class Controls(NamedTuple):
    label: str
    keys: str
    """Any keys but `u`, `m` and `?`, which are taken. Four keys mean up, left, down and right.

    A level that uses `r` has no redo.
    """

    @property
    def shown(self) -> str:
        return self.keys.replace(" ", " Space ").strip()


class Hint(NamedTuple):
    """Advice that rests only on what the player can see."""

    text: str
    direction: str = ""
    """One of `wasd`, if a step is advised."""
    key: str = ""


@dataclass(frozen=True, slots=True)
class View:
    """The visible part of the board. A screen draws only this, and never reads the state."""

    window: Rect
    grid: Grid
    """The tiles in the window."""
    above: Mapping[int, tuple[Look, ...]] = field(default_factory=dict)
    """The looks drawn over the tiles, lowest first, keyed by cell of the whole board."""


class Motion(NamedTuple):
    """A thing that a move carries over some cells, from the first to the last."""

    look: Look
    cells: Sequence[int]

    def steps(self, grid: Grid) -> list[tuple[int, int]]:
        """Each step to a neighbour. A leap, by a teleport or over the map's edge, is left out."""
        return [pair for pair in pairwise(self.cells) if grid.distance(*pair) == 1]


class Engine(ABC, Generic[S]):
    cell_columns = 2
    """How many terminal columns a cell takes."""
    cell_lines = 1
    """How many terminal lines a cell takes.

    A glyph of several lines may be one line and one column larger than its cell, to share that
    edge with the next cell. A one-line glyph that lies over it is drawn in its middle.
    """
    can_be_won = True
    """False for a game with no goal, whose levels are only walked through."""
    echoes_moves = False
    """Whether the window player also prints the move count to the terminal."""
    walks = True
    """Whether the arrows move a player who stands on `focus`, so that a click can walk there."""

    @abstractmethod
    def start(self, level: Level, seed: int, at: int | None = None) -> S:
        """The first state of a valid level. `at` starts the player on another cell."""

    @abstractmethod
    def _move(self, state: S, key: str) -> S: ...

    @abstractmethod
    def view(self, state: S, window: Rect) -> View: ...

    @abstractmethod
    def status(self, state: S) -> list[Stat]: ...

    @abstractmethod
    def focus(self, state: S) -> int:
        """The cell to keep on screen."""

    def step(self, state: S, key: str) -> S:
        return self._move(state, key) if state.outcome == "playing" else state

    def controls(self, level: Level) -> list[Controls]:
        return [Controls("Move", "wasd")]

    def arrow(self, state: S, direction: str) -> str:
        """The key that an arrow stands for; `direction` is one of `wasd`."""
        return direction

    def hint_while_hidden(self, state: S) -> Hint | None:
        """A hint to give instead of the solver's, which would reveal a hidden goal."""
        return None

    def motions(self, before: S, key: str, after: S) -> list[Motion]:
        """What glides on screen for a move, lowest first. Anything else changes at once."""
        return []

    def has_pushed(self, before: S, after: S) -> bool:
        """Whether a move pushed a box, which LURD notation shows by a capital."""
        return False

    def as_seen(self, state: S, window: Rect) -> S:
        """The state as a player who sees `window` knows it, on which a click's walk is planned.

        A game that hides anything must take it out here, or the walk would give it away.
        """
        return state

    def is_harmless(self, before: S, after: S) -> bool:
        """Whether a walk may make this move, which is accepted and does not lose the game."""
        return True

    def moving_dangers(self, state: S) -> Hashable:
        """Where the dangers that move are. A walk comes back to a cell only if this differs."""
        return None


class SelfMovingEngine(Engine[S]):
    """An engine that makes a move for a player who waits too long."""

    @abstractmethod
    def idle_seconds(self, level: Level) -> float:
        """How long the game waits before it moves by itself; 0 means that it never does."""

    @abstractmethod
    def idle(self, state: S) -> str | None:
        """The key of the move that the game would make by itself."""


Size = tuple[int, int]
"""A width and a height in pixels."""


class RealTimeEngine(Engine[S]):
    """An engine that moves while keys are held. With no screen, each key is a single move."""

    walks = False
    held_keys: str
    """The keys that act for as long as they are down. Any other key is a single move."""

    @abstractmethod
    def advance(self, state: S, held: Mapping[str, float], seconds: float) -> S:
        """The state after `seconds` with the `held` keys down, each at a strength up to 1.

        It is called for every frame, with no key down too.
        """


class FirstPersonEngine(RealTimeEngine[S]):
    """A real-time engine that draws its own frames, as the player sees them."""

    @abstractmethod
    def picture(self, state: S, size: Size, *, instruments: bool = True) -> "Image":
        """What the player sees, in RGB. `instruments` adds such aids as a minimap."""

    @abstractmethod
    def turn(self, state: S, radians: float) -> S:
        """The state with the view turned to the right."""

    def picture_notice(self, level: Level) -> str:
        """A notice of what the level's pictures lack, such as a missing texture; or empty."""
        return ""


class Body(NamedTuple):
    """The player of a game that is seen from the side, who can be between cells."""

    look: Look
    x: float
    y: float
    """The top left corner of the sprite's square, in cells from that of the map."""
    faces_left: bool
    is_in_air: bool
    """Whether the player neither stands nor holds on to a ladder."""


class SideViewEngine(RealTimeEngine[S]):
    """A real-time engine whose screen shows the tiles, and the player's body over them."""

    @abstractmethod
    def body(self, state: S) -> Body: ...

    @abstractmethod
    def scenery(self, state: S, window: Rect) -> View:
        """The same as `view`, without the player."""
