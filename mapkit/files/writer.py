"""A level to map text."""

from mapkit.core.grid import Grid
from mapkit.core.level import FIRST_STRAY, Level
from mapkit.files.encoding import encode


def level_rows(level: Level, grid: Grid | None = None) -> list[str]:
    """Each row of the level, or of a part of it, in the game's notation."""
    grid = grid or level.grid
    spellings = dict(enumerate(level.strays, FIRST_STRAY))
    if level.layout.floor:
        spellings[level.tiles.floor.code] = level.layout.floor
    if level.game.notation.separated:
        words = [
            [spellings.get(code) or level.symbol(code) for code in grid.row(row)]
            for row in grid.bounds.rows
        ]
        separator = level.layout.separator
        return [separator.join(row) for row in words] if separator else join_rows(words)
    text = grid.cells.decode("latin-1").translate(spellings)
    rows = [text[row * grid.width : (row + 1) * grid.width] for row in grid.bounds.rows]
    if aliases := level.game.notation.floor_aliases:
        # A row of spaces alone would be read as a blank line.
        rows = [aliases[0] * len(row) if row.isspace() else row for row in rows]
    return rows


def join_rows(rows: list[list[str]]) -> list[str]:
    """Rows of words, in aligned columns."""
    width = max((len(word) for row in rows for word in row), default=0)
    return [" ".join(word.rjust(width) for word in row) for row in rows]


def level_text(level: Level) -> str:
    return "".join(row + "\n" for row in level_rows(level))


def level_bytes(level: Level) -> bytes:
    """The file for a level: the very bytes that were read, while it is untouched."""
    return level.source.data if level.source else encode(level_text(level), level.layout)
