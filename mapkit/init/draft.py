"""A `mapkit.toml` in the making: values, each with the reason why it was chosen."""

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


class Entry(NamedTuple):
    key: str
    """Dotted, for a key of a table within this one."""
    value: object
    why: str = ""


@dataclass
class Table:
    header: str
    """With its brackets; empty for the top of the file."""
    why: str = ""
    entries: list[Entry] = field(default_factory=list)
    verbatim: str = ""
    """Text from an earlier file."""

    def add(self, key: str, value: object, why: str = "") -> None:
        self.entries.append(Entry(key, value, why))

    def lines(self) -> Iterator[str]:
        yield from _comment(self.why)
        if self.header:
            yield self.header
        yield from self.verbatim.splitlines()
        for key, value, why in self.entries:
            *lines, last = _assignment(key, value)
            if why and not lines and len(last) + len(why) + 4 <= _WIDTH:
                yield f"{last}  # {visible(why)}"
            else:
                yield from (*_comment(why), *lines, last)


def files_block(patterns: Sequence[str], why: str) -> Table:
    return Table(
        "[[files]]", why, [Entry("match", patterns[0] if len(patterns) == 1 else patterns)]
    )


def top_table() -> Table:
    return Table("", _HEADING, [Entry("version", CONFIG_VERSION)])


def as_toml(tables: Iterable[Table]) -> str:
    return "\n\n".join("\n".join(table.lines()) for table in tables) + "\n"


def file_pattern(path: str) -> str:
    """For just that file. What TOML or a pattern cannot spell is matched by `?`."""
    # A NUL can be in no name, so it can hold the place while the rest is escaped.
    plain = "".join(char if char.isprintable() and char not in "*\\" else "\0" for char in path)
    return literal(plain).replace("\0", "?")


def folder_pattern(folder: str) -> str:
    return f"{file_pattern(folder)}/" if folder else "/"


def patterns_for(paths: Collection[str], among: Iterable[str]) -> list[str]:
    """`/maps/*.txt` where that is just these files, so that it takes in those added later."""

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
    """As both TOML and YAML read it."""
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
