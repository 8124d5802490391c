"""The games that `[games.NAME]` tables add to the built-in ones."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.registry import Registry
from mapkit.core.tiles import Tile, Tileset

if TYPE_CHECKING:  # most projects declare no game, and start sooner without the code for one
    from mapkit.games.declared.declaration import Declaration
    from mapkit.games.declared.tiles import DeclaredTiles

_HEADING_SIGNS = {
    "up": ("up", "^", "north", "↑"),
    "down": ("down", "v", "south", "↓"),
    "left": ("left", "<", "west", "←"),
    "right": ("right", ">", "east", "→"),
}


class OwnGames(NamedTuple):
    built_in: Registry
    declarations: Mapping[str, "Declaration"] = {}
    owners: Mapping[str, str] = {}
    """For each extension that a table names, the name of its game."""
    tables: Mapping[str, Mapping[str, Any]] = {}
    """The tables as typed. One that is `like` an earlier one of its name is merged with that."""

    def plus(self, tables: object, folder: str) -> "OwnGames":
        """Add one file's `games` tables, which replace earlier games of the same name."""
        if not isinstance(tables, dict):
            raise MapkitError("'games' must be tables: write [games.NAME]")
        if not tables:
            return self
        from mapkit.games.declared.table import presets, read_tables

        added = read_tables(tables, folder, {**presets(), **self.declarations}, [*self.built_in])
        declarations = {**self.declarations, **added}
        owners: dict[str, str] = {}
        for name, declaration in added.items():
            for extension in declaration.extensions if "extension" in tables[name] else ():
                if owners.setdefault(extension, name) != name:
                    taken = f"'{extension}' is already that of {owners[extension]}"
                    raise MapkitError(f"[games.{name}]: 'extension': {taken}")
        kept = {e: name for e, name in self.owners.items() if e in declarations[name].extensions}
        whole = {
            name: _joined(self.tables[name], table) if table.get("like") == name else table
            for name, table in tables.items()
        }
        return OwnGames(self.built_in, declarations, kept | owners, {**self.tables, **whole})

    def registry(self) -> Registry:
        if not self.declarations:
            return self.built_in
        from mapkit.games.declared.game import game_of

        games = {name: game_of(declaration) for name, declaration in self.declarations.items()}
        claims = {extension: games[name] for extension, name in self.owners.items()}
        return self.built_in.plus([*games.values()], claims)

    def sprite_files(self, game: Game) -> dict[str, str]:
        """The paths of the sprites that a game's table names, by tile."""
        declaration = self.declarations.get(game.name)
        if declaration is None:
            return {}
        paths = {e.symbol: e.sprite for e in declaration.tiles if isinstance(e.sprite, str)}
        tiles = game.tiles(game.configure())
        return {tile.slug: paths[tile.symbol] for tile in tiles if tile.symbol in paths}

    def toml(self, game: Game) -> str:
        """The game's table as text that a user can copy into `mapkit.toml`."""
        from mapkit.games.declared.inheritance import can_be_parent
        from mapkit.games.declared.table import preset_text, presets

        if game.name in self.tables:
            return _as_toml(game.name, self.tables[game.name])
        if game.name in presets():
            note = "# To change it, copy this into mapkit.toml under a name of your own.\n"
            return note + preset_text(game.name)
        message = f"{game.name} is not declared in TOML"
        if can_be_parent(game):
            message += f'; a table can start from it with like = "{game.name}"'
        raise MapkitError(message)


def is_declared(game: Game) -> bool:
    """Whether a table declares the game: the user's own, or a preset."""
    return bool(game.fingerprint)


def heading_words() -> list[str]:
    from mapkit.games.roles.tiles import HEADINGS

    return list(HEADINGS)


def heading_named(*signs: str) -> str | None:
    """The heading, such as `left`, that a symbol or word stands for. The first known sign wins."""
    ways = (way for sign in signs for way, known in _HEADING_SIGNS.items() if sign.lower() in known)
    return next(ways, None)


def tile_table(tiles: Tileset, tile: Tile) -> dict[str, Any]:
    """All that a declared game says of a tile, as its line would.

    A sprite has its full path, and `sprite = false` is an empty one, since False equals square 0.
    """
    from mapkit.games.roles.tiles import HEADINGS

    declared = cast("DeclaredTiles", tiles)
    entry, limits = declared.entry(tile), declared.entry(tile).limits
    if entry in declared.declaration.parent_tiles and (tile.minimum or tile.maximum is not None):
        limits = tile.minimum, tile.maximum  # a line for a built-in tile replaces these too
    table = {
        "name": entry.name,
        "is": entry.roles[0] if len(entry.roles) == 1 else list(entry.roles),
        "count": limits and _count_text(*limits),
        "key": entry.key,
        "heading": next((word for word, way in HEADINGS.items() if way == entry.heading), None),
        "colour": entry.colour,
        "sprite": entry.sprite,
    }
    return {key: value for key, value in table.items() if value is not None}


def spellings(tiles: Tileset, tile: Tile) -> list[str]:
    """The symbols that mean this tile of a declared game, its usual one first."""
    aliases = cast("DeclaredTiles", tiles).aliases
    return [tile.symbol, *(alias for alias, usual in aliases.items() if usual == tile.symbol)]


def _count_text(least: int, most: int | None) -> str:
    return str(least) if least == most else f"{least}..{'' if most is None else most}"


def _joined(earlier: Mapping[str, Any], table: Mapping[str, Any]) -> dict[str, Any]:
    """Merge `table` into the earlier table that it is `like`."""
    tiles = dict(earlier.get("tiles", {}))
    for symbol, tile in table.get("tiles", {}).items():
        tiles[symbol] = tile if "is" in tile else {**tiles.get(symbol, {}), **tile}
    return {**earlier, **{key: table[key] for key in table if key != "like"}, "tiles": tiles}


def _as_toml(name: str, table: Mapping[str, Any]) -> str:
    """A game's table as TOML, with one line for each tile."""
    import tomlkit

    tiles = tomlkit.table()
    for symbol, tile in table.get("tiles", {}).items():
        line = tomlkit.inline_table()
        line.update(tile)
        tiles[symbol] = line
    return tomlkit.dumps({"games": {name: {**table, "tiles": tiles} if tiles else table}})
