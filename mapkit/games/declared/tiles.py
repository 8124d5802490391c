"""Build a declared game's tiles from its table: their codes, looks and counts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import cast

from mapkit.core.level import FIRST_STRAY, Level
from mapkit.core.options import Options
from mapkit.core.tiles import Count, Look, Role, Tile
from mapkit.core.words import screen_width
from mapkit.games.declared.colours import usual_colours
from mapkit.games.declared.declaration import Declaration, TileEntry
from mapkit.games.declared.inheritance import inheritance_of
from mapkit.games.declared.ranges import spelled_out
from mapkit.games.declared.start import with_starts
from mapkit.games.roles.tiles import RoleTiles, layers

_PARTICULAR: tuple[Role, ...] = ("teleport", "one-way")
"""The roles whose tiles cannot stand in for each other, since each leads somewhere else."""
_GROUND = ("floor",), ("solid",), ("ice",)
_ARROWS = {"w": "/\\", "a": "<-", "s": "\\/", "d": "->"}
"""How a terminal shows a one-way tile, by its heading."""


class DeclaredTiles(RoleTiles):
    def __init__(self, declaration: Declaration, inherited: RoleTiles | None) -> None:
        self.declaration, self.sheet = declaration, declaration.sheet
        self.movement = declaration.movement
        entries, self.aliases = _without_aliases(
            declaration, inherited is None and not declaration.has_words
        )
        """For each further spelling of a tile, the usual one."""
        tiles = {tile.symbol: tile for tile in inherited or ()}
        self._entries = {entry.symbol: entry for entry in map(TileEntry.of, tiles.values())}
        entries = [*self._restyled_ground(entries), *entries]
        self._entries |= {entry.symbol: entry for entry in entries}
        self._colours = usual_colours(list(self._entries.values()), self.movement)
        tiles |= self._declared_tiles(entries)
        counts = [*self._share_count(tiles, "player", 1), *self._share_count(tiles, "exit", None)]
        ground = [tile for tile in tiles.values() if tile.roles in _GROUND]
        first = {tile.roles[0]: tile for tile in reversed(ground)}
        super().__init__(
            first["floor"],
            first.get("solid"),
            [tile for tile in tiles.values() if tile not in ground],
            win=declaration.conditions,
            exit_blocks=bool(inherited and inherited.exit_blocks),
            ground=ground,
            counts=counts,
        )
        self.keys_of = {t.code: self._keys(name) for t in self if (name := self.entry(t).key)}
        blank = any(not tile.symbol.strip() for tile in self)
        self.splitter = declaration.storage.splitter(has_blank_cells=blank)
        self.by_word = {self.splitter.word_for(tile.symbol): tile.code for tile in self}
        self._ranges = [numbers for entry in declaration.tiles if (numbers := entry.numbers)]
        self.border += bytes(t.code for name in declaration.in_border for t in self.called(name))

    def is_tile(self, word: str) -> bool:
        """Whether the table declares a word, even as a number of a range that has no code."""
        if word in self.by_word or word in self.aliases:
            return True
        return any(numbers.holds(word) for numbers in self._ranges)

    def entry(self, tile: Tile) -> TileEntry:
        return self._entries[tile.symbol]

    def name(self, code: int) -> str:
        return self.entry(self.by_code[code]).name

    def range_of(self, tile: Tile) -> str | None:
        entries = self.declaration.tiles
        if any(entry.symbol == tile.symbol for entry in entries):
            return None
        return next((e.symbol for e in entries if e.numbers and e.numbers.holds(tile.symbol)), None)

    def square(self, tile: Tile) -> int | None:
        return self.declaration.square(self.entry(tile))

    def alone(self, tile: Tile, role: Role) -> Tile | None:
        """The tile that holds by itself one of the things in a tile, if the game has one."""
        return None if role in _PARTICULAR else self.having([role])

    def part(self, tile: Tile, role: Role) -> Look:
        if len(tile.roles) == 1 or self.alone(tile, role):
            return super().part(tile, role)
        colour = self.colour(self.entry(tile), role)
        return tile.look._replace(sprite=f"{tile.look.sprite}:{role}", colour=colour)

    def colour(self, entry: TileEntry, role: Role) -> str:
        """The colour of one thing in a tile. A door takes its key's, unless it has its own."""
        others = self._entries.values()
        if entry.colour and role == layers(entry.roles)[-1]:
            return entry.colour
        if role == "door":
            key = next(e for e in others if e.name == entry.key and "key" in e.roles)
            return self.colour(key, "key")
        alike = (e for e in others if e.roles == (role,) != entry.roles)
        if role not in _PARTICULAR and (alone := next(alike, None)):
            return self.colour(alone, role)
        return self._colours[entry.symbol, role]

    def _restyled_ground(self, own: Sequence[TileEntry]) -> list[TileEntry]:
        """The inherited floor and walls, to be drawn anew: as ice, or as sky and earth."""
        roles = (
            ["floor", "solid"] if self.movement.jump else ["floor"] if self.movement.slide else []
        )
        replaced = {entry.symbol for entry in own}
        return [
            entry._replace(colour=None)
            for entry in self._entries.values()
            if entry.roles[0] in roles and entry.symbol not in replaced
        ]

    def _keys(self, name: str) -> bytes:
        return bytes(tile.code for tile in self.called(name) if "key" in tile.roles)

    def _declared_tiles(self, entries: Sequence[TileEntry]) -> dict[str, Tile]:
        names = Counter(entry.name.lower() for entry in self._entries.values())
        free_codes, tiles = self._free_codes(), {}
        for entry in entries:
            symbol = entry.symbol
            code = ord(symbol) if len(symbol) == 1 and symbol.isascii() else next(free_codes)
            name = f"{entry.name} {symbol}" if names[entry.name.lower()] > 1 else entry.name
            least, most = entry.limits or (0, None)
            if "teleport" in entry.roles:  # a level has none or two
                least, most = 2 if least else 0, 0 if most == 0 else 2
            look = self._look(entry)
            tiles[symbol] = Tile(code, name, look, least, most, entry.roles, entry.heading)
        return tiles

    def _free_codes(self) -> Iterator[int]:
        """The codes for tiles that are not one ASCII character.

        Among words an unknown character is a stray, so its own code is free for a tile.
        """
        low = range(1, FIRST_STRAY) if self.declaration.has_words else ()
        return chain((c for c in low if chr(c) not in self._entries), range(FIRST_STRAY, 256))

    def _look(self, entry: TileEntry) -> Look:
        symbol, top = entry.symbol, layers(entry.roles)[-1]
        is_plain = entry == next(e for e in self._entries.values() if e.roles == entry.roles)
        glyph = _ARROWS[entry.heading] if top == "one-way" and entry.heading else _glyph(symbol)
        return Look(
            f"tile-{'x'.join(f'{ord(char):x}' for char in symbol)}x",
            "" if top == "floor" and is_plain else glyph,
            self.colour(entry, top),
            symbol,
            top in ("solid", "ice"),
        )

    def _share_count(self, tiles: dict[str, Tile], role: Role, most: int | None) -> list[Count]:
        """Count all tiles of a role together: at least one, and by default at most `most`.

        Where the role has a single tile, the limits go on that tile in `tiles` instead.
        """
        limits = [entry.limits for entry in spelled_out(self.declaration) if role in entry.roles]
        # The tiles' own counts are enough, except that none lets a level do without a player.
        if not limits or (all(limits) and role != "player"):
            return []
        alike = [tile for tile in tiles.values() if role in tile.roles]
        alike.sort(key=lambda tile: (tile.maximum == 0, len(tile.roles)))
        if any(limits):
            least, most = _limits_left_open(alike, limits, most)
        else:
            least, most = 1, next((tile.maximum for tile in alike if tile.minimum), most)
            alike = [replace(tile, minimum=0, maximum=None) for tile in alike]
        if len(alike) == 1:
            only = alike.pop()
            least, most = max(least, only.minimum), most or only.maximum
            tiles[only.symbol] = replace(only, minimum=least, maximum=most)
            return []
        tiles |= {tile.symbol: tile for tile in alike}
        shared = Count(self.entry(alike[0]).name, tuple(alike), least, most)
        return [shared] if least or most else []


def _glyph(symbol: str) -> str:
    """Two columns of a terminal: a character twice, or the end of a word."""
    last = symbol[-1:] or " "
    if screen_width(last) == 2:
        return last
    return symbol[-2:] if screen_width(symbol[-2:]) == 2 else 2 * last


def _limits_left_open(
    alike: Sequence[Tile], limits: Sequence[tuple[int, int | None] | None], most: int | None
) -> tuple[int, int | None]:
    """The least and most for tiles of one role together, where some have a `count` of their own."""
    minimums = sum(tile.minimum for tile in alike)
    allows_more = minimums > 1 or any(given[1] not in (0, 1) for given in limits if given)
    return 0 if minimums else 1, None if all(limits) or allows_more else most


def tiles_of(level: Level) -> DeclaredTiles:
    return cast(DeclaredTiles, level.tiles)


def tiles_under(declaration: Declaration, options: Options) -> DeclaredTiles:
    return _tiles(with_starts(declaration, options), inheritance_of(declaration).tiles(options))


def usual_tiles(declaration: Declaration) -> DeclaredTiles:
    """The game's tiles under the default options."""
    return tiles_under(declaration, Options(inheritance_of(declaration).options, {}))


_tiles = lru_cache(maxsize=64)(DeclaredTiles)


def _without_aliases(
    declaration: Declaration, allowed: bool
) -> tuple[list[TileEntry], dict[str, str]]:
    """Split off each floor tile that differs from an earlier one only in its symbol."""
    first: dict[TileEntry, TileEntry] = {}
    aliases = {}
    for entry in spelled_out(declaration):
        is_plain = not entry.limits and declaration.square(entry) is None
        can_be_alias = allowed and entry.roles == ("floor",) and is_plain
        usual = first.setdefault(entry._replace(symbol="") if can_be_alias else entry, entry)
        if usual is not entry:
            aliases[entry.symbol] = usual.symbol
    return list(first.values()), aliases
