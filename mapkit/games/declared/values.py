"""Read the value of each key in a game's table, or raise an error that says what it must be."""

import os
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, cast

from mapkit.core.errors import MapkitError
from mapkit.core.grid import MAX_CELLS
from mapkit.core.options import parse_size
from mapkit.core.tiles import (
    MAX_JUMP,
    MAX_TILES,
    ROLE_MEANINGS,
    ROLE_NEEDS,
    Jump,
    Role,
    SpriteSheet,
)
from mapkit.core.words import listed, unknown_name, visible
from mapkit.formats.header import fields_of
from mapkit.formats.toml import blaming
from mapkit.games.declared.declaration import Distance, Numbers, Starts, TileEntry
from mapkit.games.roles.tiles import HEADINGS, ROLES_TO_WIN

_ROLES = list(ROLE_MEANINGS)
_TILE_KEYS = ("name", "is", "count", "key", "heading", "colour", "sprite")
_MAX_NUMBER = MAX_CELLS
_MAX_HEADER_LINES = 1000
_MAX_WORD = 32
_EVERYDAY_WORDS = {
    "floor": "empty ground space path",
    "solid": "wall obstacle",
    "player": "hero start spawn",
    "exit": "end finish stairs",
    "collect": "collectible collectable coin gold item pickup",
    "door": "gate lock",
    "deadly": "trap hazard spikes lava",
    "push": "box crate boulder pushable",
    "goal": "target",
    "patrol": "enemy monster guard",
    "ice": "slide slippery",
    "teleport": "portal warp teleporter",
    "one-way": "arrow",
    "breakable": "dirt destructible",
    "platform": "ledge",
    "ladder": "vine rope",
}
"""Words that people write for a role, which a spelling check would not match to it."""
_CANNOT_SHARE = {
    "solid": _ROLES,
    "player": ("push", "patrol", "deadly", "door", "collect", "key", "teleport", "breakable"),
    "door": ("floor", "push", "patrol", "goal"),
    "push": ("patrol",),
    "teleport": ("exit", "deadly", "collect", "key", "push", "patrol", "breakable"),
    "one-way": ("patrol",),
    "breakable": ("push", "patrol"),
}


def _refusal(expected: str, value: object) -> MapkitError:
    kinds: dict[type, str] = {dict: "a table", list: "a list" if value else "an empty list"}
    shown = kinds.get(type(value)) or (
        repr(value) if isinstance(value, str) else str(value).lower()
    )
    return MapkitError(f"it must be {expected}, not {visible(shown[:40])}")


def text(value: object) -> str:
    if not isinstance(value, str) or not value.strip() or not value.isprintable():
        raise _refusal("a line of text in quotes", value)
    return value


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise _refusal("true or false", value)
    return value


def _whole(value: object, most: int = _MAX_NUMBER, least: int = 0) -> int:
    if type(value) is not int or not least <= value <= most:
        raise _refusal(f"a whole number from {least} to {most:,}", value)
    return value


def _word(kind: str, value: object, words: Collection[str]) -> str:
    if not isinstance(value, str):
        raise _refusal(listed([f'"{word}"' for word in words], "or", len(words)), value)
    if value not in words:
        raise unknown_name(kind, value, words)
    return value


def _one_or_more(value: object, read: Callable[[object], str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(read, value if isinstance(value, list) and value else [value])))


def table_of(value: object, keys: Collection[str], example: str) -> dict[str, object]:
    if not isinstance(value, dict):
        raise _refusal(f"a table, such as {example}", value)
    for key in value:
        if key not in keys:
            raise unknown_name("key", key, keys)
    return value


def _extension(value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"(\.[\w+-]+)+", value):
        raise _refusal('a dot and some letters, such as ".map"', value)
    if value.lower() == ".toml":
        raise MapkitError("mapkit.toml would be taken for a map")
    return value.lower()


def _size(value: object) -> tuple[int, int]:
    try:
        width, height = parse_size(value if isinstance(value, str) else "")
    except ValueError:
        raise _refusal('a width and a height, such as "15x15"', value) from None
    if width * height > MAX_CELLS:
        raise MapkitError(f"a map has at most {MAX_CELLS:,} cells")
    return width, height


def _enclosed(value: object) -> object:
    if not (value is False or (isinstance(value, str) and value != "false")):
        raise _refusal('"border", "reach" or false', value)
    return value and _word("value", value, ("border", "reach"))


def _ground(value: object) -> str | None:
    word = _word("value", value, ("error", "floor", "solid"))
    return None if word == "error" else word


def _win(value: object) -> tuple[str, ...]:
    return _one_or_more(value, lambda item: _word("condition", item, ROLES_TO_WIN))


def _starts(value: object) -> tuple[Starts, ...]:
    if not isinstance(value, dict):
        raise _refusal('a table, such as { duel = ["1", "2"] }', value)
    for name in value:
        if not re.fullmatch("[a-z][a-z0-9-]{0,39}", name):
            raise _refusal("an option's name, in lower-case letters, digits and '-'", name)
    return tuple(Starts(name, _one_or_more(symbols, text)) for name, symbols in value.items())


def _distances(value: object) -> tuple[Distance, ...]:
    if not isinstance(value, list):
        raise _refusal("blocks, each headed [[games.NAME.distance]]", value)
    return tuple(map(_distance, value))


def _distance(value: object) -> Distance:
    keys = ("between", "more-than")
    table = table_of(value, keys, '{ between = ["hero", "stairs"], more-than = 10 }')
    _require(table, *keys)
    with blaming("'between'"):
        if not isinstance(pair := table["between"], list) or len(pair) != 2:
            raise _refusal('the names of two tiles, such as ["hero", "stairs"]', pair)
        between = text(pair[0]), text(pair[1])
    with blaming("'more-than'"):
        return Distance(between, _whole(table["more-than"]))


def _jump(value: object) -> Jump | None:
    if value is False:
        return None
    table = table_of(value, Jump._fields, "{ up = 3, across = 4 }")
    _require(table, *Jump._fields)
    with blaming("'up'"):
        up = _whole(table["up"], MAX_JUMP)
    with blaming("'across'"):
        return Jump(up, _whole(table["across"], MAX_JUMP))


def _separator(value: object) -> str:
    if value not in (",", ";", "\t", " ", ""):
        raise _refusal('",", ";", "\\t" or " "', value)
    return str(value)


def _header(value: object) -> tuple[str, ...]:
    patterns = [value] if isinstance(value, str) else value
    if not isinstance(patterns, list) or len(patterns) > _MAX_HEADER_LINES:
        raise _refusal('a pattern for each line, such as ["{width} {height}"]', value)
    for pattern in patterns:
        if not (isinstance(pattern, str) and pattern.replace("\t", " ").isprintable()):
            raise _refusal("one line of text in quotes", pattern)
        fields_of(pattern)
    return tuple(patterns)


def _embedded(value: object) -> dict[str, object]:
    if isinstance(value, bool):
        return {"embedded": value, "variables": ()}
    if not (isinstance(value, str | list) and value):
        raise _refusal('true, false or the names of the levels, such as ["map"]', value)
    return {"embedded": True, "variables": _one_or_more(value, text)}


STORAGE: Mapping[str, Callable[[object], Mapping[str, Any]]] = {
    "separator": lambda value: {"separator": _separator(value)},
    "cell-width": lambda value: {"cell_width": _whole(value, _MAX_WORD)},
    "header": lambda value: {"header": _header(value)},
    "footer": lambda value: {"footer": _flag(value)},
    "embedded": _embedded,
}
"""For each key about how levels are stored, the fields of `Storage` that its value gives."""

SETTINGS: Mapping[str, tuple[str, Callable[[object], Any]]] = {
    "title": ("title", text),
    "summary": ("summary", text),
    "extension": ("extensions", lambda value: _one_or_more(value, _extension)),
    "size": ("size", _size),
    "enclosed": ("enclosed", _enclosed),
    "in-border": ("in_border", lambda value: () if value == [] else _one_or_more(value, text)),
    "short-rows": ("short_rows", _ground),
    "other": ("other", _ground),
    "comment": ("comment", lambda value: "" if value == "" else text(value).lstrip()),
    "header-lines": ("header_lines", lambda value: _whole(value, _MAX_HEADER_LINES)),
    "several-levels": ("several_levels", _flag),
    "notation": ("notation", lambda value: _word("notation", value, ("plain", "sok"))),
    "starts": ("starts", _starts),
    "win": ("win", _win),
    "distance": ("distances", _distances),
    "wrap": ("wrap", _flag),
    "slide": ("slide", _flag),
    "jump": ("jump", _jump),
}
"""For each key, the field of the declaration and how to read it."""


def sheet(value: object, folder: str) -> SpriteSheet:
    table = table_of(value, SpriteSheet._fields, '{ image = "art/tiles.png", size = 16 }')
    _require(table, "image", "size")
    with blaming("'image'"):
        image = _path(table["image"], folder)
    with blaming("'size'"):
        size = _whole(table["size"], least=1)
    with blaming("'spacing'"):
        return SpriteSheet(image, size, _whole(table.get("spacing", 0)))


def _path(value: object, folder: str) -> str:
    return os.path.normpath(os.path.join(folder, text(value)))


def _sprite(value: object, folder: str) -> str | int:
    if value is False:
        return ""
    if type(value) not in (str, int):
        raise _refusal("a file's name in quotes, the number of a square, or false", value)
    return _path(value, folder) if isinstance(value, str) else _whole(value)


def tile_entries(value: object, folder: str, inherited: Sequence[TileEntry]) -> list[TileEntry]:
    """Read a `tiles` table. The paths of sprites are relative to `folder`."""
    if not isinstance(value, dict):
        raise _refusal("a table, headed [games.NAME.tiles]", value)
    refuse_too_many_tiles(len(value))
    earlier = {entry.symbol: entry for entry in inherited}
    for symbol in sorted(value, key=lambda key: not Numbers.of(key)):  # a number may change a range
        with blaming(f"'{symbol[:20]}'"):
            start = earlier.get(symbol) or _from_range(symbol, earlier.values())
            earlier[symbol] = _tile_entry(symbol, value[symbol], folder, start)
    return [earlier[symbol] for symbol in value]


def _from_range(symbol: str, entries: Collection[TileEntry]) -> TileEntry | None:
    ranges = (entry for entry in entries if entry.numbers and entry.numbers.holds(symbol))
    return next((entry._replace(symbol=symbol) for entry in ranges), None)


def refuse_too_many_tiles(count: int) -> None:
    if count > MAX_TILES:
        raise MapkitError(f"there are {count:,} tiles, but a game may have only {MAX_TILES}")


def _tile_entry(symbol: str, value: object, folder: str, earlier: TileEntry | None) -> TileEntry:
    """Read one tile. An entry without `is` changes the inherited tile instead of replacing it."""
    table = table_of(value, _TILE_KEYS, '{ name = "wall", is = "solid" }')
    readers: dict[str, Callable[[object], Any]] = {
        "name": text,
        "is": _roles,
        "count": _count,
        "key": text,
        "heading": lambda given: HEADINGS[_word("heading", given, HEADINGS)],
        "colour": _colour,
        "sprite": lambda given: _sprite(given, folder),
    }
    fields = {}
    for key, given in table.items():
        with blaming(f"'{key}'"):
            fields[key] = readers[key](given)
    if earlier is None or "is" in table:
        _require(table, "is")
        roles = fields.pop("is")
        earlier = TileEntry(symbol, " ".join(roles), roles)
    entry = earlier._replace(limits=fields.pop("count", earlier.limits), **fields)
    for key in dict.fromkeys(ROLE_NEEDS.values()):
        needing = [role for role, needed in ROLE_NEEDS.items() if needed == key]
        is_needed = any(role in entry.roles for role in needing)
        if is_needed and not getattr(entry, key):
            raise MapkitError(f"'{key}' must be given")
        if key in table and not is_needed:
            raise MapkitError(f"'{key}' is only for a tile that is a {listed(needing, 'or')}")
    least, most = entry.limits or (0, None)
    if "teleport" in entry.roles and (least > 2 or most == 1):
        raise MapkitError("'count': a level has none or two of a teleport")
    return entry


def _require(table: Mapping[str, object], *keys: str) -> None:
    for key in keys:
        if key not in table:
            raise MapkitError(f"'{key}' must be given")


def _role(value: object) -> str:
    for role, words in _EVERYDAY_WORDS.items():
        if value in words.split():
            raise MapkitError(f"unknown role '{value}'; did you mean '{role}'?")
    return _word("role", value, _ROLES)


def _roles(value: object) -> tuple[Role, ...]:
    roles = _one_or_more(value, _role)
    for role in roles:
        for other in roles:
            if other != role and other in _CANNOT_SHARE.get(role, ()):
                raise MapkitError(f"'{role}' and '{other}' cannot share a cell")
    # Everything stands on floor, so beside another role the word adds nothing.
    return cast(tuple[Role, ...], tuple(role for role in roles if role != "floor") or roles)


def _count(value: object) -> tuple[int, int | None]:
    typed = str(value).replace(" ", "") if type(value) in (str, int) else ""
    found = re.fullmatch(r"([0-9]{0,8})(\.\.)?([0-9]{0,8})", typed)
    if not found or not (found[1] or found[3]) or (found[3] and not found[2]):
        raise _refusal('a count such as "2", "1..", "..3" or "1..4"', value)
    least, most = int(found[1] or 0), found[3] if found[2] else found[1]
    if most and int(most) < least:
        raise MapkitError(f"no number is at least {least} and at most {most}")
    return least, int(most) if most else None


def _colour(value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", value):
        raise _refusal('a colour such as "#cc3333"', value)
    return (value if len(value) > 4 else "#" + "".join(2 * digit for digit in value[1:])).lower()
