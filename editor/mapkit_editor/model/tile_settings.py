"""Change a game's table from the editor: set or add a tile, or declare the game."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from mapkit.config.own_games import heading_named, heading_words, is_declared, tile_table
from mapkit.config.storing_tiles import TileChange, TileDraft, own_name
from mapkit.core.errors import MapkitError
from mapkit.core.level import Level
from mapkit.core.map_file import MapFile
from mapkit.core.options import Option
from mapkit.core.parts import format_of
from mapkit.core.text import Text
from mapkit.core.tiles import ROLE_MEANINGS, ROLE_NEEDS, SpriteSheet, roles_that_suit
from mapkit.core.words import quote_symbol, visible
from mapkit.formats.level_io import map_bytes, read_map
from mapkit.games import BUILT_IN
from mapkit.play.menus import Field
from mapkit.render.own_sprites import load_skin
from mapkit.render.skin import Skin
from mapkit_editor.model import storage
from mapkit_editor.model.document import Document
from mapkit_editor.model.session import Session
from mapkit_editor.model.workspace import NEW_GAME_ADVICE, Notice, Workspace

_AND = " + "
"""Joins the roles of a tile that has several."""
_NEVER_ON_ICE = {"floor", "solid", "ice", "teleport", "deadly"}
"""The roles that ice beneath would not change."""
_STOPS_ON_ALL_ICE = {"exit", "one-way", "door", "goal"}
"""The roles that need ice of their own even where all plain floor is ice."""


class Trial(NamedTuple):
    """What a change would make of `mapkit.toml` and of the map."""

    draft: TileDraft
    level: Level
    skin: Skin


class TileSettings:
    """The form for the tile that is spelled `symbol`, or for a new one if there is none."""

    def __init__(self, session: Session, space: Workspace, symbol: str | None) -> None:
        document = space.document
        if not has_tile_settings(document):
            raise MapkitError(f"the tiles of {document.game.title} are fixed by its rules")
        self._session, self._space, tiles = session, space, document.tiles
        self.path = document.path or os.path.join(document.folder, document.name)
        tables = {tile.symbol: tile_table(tiles, tile) for tile in tiles}
        self.is_new = symbol not in tables
        table = {"is": "floor"} if symbol is None or self.is_new else tables[symbol]
        self.sheet = tiles.sheet
        self.sprite: str | int | None = table.get("sprite")
        """A file's full path, a square of the sheet, "" for a drawing, or None by default."""
        own = [table["is"]] if isinstance(table["is"], str) else table["is"]
        above_ice = [role for role in own if role != "ice"]
        is_on_ice = 0 < len(above_ice) < len(own) and _NEVER_ON_ICE.isdisjoint(above_ice)
        role = _AND.join(above_ice if is_on_ice else own)
        self._has_ice, self._slides = bool(tiles.with_role("ice")), tiles.movement.slide
        keys = [tables[tile.symbol]["name"] for tile in tiles if "key" in tile.roles]
        roles = roles_that_suit(has_jump=bool(tiles.movement.jump))
        fields = [
            _field("symbol", symbol, "How the tile is written in a map file"),
            _field("name", table.get("name"), "What the palette and the messages call it"),
            _field("role", role, "What the tile does in play", [*roles, role]),
            Field.of(Option("on-ice", False, "The player slides on over its cell"), is_on_ice),
            _field("key", table.get("key"), "The tile that opens this door", keys),
            _field("heading", table.get("heading"), "The way that it points", heading_words()),
            _field("count", table.get("count"), "How many a map has: 2, 1.., ..3 or 1..4"),
            _field("colour", table.get("colour"), "Such as #cc3333. Empty for mapkit's choice"),
        ]
        self.fields = {field.option.name: field for field in fields}
        self._proposed_heading = None if "heading" in table else self.fields["heading"].text
        self.follow_symbol()

    @property
    def symbol(self) -> str:
        typed = self.fields["symbol"].text
        if not self.is_new:
            return typed
        return typed.strip() or typed[:1]  # a space can be a tile

    @property
    def roles(self) -> list[str]:
        is_on_ice = self.fields["on-ice"].text == "on" and self.applies("on-ice")
        return [*self._chosen_roles, "ice"] if is_on_ice else self._chosen_roles

    @property
    def _chosen_roles(self) -> list[str]:
        return self.fields["role"].text.split(_AND)

    @property
    def meaning(self) -> str:
        return " ".join(text for role, text in ROLE_MEANINGS.items() if role in self.roles)

    @property
    def picture(self) -> str:
        """Where the tile's picture comes from, in words."""
        if self.sprite and isinstance(self.sprite, str):
            return visible(os.path.basename(self.sprite))
        return "Drawn by mapkit" if self.square is None else f"Square {self.square} of the sheet"

    @property
    def square(self) -> int | None:
        if self.sprite is None and self.sheet and self.symbol.isdecimal():
            return int(self.symbol)
        return self.sprite if isinstance(self.sprite, int) else None

    @property
    def destination(self) -> str:
        """A sentence that says where the change will be kept."""
        game = self._space.document.game
        name = own_name(game, self._session.loader().project(self.path))
        if name == game.name:
            return f"Kept in mapkit.toml, for every map of {visible(game.title)}."
        return f"Kept in mapkit.toml as a game of your own, '{name}', which is like {game.title}."

    def applies(self, name: str) -> bool:
        """Whether the form shows this field. Some are only for certain roles."""
        roles = set(self._chosen_roles)
        if name == "on-ice":
            is_offered = self._has_ice or (self._slides and bool(roles & _STOPS_ON_ALL_ICE))
            return is_offered and not roles & _NEVER_ON_ICE
        needing = [role for role, needed in ROLE_NEEDS.items() if needed == name]
        return not needing or any(role in roles for role in needing)

    def follow_symbol(self) -> None:
        """Propose the heading that the symbol shows, as `<` does, until another is chosen."""
        field = self.fields["heading"]
        if field.text == self._proposed_heading:
            field.text = self._proposed_heading = heading_named(self.symbol) or field.text

    def use_square(self, sheet: SpriteSheet, square: int) -> None:
        """Take a square. Where cells are words, its number is a new tile's likeliest symbol."""
        has_words = not format_of(self._space.document.game).one_character_tiles
        if self.is_new and has_words and not self.symbol:
            self.fields["symbol"].text = str(square)
        self.sheet, self.sprite = sheet, None
        if self.square != square:
            self.sprite = square

    def use_drawing(self) -> None:
        self.sprite = None
        if self.square is not None:
            self.sprite = ""

    def trial_job(self) -> Callable[[], Trial]:
        """Read the form, and return a job for any thread that tries it out and writes nothing."""
        document = self._space.document
        file, level, change = document.file(), document.level(), self._change()
        return lambda: _try_out(self.path, file, level, change)

    def keep(self) -> None:
        """Write the tile into `mapkit.toml`, and choose it to paint with."""
        draft = self.trial_job()().draft
        path, space = draft.write(), self._space
        self._session.follow_table(space, draft.name)
        for tile in space.document.tiles:
            if tile.symbol == self.symbol:
                space.choose_tile(tile)
        space.message = f"Saved the tile {quote_symbol(self.symbol)} in {visible(path)}"

    def _change(self) -> TileChange:
        if self.is_new and not self.symbol:
            raise MapkitError("type the symbol that stands for the tile in a map file")
        typed = {name: field.text.strip() for name, field in self.fields.items()}
        roles = self.roles
        table: dict[str, Any] = {
            "name": typed["name"] or " ".join(self._chosen_roles),
            "is": roles[0] if len(roles) == 1 else roles,
        }
        for name in ("count", "key", "heading", "colour"):
            if typed[name] and self.applies(name):
                table[name] = typed[name]
        if self.applies("key") and not typed["key"]:
            raise MapkitError("choose the key that opens it: a tile whose role is key")
        if self.sprite is not None:
            table["sprite"] = self.sprite
        return TileChange(self.symbol, table, self.sheet, self.is_new)


def declare_game(session: Session, path: str, shown: str) -> None:
    """Add the tables that the user was `shown` to `mapkit.toml`, and open the map."""
    proposal = storage.proposal_for(path)
    if proposal is None or proposal.text != shown:
        raise MapkitError("the maps or mapkit.toml have changed meanwhile; open the map again")
    proposal.draft.write()
    session.files_changed()
    session.open(path)
    assert session.current
    session.current.notice = Notice(NEW_GAME_ADVICE)


def has_tile_settings(document: Document) -> bool:
    return is_declared(document.game)


def unknown_symbols(document: Document, counts: Sequence[int]) -> dict[int, str]:
    """By their codes, the symbols in the map that could be declared as tiles."""
    if not has_tile_settings(document):
        return {}
    codes = (code for code, n in enumerate(counts) if n and code not in document.tiles.by_code)
    symbols = {code: document.level().symbol(code) for code in codes}
    return {code: symbol for code, symbol in symbols.items() if symbol and symbol.isprintable()}


def _field(name: str, text: str | None, help: str, choices: Sequence[str] = ()) -> Field:
    text = text or next(iter(choices), "")
    return Field(Option(name, "", help, choices=tuple(dict.fromkeys(choices))), text)


def _try_out(path: str, file: MapFile, level: Level, change: TileChange) -> Trial:
    try:
        draft = TileDraft(path, level, change, BUILT_IN)
        project = draft.checked()
    except MapkitError as error:
        # The dialog already shows which file, game and table the mistake is in.
        raise MapkitError(str(error).rpartition("'tiles': ")[2]) from None
    game = project.games.named(draft.name)
    settings = project.settings(game, project.matches(path))
    settings = replace(settings, options=settings.options.updated(level.options.changed()))
    levels = read_map(Text.decode(map_bytes(file)), game, settings, path, path).levels
    level = levels[min(file.index, len(levels) - 1)]
    choice = settings.sprites, settings.sprite_files, settings.black_is_transparent
    return Trial(draft, level, load_skin(level, *choice).skin)
