"""Read one `mapkit.toml`, and those that it extends, refusing whatever is not understood."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from mapkit.config.own_games import OwnGames
from mapkit.config.patterns import Patterns
from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.registry import FATAL_RULES, Registry
from mapkit.core.text import Text
from mapkit.core.words import unknown_name, visible
from mapkit.formats.disk import file_id, read_linked_file
from mapkit.formats.locations import CONFIG_NAME, stays_within
from mapkit.formats.toml import blaming, parse_toml

CONFIG_VERSION = 1

SHARED_KEYS: dict[str, tuple[type, str]] = {
    "strict": (bool, "true or false"),
    "ignore": (list, "a list of rule names"),
    "sprites": (str, "the path of a folder"),
    "sprite-files": (dict, "a table of tile names and file names"),
    "black-is-transparent": (bool, "true or false"),
}
"""Allowed at the top of the file, in each game's table and in a `[[files]]` block."""

_TOP_KEYS = ("version", "extends", "exclude", "files", "games")
_BLOCK_KEYS = ("match", "game", "set", "expect", *SHARED_KEYS)
_MAX_EXTENDS = 32

Table = dict[str, Any]
Unsaved = Mapping[str, bytes]
"""Bytes to use in place of some files' own, by their absolute paths."""


class Choices(NamedTuple):
    """The settings in one table: the top of the file, a game's table or a `[[files]]` block."""

    shared: Table
    options: Mapping[str, object]
    game: Game | None = None
    expect: str | None = None


class Block(NamedTuple):
    patterns: Patterns
    choices: Choices


class Document(NamedTuple):
    """One parsed `mapkit.toml`."""

    path: str
    games: Registry
    """The built-in games, and those that this file or one that it extends declares."""
    own_games: OwnGames
    top: Choices
    tables: Mapping[str, Choices]
    """Each game's table of options, by the game's name."""
    exclude: Patterns
    blocks: list[Block]


def read_documents(
    path: str, games: Registry, unsaved: Unsaved | None = None, via: tuple[str, ...] = ()
) -> list[Document]:
    """Read a file and the chain of files that it extends. The base of the chain comes first.

    If `unsaved` has the file's bytes, the file need not exist.
    """
    with _blaming_file(path, via, games):
        table = _parse(path, unsaved.get(path) if unsaved else None)
        base = _base_of(path, table.pop("extends", None), via)
    earlier = read_documents(base, games, unsaved, (*via, path)) if base else []
    with _blaming_file(path, via, games):
        return [
            *earlier,
            _document(path, table, earlier[-1].own_games if earlier else OwnGames(games)),
        ]


@contextmanager
def _blaming_file(path: str, via: tuple[str, ...], games: Registry) -> Iterator[None]:
    """Name the file in a mistake. A stray file from outside the project is not quoted."""
    with blaming(path):
        try:
            yield
        except (MapkitError, ValueError):
            if not via or stays_within(path, os.path.dirname(via[0])) or _is_settings(path, games):
                raise
            raise MapkitError(
                "'extends' names this file, but it is not a mapkit.toml; "
                "it lies outside the project, so it is not shown"
            ) from None


def _is_settings(path: str, games: Registry) -> bool:
    """Whether a file has our name, or is TOML of which at least half the keys are ours."""
    if os.path.basename(os.path.realpath(path)) == CONFIG_NAME:
        return True
    try:
        keys = _parse(path).keys()
    except (MapkitError, ValueError):
        return False
    ours = keys & {*_TOP_KEYS, *SHARED_KEYS, *(game.name for game in games)}
    return 2 * len(ours) >= len(keys)


def _parse(path: str, data: bytes | None = None) -> Table:
    table = parse_toml(Text.decode(read_linked_file(path) if data is None else data).string)
    version = table.pop("version", CONFIG_VERSION)
    if version == str(CONFIG_VERSION):
        raise MapkitError(f"'version' is a number: drop the quotes, as in `version = {version}`")
    if version != CONFIG_VERSION:
        raise MapkitError(f"this mapkit reads `version = {CONFIG_VERSION}`, not {version!r}")
    return table


def _base_of(path: str, extends: object, via: tuple[str, ...]) -> str | None:
    if extends is None:
        return None
    if not isinstance(extends, str):
        raise MapkitError("'extends' must be the path of a file")
    base = os.path.abspath(os.path.join(os.path.dirname(path), extends))
    if not os.path.isfile(base):
        raise MapkitError(f"'extends': there is no file {visible(base)}")
    if file_id(base) in map(file_id, (*via, path)):
        raise MapkitError(f"'extends' makes a loop: it leads back to {visible(base)}")
    if len(via) >= _MAX_EXTENDS:
        raise MapkitError(f"'extends' leads through more than {_MAX_EXTENDS} files")
    return base


def _document(path: str, table: Table, earlier: OwnGames) -> Document:
    own_games = earlier.plus(table.pop("games", {}), os.path.dirname(path))
    for name in own_games.declarations.keys() & {*_TOP_KEYS, *SHARED_KEYS}:
        raise MapkitError(f"[games.{name}]: '{name}' is a key of this file; choose another name")
    games = own_games.registry()
    with blaming("'exclude'"):
        exclude = _patterns(table.pop("exclude", []))
    listed = table.pop("files", [])
    if not isinstance(listed, list) or not all(isinstance(block, dict) for block in listed):
        raise MapkitError("'files' must be blocks: write [[files]]")
    blocks = []
    for number, block in enumerate(listed, 1):
        with blaming(f"[[files]] block {number}"):
            blocks.append(_block(block, games))
    top = Choices(_take_shared(table, games), {})
    tables = {key: _game_table(key, value, games) for key, value in table.items()}
    return Document(path, games, own_games, top, tables, exclude, blocks)


def _game_table(key: str, table: object, games: Registry) -> Choices:
    game = next((game for game in games if game.name == key), None)
    if game is None:
        if owner := next((game for game in games if key in game.configure()), None):
            raise MapkitError(f"'{key}' belongs in a game's table, such as [{owner.name}]")
        names = [*(game.name for game in games), *SHARED_KEYS, *_TOP_KEYS]
        raise unknown_name("game or setting", key, names)
    if not isinstance(table, dict):
        raise MapkitError(f"'{key}' must be a table: write [{key}]")
    with blaming(f"[{key}]"):
        shared = _take_shared(table, games)
        game.configure(table)
    return Choices(shared, table)


def _block(table: Table, games: Registry) -> Block:
    for key in table:
        if key not in _BLOCK_KEYS:
            raise unknown_name("key", key, _BLOCK_KEYS)
    if not table.get("match"):
        raise MapkitError("'match' must be given, as a pattern or a list of them")
    with blaming("'match'"):
        patterns = _patterns(table["match"], exceptions=True)
    with blaming("'game'"):
        game = games.named(str(table["game"])) if "game" in table else None
    options = table.get("set", {})
    with blaming("'set'"):
        if not isinstance(options, dict):
            raise MapkitError('write a table of options, such as { enemies = "X" }')
        check_options(options, [game] if game else games)
    expect = table.get("expect")
    if (
        expect not in (None, "valid", "invalid", *FATAL_RULES)
        and str(expect) not in games.rule_names()
    ):
        names = ["valid", "invalid", *games.rule_names(), *FATAL_RULES]
        with blaming("'expect'"):
            raise unknown_name("verdict or rule", str(expect), names)
    return Block(patterns, Choices(_take_shared(table, games), options, game, expect))


def check_options(options: Mapping[str, object], games: Iterable[Game]) -> None:
    """Raise unless each option belongs to one of the games and has a valid value."""
    for name, value in options.items():
        declared = (option for game in games for option in game.options if option.name == name)
        if (option := next(declared, None)) is None:
            known = (option.name for game in games for option in game.options)
            raise unknown_name("option", name, known)
        option.parse(value)


def _patterns(given: object, exceptions: bool = False) -> Patterns:
    patterns = [given] if isinstance(given, str) else given
    if not isinstance(patterns, list) or not all(isinstance(item, str) for item in patterns):
        raise MapkitError("write a pattern or a list of them, in quotes")
    return Patterns(patterns, exceptions)


def _take_shared(table: Table, games: Registry) -> Table:
    shared = {key: table.pop(key) for key in SHARED_KEYS if key in table}
    for key, value in shared.items():
        kind, expected = SHARED_KEYS[key]
        items = (
            value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        )
        if not isinstance(value, kind) or not all(isinstance(item, str) for item in items):
            raise MapkitError(f"'{key}' must be {expected}")
    if "ignore" in shared:
        with blaming("'ignore'"):
            shared["ignore"] = games.rules_to_ignore(shared["ignore"])
    return shared
