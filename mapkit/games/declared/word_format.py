"""A declared game's text where a cell is a word: between separators, or of a fixed width."""

from collections.abc import Callable, Iterable, Sequence

from mapkit.core.format import LIKELY
from mapkit.core.game import Game
from mapkit.core.grid import Grid
from mapkit.core.level import Level, Source
from mapkit.core.text import Text
from mapkit.formats.cells import Strays, WordCodes, grid_of_codes
from mapkit.formats.lines import Lines
from mapkit.formats.row import Row
from mapkit.formats.row_format import WordFormat, WordPlaces
from mapkit.games.declared.declaration import Declaration
from mapkit.games.declared.format import DeclaredFormat, ground
from mapkit.games.declared.levels import lines_of
from mapkit.games.declared.ranges import with_numbers
from mapkit.games.declared.tiles import DeclaredTiles, tiles_of

_SNIFFED_CHARACTERS = 1 << 15


class DeclaredWordFormat(WordFormat, DeclaredFormat):
    def __init__(self, declaration: Declaration, game_of: Callable[[Declaration], Game]) -> None:
        super().__init__(declaration)
        self._game_of = game_of
        self.splitter = self._tiles.splitter

    def sniff(self, string: str, game: Game) -> float:
        """Any table of numbers could pass, so a file is never given to the game for its content."""
        lines = string[:_SNIFFED_CHARACTERS].split("\n")
        words = [word for line in lines for word in self.splitter.words(line)]
        return LIKELY / 2 if any(map(self._tiles.is_tile, words)) else 0

    def fitted(self, game: Game, texts: Sequence[Text]) -> Game:
        if not self._declaration.has_wide_ranges:
            return game
        words = dict.fromkeys(word for text in texts for word in self._words_in(text))
        return self._game_of(with_numbers(self._declaration, words))

    def _words_in(self, text: Text) -> Iterable[str]:
        rows = lines_of(text, self._tiles).rows
        return (word for row in dict.fromkeys(rows) for word in self.splitter.words(row))

    def _read_rows(
        self, found: Lines, tiles: DeclaredTiles, strays: Strays
    ) -> tuple[Source, dict[str, Row]]:
        typed, codes = found.rows, self._codes(tiles, strays)
        rows = {
            line: Row(line, codes.of(self.splitter.words(line))) for line in dict.fromkeys(typed)
        }
        source = found.source(self._grid_of_rows([rows[line] for line in typed], tiles))
        source.places = WordPlaces(self.splitter, typed, source.lines)
        cells = source.grid.cells
        source.foreign = 2 * len(cells.translate(None, tiles.codes)) > len(cells)
        return source, rows

    def _codes(self, tiles: DeclaredTiles, strays: Strays) -> WordCodes:
        other = self._declaration.other
        return WordCodes(tiles.by_word, strays, ground(tiles, other).code if other else None)

    def _grid_of_rows(self, rows: Sequence[Row], tiles: DeclaredTiles) -> Grid:
        filler = ground(tiles, self._declaration.short_rows)
        return grid_of_codes([row.tiles for row in rows], filler.code)

    def fragment(self, level: Level, string: str) -> tuple[Grid, tuple[str, ...]]:
        tiles, strays = tiles_of(level), Strays.after(level.tiles)
        codes, lines = WordCodes(tiles.by_word, strays), string.strip("\r\n").splitlines()
        rows = [codes.of(self.splitter.words(line)) for line in lines]
        return grid_of_codes(rows, tiles.filler.code), strays.spellings

    def line_up(self, rows: Iterable[Sequence[str]]) -> list[str]:
        return list(map(self.splitter.joined, rows))

    def spelled(self, level: Level, cells: bytes) -> str:
        """A new row, with the gaps, quotes and closing separator of the level's first."""
        places = level.source and level.source.places
        if not (isinstance(places, WordPlaces) and places.rows):
            return super().spelled(level, cells)
        words = list(map(level.symbol, cells))
        return self.splitter.respelled(places.rows[0], words, places.alignment)
