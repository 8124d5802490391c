"""The characters of a string literal, with the place at which each is typed."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import NamedTuple

_OPENING = re.compile(r"""(?P<prefix>[\w@$]*)(?P<quote>"{3}|'{3}|["'`]|\[=*\[)""")
_ESCAPE = re.compile(
    r"\\(?:u[dD][89abAB][0-9a-fA-F]{2}\\u[0-9a-fA-F]{4}|u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5}"
    r"|x[0-9a-fA-F]{2}|[0-7]{1,3}|.)",
    re.DOTALL,
)
_SIMPLE_ESCAPES = {"\n": "", "n": "\n", "r": "\r", "t": "\t", "\\": "\\", "'": "'", '"': '"'}


class Quoting(NamedTuple):
    """How a string is typed."""

    opening: str
    closing: str
    is_raw: bool = False
    """Whether a backslash stands for itself."""

    def escaped(self, text: str) -> str:
        """The text as it is typed inside such a string, as far as that can hold it."""
        if "@" in self.opening:
            return text.replace('"', '""')
        if self.is_raw:
            return text
        quote = self.closing[0]
        text = text.replace("\\", "\\\\").replace(quote, f"\\{quote}").replace("\t", "\\t")
        return text.replace("${", "\\${") if quote == "`" else text


class Character(NamedTuple):
    value: str
    start: int
    stop: int
    quoting: Quoting


def quoting_of(typed: str, language: str) -> Quoting | None:
    """The quoting of a literal with its prefix. None if it is not closed."""
    if not (found := _OPENING.match(typed)):
        return None
    opening, prefix, quote = found[0], found["prefix"], found["quote"]
    if language in ("c", "cpp") and prefix.endswith("R"):
        opening = typed[: typed.find("(") + 1]
        quoting = Quoting(opening, f'){opening[len(prefix) + 1 : -1]}"', True)
    elif "@" in prefix:
        quoting = Quoting(f'{prefix}"', '"', True)
    else:
        is_block = quote[0] == "[" or (language == "csharp" and len(quote) == 3)
        quoting = Quoting(opening, quote.replace("[", "]"), is_block or "r" in prefix.lower())
    return quoting if typed[len(quoting.opening) :].endswith(quoting.closing) else None


def is_interpolated(typed: str, quoting: Quoting) -> bool:
    if quoting.closing == "`":
        return "${" in _ESCAPE.sub("", typed)
    return bool(re.match(r"[\w@]*[fF$]", quoting.opening))


def characters(typed: str, start: int, quoting: Quoting, language: str) -> Iterator[Character]:
    """The characters of a literal that stands at offset `start`."""
    at, end = len(quoting.opening), len(typed) - len(quoting.closing)
    while at < end:
        value, stop = typed[at], at + 1
        if value == "\\" and not quoting.is_raw and (escape := _ESCAPE.match(typed, at, end)):
            value, stop = _unescaped(escape[0], language), escape.end()
            if len(value) > 1:  # Python keeps a backslash that starts no escape
                value, stop = "\\", at + 1
        elif value == '"' and "@" in quoting.opening:
            stop += 1
        if value:
            yield Character(value, start + at, start + stop, quoting)
        at = stop


def _unescaped(escape: str, language: str) -> str:
    body = escape[1:]
    if body in _SIMPLE_ESCAPES:
        return _SIMPLE_ESCAPES[body]
    if body[0] in "01234567":
        return chr(int(body, 10 if language == "lua" else 8))
    if len(body) == 1:
        return escape if language == "python" else body
    return str(
        json.loads(f'"{escape}"') if body[0] == "u" else codecs.decode(escape, "unicode_escape")
    )
