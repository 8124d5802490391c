"""What `init --force` keeps of the old `mapkit.toml`: all that it cannot guess again."""

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import takewhile

from mapkit.config.document import SHARED_KEYS
from mapkit.core.errors import MapkitError
from mapkit.core.text import Text
from mapkit.formats.disk import read_file
from mapkit.formats.locations import CONFIG_NAME
from mapkit.formats.toml import blaming, parse_toml
from mapkit.games import BUILT_IN


def text_to_keep() -> str:
    """`extends`, and the tables and blocks of the user's own games, as typed and with comments.

    They are not checked, so a mistake in them is kept too.
    """
    if not os.path.isfile(CONFIG_NAME):
        return ""
    try:
        with blaming(CONFIG_NAME):
            text = Text.decode(read_file(CONFIG_NAME)).string.replace("\r\n", "\n")
            games = parse_toml(text).get("games")
    except MapkitError as error:
        raise error.hinting("mend or delete it: init cannot tell what to keep of it") from None
    declared = games if isinstance(games, dict) else ()
    kept: list[str] = []
    comments: list[str] = []
    for section in _sections(f"{text}\n"):
        if _is_users("".join(section), declared):
            kept += comments + section if "#" in "".join(comments) else section
            comments = []
        else:  # a comment that stands apart at its end may be about the next section
            comments = list(takewhile(_is_filler, reversed(section)))[::-1]
    return "".join(kept).strip()


def _is_users(section: str, declared: Collection[str]) -> bool:
    def is_own_game(name: object) -> bool:
        return isinstance(name, str) and (name in declared or not BUILT_IN.find(name))

    for key, value in parse_toml(section).items():
        if key == "files" and isinstance(value, list):
            return any(is_own_game(block.get("game")) for block in value if isinstance(block, dict))
        has_settings = isinstance(value, dict) and bool(value) and key not in SHARED_KEYS
        return key in ("extends", "games") or (has_settings and is_own_game(key))
    return True  # the comments at the head of the file


def _sections(text: str) -> list[list[str]]:
    """The statements of each top-level key and each table, with the comments just above it."""
    sections: list[list[str]] = [[]]
    in_table = False
    for statement in _statements(text):
        is_header = statement.lstrip().startswith("[")
        if is_header or not (in_table or _is_filler(statement)):
            previous, section = sections[-1], list[str]()
            while previous and previous[-1].lstrip().startswith("#"):
                section.insert(0, previous.pop())
            sections.append(section)
        in_table = in_table or is_header
        sections[-1].append(statement)
    return sections


def _statements(text: str) -> Iterator[str]:
    """Split valid TOML into statements. A list or a string that spans lines stays in one."""
    statement = ""
    for line in text.split("\n"):
        may_end = not statement or any(mark in line for mark in ("]", "}", '"""', "'''"))
        statement += f"{line}\n"
        if may_end:
            with suppress(ValueError):
                parse_toml(statement)
                yield statement
                statement = ""


def _is_filler(statement: str) -> bool:
    return statement.lstrip()[:1] in ("", "#")
