"""Tile keys such as `0..8`, which stand for a tile for each number.

A cell is one byte. So where the ranges hold more numbers than a game can have tiles, each file gets
a game with only the numbers that it uses.
"""

from collections.abc import Iterable

from mapkit.core.errors import LoadError
from mapkit.core.tiles import MAX_TILES
from mapkit.games.declared.declaration import Declaration, TileEntry


def spelled_out(declaration: Declaration) -> list[TileEntry]:
    """The table's own tiles, with each range replaced by its numbers.

    A single key wins over a range and takes its number's place there, so that adding one leaves
    the order of the tiles, and their codes, as they were.
    """
    singles = {entry.symbol: entry for entry in declaration.tiles}
    entries: dict[str, TileEntry] = {}
    for entry in declaration.tiles:
        if not (numbers := entry.numbers):
            entries[entry.symbol] = entry
            continue
        words = numbers.words()
        if declaration.has_wide_ranges:  # its first number stands in for a range that is not used
            used = [*filter(numbers.holds, declaration.used_numbers)]
            used = used or [next(word for word in words if word not in singles)]
            words = iter(sorted({*used, *filter(numbers.holds, singles)}, key=int))
        entries |= {word: singles.get(word) or entry._replace(symbol=word) for word in words}
    return list(entries.values())


def with_numbers(declaration: Declaration, words: Iterable[str]) -> Declaration:
    """The declaration with tiles for those of the words that its ranges hold."""
    ranges = [numbers for entry in declaration.tiles if (numbers := entry.numbers)]
    taken = {entry.symbol for entry in declaration.tiles}
    used = {word for word in words if word not in taken and any(r.holds(word) for r in ranges)}
    fitted = declaration._replace(used_numbers=declaration.used_numbers | used)
    if (count := len(spelled_out(fitted)) + len(fitted.parent_tiles)) > MAX_TILES:
        cause = f"the file needs {count:,} different tiles, but a game may have only {MAX_TILES}"
        raise LoadError("too-large", cause)
    return fitted
