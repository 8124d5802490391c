"""The base of formats in which each row of the grid is a line of the file. It does the writing."""

from abc import ABC
from collections.abc import Sequence

from mapkit.core.errors import MapkitError
from mapkit.core.format import Format
from mapkit.core.grid import Grid
from mapkit.core.level import FIRST_STRAY, Level, Source
from mapkit.core.text import Text
from mapkit.formats.row import BLANKS

_TITLE_REACH = 8
"""How many lines away from a level's rows its title may stand."""
_AROUND_A_TITLE = BLANKS + ";'\""


def shared_rows(old: Sequence[bytes], new: Sequence[bytes]) -> tuple[int, int]:
    """How many first rows of two grids are paired, and how many last rows are the same in both.

    Rows are added or removed in one place, between those two.
    """
    paired, tail = min(len(old), len(new)), 0
    while tail < paired and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    return paired - tail, tail


class LineFormat(Format, ABC):
    """A subclass supplies `read`. If its files have a header, it overrides `lines` and `edits`."""

    ragged = False
    """Whether a row ends with its last cell that is not the filler."""
    comment = ""
    """The mark with which a comment begins, and so a new title."""

    def write(self, level: Level) -> Text:
        source = level.source
        if source is None:
            return Text.of(self.lines(level), level.layout)
        return source.text.edited(self.edits(level, source), level.layout)

    def lines(self, level: Level) -> list[str]:
        """The lines of a new file that holds the level."""
        return self.rows(level, level.grid)

    def rows(self, level: Level, grid: Grid) -> list[str]:
        spellings = self.spellings(level)
        rows = (self._meant(level, grid.row(row)) for row in grid.bounds.rows)
        return [row.decode("latin-1").translate(spellings) for row in rows]

    def spellings(self, level: Level) -> dict[int, str]:
        """The text for each code that is not written as its own character."""
        spellings = dict(enumerate(level.strays, FIRST_STRAY))
        spellings |= {
            tile.code: tile.symbol for tile in level.tiles if chr(tile.code) != tile.symbol
        }
        if level.layout.floor:
            spellings[level.tiles.floor.code] = level.layout.floor
        return spellings

    def edits(self, level: Level, source: Source) -> dict[int, list[str]]:
        """The lines of the source that must change for it to say what the level is."""
        if level.grid == source.grid:
            return {}
        old, new = (
            [self._meant(level, grid.row(row)) for row in grid.bounds.rows]
            for grid in (source.grid, level.grid)
        )
        if not old:
            last = source.text.last_line
            kept = [source.text.line(last)] if source.text.string else []
            return {last: [*kept, *self.rows(level, level.grid)]}
        paired, tail = shared_rows(old, new)
        edits = {
            source.lines[row]: [self.retyped_row(level, source, row, new[row])]
            for row in range(paired)
            if old[row] != new[row]
        }
        for row in range(paired, len(old) - tail):
            note = source.note(row).lstrip(BLANKS)
            edits[source.lines[row]] = [note] if note else []
        if added := [self.spelled(level, cells) for cells in new[paired : len(new) - tail]]:
            line = source.lines[max(0, paired - 1)]
            kept = edits.get(line, [source.text.line(line)])
            edits[line] = [*kept, *added] if paired else [*added, *kept]
        return edits

    def retyped_row(self, level: Level, source: Source, row: int, cells: bytes) -> str:
        """The line of one of the source's rows, changed no more than it takes to hold `cells`."""
        typed, old = source.without_note(source.lines[row]), source.grid.row(row)
        filler = level.tiles.filler
        if self.ragged:  # the filler that was typed after the row's end stays
            cells = cells.ljust(len(typed), bytes([filler.code]))
        elif len(cells) == len(old) and cells[len(typed) :] == old[len(typed) :]:
            cells = cells[: len(typed)]  # what only filled out a short row was never typed
        return self.retyped_cells(level, typed, old, cells) + source.note(row)

    def retyped_cells(self, level: Level, typed: str, old: bytes, cells: bytes) -> str:
        """Spell `cells`. One that equals its `old` cell keeps the spelling it was `typed` in."""
        spellings, kept = self.spellings(level), min(len(typed), len(old))
        return "".join(
            typed[column]
            if column < kept and old[column] == code
            else spellings.get(code, chr(code))
            for column, code in enumerate(cells)
        )

    def spelled(self, level: Level, cells: bytes) -> str:
        return self.rows(level, Grid(len(cells), 1, cells))[0]

    def title(self, level: Level) -> str:
        """The nearest text above the level's rows, or else below them."""
        return self._find_title(level.source)[1] if level.source else ""

    def retitled(self, level: Level, title: str) -> Text:
        source = level.source
        if not (source and source.lines):
            raise MapkitError("draw the level before you give it a title")
        number, old = self._find_title(source)
        line = source.text.line(number)
        if old:
            return source.text.edited({number: [line.replace(old, title, 1)]})
        return source.text.edited({number: [f"{self.comment} {title}".lstrip(), line]})

    def _find_title(self, source: Source) -> tuple[int, str]:
        """The title's line and its text. With no title, the line is the first row's."""
        if not source.lines:
            return 0, ""
        top, bottom = source.lines[0], source.lines[-1]
        above = [line for line in source.prose_lines if 0 < top - line <= _TITLE_REACH]
        below = [line for line in source.prose_lines if 0 < line - bottom <= _TITLE_REACH]
        for number in (*reversed(above), *below):
            line = source.text.line(number).lstrip(BLANKS).removeprefix(self.comment)
            if title := line.strip(_AROUND_A_TITLE):
                return number, title
        return top, ""

    def _meant(self, level: Level, cells: bytes) -> bytes:
        return cells.rstrip(bytes([level.tiles.filler.code])) if self.ragged else cells
