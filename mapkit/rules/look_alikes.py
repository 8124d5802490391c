"""Unknown characters that their author cannot tell from a tile, or cannot see at all."""

import unicodedata

from mapkit.core.level import Level
from mapkit.core.tiles import Tile

_FOR_DIGITS = str.maketrans("OolI|", "00111")
_FOR_LATIN = str.maketrans(
    "\u0410\u0412\u0421\u0415\u0406\u0408\u041e\u0420\u0422"  # Cyrillic
    "\u0391\u0392\u0395\u0399\u039f\u03a1\u03a4",  # Greek
    "ABCEIJOPTABEIOPT",
)


def is_invisible(symbol: str) -> bool:
    is_raw_byte = "\udc80" <= symbol <= "\udcff"
    return symbol.isspace() or not (symbol.isprintable() or is_raw_byte)


def unknown_codes(level: Level) -> set[int]:
    return set(level.grid.cells.translate(None, level.tiles.codes))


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
