"""What the fixer checks around any rule's fix, so that no rule can cost a user their work."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from mapkit.core.level import Level, Source
from mapkit.core.rule import Fault
from mapkit.core.text import LineEdits
from mapkit.core.words import counted, quote_symbol

_FEW_UNKNOWN = 4
"""Up to this many unknown cells are slips, even on a tiny map."""
_MANY_UNKNOWN = 12
"""More than this many are no slips, even on a huge map. Between the two, an eighth decides."""
_SEPARATORS = {",": ",", ";": ";", "\t": "\\t", " ": " "}
"""The separators that a declared game can have, and their spellings in TOML."""
_OUTER_LINES = 8


def other_notation(level: Level, errors: Sequence[Fault]) -> str:
    """Say why the level's text seems to be in another notation; empty if its errors are slips."""
    grid = level.grid
    if errors and (width := _repeat_width(level)):
        return f"each tile is typed {width} times; {_table_key(f'cell-width = {width}')}"
    blamed = [f for f in errors if f.cells and grid.cells[f.cells[0]] not in level.tiles.codes]
    if not blamed:
        return ""
    unknown = grid.cells.translate(None, level.tiles.codes)
    commonest = max(sorted(set(unknown)), key=unknown.count)
    symbol = level.symbol(commonest)
    if _recurs(level, commonest):
        cause = f"{quote_symbol(symbol)} recurs in a pattern, which is another notation and no slip"
        if symbol in _SEPARATORS:
            return f"{cause}; " + _table_key(f'separator = "{_SEPARATORS[symbol]}"')
    elif len(unknown) > min(_MANY_UNKNOWN, max(_FEW_UNKNOWN, len(grid.cells) // 8)):
        cause = f"{counted(len(unknown), 'unknown character')} are another notation, and no slip"
    else:
        return ""
    if setting := blamed[0].setting:
        return f"{cause}; the option '{setting[0]}' would read it"
    return f"{cause}; {_table_key('tiles')}"


def _table_key(key: str) -> str:
    return f"`{key}` in a [games.NAME] table of mapkit.toml would read it"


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


def _recurs(level: Level, code: int) -> bool:
    """Whether a code stands twice in every row, all down a column, or in every other cell."""
    grid = level.grid
    if grid.cells.count(code) < 3:
        return False
    rows = [grid.row(row) for row in range(grid.height)]
    if all(row.count(code) > 1 for row in rows) or len({row.find(code) for row in rows}) == 1:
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
        if tile.code in before.grid.cells and not (is_kept or set() < {*tile.roles} <= shared):
            return tile.label
    return ""


def without_words(source: Source) -> LineEdits:
    """The edits that remove the words that the game does not allow."""
    edits = {line: [source.without_note(line)] for line in source.notes}
    return edits | {line: [] for line in source.prose_lines if line not in source.allowed_prose}


def doubtful_lines(source: Source, faults: Sequence[Fault]) -> Iterator[list[int]]:
    """Sets of lines above or below the map that may be no part of it, though read as such."""
    if not (lines := source.lines):
        return
    faulty = {line for fault in faults for line, _ in fault.positions} - {*source.prose_lines}
    outside = sorted(line for line in faulty if not lines[0] <= line <= lines[-1])
    yield from ([line] for line in outside[:_OUTER_LINES])
    if len(outside) > 1:
        yield outside
    errors, width = [fault for fault in faults if fault.spoils_play], source.grid.width
    blamed = {line for fault in errors for line, column in fault.positions if column <= width}
    wrong_cells = Counter(cell // width for cell in {c for fault in errors for c in fault.cells})

    def may_be_last(row: int, inner: int) -> bool:
        """Whether a row has a blank line on its inner side, or is itself unlike a row."""
        line = lines[row]
        between = range(min(line, lines[inner]) + 1, max(line, lines[inner]))
        if set(between) - {*source.prose_lines} or (line in blamed and line not in source.notes):
            return True
        if not wrong_cells[row]:
            return False
        return 2 * wrong_cells[row] >= len("".join(source.text.line(line).split()))

    counts, height = range(1, min(_OUTER_LINES + 1, len(lines))), len(lines)
    above = [0, *(count for count in counts if may_be_last(count - 1, count))]
    below = [0, *(count for count in counts if may_be_last(height - count, height - count - 1))]
    for top, bottom in sorted(product(above, below), key=sum):
        if 0 < top + bottom < height:
            yield [*lines[:top], *lines[height - bottom :]]


def keeps_all_of(clean: Level, repaired: Level) -> bool:
    """Whether a repair left the cells of `clean`, and every line of it."""
    assert clean.source
    assert repaired.source
    lines = set(clean.source.text.lines) - set(repaired.source.text.lines)
    return repaired.grid == clean.grid and not any(line.strip() for line in lines)
