"""Small helpers for messages."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from mapkit.core.errors import MapkitError

_ESCAPED_BYTES = range(0xDC80, 0xDD00)  # where `surrogateescape` keeps undecodable bytes
_LONGEST_QUOTE = 30
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")
_CONFUSABLE = {" ": "a space", "\t": "a tab", "O": "the letter 'O'", "o": "the letter 'o'"}


def visible(text: str) -> str:
    """`text` with control characters escaped, so that no terminal acts on them."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else _escape(char) for char in text)


def _escape(char: str) -> str:
    if ord(char) in _ESCAPED_BYTES:
        return f"\\x{ord(char) - 0xDC00:02x}"
    return char.encode("unicode_escape").decode()


def quoted(text: str) -> str:
    """A user's text in quotes, escaped, and cut short if it is long."""
    cut = text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."
    return f"'{visible(cut)}'"


def screen_width(text: str) -> int:
    """How many terminal columns the text takes."""
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def quote_symbol(symbol: str) -> str:
    """Name a tile's spelling so that invisible and look-alike characters stand out."""
    if symbol in _CONFUSABLE:
        return _CONFUSABLE[symbol]
    if len(symbol) != 1 or symbol.isascii():
        return f"'{visible(symbol[:20])}{'...' if len(symbol) > 20 else ''}'"
    if ord(symbol) in _ESCAPED_BYTES:
        return f"the byte {visible(symbol)} (not UTF-8)"
    shown = f"'{symbol}' " if symbol.isprintable() else ""
    return f"{shown}U+{ord(symbol):04X} {unicodedata.name(symbol, '').lower()}".rstrip()


def counted(count: int, noun: str) -> str:
    """A number with its noun: `1 wall`, `2 walls`."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun}{'es' if noun.endswith(('ch', 'x', 's')) else 's'}"


def cell_place(row: int, column: int) -> str:
    """Where a cell is on its grid, as windows say it. It takes indexes, and counts from 1."""
    return f"Row {row + 1}, column {column + 1}"


def listed(items: Sequence[str], joiner: str = "and", limit: int = 5) -> str:
    """Join items as `a, b and c`, cut short after `limit` of them."""
    if len(items) > limit:
        items = [*items[:limit], f"{len(items) - limit:,} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}"


def sentence(message: object) -> str:
    """A message as a window shows it, with a capital and a full stop."""
    text = str(message)
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", ")")) else ".")


def as_flag(option: str, value: str) -> str:
    """The flag that sets an option, quoted for a shell."""
    import shlex

    return f"--set {option}" if value == "true" else f"--set {option}={visible(shlex.quote(value))}"


def nearest_name(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is a typo or a prefix of, if there is one."""
    from difflib import get_close_matches

    choices, typed = {choice.lower(): choice for choice in known}, name.lower()
    near = get_close_matches(typed, choices, n=1, cutoff=0.65)
    near += [choice for choice in choices if len(typed) > 2 and choice.startswith(typed)]
    return choices[near[0]] if near else None


def unknown_name(kind: str, name: str, known: Iterable[str]) -> MapkitError:
    """The error for a mistyped name, with the valid one that is near it, or else the choices."""
    choices = list(dict.fromkeys(known))
    nearest = nearest_name(name, choices)
    advice = f"; did you mean '{visible(nearest)}'?" if nearest else ""
    if choices and len(choices) <= (8 if nearest else 16):
        advice += f" ({'one of' if len(choices) > 1 else 'only'}: {visible(', '.join(choices))})"
    return MapkitError(f"unknown {kind} '{visible(name)}'{advice}")


def words_in(name: str) -> list[str]:
    """Split a name into unaccented lower-case words: `noSaída_2` is `no`, `saida` and `2`."""
    if not name.isascii():
        letters = unicodedata.normalize("NFKD", name)
        name = "".join(char for char in letters if not unicodedata.combining(char))
    return [word.lower() for word in _WORD.findall(name)]
