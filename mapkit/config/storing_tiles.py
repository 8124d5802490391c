"""Change a declared game's table in `mapkit.toml`: a tile, the sheet, or how the player moves."""

import os
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import tomlkit
from tomlkit.items import InlineTable, KeyType, SingleKey

from mapkit.config.own_games import spellings, tile_table
from mapkit.config.project import Project
from mapkit.config.storing import Draft
from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.level import Level
from mapkit.core.registry import Registry
from mapkit.core.tiles import Movement, SpriteSheet, Tile
from mapkit.core.words import quote_symbol
from mapkit.formats.locations import relative_path


class TileChange(NamedTuple):
    symbol: str
    table: Mapping[str, Any]
    """All that the tile's line is to say, in the form that `tile_table` gives."""
    sheet: SpriteSheet | None
    is_new: bool = False


class GameDraft(Draft):
    """The `mapkit.toml` of a map, with its game's table ready to be changed."""

    def __init__(self, map_path: str, game: Game, games: Registry) -> None:
        super().__init__(map_path, game, games)
        self.name = own_name(game, self.project)
        """The game that the map is of after the change."""
        self._declared = self._game_table(game)

    def _game_table(self, game: Game) -> Any:
        """The game's table in this file. One from elsewhere gets a table that is `like` it."""
        if self.name not in self.toml.get("games", {}):
            added: dict[str, object] = {"like": game.name}
            if game.title != game.name:
                added |= {"title": game.title, "summary": game.summary}
            if self.name != game.name:
                claimed = (e for e in game.extensions if self.project.games.for_filename(e) is game)
                if extensions := list(claimed):
                    added["extension"] = extensions
            self.append(tomlkit.dumps({"games": {self.name: added}}))
        return self.toml["games"][self.name]


class MovementDraft(GameDraft):
    """The `mapkit.toml` of a map, with a change to how the player moves that is not yet written."""

    def __init__(self, map_path: str, level: Level, movement: Movement, games: Registry) -> None:
        super().__init__(map_path, level.game, games)
        before, table = level.tiles.movement, self._declared
        if movement.wrap != before.wrap:
            table["wrap"] = movement.wrap
        if movement.slide != before.slide:
            table["slide"] = movement.slide
        if movement.jump and table.get("jump"):
            for key, tiles in movement.jump._asdict().items():
                table["jump"][key] = tiles  # key by key, so that their comments stay
        elif movement.jump != before.jump:
            table["jump"] = _inline(movement.jump._asdict()) if movement.jump else False


class TileDraft(GameDraft):
    """The `mapkit.toml` of a map, with a change to a tile that is not yet written."""

    def __init__(self, map_path: str, level: Level, change: TileChange, games: Registry) -> None:
        super().__init__(map_path, level.game, games)
        self._tiles = tiles = level.tiles
        if change.sheet and change.sheet != tiles.sheet:
            sheet = {key: value for key, value in change.sheet._asdict().items() if value}
            self._declared["sheet"] = _inline(sheet | {"image": self._relative(sheet["image"])})
        tile = next((tile for tile in tiles if change.symbol in spellings(tiles, tile)), None)
        if tile is None:
            self._put_tile(change.symbol, {}, change.table)
        elif change.is_new:
            raise MapkitError(f"{quote_symbol(change.symbol)} is already the tile '{tile.name}'")
        else:
            self._change_tile(tile, change.table)
        if self.name != level.game.name:
            self._take_over(level.game, map_path)

    def _change_tile(self, tile: Tile, table: Mapping[str, Any]) -> None:
        before = tile_table(self._tiles, tile)
        for symbol in spellings(self._tiles, tile) if table != before else ():
            self._put_tile(symbol, before, table)
        old, new = before["name"], table.get("name", before["name"])
        for files in self._sprite_files():
            if tile.slug in files and table.get("sprite") != before.get("sprite"):
                del files[tile.slug]  # it would hide the picture that was just chosen
            elif tile.slug in files and new != old:
                files[new.replace(" ", "-")] = files.pop(tile.slug)
        others = [(other, tile_table(self._tiles, other)) for other in self._tiles if other != tile]
        if new != old and all(line["name"] != old for _, line in others):
            for door, line in others:
                if line.get("key") == old:
                    self._put_tile(door.symbol, line, line | {"key": new})
            self._rename_in_settings(old, new)

    def _rename_in_settings(self, old: str, new: str) -> None:
        def renamed(name: str) -> str:
            return new if name == old else name

        def in_pattern(pattern: str) -> str:
            return pattern.replace(f"{{{old}.", f"{{{new}.")

        for distance in self._declared.get("distance", ()):
            _change_texts(distance, "between", renamed)
        _change_texts(self._declared, "in-border", renamed)
        _change_texts(self._declared, "header", in_pattern)

    def _put_tile(self, symbol: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
        """Change the keys that differ. A tile from a range or another table gets a whole line."""
        if "tiles" not in self._declared:
            self._declared["tiles"] = tomlkit.table()
        lines = self._declared["tiles"]
        line = lines.get(symbol, {})
        known = before if "is" in line else {}
        changed = {key: value for key, value in after.items() if (key, value) not in known.items()}
        if isinstance(sprite := changed.get("sprite"), str):
            changed["sprite"] = self._relative(sprite) if sprite else False
        dropped = [key for key in line if key in before and key not in after]
        if symbol not in lines:
            lines[SingleKey(symbol, KeyType.Basic)] = _inline(changed)
        elif isinstance(line, InlineTable):
            kept = {key: value for key, value in line.items() if key not in dropped}
            lines[symbol] = _inline(kept | changed)
        else:
            line.update(changed)
            for key in dropped:
                del line[key]

    def _sprite_files(self) -> Iterator[Any]:
        """The `sprite-files` tables of this file that apply to the map."""
        here = len(self.project.documents) - 1
        blocks = (self.toml["files"][index] for number, index in self.matches if number == here)
        for table in (self.toml, self.toml.get(self.game.name, {}), *blocks):
            yield table.get("sprite-files", {})

    def _take_over(self, preset: Game, map_path: str) -> None:
        """Give the new game the preset's settings and maps."""
        if preset.name in self.toml and self.name not in self.toml:
            self.append(tomlkit.dumps({self.name: self.toml[preset.name].unwrap()}))
        for block in self.toml.get("files", ()):
            if block.get("game") == preset.name:
                block["game"] = self.name
        project = self.checked()
        game = project.game(project.matches(map_path)) or project.games.for_filename(map_path)
        if game is None or game.name != self.name:
            self.add_block(game=self.name)

    def _relative(self, path: str) -> str:
        return relative_path(path, os.path.dirname(self.path)).replace(os.sep, "/")


def own_name(game: Game, project: Project) -> str:
    """The name of the table that holds a game's changes. A preset's name cannot be taken."""
    name = game.name
    if project.own_games.built_in.find(name):
        while project.games.find(name):
            name = f"my-{name}"
    return name


def _change_texts(table: Any, key: str, change: Callable[[str], str]) -> None:
    """Apply `change` to a key's text, or to each text of its list. What stays is not rewritten."""
    is_list = isinstance(given := table.get(key, []), list)
    holder = given if is_list else table
    for place in range(len(given)) if is_list else [key]:
        if (text := change(holder[place])) != holder[place]:
            holder[place] = text


def _inline(table: Mapping[str, Any]) -> Any:
    """An inline table, spaced as in the docs."""
    pairs = (f"{key} = {tomlkit.item(value).as_string()}" for key, value in table.items())
    return tomlkit.value(f"{{ {', '.join(pairs)} }}")
