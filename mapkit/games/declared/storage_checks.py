"""Refuse a table whose keys about storage contradict each other or its tiles."""

from itertools import combinations

from mapkit.core.errors import MapkitError
from mapkit.core.words import listed, unknown_name
from mapkit.formats.header import fields_of
from mapkit.formats.storage import Storage
from mapkit.formats.toml import blaming
from mapkit.games.declared.declaration import Declaration, Numbers

_MAX_WORD = 32
_EXCLUSIVE = (
    ("separator", "cell-width"),
    ("header", "header-lines", "embedded"),
    ("header", "several-levels"),
    ("footer", "several-levels"),
    ("footer", "embedded"),
)


def check_storage(declaration: Declaration) -> None:
    storage = declaration.storage
    given = {key.replace("_", "-"): value for key, value in storage._asdict().items()}
    given |= {
        "header-lines": declaration.header_lines,
        "several-levels": declaration.several_levels,
    }
    for keys in _EXCLUSIVE:
        if len(both := [f"'{key}'" for key in keys if given[key]]) > 1:
            raise MapkitError(f"{listed(both)} cannot be used together")
    fields = [field for pattern in storage.header for field in fields_of(pattern)]
    names = [entry.name for entry in declaration.entries]
    for name in (field.rpartition(".")[0] for field in fields if "." in field):
        with blaming("'header'"):
            if name not in names:
                raise unknown_name("tile", name, names)
            if not {f"{name}.row", f"{name}.column"}.issubset(fields):
                raise MapkitError(f"it needs both {{{name}.row}} and {{{name}.column}}")


def check_spellings(declaration: Declaration) -> None:
    """Check that each key of `tiles` can be typed in a cell, and that no two spell the same."""
    storage, splitter = declaration.storage, declaration.storage.splitter(has_blank_cells=True)
    words: dict[str, str] = {}
    for entry in declaration.tiles:
        with blaming(f"'{entry.symbol[:20]}'"):
            if numbers := entry.numbers:
                _check_range(numbers, storage)
                if entry.limits:
                    raise MapkitError("'count' is for a single tile, not for a range")
            else:
                _check_word(entry.symbol, storage)
            if (
                twin := words.setdefault(splitter.word_for(entry.symbol), entry.symbol)
            ) != entry.symbol:
                raise MapkitError(f"in a row it cannot be told from '{twin}'")
    ranges = {entry.symbol: entry.numbers.values for entry in declaration.tiles if entry.numbers}
    for (first, one), (second, other) in combinations(ranges.items(), 2):
        if one.start in other or other.start in one:
            raise MapkitError(f"the ranges '{first}' and '{second}' overlap")


def _check_range(numbers: Numbers, storage: Storage) -> None:
    if not numbers.values:
        raise MapkitError("a range goes from its lower number to its higher one")
    for end in (numbers.values[0], numbers.values[-1]):
        _check_word(str(end).zfill(numbers.digits), storage)


def _check_word(word: str, storage: Storage) -> None:
    separator = storage.separator
    if not word.isprintable() or (len(word) != 1 and not storage.has_words):
        points = listed([f"U+{ord(char):04X}" for char in word[:20]])
        seen = "" if word.isascii() else f", but this is {points}"  # some emoji look like one
        longer = "; a word needs `separator` or `cell-width`" if word[1:] and not seen else ""
        raise MapkitError(f"a tile is one printable character, in quotes{seen}{longer}")
    if separator and (separator in word or (separator == " " and not word)):
        raise MapkitError("a tile must be a word that does not hold the separator")
    if len(word) > (longest := storage.cell_width or _MAX_WORD):
        raise MapkitError(f"a cell has at most {longest} characters")
