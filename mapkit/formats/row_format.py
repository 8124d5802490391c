"""The format of a map that is one rectangle. It is lenient, so that a slip can be explained."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from mapkit.core.format import LIKELY, SURE
from mapkit.core.game import Game
from mapkit.core.grid import MAX_CELLS, Grid
from mapkit.core.level import Level, Source
from mapkit.core.options import Options
from mapkit.core.text import Layout, Position, Text
from mapkit.core.tiles import Tileset
from mapkit.formats.cells import Strays, WordCodes, refuse_too_many_cells
from mapkit.formats.level_io import retyped
from mapkit.formats.line_format import LineFormat
from mapkit.formats.row import BLANKS, Row, RowStyle, character_row, spacious_row
from mapkit.formats.row_finder import Notation, RowSource, find_rows
from mapkit.formats.splitting import Alignment, Splitter, alignment_of

_SURELY_SMALL = 8192  # no text of this length fills out to more than MAX_CELLS
_INK = bytes(code if code == ord("\n") else ord("x") for code in range(256))
_SNIFFED_CHARACTERS = 4096
_SNIFFED_ROWS = 16


class RowFormat(LineFormat):
    """A rectangular map in which each tile is one character."""

    def __init__(self, floor_aliases: str = "", strict_case: bool = False) -> None:
        """With `strict_case`, lower case stays unknown if its capital would be an extra piece."""
        self.floor_aliases = floor_aliases
        self._strict_case = strict_case

    def sniff(self, string: str, game: Game) -> float:
        tiles = game.tiles(game.configure())
        sample = string[:_SNIFFED_CHARACTERS]
        words = self._symbols_in(sample.upper())
        if not words or (self.one_character_tiles and tiles.filler.symbol not in words):
            return 0
        known = {tile.symbol.upper() for tile in tiles} | set(self.floor_aliases)
        share = sum(word in known for word in words) / len(words)
        if game.fixed_size and len(sample.strip().splitlines()) != game.size[1]:
            # Other games' maps have the same walls, so with the wrong size every tile must fit.
            return 0.9 * share**8
        if not game.fixed_size and not self._has_piece(string, tiles):
            return min(share, (LIKELY + SURE) / 2)  # it may be any table of zeros and ones
        return share

    def _has_piece(self, string: str, tiles: Tileset) -> bool:
        return any(tile.symbol in string or tile.symbol.lower() in string for tile in tiles.pieces)

    def read(self, text: Text, game: Game, options: Options, filename: str | None) -> Level:
        tiles = game.tiles(options)
        strays, layout = Strays.after(tiles), text.layout
        source = self._read_tidy(text, tiles)
        if source is None:
            _refuse_huge_text(text.string)
            source = find_rows(text, self._notation(game, tiles, strays))
            source.grid = self._grid(source, tiles, strays)
            layout = self._with_spelling(layout, source)
        return Level(game, source.grid, options, filename, layout, strays.spellings, source)

    def rows(self, level: Level, grid: Grid) -> list[str]:
        rows = super().rows(level, grid)
        if self.floor_aliases:  # a row of spaces alone would be read as a blank line
            rows = [self.floor_aliases[0] * len(row) if row.isspace() else row for row in rows]
        return rows

    def retyped_row(self, level: Level, source: Source, row: int, cells: bytes) -> str:
        assert isinstance(source, RowSource)
        typed, old = source.row(row), source.grid.row(row)
        if len(cells) != len(old):
            return self.respelled(level, source, row, cells)
        changed = [index for index, code in enumerate(cells) if code != old[index]]
        if changed[-1] >= len(typed.tiles):  # in what was filled in after a short row
            return self.respelled(level, source, row, cells[: changed[-1] + 1])
        line, spellings = typed.typed, self.spellings(level)
        parts, done = [], 0
        for index in changed:
            start = typed.column(index) - 1
            parts += [line[done:start], spellings.get(cells[index], chr(cells[index]))]
            done = start + 1
        line = "".join(parts) + line[done:]
        return (line if line.strip(BLANKS) else self.spelled(level, cells)) + source.note(row)

    def respelled(self, level: Level, source: RowSource, row: int, cells: bytes) -> str:
        """A row's line with other cells, of any number. It keeps its padding, gaps and note."""
        old = source.row(row)
        start, stop = old.column(0) - 1, old.column(len(old.tiles) - 1)
        gap = old.typed[start + 1 : old.column(1) - 1] if old.spaced or old.separated else ""
        tiles = gap.join(self.spelled(level, cells))
        return old.typed[:start] + tiles + old.typed[stop:] + source.note(row)

    def with_rows(self, level: Level, source: RowSource, rows: Mapping[int, bytes]) -> Level:
        """The level as it is read once those rows are typed with other cells, of any number."""
        lines = {
            source.lines[n]: [self.respelled(level, source, n, row)] for n, row in rows.items()
        }
        return retyped(level, lines)

    def _symbols_in(self, string: str) -> list[str]:
        return re.findall(r"[^\s,;]", string)

    def _read_tidy(self, text: Text, tiles: Tileset) -> RowSource | None:
        """The fast path for a clean rectangle of known tiles. None for any other text."""
        if not (text.string.isascii() and self.one_character_tiles) or tiles.floor.symbol == " ":
            return None
        # The same length means that decoding changed nothing, and a huge map is spared a copy.
        is_plain = len(text.data) == len(text.string) and text.layout.newline == "\n"
        body = text.data if is_plain else text.string.encode()
        line_ends = body.translate(None, tiles.codes)
        unended = 0 if body.endswith(b"\n") else 1
        height = len(line_ends) + unended
        width = (len(body) + unended) // height - 1
        if width < 1 or len(body) + unended != height * (width + 1):
            return None
        if not line_ends == body[width :: width + 1] == b"\n" * len(line_ends):
            return None
        refuse_too_many_cells(width, height)
        grid = Grid(width, height, body.replace(b"\n", b""))
        lines = range(text.first_line, text.first_line + height)
        return RowSource(text=text, grid=grid, lines=lines, common_length=width)

    def _notation(self, game: Game, tiles: Tileset, strays: Strays) -> Notation:
        style = RowStyle(
            tiles,
            self.floor_aliases,
            enclosed=tiles.wall is not None,
            width=game.size[0] if game.fixed_size else None,
        )
        read_row = spacious_row(game.size[0]) if tiles.floor.symbol == " " else character_row
        return Notation(read_row, style, tiles.floor.symbol + style.symbols)

    def _grid(self, source: RowSource, tiles: Tileset, strays: Strays) -> Grid:
        width, height = (
            max((len(row.tiles) for row in source.distinct), default=0),
            len(source.lines),
        )
        refuse_too_many_cells(width, height)
        filler = tiles.filler.symbol if self.one_character_tiles else chr(tiles.filler.code)
        typed = source.filled_out(width, filler)
        if not self.one_character_tiles:
            return Grid(width, height, typed.encode("latin-1"))
        for alias in self.floor_aliases:
            typed = typed.replace(alias, tiles.floor.symbol)
        cells = strays.encode(typed)
        return Grid(width, height, cells if source.foreign else self._fold(cells, source, tiles))

    def _fold(self, typed: bytes, source: RowSource, tiles: Tileset) -> bytes:
        """Read pieces in lower case as capitals."""
        cells, folds, strict = typed, {}, self._strict_case
        for tile in tiles.pieces:
            capital = bytes([tile.code])
            small = capital.lower()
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

    def _with_spelling(self, layout: Layout, source: RowSource) -> Layout:
        """Note which of a game's spellings the file uses, so that an edit keeps to them."""
        used = (a for a in self.floor_aliases if any(a in row.tiles for row in source.distinct))
        return layout._replace(floor=next(used, None))


@dataclass(eq=False)
class WordPlaces:
    """Where the words of each row stand in its line."""

    splitter: Splitter
    rows: Sequence[str]
    lines: Sequence[int]

    def __post_init__(self) -> None:
        self._spans = lru_cache(maxsize=64)(self.splitter.spans)

    def span(self, row: int, column: int) -> tuple[Position, Position]:
        spans, line = self._spans(self.rows[row]), self.lines[row]
        start, stop = spans[column] if column < len(spans) else [len(self.rows[row])] * 2
        return (line, start + 1), (line, stop + 1)

    @cached_property
    def alignment(self) -> Alignment:
        return alignment_of(map(self.splitter.spans, self.rows))


def typed_cells(old: bytes, cells: bytes, length: int) -> bytes:
    """The cells to type for a row of `length` that was filled out to `old`, and is now `cells`."""
    if len(cells) != len(old):
        return cells
    changed = (index + 1 for index in range(length, len(old)) if cells[index] != old[index])
    return cells[: max(changed, default=length)]


def changed_words(level: Level, typed: bytes, cells: bytes) -> list[str | None]:
    """The word for each of `cells`, or None where the `typed` row has that cell already."""
    floor = {level.tiles.floor.code: level.layout.floor}
    return [
        None
        if index < len(typed) and typed[index] == code
        else floor.get(code) or level.symbol(code)
        for index, code in enumerate(cells)
    ]


class WordFormat(RowFormat):
    """A rectangular map whose tiles are words. A subclass says how a row is split into them."""

    one_character_tiles = False
    splitter: Splitter

    def rows(self, level: Level, grid: Grid) -> list[str]:
        spellings, separator = self.spellings(level), level.layout.separator
        words = [
            [spellings.get(code, chr(code)) for code in grid.row(row)] for row in grid.bounds.rows
        ]
        return [separator.join(row) for row in words] if separator else self.line_up(words)

    def line_up(self, rows: Iterable[Sequence[str]]) -> list[str]:
        rows = list(rows)
        width = max((len(word) for row in rows for word in row), default=0)
        return [" ".join(word.rjust(width) for word in row) for row in rows]

    def retyped_row(self, level: Level, source: Source, row: int, cells: bytes) -> str:
        length = len(self.splitter.words(source.without_note(source.lines[row])))
        return self.respelled(level, source, row, typed_cells(source.grid.row(row), cells, length))

    def respelled(self, level: Level, source: Source, row: int, cells: bytes) -> str:
        typed, places = source.without_note(source.lines[row]), source.places
        old = source.grid.row(row)[: len(self.splitter.words(typed))]
        alignment = places.alignment if isinstance(places, WordPlaces) else None
        line = self.splitter.respelled(typed, changed_words(level, old, cells), alignment)
        return line + source.note(row)

    def _symbols_in(self, string: str) -> list[str]:
        return re.findall(r"[^\s,;]+", string)

    def _notation(self, game: Game, tiles: Tileset, strays: Strays) -> Notation:
        floors = dict.fromkeys(["", *self.floor_aliases], tiles.floor.code)
        codes = WordCodes({tile.symbol: tile.code for tile in tiles} | floors, strays)
        width, known = game.size[0], chr(tiles.floor.code) + tiles.codes.decode()

        def read_row(typed: str) -> Row:
            spans = self.splitter.spans(typed)
            words = (typed[start:stop] for start, stop in spans)
            return Row(typed, codes.of(words), [start + 1 for start, _ in spans])

        style = RowStyle(tiles, width=width, splitter=self.splitter, is_tile=codes.__contains__)
        return Notation(read_row, style, known)

    def _with_spelling(self, layout: Layout, source: RowSource) -> Layout:
        rows = source.distinct[:_SNIFFED_ROWS]
        sample = "\n".join(row.typed[:_SNIFFED_CHARACTERS] for row in rows)
        words = re.findall(r"\w+", sample)
        separator = re.search(r"[,;] ?|(?<=\S)\t(?=\S)", sample)
        return layout._replace(
            floor=next((alias for alias in self.floor_aliases if alias in words), None),
            separator=separator[0] if separator else None,
        )


def _refuse_huge_text(string: str) -> None:
    """Raise `too-large` early, by whole-text operations, before the rows take time and memory."""
    if len(string) <= _SURELY_SMALL:
        return
    ink = string.encode("ascii", "replace").translate(_INK, b" \t,;") + b"\n"
    height = ink.count(b"x\n")
    if height and b"x" * (width := MAX_CELLS // height + 1) in ink:
        refuse_too_many_cells(width, height)
