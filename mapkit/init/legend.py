"""Find the words that a game's code, notes and image names put beside the symbol of each tile.

The code may be in any language, so it is searched as plain text and not parsed.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from mapkit.core.words import words_in

_MOST_IN_A_FILE = 100
_BRANCH_LINES = 4
_LEGEND_LINES = 12
_MAX_LINE = 200
"""How far from a symbol its name may stand, in characters."""

_QUOTED = re.compile(r"""(?=('[^'\n]{1,3}'|"[^"\n]{1,3}"|`[^`\n]{1,3}`))""")
_NUMBER = re.compile(r"(?:=|case) *(-?[0-9]{1,4})(?![\w.])")
_NEXT_IN_A_ROW = re.compile(r""", *["'].{1,3}["'] *[,\]}]|\],""")
"""What follows a cell in the literal of a level."""
_COMPARED = re.compile(r"([\w.\[\]()]+) *(?:===? *|\.equals\( *)\Z")
_CASE = re.compile(r"(?:^|\b(?:case|when) +)\Z")
_DEFINED = re.compile(r"""(\w+)["']?(?: *: *\w+)? *[=:(] *\Z|define +(\w+) +\Z""")
_MAPPED = re.compile(r"\]? *(?::|=>|->|=(?!=)|-|\|) *([^,|]+)")
_SWITCH = re.compile(r"\b(?:switch|match)\b([^\n]*)")
_NEXT_BRANCH = re.compile(r"\b(?:else|elif|elseif|elsif|case|default|break|if|end|def)\b|=>")
_A_CELL = re.compile(r"(?i)tile|cell|block|map|grid|level|board|legend|\]\[")
_A_KEY_PRESS = re.compile(r"(?i)key|vk|input|event|command|cmd|choice|answer|option|dir|move")

_CONSTANTS = re.compile(r"(?m)^[ \t]*(\w+(?:, *\w+)+) *= *(.*)")
"""Several at once, as in `WALL, ICE = "#", "."`."""
_GROUP = re.compile(
    r"\b([A-Za-z_]{2,30}[sS])(?: *:[\w\[\], ]{1,40})? *= *(?:\w*[sS]et\()?"
    r"""(\{[^{}]{3,400}\}|\[[^\[\]]{3,400}\]|\([^()]{3,400}\)|"\S{2,8}"|'\S{2,8}')"""
)
"""A plural for several symbols, as in `ARROWS = {">": (0, 1), "<": (0, -1)}`."""
_GROUP_FILLERS = {"tile", "tiles", "cells", "chars", "characters", "symbols", "one"}
_LITERAL = re.compile(r"""["'`](.{1,3}?)["'`]""")

_LISTED = r"""(?:[^\s=:|-]|["'`]\S["'`])"""
_NOTE = re.compile(
    r"(?:^|,|  ) *(?:(?:#|//|--|;|\*|-|\|) +)?"
    rf"(\S{{1,2}}|{_LISTED}(?:(?:, | |/|){_LISTED}){{1,7}}) *(?:[-=|:]|->) +"
    r"([A-Za-z]+(?:[ -][A-Za-z]+){0,3})(?= *$| *[,|]| [ (])"
)
"""An entry of a legend in a comment or a README, such as `H - ladder` or `< > - arrows`."""
_NOTE_LINE = re.compile(r"[-=:|>] [A-Za-z]")


class Mention(NamedTuple):
    symbol: str
    lines: list[str]
    """The text that may name the tile, the nearest first."""
    path: str


def mentions(texts: Mapping[str, str], symbols: Collection[str]) -> Iterator[Mention]:
    """Each place in the texts, by their paths, that may say what one of the symbols is."""
    for path, text in texts.items():
        for search in (_in_code, _in_notes, _in_definitions):
            for symbol, lines in search(text, symbols):
                yield Mention(symbol, lines, path)


def image_mentions(images: Collection[str], symbols: Collection[str]) -> Iterator[Mention]:
    """The images that are named for a symbol, as `3_ladder.png` is."""
    for path in images:
        symbol, _, rest = stem_of(path).replace("-", "_").partition("_")
        if rest and symbol in symbols:
            yield Mention(symbol, [rest], path)


def stem_of(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]


def _in_code(text: str, symbols: Collection[str]) -> Iterator[tuple[str, list[str]]]:
    seen: Counter[str] = Counter()
    for pattern in (_QUOTED, _NUMBER) if any(map(str.isdigit, symbols)) else (_QUOTED,):
        for found in pattern.finditer(text):
            symbol = found[1][1:-1] if pattern is _QUOTED else found[1]
            if symbol not in symbols or seen[symbol] == _MOST_IN_A_FILE:
                continue
            if not _NEXT_IN_A_ROW.match(text, found.end(1)):
                seen[symbol] += 1
                yield symbol, _naming(text, *found.span(1), pattern is _NUMBER)


def _naming(text: str, start: int, end: int, is_number: bool) -> list[str]:
    """The code that names the literal at this place: a constant, an entry, or a test's branch."""
    before = text[max(0, start - _MAX_LINE) : start].rpartition("\n")[2].lstrip()[-60:]
    after = text[end : end + _BRANCH_LINES * _MAX_LINE]
    if before.endswith(("== ", "==", "equals(")) and (compared := _COMPARED.search(before)):
        field = re.match(r"(\w+) *[:=][^=]", before)  # as in `ladder: cell == "H"`
        lines = [field[1]] if field else _branch(after)
        return lines if _is_cell(compared[1], is_number) else []
    if _CASE.search(before) and (before or after.lstrip().startswith("=>")):
        subjects = _SWITCH.findall(text, max(0, start - 20 * _MAX_LINE), start) or [""]
        return _branch(after.lstrip(" =>")) if _is_cell(subjects[-1], is_number) else []
    if (several := _CONSTANTS.fullmatch(before)) and not several[2]:
        return []
    if defined := _DEFINED.search(before):
        name = defined[1] or defined[2]
        # `PLAYER_SPEED = 2` names no tile, so a number's constant may say little else.
        return [name] if not is_number or _is_tile_constant(name) else []
    mapped = None if is_number else _MAPPED.match(after.partition("\n")[0])
    return [mapped[1]] if mapped else []


def _branch(code: str) -> list[str]:
    """The first lines of the code that runs when a test holds."""
    return _NEXT_BRANCH.split(code, maxsplit=1)[0].split("\n")[:_BRANCH_LINES]


def _is_cell(subject: str, is_number: bool) -> bool:
    """Whether what the code tests may be a cell. Numbers are compared with all sorts of things."""
    return bool(_A_CELL.search(subject)) or not (is_number or _A_KEY_PRESS.search(subject))


def _is_tile_constant(name: str) -> bool:
    return name.isupper() and bool(re.fullmatch(r"((TILE|CELL|T)_\w+|[A-Z]+(_TILE|_CELL)?)", name))


def _in_definitions(text: str, symbols: Collection[str]) -> Iterator[tuple[str, list[str]]]:
    """The definitions that name several symbols at once."""
    for names, values in _CONSTANTS.findall(text):
        literals = _LITERAL.findall(values[:_MAX_LINE])
        if len(literals) == names.count(",") + 1:
            pairs = zip(literals, names.split(","), strict=True)
            yield from ((symbol, [name]) for symbol, name in pairs if symbol in symbols)
    for name, value in _GROUP.findall(text):
        # `WALLS` and `WALL_TILES` are lists of tiles, but `PLAYER_FRAMES` and `KEYS` are not.
        if len({*words_in(name)} - _GROUP_FILLERS) == 1 and not _A_KEY_PRESS.search(name):
            items = list(value[1:-1]) if value[0] in "'\"" else _LITERAL.findall(value)
            yield from ((symbol, [name]) for symbol in _tiles_among(items, symbols))


def _tiles_among(items: list[str], symbols: Collection[str]) -> list[str]:
    """The symbols in a list of tiles. A row repeats some, and other lists have few of them."""
    known = [item for item in items if item in symbols]
    return known if len(set(known)) == len(known) and 2 * len(known) >= len(items) else []


def _listed_in(entry: str, symbols: Collection[str]) -> list[str]:
    """The symbols that an entry of a legend is about: `H`, `A, B`, `< > ^ v` or `<>^v`."""
    if entry in symbols:
        return [entry]
    items = _LITERAL.findall(entry) or re.split(", | |/", entry)
    if len(items) > 1:
        return _tiles_among(items, symbols)
    return [] if any(map(str.isalnum, entry.replace("v", ""))) else _tiles_among([*entry], symbols)


def _in_notes(text: str, symbols: Collection[str]) -> Iterator[tuple[str, list[str]]]:
    """The entries of legends. One for a number counts only where the text is about tiles."""
    lines = text.split("\n")
    for number, line in enumerate(lines):
        if not _NOTE_LINE.search(line):
            continue
        for entry, name in _NOTE.findall(re.sub(r"  +|\t", "  ", line[:_MAX_LINE])):
            above = lines[max(0, number - _LEGEND_LINES) : number + 1]
            for symbol in _listed_in(entry, symbols):
                if not symbol.isdigit() or any(map(_A_CELL.search, above)):
                    yield symbol, [name]
