"""The colour of each tile in the text, and what a hover says about one."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from lsprotocol import types

from mapkit.core.level import Level, Source
from mapkit.core.parts import thin_walls_of
from mapkit.core.text import Position
from mapkit.core.tiles import Tile, Tileset
from mapkit.core.words import cell_place, counted, quote_symbol, sentence
from mapkit.lsp.checking import Checked
from mapkit.lsp.levels import file_at

TOKEN_TYPES = ("comment", "keyword", "function", "string", "type", "regexp", "macro", "number")
"""Standard types, which every theme colours."""
MAX_COLOURED_CELLS = 100_000
"""An answer colours the first rows that it is asked for, up to about this many cells."""

_FLOOR, _WALL, _PLAYER, _PRIZE, _AIM, _DANGER, _OBSTACLE, _OTHER = range(1, len(TOKEN_TYPES) + 1)
_BY_ROLE = {
    "outside": 0,
    "player": _PLAYER,
    "deadly": _DANGER,
    "patrol": _DANGER,
    "push": _PRIZE,
    "collect": _PRIZE,
    "key": _OBSTACLE,
    "door": _OBSTACLE,
    "exit": _AIM,
    "goal": _AIM,
    "solid": _WALL,
}
"""The first role here that a tile has decides its colour. Zero is no colour."""
_BY_WAYS = bytes([_WALL, _DANGER, _PRIZE, _FLOOR, _PLAYER, _PLAYER]).ljust(256, b"\0")
"""For `ThinWalls.ways`: a solid cell, a sealed one, a dead end, a corridor, and junctions."""
_RUN = re.compile(rb"([^\0])\1*", re.DOTALL)


def semantic_tokens(checked: Checked, part: types.Range | None) -> types.SemanticTokens | None:
    file, buffer = checked.map, checked.buffer
    if file is None or file.game.embedded:  # source code has colours of its own
        return None
    first, last = (part.start.line + 1, part.end.line + 1) if part else (1, len(buffer.lines))
    data: list[int] = []
    before = types.Position(0, 0)
    for start, end, colour in _runs(file.levels, first, last):
        at, stop = buffer.to_client(start), buffer.to_client(end)
        if stop.line == at.line and stop.character > at.character:
            left = before.character if at.line == before.line else 0
            data += at.line - before.line, at.character - left, stop.character - at.character
            data += colour - 1, 0
            before = at
    return types.SemanticTokens(data)


def _runs(
    levels: tuple[Level, ...], first: int, last: int
) -> Iterator[tuple[Position, Position, int]]:
    """The start, the end and the colour of each stretch of tiles between two lines."""
    budget = MAX_COLOURED_CELLS
    for level in levels:
        source, width = level.source, level.grid.width
        if source is None or source.foreign:
            continue
        rows = range(bisect_left(source.lines, first), bisect_right(source.lines, last))
        colours = _colours(level) if rows else b""
        for row in rows:
            if budget <= 0:
                return
            yield from _row_runs(source, row, colours[row * width : (row + 1) * width][:budget])
            budget -= width


def _row_runs(source: Source, row: int, colours: bytes) -> Iterator[tuple[Position, Position, int]]:
    if source.places:
        for column, colour in enumerate(colours):
            if colour:
                yield *source.places.span(row, column), colour
        return
    line = source.lines[row]
    for run in _RUN.finditer(colours, 0, len(source.without_note(line))):
        yield (line, run.start() + 1), (line, run.end() + 1), run[0][0]


def _colours(level: Level) -> bytes:
    if walls := thin_walls_of(level.game):
        return walls.ways(level).translate(_BY_WAYS)
    table = bytearray(256)
    for tile in level.tiles:
        table[tile.code] = _colour(tile, level.tiles)
    return level.grid.cells.translate(table)


def _colour(tile: Tile, tiles: Tileset) -> int:
    plain = _WALL if tile is tiles.wall else _FLOOR if tile is tiles.floor else _OTHER
    return next((colour for role, colour in _BY_ROLE.items() if role in tile.roles), plain)


def hover(checked: Checked, where: types.Position, markdown: bool) -> types.Hover | None:
    """`markdown` says whether the client reads it. Drawn walls need its fixed-width font."""
    position = checked.buffer.from_client(where)
    file = file_at(checked, position)
    if file is None or (cell := _cell_at(file.level, position)) is None:
        return None
    level = file.level
    text = "\n".join(filter(None, (_what(level, cell), _where(level, cell), _how_far(level, cell))))
    content = types.MarkupContent(types.MarkupKind.PlainText, text)
    if markdown and thin_walls_of(level.game):
        content = types.MarkupContent(types.MarkupKind.Markdown, f"```text\n{text}\n```")
    return types.Hover(content, checked.buffer.range(level.position(cell), level.end_of(cell)))


def _cell_at(level: Level, position: Position) -> int | None:
    """The cell whose text covers a position."""
    if not level.source or position[0] < min(level.source.lines[:1], default=position[0] + 1):
        return None
    cell = bisect_right(range(len(level.grid.cells)), position, key=level.position) - 1
    if cell < 0 or position >= level.end_of(cell):
        return None
    is_note = position[0] in level.source.notes and not level.source.places
    return None if is_note and position[1] > len(level.source.without_note(position[0])) else cell


def _what(level: Level, cell: int) -> str:
    code = level.grid.cells[cell]
    if (tile := level.tiles.by_code.get(code)) is None:
        return sentence(f"{quote_symbol(level.symbol(code))} is no tile of {level.game.title}")
    if thin_walls_of(level.game):
        return f"{sentence(tile.label)}\n{tile.look.glyph}"
    return sentence(tile.label)


def _where(level: Level, cell: int) -> str:
    row, column = divmod(cell, level.grid.width)
    return f"{cell_place(row, column)} (x = {column}, y = {row})."


def _how_far(level: Level, cell: int) -> str:
    from mapkit.tasks.distance import UNREACHABLE, steps_from_start

    tile = level.tiles.by_code.get(level.grid.cells[cell])
    if tile is None or {"solid", "outside"} & set(tile.roles):
        return ""
    steps = steps_from_start(level, cell)
    if steps is None:
        return ""
    if steps == UNREACHABLE:
        return "It cannot be reached from the start."
    return f"It is {counted(steps, 'step')} from the start." if steps else "This is the start."
