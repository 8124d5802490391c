"""The tiles of a game that is played by their roles, and what it takes to win it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from heapq import merge
from typing import Literal, cast

from mapkit.core.grid import find_all
from mapkit.core.level import Level, per_level
from mapkit.core.tiles import Count, Look, Role, Tile, Tileset

Condition = Literal["collect-all", "cover-goals", "reach-exit"]

ROLES_TO_WIN: dict[Condition, Role] = {
    "collect-all": "collect",
    "cover-goals": "goal",
    "reach-exit": "exit",
}
HEADINGS = {"up": "w", "left": "a", "down": "s", "right": "d"}
MOVERS: tuple[Role, ...] = ("player", "push", "patrol")
ITEMS: tuple[Role, ...] = ("collect", "key")
"""The roles of what the player picks up."""
REMOVABLE: tuple[Role, ...] = (*ITEMS, "breakable")
"""The roles of what is gone once the player has entered its cell."""
PAVING: tuple[Role, ...] = ("floor", "ice", "teleport", "one-way")
"""The roles that are plain floor to a box."""
LAYERS: tuple[Role, ...] = (
    "floor", "solid", "ice", "platform", "ladder", "one-way", "teleport", "goal", "exit", "deadly",
    "breakable", "door", "collect", "key", "push", "patrol", "player",
)  # fmt: skip
"""The order in which things that share a cell are drawn."""

VISITOR = Tile(0, "player", Look("visitor", "@@", "#2f8fe8", "@"), roles=("player",))
"""Who walks through a game that has no tile for a player. No cell has its code."""


def layers(roles: Sequence[Role]) -> list[Role]:
    """The roles in drawing order, the lowest first."""
    return [role for role in LAYERS if role in roles]


class RoleTiles(Tileset):
    """A tileset with all else that decides what a move does."""

    keys_of: Mapping[int, bytes] = {}
    """The codes of the keys that open each door tile, by its code."""

    def __init__(
        self,
        floor: Tile,
        wall: Tile | None,
        pieces: Iterable[Tile],
        *,
        win: tuple[Condition, ...],
        exit_blocks: bool,
        ground: Iterable[Tile] = (),
        counts: Iterable[Count] = (),
    ) -> None:
        super().__init__(floor, wall, pieces, ground=ground, counts=counts)
        self.win = win
        """The game is won as soon as all of these hold."""
        self.exit_blocks = exit_blocks
        """Whether an exit is solid until everything is collected."""
        self._codes_by_roles: dict[tuple[Role, ...], bytes] = {}
        self._tile_by_roles = {frozenset(tile.roles): tile for tile in reversed([*self])}

    def with_role(self, *roles: Role) -> bytes:
        if roles not in self._codes_by_roles:
            self._codes_by_roles[roles] = super().with_role(*roles)
        return self._codes_by_roles[roles]

    @cached_property
    def slippery(self) -> bytes:
        """The codes of the cells that the player slides over. A breakable must be broken first."""
        plain = {"floor", *MOVERS, *REMOVABLE}

        def is_slippery(roles: Sequence[Role]) -> bool:
            is_ice = "ice" in roles or (self.movement.slide and plain.issuperset(roles))
            return is_ice and "teleport" not in roles

        return bytes(code for code in range(1, 256) if is_slippery(self.roles(code)))

    def roles(self, code: int) -> tuple[Role, ...]:
        """The roles of a cell's code. An unknown character counts as floor."""
        return self.by_code.get(code, self.floor).roles

    def having(self, roles: Iterable[Role]) -> Tile | None:
        """The first tile with exactly these roles. No roles at all means floor."""
        return self._tile_by_roles.get(frozenset(roles) or frozenset(["floor"]))

    def called(self, name: str) -> list[Tile]:
        """The tiles of that name, such as one patrol tile for each heading."""
        return [tile for tile in self if self.name(tile.code) == name]

    def part(self, tile: Tile, role: Role) -> Look:
        """How one of the things in a tile looks by itself."""
        alone = self.having([role]) if len(tile.roles) > 1 else None
        return (alone or tile).look

    def find(self, cells: bytes, role: Role) -> Iterator[int]:
        """The cells that hold a tile with the role, in reading order."""
        found = [find_all(cells, code) for code in self.with_role(role)]
        return found[0] if len(found) == 1 else merge(*found)

    def count(self, cells: bytes, role: Role) -> int:
        return sum(cells.count(code) for code in self.with_role(role) if code in cells)


def tiles_of(level: Level) -> RoleTiles:
    return cast(RoleTiles, level.tiles)


def given_start(level: Level) -> int | None:
    """The cell that the option `start` names in a game with no player, if it is free."""
    tiles, grid = tiles_of(level), level.grid
    if tiles.with_role("player") or not level.options.get("start"):
        return None
    row, column = (int(number) - 1 for number in level.options.text("start").split(","))
    cell, taken = row * grid.width + column, tiles.with_role("solid", "door", "deadly", *MOVERS)
    return cell if grid.bounds.holds(row, column) and grid.cells[cell] not in taken else None


def teleports_in(tiles: RoleTiles, cells: bytes) -> dict[int, int]:
    """For each teleport's cell, the other cell of its tile. One that is not paired is left out."""
    ends: dict[int, int] = {}
    for code in tiles.with_role("teleport"):
        if cells.count(code) == 2:
            first, second = cells.find(code), cells.rfind(code)
            ends |= {first: second, second: first}
    return ends


@per_level
def teleports(level: Level) -> dict[int, int]:
    return teleports_in(tiles_of(level), level.grid.cells)


def cells_with(level: Level, role: Role) -> Iterator[int]:
    return tiles_of(level).find(level.grid.cells, role)


def count_with(level: Level, role: Role) -> int:
    return tiles_of(level).count(level.grid.cells, role)
