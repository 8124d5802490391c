"""A declared game's text: rows of characters, among lines that are kept as they were typed."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from mapkit.core.format import LIKELY, SURE
from mapkit.core.game import Game
from mapkit.core.grid import Grid
from mapkit.core.level import Level, Source
from mapkit.core.options import Options
from mapkit.core.text import Text
from mapkit.core.tiles import Tile
from mapkit.formats.cells import Strays, grid_of
from mapkit.formats.header import header_lines
from mapkit.formats.line_kinds import BLANK, PROSE, ROW
from mapkit.formats.lines import Lines, classifier_for
from mapkit.formats.row import BLANKS, Row, RowStyle
from mapkit.formats.row_finder import RowSource
from mapkit.formats.row_format import RowFormat
from mapkit.games.declared.declaration import Declaration, Ground
from mapkit.games.declared.header import as_typed, header_of, place_tiles, true_values
from mapkit.games.declared.levels import level_starts, lines_of, row_style, spaces_are_cells
from mapkit.games.declared.tiles import DeclaredTiles, tiles_of, tiles_under, usual_tiles

_SNIFFED_CHARACTERS = 1 << 15
_FEWEST_SNIFFED_ROWS = 3


@dataclass(eq=False, kw_only=True)
class RectangleSource(RowSource):
    """The source of a rectangular level, in which only some of the blank lines are slips."""

    blanks: Sequence[int]

    @classmethod
    def of(
        cls, source: Source, typed: Sequence[str], rows: Mapping[str, Row], blanks: Sequence[int]
    ) -> "RectangleSource":
        """`typed` has the text of each row, and `rows` the reading of each distinct text."""
        numbers = {line: number for number, line in enumerate(rows)}
        lengths = Counter(len(rows[line].tiles) for line in typed)
        return cls(
            **vars(source),
            common_length=max(lengths, key=lengths.__getitem__, default=0),
            distinct=list(rows.values()),
            numbers=[numbers[line] for line in typed],
            blanks=blanks,
        )

    @property
    def blank_count(self) -> int:
        return len(self.blanks)

    def blank_lines(self) -> Iterator[int]:
        return iter(self.blanks)


class DeclaredFormat(RowFormat):
    def __init__(self, declaration: Declaration) -> None:
        super().__init__()
        self._declaration = declaration
        self.several_levels = declaration.several_levels
        self.comment = declaration.comment.rstrip()
        self._tiles = tiles = usual_tiles(declaration)
        spellings = (alias for alias, usual in tiles.aliases.items() if usual == tiles.floor.symbol)
        self.floor_aliases = "".join(spellings)

    def sniff(self, string: str, game: Game) -> float:
        """Bare walls and floor could be any game's, so the player and an aim must be there too."""
        tiles = self._tiles
        style, lines = row_style(tiles), string[:_SNIFFED_CHARACTERS].split("\n")
        comment = self._declaration.comment or "\n"
        skipped = self._declaration.header_lines + len(self._declaration.storage.header)
        cores = [line.strip(BLANKS) for line in lines[skipped:]]
        cores = [core for core in cores if core and not core.startswith(comment)]
        rows = cores
        if self.several_levels:
            rows = list(filter(classifier_for(style).is_mostly_tiles, cores))
        ink = Counter("".join(rows).replace(" ", ""))
        found = {role for tile in tiles if tile.symbol in ink for role in tile.roles}
        if len(rows) < _FEWEST_SNIFFED_ROWS or (tiles.wall and tiles.wall.symbol not in ink):
            return 0
        share = sum(ink[symbol] for symbol in style.symbols) / ink.total()
        if "player" not in found or found <= {"player", "floor", "solid"}:
            return share * LIKELY / 2
        is_mostly_words = 10 * len(rows) < len(cores)
        return min(share**4, (LIKELY + SURE) / 2 if is_mostly_words else 1)

    def split(
        self, text: Text, game: Game, options: Options, filename: str | None = None
    ) -> tuple[Text | None, list[Text]]:
        if not self.several_levels:
            return None, [text]
        starts = self._starts(text, tiles_under(self._declaration, options))
        if not starts:
            return None, [text]
        starts[0] = max(starts[0], self._declaration.header_lines)
        heading, *levels = text.cut(text.first_line + start for start in starts)
        if text.layout.bom and not heading.data:  # it must stay in front when levels move
            encoding = text.layout.encoding
            mark = "\ufeff".encode(encoding)
            heading = Text.decode(mark, encoding)
            levels[0] = Text.decode(levels[0].data[len(mark) :], encoding)
        return heading if heading.data else None, levels

    def _starts(self, text: Text, tiles: DeclaredTiles) -> list[int]:
        """The index of each level's first line."""
        return level_starts(lines_of(text, tiles).kinds)

    def join(self, heading: Text | None, levels: Sequence[Text]) -> bytes:
        if not (self.several_levels and levels):
            return super().join(heading, levels)
        texts = [heading, *levels] if heading else levels
        encoding = texts[0].layout.encoding
        newline = next((text.layout.newline for text in texts if "\n" in text.string), "\n")
        parts = [_in_encoding(text, encoding) for text in texts]
        for index, text in enumerate(texts[:-1]):
            is_level = index > 0 or heading is None
            if text.string and not text.layout.final_newline:
                parts[index] += newline.encode(encoding)
            if is_level and self._needs_gap(text, texts[index + 1], is_first=text is levels[0]):
                parts[index] += newline.encode(encoding)
        return b"".join(parts)

    def _needs_gap(self, before: Text, after: Text, is_first: bool) -> bool:
        """Whether a blank line must part two levels. Neighbours as they were read need none."""
        last, first = lines_of(before, self._tiles).kinds[-1], lines_of(after, self._tiles).kinds[0]
        moved = after.first_line <= before.first_line or (before.first_line == 1 and not is_first)
        return BLANK not in (last, first) and (moved or last == first == ROW)

    def read(self, text: Text, game: Game, options: Options, filename: str | None) -> Level:
        tiles = tiles_under(self._declaration, options)
        found, strays = lines_of(text, tiles), Strays.after(tiles)
        source, rows = self._read_rows(found, tiles, strays)
        typed = found.rows
        if self._declaration.other:
            source.foreign = not typed and PROSE in found.kinds
        if not self._declaration.short_rows:
            blanks = [text.first_line + index for index in self._slipped_blanks(found.kinds)]
            source = RectangleSource.of(source, typed, rows, blanks)
        if self._declaration.storage.header:
            place_tiles(source, tiles)
        layout = text.layout._replace(floor=self._floor_in(typed, tiles))
        return Level(game, source.grid, options, filename, layout, strays.spellings, source)

    def _read_rows(
        self, found: Lines, tiles: DeclaredTiles, strays: Strays
    ) -> tuple[Source, dict[str, Row]]:
        """The level's source with its grid, and each distinct row as it was typed."""
        typed = found.rows
        rows = {line: self._row(line, found.style) for line in dict.fromkeys(typed)}
        return found.source(self._grid_of(typed, rows, tiles, strays)), rows

    def _grid_of(
        self, typed: Sequence[str], rows: Mapping[str, Row], tiles: DeclaredTiles, strays: Strays
    ) -> Grid:
        """The grid of the `typed` rows, with each tile in its usual spelling."""
        declaration, spellings = self._declaration, dict(tiles.aliases)
        if declaration.other:
            characters = set().union(*(row.tiles for row in rows.values()))
            other = ground(tiles, declaration.other).symbol
            spellings |= dict.fromkeys(characters.difference(row_style(tiles).symbols), other)
        usual = str.maketrans(spellings)
        cells = {line: row.tiles.translate(usual) for line, row in rows.items()}
        filler = ground(tiles, declaration.short_rows).symbol
        return grid_of([cells[line] for line in typed], filler, strays)

    def _row(self, line: str, style: RowStyle) -> Row:
        if spaces_are_cells(style):
            return Row(line, line)
        if self._declaration.short_rows:  # an indent would shift a ragged row's cells
            return Row(line, line.rstrip(BLANKS))
        core = line.strip(BLANKS)
        indent = line.find(core)
        columns = range(indent + 1, indent + len(core) + 1) if indent else None
        return Row(line, core, columns, 0 if core == line else 1 if indent else len(core) + 1)

    def _slipped_blanks(self, kinds: str) -> list[int]:
        """The indexes of the blank lines inside the map, and around it if the game minds those."""
        is_strict = self._declaration.strict_blank_lines and not self.several_levels
        span = range(len(kinds)) if is_strict else range(kinds.find(ROW) + 1, kinds.rfind(ROW))
        return [index for index in span if kinds[index] == BLANK]

    def _floor_in(self, typed: Sequence[str], tiles: DeclaredTiles) -> str | None:
        """The spelling of the floor that the level uses inside, unless that is the usual one."""
        if not self.floor_aliases:
            return None
        usual, spellings = tiles.floor.symbol, tiles.floor.symbol + self.floor_aliases
        inside = "".join([line.strip(spellings) for line in typed])
        commonest = max(spellings, key=inside.count)
        return None if commonest == usual else commonest

    def lines(self, level: Level) -> list[str]:
        header = header_lines(self._declaration.storage.header, true_values(level))
        typed = as_typed(level)
        return [*[""] * self._declaration.header_lines, *header, *self.rows(typed, typed.grid)]

    def edits(self, level: Level, source: Source) -> dict[int, list[str]]:
        if not self._declaration.storage.header or level.grid == source.grid:
            return super().edits(level, source)
        if not source.text.string.strip():
            return {source.text.first_line: self.lines(level)}
        typed = as_typed(level)
        edits = header_of(source.text, self._declaration).edits(source.text, true_values(level))
        for line, rows in super().edits(typed, typed.source or source).items():
            # A first row is added with the header's last line, which may have changed too.
            edits[line] = [*edits[line], *rows[1:]] if line in edits else rows
        return edits

    def resize_warning(self, level: Level) -> str:
        if (source := level.source) is None:
            return ""
        old, new = source.grid, level.grid
        sizes = {
            was for was, now in ((old.width, new.width), (old.height, new.height)) if was != now
        }
        count = self._declaration.header_lines if source.text.first_line == 1 else 0
        for number, line in enumerate(source.text.lines[:count], 1):
            for size in sizes.intersection(map(int, re.findall(r"[0-9]{1,9}", line))):
                return f"line {number} still says {size}; `header` in mapkit.toml keeps it in step"
        return ""

    def rows(self, level: Level, grid: Grid) -> list[str]:
        rows = super().rows(level, grid)
        if grid is level.grid and self._may_shorten(level):
            return [row.rstrip(" ") or row for row in rows]
        return rows

    def _may_shorten(self, level: Level) -> bool:
        """Whether the grid is read back as wide as it is if rows lose their closing filler."""
        role, grid = self._declaration.short_rows, level.grid
        filler = ground(tiles_of(level), role)
        last_column = grid.cells[grid.width - 1 :: grid.width or 1]
        is_space = (level.layout.floor or filler.symbol) == " "
        return bool(role and is_space and last_column.strip(bytes([filler.code])))

    def retyped_row(self, level: Level, source: Source, row: int, cells: bytes) -> str:
        if isinstance(source, RowSource) and len(cells) == source.grid.width == source.length(row):
            return super().retyped_row(level, source, row, cells)
        typed = self._row(source.without_note(source.lines[row]), row_style(tiles_of(level))).tiles
        filler = ground(tiles_of(level), self._declaration.short_rows)
        is_as_wide = level.grid.width == source.grid.width
        if self._declaration.short_rows and (is_as_wide or self._may_shorten(level)):
            cells = cells[: max(len(typed), len(cells.rstrip(bytes([filler.code]))), 1)]
        line = self.retyped_cells(level, typed, source.grid.row(row), cells)
        if not line.strip(BLANKS):  # a row of spaces is told from a blank line by its full width
            line = self.spelled(level, cells.ljust(level.grid.width, cells[:1]))
        return line + source.note(row)


def ground(tiles: DeclaredTiles, role: Ground | None) -> Tile:
    return tiles.floor if role == "floor" else tiles.filler


def _in_encoding(text: Text, encoding: str) -> bytes:
    """A text's bytes in its file's encoding. A new level is UTF-8, though the file may not be."""
    if text.layout.encoding == encoding:
        return text.data
    return text.string.replace("\n", text.layout.newline).encode(encoding)
