"""Decide which of a source file's literals are a game's levels."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from itertools import chain, zip_longest

from mapkit.formats.embedded.literals import LevelLiteral, LiteralReader

Words = list[list[str]]
IsTile = Callable[[str], bool]

_LARGEST_PIECE = 4
"""The side of a falling block's shape, or of a matrix."""


def levels_of(reader: LiteralReader, is_tile: IsTile, names: Collection[str]) -> list[LevelLiteral]:
    """The literals that are mostly tiles, and those that look like levels although they are not.

    With `names`, only those variables count.
    """
    doubtful: list[tuple[LevelLiteral, Words]] = []
    sizes = set()

    def is_certain(literal: LevelLiteral, rows: Words) -> bool:
        if names and literal.declared.name not in names:
            return False
        # A named list of lists may still be a list of levels.
        if (names and literal.form != "lists") or _share(is_tile, _ink(rows)) >= 2 / 3:
            sizes.add(_size(rows))
            return True
        doubtful.append((literal, rows))
        return False

    certain = list(reader.levels(is_certain))
    series = {_series(literal) for literal in certain if literal.declared.name}
    likely = [
        literal
        for literal, rows in doubtful
        if names
        or (_series(literal) in series and _repeats(_ink(rows), 2))
        or (certain and _is_drawn_like_a_level(literal, rows, is_tile, sizes))
    ]
    found = sorted([*likely, *certain], key=lambda literal: literal.start)
    # A list that holds a level is not a level too.
    pairs = zip_longest(found, found[1:])
    return [literal for literal, after in pairs if not after or literal.stop <= after.start]


def _is_drawn_like_a_level(
    literal: LevelLiteral, rows: Words, is_tile: IsTile, sizes: Collection[tuple[int, int]]
) -> bool:
    """Whether rows of few tiles are a map, and not prose, a piece or a table of constants."""
    width, height = size = _size(rows)
    is_even = 2 * sum(len(row) == width for row in rows) > height
    if min(size) <= _LARGEST_PIECE or not is_even or not _repeats(ink := _ink(rows), 4):
        return False
    if size in sizes:
        return True
    if literal.form in ("strings", "text") and _share(is_tile, ink) >= 1 / 5:
        return True
    edge = Counter(chain(rows[0], rows[-1], *(row[:1] + row[-1:] for row in rows[1:-1])))
    wall, times = edge.most_common(1)[0]
    # A table of constants is often padded with zeros, and a banner with spaces.
    return wall.strip() not in ("", "0") and 4 * times >= 3 * edge.total()


def _series(literal: LevelLiteral) -> tuple[str, str]:
    """What `level1` and `level2` have in common, as do the items of one list."""
    return re.sub(r"\d+", "", literal.declared.name), literal.form


def _size(rows: Words) -> tuple[int, int]:
    return Counter(map(len, rows)).most_common(1)[0][0], len(rows)


def _ink(rows: Words) -> Counter[str]:
    """How often each word that is not blank is used."""
    counts = Counter(chain.from_iterable(rows))
    return Counter({word: times for word, times in counts.items() if word.strip()})


def _share(is_tile: IsTile, ink: Counter[str]) -> float:
    return sum(times for word, times in ink.items() if is_tile(word)) / max(1, ink.total())


def _repeats(ink: Counter[str], times: int) -> bool:
    """Whether a word is used at least so many times on average."""
    return ink.total() >= times * len(ink) > 0
