"""Convert cells to and from the clipboard's plain map text, which also works in other programs."""

from dataclasses import replace

import numpy as np

from mapkit.core.errors import MapkitError
from mapkit.core.grid import Grid
from mapkit.core.level import Level
from mapkit.core.parts import format_of
from mapkit.formats.cells import Strays, grid_of
from mapkit.formats.level_io import level_rows, read_level
from mapkit_editor.model.document import codes_of
from mapkit_editor.model.selection import CellBlock


def text_of(block: CellBlock, level: Level) -> str:
    """Write a block as map text, with floor for the cells outside its mask."""
    aliases = format_of(level.game).floor_aliases
    if level.tiles.floor.symbol == " " and aliases:  # a chat would trim the spaces away
        level = replace(level, layout=level.layout._replace(floor=aliases[0]))
    codes = np.where(block.mask, block.codes, np.uint8(level.tiles.floor.code))
    grid = Grid(codes.shape[1], codes.shape[0], codes.tobytes())
    return "\n".join(level_rows(level, grid)) + "\n"


def block_in(text: str, level: Level) -> CellBlock:
    """Read clipboard text as a block of the tiles of the level's game."""
    data = map_in_text(text)
    grid, strays = _plain_rows(data.decode(), level)
    if not grid.cells or grid.cells.translate(None, level.tiles.codes):
        read = read_level(data, level.game, level.options)
        if read.game is level.game:  # otherwise it uses numbers that have no tile here
            grid, strays = read.grid, read.strays
    if 2 * len(grid.cells.translate(None, level.tiles.codes)) >= len(grid.cells):
        raise MapkitError(f"the clipboard holds no {level.game.title} map")
    codes = codes_of(grid)
    return CellBlock(codes, np.ones(codes.shape, bool), strays)


def map_in_text(text: str) -> bytes:
    """Return the first Markdown code block of the text, or all of the text if it has none."""
    parts = text.split("```")
    if len(parts) >= 3:
        language, _, rest = parts[1].partition("\n")
        text = rest if language.strip().isalpha() and language.islower() else parts[1]
    return text.encode("utf-8", "replace")


def _plain_rows(text: str, level: Level) -> tuple[Grid, tuple[str, ...]]:
    """Read bare rows. A fragment has no header or walls, so the game's reader may not find it."""
    format, tiles = format_of(level.game), level.tiles
    if not format.one_character_tiles:
        return format.fragment(level, text) or (Grid(0, 0, b""), ())
    for alias in format.floor_aliases:
        text = text.replace(alias, tiles.floor.symbol)
    strays = Strays.after(tiles)
    return grid_of(text.strip("\r\n").splitlines(), tiles.filler.symbol, strays), strays.spellings
