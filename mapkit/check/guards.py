"""What the fixer checks around any rule's fix, so that no rule can cost a user their work."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from mapkit.check.rules.confusables import is_invisible, meant_tile
from mapkit.core.grid import Grid, all_but, find_all, mask_of
from mapkit.core.level import Level, Source
from mapkit.core.rule import Fault, first_marks
from mapkit.core.text import LineEdits
from mapkit.core.words import listed, quote_symbol

_FEW_UNKNOWN = 4
"""Up to this many unknown cells are slips, even on a tiny map."""
_MANY_UNKNOWN = 12
"""More than this many are no slips, even on a huge map. Between the two, an eighth decides."""
_SEPARATORS = {",": ",", ";": ";", "\t": "\\t", " ": " "}
"""The separators that a declared game can have, and their spellings in TOML."""
_OUTER_LINES = 8
_BEFORE_LAST_GAP = re.compile(r"(.*\S)[ \t]+\S")


def bars_repairs(level: Level, errors: Sequence[Fault]) -> str:
    """Say why no repair may be made: some of the cells were not understood. Empty if all were."""
    fault = _unknown_cells_fault(level, errors)
    if fault and not fault.repair:
        return f"its unknown characters come first: {fault.hint_with_option}"
    return other_notation(level, errors)


def other_notation(level: Level, errors: Sequence[Fault]) -> str:
    """Say why the level's text seems to be in another notation; empty if its errors are slips."""
    if errors and (width := _repeat_width(level)):
        return f"every tile is typed {width} times; {_table_key(f'cell-width = {width}')}"
    if (fault := _unknown_cells_fault(level, errors)) is None:
        return ""
    unknown = level.grid.cells.translate(None, level.tiles.codes)
    counts = {code: unknown.count(code) for code in sorted(set(unknown))}
    commonest = max(counts, key=counts.__getitem__)
    symbol, key = level.symbol(commonest), "tiles"
    if _separates(level.grid, commonest):
        cause = f"{quote_symbol(symbol)} stands between the cells"
        if symbol in _SEPARATORS:
            key = f'separator = "{_SEPARATORS[symbol]}"'
    elif not (cause := _too_many(level, counts)):
        return ""
    if fault.setting:
        return f"{cause}; the option '{fault.setting[0]}' would read this notation"
    return f"{cause}; {_table_key(key)}"


def _unknown_cells_fault(level: Level, errors: Sequence[Fault]) -> Fault | None:
    """The error that reports the level's unknown characters, unless its rule is ignored."""
    cells, known = level.grid.cells, level.tiles.codes
    return next((f for f in errors if f.cells and cells[f.cells[0]] not in known), None)


def _table_key(key: str) -> str:
    return f"a game of your own can declare this notation with `{key}` in mapkit.toml"


def _too_many(level: Level, counts: dict[int, int]) -> str:
    """Say why the unknown codes, with these counts, are more than slips; empty if they are not."""
    grid = level.grid
    symbols = {code: level.symbol(code) for code in counts if not is_invisible(level.symbol(code))}
    total = sum(counts[code] for code in symbols)
    if total > min(_MANY_UNKNOWN, max(_FEW_UNKNOWN, len(grid.cells) // 8)):
        return f"{total:,} unknown characters are too many to be slips"
    for code in counts if grid.height > 2 else ():
        is_indent = grid.cells[:: grid.width].count(code) == grid.height
        if is_indent or (code in symbols and all(code in grid.row(n) for n in range(grid.height))):
            return f"{quote_symbol(level.symbol(code))} recurs in every row"
    strange = [symbol for symbol in symbols.values() if not meant_tile(level, symbol)]
    for count in level.tiles.counts if len(strange) > 1 else ():
        if count.minimum and not any(code in grid.cells for code in count.codes):
            return f"{listed([*map(quote_symbol, strange)])} may stand for the missing {count.name}"
    return ""


def _repeat_width(level: Level) -> int | None:
    """How many times over every tile is typed, as in `##@@..##`."""
    grid = level.grid
    for width in (4, 3, 2):
        if grid.width % width == 0 and grid.width > 2 * width:
            first, *others = (grid.cells[offset::width] for offset in range(width))
            has_player = any(code in first for code in level.tiles.with_role("player"))
            if has_player and all(other == first for other in others):
                return width
    return None


def _separates(grid: Grid, code: int) -> bool:
    """Whether a code stands twice or more in every row, or in every other cell of one."""
    if grid.cells.count(code) < 3:
        return False
    rows = [grid.row(row) for row in range(grid.height)]
    if all(row.strip(bytes([code])).count(code) > 1 for row in rows):
        return True
    return any(len(row) > 5 and code not in row[::2] and set(row[1::2]) == {code} for row in rows)


def words_of(level: Level) -> list[tuple[int, str]]:
    """Each line of words and each note as typed, with the number of rows above it."""
    if (source := level.source) is None:
        return []
    words = {**source.notes, **{line: source.text.line(line) for line in source.prose_lines}}
    return [(bisect_left(source.lines, line), words[line]) for line in sorted(words)]


def lost_piece(before: Level, after: Level) -> str:
    """Name a kind of piece that `before` has and `after` has none of; empty if there is none."""
    kept = [tile for tile in after.tiles if tile.code in after.grid.cells]
    for tile in before.tiles.pieces:
        # Tiles of one name or one count are one kind, such as a start's four facings.
        alike = {each for c in before.tiles.counts if tile in c.tiles for each in c.tiles}
        is_kept = any(other.name == tile.name or other in alike for other in kept)
        # A box that is now on a goal is still a box.
        shared = {role for other in kept if other.roles != tile.roles for role in other.roles}
        is_merged = tile.roles and shared.issuperset(tile.roles)
        if tile.code in before.grid.cells and not (is_kept or is_merged):
            return tile.label
    return ""


def without_words(source: Source, errors: Sequence[Fault]) -> LineEdits:
    """The edits that remove the words that the game does not allow, under whichever rule."""
    allowed = set(source.allowed_prose) - {line for f in errors for line, _ in f.positions}
    edits = {line: [source.without_note(line)] for line in source.notes}
    return edits | {line: [] for line in source.prose_lines if line not in allowed}


def without_doubtful_ends(level: Level) -> LineEdits:
    """The edits that cut each row at the gap before its first unknown character, if it has one.

    What follows such a gap may be a note, such as `v1.2` or `100%`, that was read as cells.
    """
    if (source := level.source) is None:
        return {}
    unknown = mask_of(level.grid.cells, all_but(level.tiles.codes + b" \t"))
    first_columns = dict(map(level.position, reversed(first_marks(find_all(unknown, 1)))))
    rows = {
        line: _BEFORE_LAST_GAP.match(source.text.line(line), 0, column)
        for line, column in sorted(first_columns.items())
    }
    return {line: [row[1]] for line, row in rows.items() if row}


def doubtful_lines(source: Source, faults: Sequence[Fault]) -> Iterator[list[int]]:
    """Sets of lines above or below the map that may be no part of it, though read as such."""
    if not (lines := source.lines):
        return
    faulty = {line for fault in faults for line, _ in fault.positions} - {*source.prose_lines}
    outside = sorted(line for line in faulty if not lines[0] <= line <= lines[-1])
    yield from ([line] for line in outside[:_OUTER_LINES])
    if len(outside) > 1:
        yield outside
    yield from _doubtful_rows(source, [fault for fault in faults if fault.spoils_play])


def _doubtful_rows(source: Source, errors: Sequence[Fault]) -> Iterator[list[int]]:
    """The lines of the first rows, the last rows or both, up to one that may end a banner."""
    lines, width = source.lines, source.grid.width
    blamed = {line for fault in errors for line, _ in fault.positions}
    wrong_cells = Counter(cell // width for cell in {c for fault in errors for c in fault.cells})

    def may_end_banner(row: int, inner: int) -> bool:
        """Whether a row has a blank line on its inner side, or is itself unlike a row."""
        line = lines[row]
        between = range(min(line, lines[inner]) + 1, max(line, lines[inner]))
        if set(between) - {*source.prose_lines} or (line in blamed and line not in source.notes):
            return True
        if not wrong_cells[row]:
            return False
        return 2 * wrong_cells[row] >= len("".join(source.text.line(line).split()))

    counts, height = range(1, min(_OUTER_LINES + 1, len(lines))), len(lines)
    above = [0, *(count for count in counts if may_end_banner(count - 1, count))]
    below = [0, *(count for count in counts if may_end_banner(height - count, height - count - 1))]
    for top, bottom in sorted(product(above, below), key=sum):
        if 0 < top + bottom < height:
            yield [*lines[:top], *lines[height - bottom :]]


def keeps_all_of(clean: Level, repaired: Level) -> bool:
    """Whether a repair left the cells of `clean`, and every line of it."""
    assert clean.source
    assert repaired.source
    lines = set(clean.source.text.lines) - set(repaired.source.text.lines)
    return repaired.grid == clean.grid and not any(line.strip() for line in lines)
