"""Find the place in a TOML text that a `BlamedError` is about. TOML readers keep no positions."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from mapkit.core.text import Position
from mapkit.formats.toml import parse_toml

KeyPath = tuple[str, ...]
Span = tuple[int, int]

_TOKEN = re.compile(
    r'''\#.*|"""(?:\\[\s\S]|[^\\])*?"{3,5}|"(?:\\.|[^"\\\n])*"'''
    r"""|'''[\s\S]*?'{3,5}|'[^'\n]*'|[\w+:-]+|[][{}=,\n]"""
)
_SYNTAX_ERROR = re.compile(r"\(at (?:line (\d+), column (\d+)|end of document)\)$")
_STEP = re.compile(r"\[\[(\w+)\]\] block (\d+)|\[([\w.-]+)\]|'(.*?)'(?=: |$)")
_NAMED = re.compile(r"'(.+?)'|`([\w-]+)")


def blamed_span(string: str, places: Sequence[str], cause: str) -> tuple[Position, Position]:
    """The start and end of the key or value at fault. `places` does not include the file."""
    if not places and (syntax := _SYNTAX_ERROR.search(cause)):
        lines = string.rstrip("\n").split("\n")
        line = min(int(syntax[1] or len(lines)), len(lines))
        end = len(lines[line - 1]) + 1
        column = int(syntax[2] or end)
        return (line, column if column < end else 1), (line, end)
    spans: dict[KeyPath, Span] = {}
    for path, span in _words(string):
        spans.setdefault(path, span)
    path = tuple(_keys_in(places))
    while path and path not in spans:
        path = path[:-1]
    inside = sorted((each for each in spans if each[: len(path)] == path != each), key=len)
    names = (quoted or key for quoted, key in _NAMED.findall(cause))
    path = next((each for name in names for each in inside if each[-1] == name), path)
    start, stop = spans.get(path, (0, len(string.partition("\n")[0])))
    return _position(string, start), _position(string, stop)


def _keys_in(places: Sequence[str]) -> Iterator[str]:
    """The keys that places such as `[games.mine]`, `[[files]] block 2` and `'set'` spell."""
    for array, number, table, key in (step for place in places for step in _STEP.findall(place)):
        yield from (array, number) if array else table.split(".") if table else (key,)


def _words(string: str) -> Iterator[tuple[KeyPath, Span]]:
    """Each key and each value, under the keys that lead to it. `[[blocks]]` are numbered from 1."""
    blocks: Counter[KeyPath] = Counter()
    table: KeyPath = ()
    path: KeyPath = ()
    brackets: list[KeyPath] = []
    for token in _TOKEN.finditer(string):
        text = token[0]
        if text in "[{":
            if not brackets and path == table:  # no key came first, so this opens a header
                path = ()
            brackets.append(path)
        elif text in "]}" and brackets:
            outer = brackets.pop()
            if not outer and brackets:  # the inner bracket of `[[name]]`
                blocks[path] += 1
                yield (*path, str(blocks[path])), (token.start() - len(path[-1]), token.start())
                path = (*path, str(blocks[path]))
            elif not outer:
                table = path
        elif text in ",\n":
            path = brackets[-1] if brackets else table
        elif text[0] not in "#=":
            if path in blocks:  # `[files.set]` belongs to the last `[[files]]`
                path = (*path, str(blocks[path]))
            path = (*path, _unquoted(text))
            yield path, token.span()


def _unquoted(word: str) -> str:
    if word[0] in "\"'":
        with suppress(ValueError):
            return str(parse_toml(f"word = {word}")["word"])
    return word


def _position(string: str, offset: int) -> Position:
    return string.count("\n", 0, offset) + 1, offset - string.rfind("\n", 0, offset)
