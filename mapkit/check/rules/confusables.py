"""Find the unknown characters that look like a tile, or cannot be seen at all."""

import unicodedata

from mapkit.core.level import Level, per_level
from mapkit.core.tiles import Tile
from mapkit.formats.row_finder import common_width, row_source

_FOR_DIGITS = str.maketrans("OolI|", "00111")
_FOR_LATIN = str.maketrans(
    "\u0410\u0412\u0421\u0415\u0406\u0408\u041e\u0420\u0422"  # Cyrillic
    "\u0391\u0392\u0395\u0399\u039f\u03a1\u03a4",  # Greek
    "ABCEIJOPTABEIOPT",
)


def is_invisible(symbol: str) -> bool:
    is_raw_byte = "\udc80" <= symbol <= "\udcff"
    return symbol.isspace() or not (symbol.isprintable() or is_raw_byte)


@per_level
def unknown_codes(level: Level) -> bytes:
    source = row_source(level)
    if source and not source.distinct:  # a clean rectangle, which is spared the search
        return b""
    return bytes(sorted(set(level.grid.cells.translate(None, level.tiles.codes))))


def wall_stand_in(level: Level) -> int | None:
    """The unknown code that makes up most of the border, as `#` may in a game of `1`."""
    grid, width = level.grid, common_width(level)
    if level.tiles.wall is None or not grid.cells:
        return None
    sides = grid.cells[:: grid.width], grid.cells[width - 1 :: grid.width]
    border = b"".join([grid.row(0)[:width], grid.row(grid.height - 1)[:width], *sides])
    return next(
        (code for code in unknown_codes(level) if 2 * border.count(code) > len(border)), None
    )


def meant_tile(level: Level, symbol: str) -> Tile | None:
    """The tile that an unknown symbol is easily mistaken for."""
    # NFKC undoes full-width letters, and makes a space of a no-break space.
    plain = unicodedata.normalize("NFKC", symbol).translate(_FOR_LATIN)
    by_symbol = {tile.symbol: tile for tile in level.tiles}
    digit = by_symbol.get(plain.translate(_FOR_DIGITS))
    return by_symbol.get(plain) or (digit if digit not in level.tiles.pieces else None)


def is_mistyped(level: Level, tile: Tile) -> bool:
    """Whether the map holds a look-alike of the tile."""
    return any(meant_tile(level, level.symbol(code)) == tile for code in unknown_codes(level))
