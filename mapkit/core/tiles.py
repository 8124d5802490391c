"""What a cell can hold, and how it looks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from mapkit.core.words import listed, unknown_name

MAX_TILES = 250
"""A cell is one byte, and what is no tile needs some codes too."""
MAX_JUMP = 30

Role = Literal[
    "floor", "solid", "outside", "player", "exit", "collect", "key", "door", "deadly", "push",
    "goal", "patrol", "ice", "teleport", "one-way", "breakable", "platform", "ladder",
]  # fmt: skip
"""What a tile does. Code outside a game knows its tiles by this alone."""

ROLE_MEANINGS: dict[Role, str] = {
    "floor": "Can be walked on.",
    "solid": "Blocks the way.",
    "player": "Where the player starts.",
    "exit": "The player must get here to win.",
    "collect": "Picked up. The player must get them all to win.",
    "key": "Picked up and kept. It opens the doors that name it.",
    "door": "Blocks the way until its key is held.",
    "deadly": "Entering it loses the game.",
    "push": "A box, which the player pushes one cell at a time.",
    "goal": "A box must end up here.",
    "patrol": "An enemy that walks back and forth. Touching it loses.",
    "ice": "The player slides on in the same direction.",
    "teleport": "Puts the player on the other cell of this tile. A level has none or two.",
    "one-way": "Cannot be entered against its heading.",
    "breakable": "Breaks when the player enters it. Until then it stops boxes and patrols.",
    "platform": "Can be stood on, and passed from below and from the sides.",
    "ladder": "Can be climbed, and stood on.",
}
"""The roles that a user can give a tile, and what each does."""
ROLE_NEEDS: dict[Role, str] = {"door": "key", "patrol": "heading", "one-way": "heading"}
"""The key of a tile's table that a role cannot do without."""
ROLES_FROM_ABOVE: tuple[Role, ...] = (
    "push", "goal", "patrol", "ice", "teleport", "one-way", "breakable",
)  # fmt: skip
"""The roles that have no meaning in a game with jumps."""
ROLES_FROM_THE_SIDE: tuple[Role, ...] = ("platform", "ladder")
"""The roles that have a meaning only in a game with jumps."""


def roles_that_suit(has_jump: bool) -> list[Role]:
    """The roles that a user can give a tile in a game with jumps, or in one without."""
    meaningless = ROLES_FROM_ABOVE if has_jump else ROLES_FROM_THE_SIDE
    return [role for role in ROLE_MEANINGS if role not in meaningless]


class Look(NamedTuple):
    """One thing to draw in a cell, for every kind of screen."""

    sprite: str
    """A name in the game's art."""
    glyph: str
    """What a terminal shows. It must tell things apart without colour."""
    colour: str
    """`#rrggbb`, for terminals and for cells too small for a sprite."""
    symbol: str
    """How the tile is spelled in a map file."""
    solid: bool = False
    """Whether the colour fills the cell in a terminal, rather than tinting the glyph."""


UNKNOWN_LOOK = Look("unknown", "??", "#e040c0", "?")


@dataclass(frozen=True, slots=True)
class Tile:
    """A kind of cell. A tile spelled with one character has that character's code."""

    code: int
    name: str
    look: Look
    minimum: int = 0
    maximum: int | None = None
    roles: tuple[Role, ...] = ()
    """What the tile does. It has several roles if things share its cell, as a box on a goal."""
    heading: str | None = None
    """The way that the tile faces or leads, as a key of `grid.DIRECTIONS`."""

    @property
    def symbol(self) -> str:
        return self.look.symbol

    @property
    def label(self) -> str:
        """The name and symbol for messages, such as `exit 'E'`."""
        return f"{self.name} '{self.symbol}'"

    @property
    def slug(self) -> str:
        """The name as Tiled classes and sprite settings spell it."""
        return self.name.replace(" ", "-")


def piece(
    symbol: str,
    name: str,
    colour: str,
    minimum: int = 0,
    maximum: int | None = None,
    role: Role | None = None,
) -> Tile:
    """A tile drawn by the sprite of its name, and in a terminal by its symbol."""
    look = Look(name.lower().replace(" ", "-"), symbol, colour, symbol)
    return Tile(ord(symbol), name, look, minimum, maximum, (role,) if role else ())


class Count(NamedTuple):
    """A limit on the total of several tiles, such as one start among four facings."""

    name: str
    tiles: tuple[Tile, ...]
    minimum: int = 0
    maximum: int | None = None

    @property
    def label(self) -> str:
        """The name and symbols for messages, such as `start 'N' or 'S'`."""
        return f"{self.name} {listed([repr(tile.symbol) for tile in self.tiles], 'or')}"

    @property
    def codes(self) -> bytes:
        return bytes(tile.code for tile in self.tiles)


class Jump(NamedTuple):
    """How far the player of a game that is seen from the side can jump, in tiles."""

    up: int
    """The highest ledge that the player can land on, above the ground that they left."""
    across: int
    """The widest gap that the player can clear between level ground."""


USUAL_JUMP = Jump(up=3, across=4)
"""The jump that is proposed until the user gives their own."""


class Movement(NamedTuple):
    """How the player gets about. By default a move is one step, seen from above."""

    wrap: bool = False
    """Whether leaving by one edge enters by the opposite one."""
    slide: bool = False
    """Whether all plain floor is ice."""
    jump: Jump | None = None


class SpriteSheet(NamedTuple):
    """An image cut into squares, which are numbered from 0 in reading order."""

    image: str
    """The full path of the file."""
    size: int
    spacing: int = 0
    """The pixels between two squares."""


class Tileset:
    """The tiles of one game under one set of options."""

    sheet: SpriteSheet | None = None
    movement = Movement()

    def __init__(
        self,
        floor: Tile,
        wall: Tile | None,
        pieces: Iterable[Tile],
        *,
        ground: Iterable[Tile] = (),
        filler: Tile | None = None,
        counts: Iterable[Count] = (),
    ) -> None:
        """`ground` lists more tiles that are not pieces, and `counts` limits groups of tiles."""
        self.floor = floor
        self.wall = wall
        self.pieces = tuple(pieces)
        self.by_code = {tile.code: tile for tile in (wall, floor, *ground, *self.pieces) if tile}
        self.codes = bytes(self.by_code)
        self.filler = filler or wall or floor
        """The tile that fills out a short row."""
        self.border = bytes(tile.code for tile in self if "solid" in tile.roles)
        """The codes that may stand in a closed border."""
        limited = (tile for tile in self if tile.minimum or tile.maximum is not None)
        own = (Count(tile.name, (tile,), tile.minimum, tile.maximum) for tile in limited)
        self.counts = (*own, *counts)
        self.headings = {tile.code: tile.heading for tile in self if tile.heading}
        """The heading of each tile that has one, by its code."""

    def name(self, code: int) -> str:
        """What messages call a tile. Several tiles may share it."""
        return self.by_code[code].name

    def range_of(self, tile: Tile) -> str | None:
        """The key, such as `0..8`, that declares the tile together with others."""
        return None

    def turned(self, tile: Tile, heading: str) -> Tile:
        """The tile's twin with that heading, or the tile itself if the game has no such twin.

        Twins have the same roles. Where two of those share a heading, as in a game with two kinds
        of patrol, twins must have the same name too.
        """
        twins = [twin for twin in self if twin.heading and {*twin.roles} == {*tile.roles}]
        if len({twin.heading for twin in twins}) < len(twins):
            twins = [twin for twin in twins if self.name(twin.code) == self.name(tile.code)]
        if tile.heading in (None, heading):
            return tile
        return next((twin for twin in twins if twin.heading == heading), tile)

    def with_role(self, *roles: Role) -> bytes:
        """The codes of the tiles that have any of these roles."""
        return bytes(tile.code for tile in self if any(role in tile.roles for role in roles))

    def __iter__(self) -> Iterator[Tile]:
        return iter(self.by_code.values())

    def named(self, name: str) -> Tile:
        """The tile with this slug or symbol."""
        for tile in self:
            if name == tile.symbol or name.lower() == tile.slug.lower():
                return tile
        raise unknown_name("tile", name, (tile.slug for tile in self))

    def square(self, tile: Tile) -> int | None:
        """The number of the square of `sheet` that shows the tile, if one does."""
        return None

    def look(self, code: int) -> Look:
        tile = self.by_code.get(code)
        return tile.look if tile else UNKNOWN_LOOK
