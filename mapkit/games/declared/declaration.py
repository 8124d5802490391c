"""What a `[games.NAME]` table says, once it is checked and its `like` is followed."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from mapkit.core.game import Game
from mapkit.core.tiles import MAX_TILES, Jump, Movement, Role, SpriteSheet, Tile
from mapkit.formats.storage import Storage
from mapkit.games.roles.tiles import ROLES_TO_WIN, Condition

Ground = Literal["floor", "solid"]

_MAX_WIDE_CHARACTERS = 100
_NUMBER = "-?[0-9]{1,10}"


class Numbers(NamedTuple):
    """The numbers of a tile key such as `0..8`. Those of `00..15` have two digits."""

    values: range
    digits: int

    @classmethod
    def of(cls, key: str) -> "Numbers | None":
        if not (found := re.fullmatch(rf"({_NUMBER})\.\.({_NUMBER})", key)):
            return None
        digits = len(found[1]) if found[1].startswith("0") else 0
        return cls(range(int(found[1]), int(found[2]) + 1), digits)

    def words(self) -> Iterator[str]:
        return (str(number).zfill(self.digits) for number in self.values)

    def holds(self, word: str) -> bool:
        if not re.fullmatch(_NUMBER, word):
            return False
        return int(word) in self.values and word == str(int(word)).zfill(self.digits)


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
    """A patrol's first direction, or the way that a one-way tile leads, as one of `wasd`."""
    colour: str | None = None
    sprite: str | int | None = None
    """The full path of a picture, the number of a square of the sheet, or "" for a drawing."""

    @property
    def numbers(self) -> Numbers | None:
        """The numbers that the entry stands for, if its key is a range."""
        return Numbers.of(self.symbol) if ".." in self.symbol else None

    @classmethod
    def of(cls, tile: Tile) -> "TileEntry":
        """The line that would declare a built-in game's tile."""
        return cls(tile.symbol, tile.name, tile.roles, colour=tile.look.colour)


class Distance(NamedTuple):
    between: tuple[str, str]
    """The names of two tiles."""
    more_than: int


class Starts(NamedTuple):
    """An option under which some floor tiles are the players, in place of the usual one."""

    option: str
    symbols: tuple[str, ...]


class Declaration(NamedTuple):
    """Plain data, from which a worker process builds the same game."""

    name: str
    title: str = ""
    summary: str = ""
    parent: Game | None = None
    """The built-in game that this one is like. Only `inheritance` looks at it."""
    parent_tiles: tuple[TileEntry, ...] = ()
    """The parent's tiles under its default options. They are not among `tiles`."""
    strict_blank_lines: bool = False
    """Whether a blank line above or below the map is an error too."""
    extensions: tuple[str, ...] = ()
    size: tuple[int, int] | None = None
    enclosed: Literal["border", "reach", False] = False
    in_border: tuple[str, ...] = ()
    """The names of the tiles that may stand in a closed border, besides the solid ones."""
    short_rows: Ground | None = None
    other: Ground | None = None
    comment: str = ""
    header_lines: int = 0
    several_levels: bool = False
    storage: Storage = Storage()
    notation: Literal["plain", "sok"] = "plain"
    starts: tuple[Starts, ...] = ()
    win: tuple[Condition, ...] | None = None
    """None if the table does not say. `conditions` gives those that apply."""
    tiles: tuple[TileEntry, ...] = ()
    distances: tuple[Distance, ...] = ()
    sheet: SpriteSheet | None = None
    wrap: bool = False
    slide: bool = False
    jump: Jump | None = None

    @property
    def movement(self) -> Movement:
        return Movement(self.wrap, self.slide, self.jump)

    def square(self, entry: TileEntry) -> int | None:
        """A tile's square of the sheet: its `sprite`, or by default the number that spells it."""
        if self.sheet and entry.sprite is None and entry.symbol.isdecimal():
            return int(entry.symbol)
        return entry.sprite if isinstance(entry.sprite, int) else None

    used_numbers: frozenset[str] = frozenset()
    """With `has_wide_ranges`, the numbers that are tiles: those that one file uses."""

    @property
    def has_wide_ranges(self) -> bool:
        """Whether the ranges hold more numbers than a game can have tiles."""
        entries = self.entries
        return sum(len(e.numbers.values) if e.numbers else 1 for e in entries) > MAX_TILES

    @property
    def has_words(self) -> bool:
        """Whether rows are read word by word. So are characters, if they outnumber their codes."""
        wide = sum(not entry.symbol.isascii() for entry in self.tiles)
        return self.storage.has_words or wide > _MAX_WIDE_CHARACTERS

    @property
    def reads_sok(self) -> bool:
        """Whether the SOK notation applies. It is for files of several plain, ragged levels."""
        is_plain = not (self.other or self.header_lines or any(self.storage) or self.parent)
        return self.notation == "sok" and self.several_levels and bool(self.short_rows) and is_plain

    @property
    def entries(self) -> list[TileEntry]:
        """All of the game's tiles, the parent's included."""
        return list({entry.symbol: entry for entry in (*self.parent_tiles, *self.tiles)}.values())

    @property
    def roles(self) -> set[Role]:
        return {role for entry in self.entries for role in entry.roles}

    @property
    def conditions(self) -> tuple[Condition, ...]:
        """What wins the game: by default, every condition that its tiles allow."""
        return self.win or tuple(way for way, role in ROLES_TO_WIN.items() if role in self.roles)
