"""Map text to a level. Reading is lenient, so that a broken map can be shown and mended."""

import re
from collections.abc import Iterable

from mapkit.core.errors import LoadError
from mapkit.core.game import Game, Notation
from mapkit.core.grid import MAX_CELLS, Grid
from mapkit.core.level import FIRST_STRAY, Level
from mapkit.core.options import Options
from mapkit.core.source import Layout, Source
from mapkit.core.tiles import Tileset
from mapkit.files import rows as row_finder
from mapkit.files.encoding import decode

_MAX_STRAYS = 256 - FIRST_STRAY
_SURELY_SMALL = 8192  # no text of this length fills out to more than MAX_CELLS
_INK = bytes(code if code == ord("\n") else ord("x") for code in range(256))
_SNIFFED_CHARACTERS = 4096
_SNIFFED_ROWS = 16


class Strays:
    """Gives a code to each unknown spelling, so that it survives editing and saving."""

    def __init__(self, spellings: Iterable[str] = ()) -> None:
        self._codes = {spelling: code for code, spelling in enumerate(spellings, FIRST_STRAY)}

    def code(self, spelling: str) -> int:
        if spelling not in self._codes and len(self._codes) >= _MAX_STRAYS - 1:
            spelling = "\N{REPLACEMENT CHARACTER}"
        return self._codes.setdefault(spelling, min(255, FIRST_STRAY + len(self._codes)))

    @property
    def spellings(self) -> tuple[str, ...]:
        return tuple(self._codes)


def read_level(data: bytes, game: Game, options: Options, filename: str | None = None) -> Level:
    text, layout = decode(data)
    tiles = game.tiles(options)
    source = Source(data, text)
    strays = Strays()
    grid = None if game.notation.separated else _read_tidy(source, tiles)
    if grid is None:
        grid = _read_untidy(source, game, tiles, strays)
        layout = _with_spelling(layout, source, game.notation)
    return Level(game, grid, options, filename, layout, strays.spellings, source)


def _with_spelling(layout: Layout, source: Source, notation: Notation) -> Layout:
    """Note which of a game's spellings the file uses, so that an edit keeps to them."""
    if not notation.separated:
        return layout._replace(
            floor=next((a for a in notation.floor_aliases if a in source.text), None)
        )
    sample = "\n".join(row.typed[:_SNIFFED_CHARACTERS] for row in source.rows[:_SNIFFED_ROWS])
    words, separator = re.findall(r"\w+", sample), re.search(r"[,;] ?|(?<=\S)\t(?=\S)", sample)
    return layout._replace(
        floor=next((alias for alias in notation.floor_aliases if alias in words), None),
        separator=separator[0] if separator else None,
    )


def _read_tidy(source: Source, tiles: Tileset) -> Grid | None:
    """The usual case, a clean rectangle of known tiles, with no loop over the rows."""
    if not source.text.isascii() or tiles.floor.symbol == " ":
        return None
    # The same length means that decoding changed nothing, and a huge map is spared a copy.
    body = source.data if len(source.data) == len(source.text) else source.text.encode()
    line_ends = body.translate(None, tiles.codes)
    unended = not body.endswith(b"\n")
    height = len(line_ends) + unended
    width = (len(body) + unended) // height - 1
    if width < 1 or len(body) + unended != height * (width + 1):
        return None
    if not line_ends == body[width :: width + 1] == b"\n" * len(line_ends):
        return None
    refuse_too_many_cells(width, height)
    source.lines, source.common_length = range(1, height + 1), width
    return Grid(width, height, body.replace(b"\n", b""))


def _read_untidy(source: Source, game: Game, tiles: Tileset, strays: Strays) -> Grid:
    if source.text.isspace():
        return Grid(0, 0, b"")
    _refuse_huge_text(source.text)
    notation = game.notation
    known = chr(tiles.floor.code) + tiles.codes.decode()
    read_row: row_finder.RowReader = row_finder.character_row
    if notation.separated:
        codes = {tile.symbol: tile.code for tile in tiles}
        codes |= dict.fromkeys(["", *notation.floor_aliases], tiles.floor.code)
        read_row = row_finder.word_row(
            game.size[0], lambda word: chr(codes.get(word) or strays.code(word))
        )
    else:
        known += notation.floor_aliases
        if tiles.floor.symbol == " ":
            read_row = row_finder.spacious_row(game.size[0])
    rows = row_finder.find_rows(source, read_row, known, tiles.wall.symbol if tiles.wall else None)

    width = max(map(len, rows), default=0)
    refuse_too_many_cells(width, len(rows))
    joined = "".join([row.ljust(width, chr(tiles.filler.code)) for row in rows])
    if notation.separated:
        return Grid(width, len(rows), joined.encode("latin-1"))
    if not joined.isascii():
        unusual = sorted(char for char in set(joined) if not char.isascii())
        joined = joined.translate({ord(char): strays.code(char) for char in unusual})
    for alias in notation.floor_aliases:
        joined = joined.replace(alias, tiles.floor.symbol)
    cells = _fold_case(joined.encode("latin-1"), source, tiles, notation.strict_case)
    return Grid(width, len(rows), cells)


def _fold_case(typed: bytes, source: Source, tiles: Tileset, strict: bool) -> bytes:
    if strict and 2 * len(typed.translate(None, tiles.codes + tiles.codes.lower())) > len(typed):
        return typed  # this is prose, and its letters are no pieces
    cells, folds = typed, {}
    for tile in tiles.pieces:
        capital, small = tile.symbol.encode(), tile.symbol.lower().encode()
        if small[0] in tiles.by_code or small not in typed or (strict and not tile.minimum):
            continue
        count = typed.count(small)
        if strict and tile.maximum is not None:
            count = min(count, tile.maximum - typed.count(capital))
        if count > 0:
            cells = cells.replace(small, capital, count)
            folds[small[0]] = count
    if folds:
        source.unfolded, source.folds = typed, folds
    return cells


def _refuse_huge_text(text: str) -> None:
    """Find out with whole-text operations, before a row at a time takes time and memory."""
    if len(text) <= _SURELY_SMALL:
        return
    ink = text.encode("ascii", "replace").translate(_INK, b" \t,;") + b"\n"
    height = ink.count(b"x\n")
    if height and b"x" * (MAX_CELLS // height + 1) in ink:
        raise _too_many_cells()


def refuse_too_many_cells(width: int, height: int) -> None:
    if width * height > MAX_CELLS:
        raise _too_many_cells()


def _too_many_cells() -> LoadError:
    return LoadError("too-large", f"the map has more than {MAX_CELLS:,} cells (4096 x 4096)")


def likeness(text: str, game: Game) -> float:
    """How much of `text` is in the game's notation, from 0 to 1."""
    tiles = game.tiles(game.configure())
    sample = text[:_SNIFFED_CHARACTERS].upper()
    words = re.findall(r"[^\s,;]+" if game.notation.separated else r"[^\s,;]", sample)
    if not words or not (game.notation.separated or tiles.filler.symbol in words):
        return 0
    known = {tile.symbol for tile in tiles} | set(game.notation.floor_aliases)
    wrong_height = game.fixed_size and len(sample.strip().splitlines()) != game.size[1]
    return sum(word in known for word in words) / len(words) * (0.9 if wrong_height else 1)
