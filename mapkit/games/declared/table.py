"""From `[games.NAME]` tables to declarations: follow `like`, and refuse what cannot work."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cache

from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.tiles import roles_that_suit
from mapkit.core.words import listed, unknown_name, visible
from mapkit.formats.toml import blaming, parse_toml
from mapkit.games.declared import values
from mapkit.games.declared.declaration import Declaration, TileEntry
from mapkit.games.declared.inheritance import can_be_parent
from mapkit.games.declared.storage_checks import check_spellings, check_storage
from mapkit.games.roles.tiles import ROLES_TO_WIN

_PRESETS = os.path.join(os.path.dirname(__file__), "presets")
_KEYS = ("like", *values.SETTINGS, *values.STORAGE, "sheet", "tiles")
_NAME = re.compile(r"\w[\w-]{0,39}")
_MAX_LIKES = 32
_STAND_INS = {"floor": " .0_-", "solid": "#X1%\N{FULL BLOCK}"}
"""Spellings for the tile that `other` reads a character as, if the table has no such tile."""


def preset_text(name: str) -> str:
    with open(os.path.join(_PRESETS, f"{name}.toml"), encoding="utf-8") as file:
        return file.read()


@cache
def presets() -> dict[str, Declaration]:
    names = sorted(file[: -len(".toml")] for file in os.listdir(_PRESETS) if file.endswith(".toml"))
    tables = {name: parse_toml(preset_text(name))["games"][name] for name in names}
    return read_tables(tables, _PRESETS, {}, [])


def read_tables(
    tables: Mapping[str, object],
    folder: str,
    earlier: Mapping[str, Declaration],
    built_in: Sequence[Game],
) -> dict[str, Declaration]:
    """Declare one file's games. Each may be like another of them, an earlier or a built-in one."""
    done: dict[str, Declaration] = {}

    def declare(name: str, via: tuple[str, ...]) -> Declaration:
        if name in done:
            return done[name]
        with blaming(f"[games.{name}]"):
            _check_name(name, tables.keys() | earlier.keys(), built_in)
            table = values.table_of(tables[name], _KEYS, f"[games.{name}]")
            with blaming("'like'"):
                like = values.text(table["like"]) if "like" in table else None
                # A table that is like its own name adds to the game of a file that it extends.
                is_here = like in tables and not (like == name and name in earlier)
                if is_here and like in (*via, name):
                    loop = " is like ".join([*via, name, like][(*via, name).index(like) :])
                    raise MapkitError(f"it makes a loop: {visible(loop)}")
                if len(via) > _MAX_LIKES:
                    raise MapkitError(f"it leads through more than {_MAX_LIKES} games")
                start = Declaration(name)
                if like and not is_here:
                    others = [other for other in (*earlier, *tables) if other != name]
                    start = earlier.get(like) or _like_built_in(like, built_in, others)
        if like and is_here:
            start = declare(like, (*via, name))
        with blaming(f"[games.{name}]"):
            done[name] = _extended(start._replace(name=name, title="", summary=""), table, folder)
        return done[name]

    return {name: declare(name, ()) for name in tables}


def _check_name(name: str, declared: set[str], built_in: Sequence[Game]) -> None:
    if not _NAME.fullmatch(name):
        raise MapkitError("a game's name is up to 40 letters, digits, '_' and '-'")
    for game in built_in:
        if game.name.lower() == name.lower():
            raise MapkitError(f"'{game.name}' is a built-in game; give yours another name")
    for other in declared:
        if other != name and other.lower() == name.lower():
            raise MapkitError(f"the name differs from '{other}' only in letter case")


def _like_built_in(name: str, built_in: Sequence[Game], declared: Sequence[str]) -> Declaration:
    usable = [game.name for game in built_in if can_be_parent(game)]
    game = next((game for game in built_in if game.name == name), None)
    if game is None:
        raise unknown_name("game", name, [*usable, *declared])
    if name not in usable:
        others = listed([*usable, "another declared game"], "or")
        raise MapkitError(f"{name} has rules that no table can say; start from {others}")
    return Declaration(
        name,
        parent=game,
        parent_tiles=tuple(map(TileEntry.of, game.tiles(game.configure()))),
        strict_blank_lines=True,
        extensions=game.extensions,
        enclosed="border",
    )


def _extended(start: Declaration, table: Mapping[str, object], folder: str) -> Declaration:
    changes = {}
    for key, (field, read) in values.SETTINGS.items():
        if key in table:
            with blaming(f"'{key}'"):
                changes[field] = read(table[key])
    if "sheet" in table:
        with blaming("'sheet'"):
            changes["sheet"] = values.sheet(table["sheet"], folder)
    for key, read_fields in values.STORAGE.items():
        if key in table:
            with blaming(f"'{key}'"):
                start = start._replace(storage=start.storage._replace(**read_fields(table[key])))
    with blaming("'tiles'"):
        added = values.tile_entries(table.get("tiles", {}), folder, start.tiles)
        tiles = {entry.symbol: entry for entry in (*start.tiles, *added)}
        declaration = _with_stand_in(start._replace(**changes, tiles=tuple(tiles.values())))
        check_spellings(declaration)
        _check_tiles(declaration.entries)
    check_storage(declaration)
    _check_movement(declaration)
    _check_settings(declaration)
    return declaration


def _with_stand_in(declaration: Declaration) -> Declaration:
    role, entries = declaration.other, declaration.entries
    if role is None or any(entry.roles == (role,) for entry in entries):
        return declaration
    taken = {entry.symbol for entry in entries}
    spellings = _STAND_INS[role].strip() if declaration.storage.separator else _STAND_INS[role]
    free = [symbol for symbol in spellings if symbol not in taken]
    name = "wall" if role == "solid" else role
    stand_in = [TileEntry(symbol, name, (role,)) for symbol in free[:1]]
    return declaration._replace(tiles=(*declaration.tiles, *stand_in))


def _check_tiles(entries: Sequence[TileEntry]) -> None:
    values.refuse_too_many_tiles(len(entries))
    keys = [entry.name for entry in entries if "key" in entry.roles]
    for entry in entries:
        with blaming(f"'{entry.symbol}': 'key'"):
            if entry.key and not keys:
                raise MapkitError(f"there is no key '{entry.key}': no tile has is = \"key\"")
            if entry.key and entry.key not in keys:
                raise unknown_name("key tile", entry.key, keys)
    if not any("floor" in entry.roles for entry in entries):
        raise MapkitError('a game needs a tile with is = "floor"')


def _check_movement(declaration: Declaration) -> None:
    """Refuse ways of moving that cannot be mixed."""
    if declaration.jump:
        reason = "has no meaning in a game with 'jump', which is seen from the side"
        keys = {"wrap": declaration.wrap, "slide": declaration.slide}
        if key := next((key for key, is_set in keys.items() if is_set), None):
            raise MapkitError(f"'{key}': it {reason}")
    else:
        reason = "needs a game that is seen from the side: add jump = { up = 3, across = 4 }"
    suitable = roles_that_suit(has_jump=bool(declaration.jump))
    for entry in declaration.entries:
        if role := next((role for role in entry.roles if role not in suitable), None):
            raise MapkitError(f"'tiles': '{entry.symbol}': 'is': '{role}' {reason}")
    if declaration.wrap and declaration.enclosed and not declaration.in_border:
        raise MapkitError(
            f"'wrap': enclosed = \"{declaration.enclosed}\" keeps the player from every edge; "
            "set enclosed = false"
        )


def _check_border(declaration: Declaration, names: Sequence[str]) -> None:
    if declaration.in_border and declaration.enclosed != "border":
        raise MapkitError('it needs enclosed = "border"')
    for name in declaration.in_border:
        if name not in names:
            raise unknown_name("tile", name, names)


def _check_settings(declaration: Declaration) -> None:
    entries, roles = declaration.entries, declaration.roles
    needs: list[tuple[str, str]] = [("win", ROLES_TO_WIN[way]) for way in declaration.win or ()]
    needs += [("enclosed", "solid")] if declaration.enclosed else []
    needs += [("short-rows", declaration.short_rows)] if declaration.short_rows else []
    for key, role in needs:
        if role not in roles:
            raise MapkitError(f"'{key}': it needs a tile with is = \"{role}\"")
    for entry in entries:
        if isinstance(entry.sprite, int) and not declaration.sheet:
            with blaming(f"'tiles': '{entry.symbol}': 'sprite'"):
                raise MapkitError("a number is a square of the game's 'sheet', but it has none")
    names = [entry.name for entry in entries]
    for distance in declaration.distances:
        for name in distance.between:
            if name not in names:
                with blaming("'distance': 'between'"):
                    raise unknown_name("tile", name, names)
    with blaming("'in-border'"):
        _check_border(declaration, names)
    _check_starts(declaration)
    ground = {entry.symbol for entry in entries if entry.roles in (("floor",), ("solid",))}
    if declaration.comment and ground.issuperset(declaration.comment):
        raise MapkitError(f"'comment': a row of the map may start with '{declaration.comment}' too")


def _check_starts(declaration: Declaration) -> None:
    floors = [entry.symbol for entry in declaration.tiles if entry.roles == ("floor",)]
    with blaming("'starts'"):
        if declaration.starts and (declaration.parent or "player" not in declaration.roles):
            raise MapkitError("it needs a game with a player, that is like no built-in game")
        for symbol in (symbol for starts in declaration.starts for symbol in starts.symbols):
            if symbol not in floors[1:]:
                raise MapkitError(f"'{symbol}' is no floor tile, or is the game's usual floor")
