"""Write a `mapkit.toml` in which each value has a comment that says why it was chosen."""

import posixpath
import re
import textwrap
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mapkit.config.document import CONFIG_VERSION
from mapkit.config.patterns import literal
from mapkit.core.words import visible

_WIDTH = 100
_HEADING = "Written by `mapkit init`. What has a comment is a guess: change whatever is wrong."


class Setting(NamedTuple):
    key: str
    """As TOML spells it, so it may be dotted or quoted."""
    value: object
    why: str = ""


@dataclass
class Table:
    header: str
    """Such as `[so_long]`; empty for the top of the file."""
    why: str = ""
    settings: list[Setting] = field(default_factory=list)

    def add(self, key: str, value: object, why: str = "") -> None:
        self.settings.append(Setting(key, value, why))

    def lines(self) -> Iterator[str]:
        yield from _comment(self.why)
        if self.header:
            yield self.header
        for key, value, why in self.settings:
            *lines, last = _assignment(key, value)
            if why and not lines and len(last) + len(why) + 4 <= _WIDTH:
                yield f"{last}  # {visible(why)}"
            else:
                yield from (*_comment(why), *lines, last)


def files_block(patterns: Sequence[str], why: str, **settings: object) -> Table:
    given = {"match": patterns[0] if len(patterns) == 1 else patterns, **settings}
    return Table("[[files]]", why, [Setting(key, value) for key, value in given.items()])


def top_table() -> Table:
    return Table("", _HEADING, [Setting("version", CONFIG_VERSION)])


def as_toml(tables: Iterable[Table], kept: str = "") -> str:
    """`kept` is text from the old file. It follows the first table, which is the top."""
    parts = ["\n".join(table.lines()) for table in tables]
    parts.insert(1, kept)
    return "\n\n".join(filter(None, parts)) + "\n"


def file_pattern(path: str) -> str:
    """A pattern for one file. A character that cannot be written in it becomes `?`."""
    # A NUL can be in no name, so it can hold the place while the rest is escaped.
    plain = "".join(char if char.isprintable() and char not in "*\\" else "\0" for char in path)
    return literal(plain).replace("\0", "?")


def folder_pattern(folder: str) -> str:
    return f"{file_pattern(folder)}/" if folder else "/"


def patterns_for(paths: Collection[str], among: Iterable[str]) -> list[str]:
    """Patterns for `paths`, such as `/maps/*.txt` where that matches no other file in `among`."""

    def kind(path: str) -> tuple[str, str]:
        return posixpath.dirname(path), posixpath.splitext(path)[1]

    mixed = set(map(kind, set(among).difference(paths)))
    patterns = set()
    for path in paths:
        folder, ending = kind(path)
        whole = folder and ending[1:].isalnum() and (folder, ending) not in mixed
        patterns.add(f"{folder_pattern(folder)}*{ending}" if whole else file_pattern(path))
    return sorted(patterns)


def key_of(*parts: str) -> str:
    return ".".join(
        part if re.fullmatch(r"[\w-]+", part, re.ASCII) else quoted(part) for part in parts
    )


def quoted(text: str) -> str:
    """A string literal that is valid in both TOML and YAML."""
    escaped = re.sub(r'["\\]', r"\\\g<0>", text)
    return '"' + "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in escaped) + '"'


def _comment(text: str) -> list[str]:
    lines = textwrap.wrap(visible(text), _WIDTH - 2, break_on_hyphens=False, break_long_words=False)
    return [f"# {line}" for line in lines]


def _assignment(key: str, value: object) -> list[str]:
    line = f"{key} = {_spelled(value)}"
    if len(line) <= _WIDTH or not isinstance(value, list):
        return [line]
    return [f"{key} = [", *(f"    {_spelled(item)}," for item in value), "]"]


def _spelled(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key_of(k)} = {_spelled(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(_spelled, value))}]"
    return str(value).lower()
