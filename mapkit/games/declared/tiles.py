"""A declared game's tiles, with all that its rules, engine and solver ask about them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import cast

from mapkit.core.level import FIRST_STRAY, Level
from mapkit.core.options import Options
from mapkit.core.tiles import Count, Look, Role, Tile, Tileset
from mapkit.core.words import screen_width
from mapkit.games.declared.colours import PALETTES, usual_colours
from mapkit.games.declared.declaration import ROLES_TO_WIN, Declaration, TileEntry

MOVERS: tuple[Role, ...] = ("player", "push", "patrol")
TAKEN: tuple[Role, ...] = ("collect", "key")


def layers(roles: Sequence[Role]) -> list[Role]:
    """The things that share a cell, the lowest first."""
    return [role for role in PALETTES if role in roles]


class DeclaredTiles(Tileset):
    def __init__(self, declaration: Declaration, inherited: Tileset | None) -> None:
        self.declaration = declaration
        entries, self.aliases = _without_aliases(declaration.tiles, inherited is None)
        """For each further spelling of a tile, the usual one."""
        tiles = {tile.symbol: tile for tile in inherited or ()}
        self._entries = {tile.symbol: _entry_for(tile) for tile in tiles.values()}
        self._entries |= {entry.symbol: entry for entry in entries}
        self._colours = usual_colours(list(self._entries.values()))
        names = Counter(entry.name.lower() for entry in self._entries.values())
        wide_codes = count(FIRST_STRAY)
        for entry in entries:
            code = ord(entry.symbol) if entry.symbol.isascii() else next(wide_codes)
            tiles[entry.symbol] = self._tile(entry, code, names[entry.name.lower()] > 1)
        counts = [*self._share_count(tiles, "player", 1), *self._share_count(tiles, "exit", None)]
        ground = [tile for tile in tiles.values() if tile.roles in (("floor",), ("solid",))]
        super().__init__(
            next(tile for tile in ground if "floor" in tile.roles),
            next((tile for tile in ground if "solid" in tile.roles), None),
            [tile for tile in tiles.values() if tile not in ground],
            ground=ground,
            counts=counts,
        )
        allowed = (way for way, role in ROLES_TO_WIN.items() if self.with_role(role))
        self.win = declaration.win or tuple(allowed)
        self.headings = {t.code: way for t in self if (way := self.entry(t).heading)}
        self.keys_of = {t.code: self._keys(name) for t in self if (name := self.entry(t).key)}
        """For each door, the codes of the keys that open it."""

    def entry(self, tile: Tile) -> TileEntry:
        return self._entries[tile.symbol]

    def called(self, name: str) -> list[Tile]:
        """Several, if the table gives one name to a patrol with each heading, say."""
        return [tile for tile in self if self.entry(tile).name == name]

    def roles(self, code: int) -> tuple[Role, ...]:
        return self.by_code.get(code, self.floor).roles

    def having(self, roles: Sequence[Role]) -> Tile | None:
        """The tile that is just these things in one cell."""
        wanted = set(roles) or {"floor"}
        return next((tile for tile in self if set(tile.roles) == wanted), None)

    def part(self, tile: Tile, role: Role) -> Look:
        """How one of the things in a tile looks by itself."""
        if len(tile.roles) == 1:
            return tile.look
        if alone := self.having([role]):
            return alone.look
        colour = self.colour(self.entry(tile), role)
        return tile.look._replace(sprite=f"{tile.look.sprite}:{role}", colour=colour)

    def colour(self, entry: TileEntry, role: Role) -> str:
        """A door takes its key's colour and a key its door's, unless both have their own."""
        others = self._entries.values()
        if entry.colour and role == layers(entry.roles)[-1]:
            return entry.colour
        if role == "door":
            key = next(e for e in others if e.name == entry.key and "key" in e.roles)
            return self.colour(key, "key")
        alike = (e for e in others if e.roles == (role,) != entry.roles)
        if alone := next(alike, None):
            return self.colour(alone, role)
        return self._colours[entry.name, role]

    def _keys(self, name: str) -> bytes:
        return bytes(tile.code for tile in self.called(name) if "key" in tile.roles)

    def _tile(self, entry: TileEntry, code: int, shares_name: bool) -> Tile:
        symbol, top = entry.symbol, layers(entry.roles)[-1]
        is_plain = entry == next(e for e in self._entries.values() if e.roles == entry.roles)
        glyph = symbol if screen_width(symbol) == 2 else 2 * symbol
        look = Look(
            f"tile-{ord(symbol):x}x",
            "" if top == "floor" and is_plain else glyph,
            self.colour(entry, top),
            symbol,
            top == "solid",
        )
        name = f"{entry.name} {symbol}" if shares_name else entry.name
        return Tile(code, name, look, *(entry.limits or (0, None)), entry.roles)

    def _share_count(self, tiles: dict[str, Tile], role: Role, most: int | None) -> list[Count]:
        """The tiles of this role are counted together, as far as their own counts leave open."""
        alike = [tile for tile in tiles.values() if role in tile.roles]
        alike.sort(key=lambda tile: (tile.maximum == 0, len(tile.roles)))
        own = [entry for entry in self.declaration.tiles if role in entry.roles]
        if not own:
            return []
        if limits := [entry.limits for entry in own if entry.limits]:
            are_all_counted = len(limits) == len(own)
            if are_all_counted and role != "player":  # no count lets a level do without a player
                return []
            minimums = sum(tile.minimum for tile in alike)
            allows_more = minimums > 1 or any(maximum not in (0, 1) for _, maximum in limits)
            least, most = int(not minimums), None if are_all_counted or allows_more else most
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


def tiles_of(level: Level) -> DeclaredTiles:
    return cast(DeclaredTiles, level.tiles)


def tiles_under(declaration: Declaration, options: Options) -> DeclaredTiles:
    return _tiles(declaration, declaration.base.tiles(options) if declaration.base else None)


def usual_tiles(declaration: Declaration) -> DeclaredTiles:
    """Under the default options."""
    return tiles_under(
        declaration, Options(declaration.base.options if declaration.base else (), {})
    )


_tiles = lru_cache(maxsize=64)(DeclaredTiles)


def entries_of(declaration: Declaration) -> list[TileEntry]:
    """With those of the built-in game that it is like."""
    base = declaration.base
    inherited = map(_entry_for, base.tiles(base.configure()) if base else ())
    return list({entry.symbol: entry for entry in (*inherited, *declaration.tiles)}.values())


def _entry_for(tile: Tile) -> TileEntry:
    return TileEntry(tile.symbol, tile.name, tile.roles, colour=tile.look.colour)


def _without_aliases(
    entries: Sequence[TileEntry], allowed: bool
) -> tuple[list[TileEntry], dict[str, str]]:
    """Ground that differs from an earlier tile only in its symbol is a spelling of that tile."""
    first: dict[TileEntry, TileEntry] = {}
    aliases = {}
    for entry in entries:
        can_be_alias = allowed and entry.roles == ("floor",) and not entry.limits
        usual = first.setdefault(entry._replace(symbol="") if can_be_alias else entry, entry)
        if usual is not entry:
            aliases[entry.symbol] = usual.symbol
    return list(first.values()), aliases
