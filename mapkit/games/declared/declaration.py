"""What a `[games.NAME]` table says, once it is checked and its `like` is followed."""

from typing import Literal, NamedTuple

from mapkit.core.game import Game
from mapkit.core.tiles import Role

Condition = Literal["collect-all", "cover-goals", "reach-exit"]
Ground = Literal["floor", "solid"]

ROLES_TO_WIN: dict[Condition, Role] = {
    "collect-all": "collect",
    "cover-goals": "goal",
    "reach-exit": "exit",
}
HEADINGS = {"up": "w", "left": "a", "down": "s", "right": "d"}


class TileEntry(NamedTuple):
    """One line of the `tiles` table."""

    symbol: str
    name: str
    roles: tuple[Role, ...]
    limits: tuple[int, int | None] | None = None
    """The least and the most that `count` allows."""
    key: str | None = None
    """The name of the tile that opens a door."""
    heading: str | None = None
    """A patrol's first direction, as one of `wasd`."""
    colour: str | None = None
    sprite: str | None = None
    """The whole path of a picture."""


class Distance(NamedTuple):
    between: tuple[str, str]
    """The names of two tiles."""
    more_than: int


class Declaration(NamedTuple):
    """Plain data, from which a worker process builds the same game."""

    name: str
    title: str = ""
    summary: str = ""
    base: Game | None = None
    """The built-in game that this one is like. Its tiles are not among `tiles`."""
    extensions: tuple[str, ...] = ()
    size: tuple[int, int] | None = None
    enclosed: Literal["border", "reach", False] = False
    short_rows: Ground | None = None
    other: Ground | None = None
    comment: str = ""
    header_lines: int = 0
    several_levels: bool = False
    win: tuple[Condition, ...] | None = None
    """None for each that the tiles allow."""
    tiles: tuple[TileEntry, ...] = ()
    distances: tuple[Distance, ...] = ()
