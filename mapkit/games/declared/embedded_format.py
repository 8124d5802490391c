"""A declared game's levels as literals in source code or JSON."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from mapkit.core.errors import LoadError, MapkitError
from mapkit.core.game import Game
from mapkit.core.level import Level, Source
from mapkit.core.options import Options
from mapkit.core.text import Text
from mapkit.core.words import listed, visible
from mapkit.formats.cells import Strays
from mapkit.formats.embedded.choosing import levels_of
from mapkit.formats.embedded.excerpts import Excerpt, LineStarts, LiteralPlaces, cut_out
from mapkit.formats.embedded.literals import MIN_SIDE, LiteralReader
from mapkit.formats.embedded.writing import LiteralWriter, new_file
from mapkit.formats.line_format import shared_rows
from mapkit.formats.row import Row
from mapkit.formats.row_finder import RowSource
from mapkit.formats.row_format import changed_words, typed_cells
from mapkit.formats.source_tokens import language_of
from mapkit.formats.splitting import Changes, Separated
from mapkit.games.declared.declaration import Declaration
from mapkit.games.declared.format import RectangleSource
from mapkit.games.declared.tiles import tiles_under
from mapkit.games.declared.word_format import DeclaredWordFormat


class EmbeddedFormat(DeclaredWordFormat):
    def __init__(self, declaration: Declaration, game_of: Callable[[Declaration], Game]) -> None:
        super().__init__(declaration, game_of)
        self.several_levels = True
        storage, symbols = declaration.storage, [tile.symbol for tile in self._tiles]
        self._is_listed = not (storage.separator or storage.cell_width) and (
            any(len(symbol) != 1 for symbol in symbols) or all(map(str.isdecimal, symbols))
        )
        """Whether a new level is a list of lists, and not a list of strings."""
        if self._is_listed:  # for rows outside a file, such as those on the clipboard
            self.splitter = Separated(",", has_empty_cells=any(not s.strip() for s in symbols))

    def sniff(self, string: str, game: Game) -> float:
        return 0

    def split(
        self, text: Text, game: Game, options: Options, filename: str | None = None
    ) -> tuple[Text | None, list[Text]]:
        # JavaScript's lexer reads JSON too, which is how a level with no file is written.
        language = language_of(filename or "") or "javascript"
        reader = LiteralReader(text.string, language, self._tiles.splitter)
        names = self._declaration.storage.variables
        if not (literals := levels_of(reader, self._tiles.is_tile, names)):
            raise LoadError("unreadable", self._why_no_level())
        for literal in literals:
            if literal.computed_at is not None:
                line, _ = LineStarts(text).position(literal.computed_at)
                name = f"'{visible(literal.title)}'" if literal.title else "a level"
                cause = f"line {line} computes a part of {name}, and mapkit runs no code"
                raise LoadError("unreadable", f"{cause}; write out every cell")
        heading, excerpts = cut_out(text, reader, literals)
        return heading if heading.data else None, list(excerpts)

    def _why_no_level(self) -> str:
        names = [f"'{name}'" for name in self._declaration.storage.variables]
        called = f" called {listed(names, 'or')}" if names else ""
        return (
            f"no list or string{called} holds the game's tiles in at least {MIN_SIDE} rows and "
            f"{MIN_SIDE} columns; every cell must be written out, since mapkit runs no code"
        )

    def join(self, heading: Text | None, levels: Sequence[Text]) -> bytes:
        for number, text in enumerate(levels, 1):
            if isinstance(text, Excerpt) and not text.is_faithful:
                raise MapkitError(
                    f"level {number} cannot be written into its literal at line "
                    f"{text.first_line}; a raw string cannot hold every tile"
                )
        return b"".join(text.data for text in (heading, *levels) if text)

    def _words_in(self, text: Text) -> Iterable[str]:
        return (word for row in text.words for word in row) if isinstance(text, Excerpt) else ()

    def read(self, text: Text, game: Game, options: Options, filename: str | None) -> Level:
        if not isinstance(text, Excerpt):  # a new file
            text = self.split(text, game, options, filename)[1][0]
        assert isinstance(text, Excerpt)
        tiles, places = tiles_under(self._declaration, options), LiteralPlaces(text)
        strays = Strays.after(tiles)
        typed = list(map(self._codes(tiles, strays).of, text.words))
        rows = {codes: Row("", codes) for codes in typed}
        grid = self._grid_of_rows([rows[codes] for codes in typed], tiles)
        source = Source(text=text, grid=grid, lines=places.lines, places=places)
        if not self._declaration.short_rows:
            source = RectangleSource.of(source, typed, rows, ())
        return Level(game, grid, options, filename, text.layout, strays.spellings, source)

    def write(self, level: Level) -> Text:
        if (source := level.source) is None:
            return Text.of(self.lines(level), level.layout)
        if level.grid == source.grid:
            return source.text
        old, new = (list(map(grid.row, grid.bounds.rows)) for grid in (source.grid, level.grid))
        paired, tail = shared_rows(old, new)
        lengths = list(map(len, _excerpt(source).words))
        changed = {
            row: typed_cells(old[row], new[row], lengths[row])
            for row in range(paired)
            if old[row] != new[row]
        }
        gone = range(paired, len(old) - tail)
        return self._edited(level, source, changed, gone, new[paired : len(new) - tail])

    def with_rows(self, level: Level, source: RowSource, rows: Mapping[int, bytes]) -> Level:
        text = self._edited(level, source, rows, range(0), [])
        return self.read(text, level.game, level.options, level.filename)

    def _edited(
        self,
        level: Level,
        source: Source,
        changed: Mapping[int, bytes],
        gone: range,
        added: Sequence[bytes],
    ) -> Excerpt:
        """The excerpt with some rows changed, and those that are `gone` replaced by `added`."""
        old = _excerpt(source)
        if old.literal is None or not old.is_faithful:
            return replace(old, meant=[[]])  # no literal reads as this, so a save is refused
        writer = LiteralWriter(old.typed, old.literal, old.language, old.splitter)
        wanted, splices = list(old.words), []
        for row, cells in changed.items():
            changes = changed_words(level, source.grid.row(row)[: len(wanted[row])], cells)
            splices.append(writer.changed(row, changes))
            wanted[row] = _with_changes(wanted[row], changes, old)
        new_rows = [list(map(level.symbol, cells)) for cells in added]
        splices += writer.inserted(gone.start, new_rows) if added else ()
        splices += writer.removed(gone.start, gone.stop) if gone else ()
        wanted[gone.start : gone.stop] = [_with_changes([], row, old) for row in new_rows]
        return replace(old.with_literal(writer.spliced(splices)), meant=wanted)

    def lines(self, level: Level) -> list[str]:
        name = (*self._declaration.storage.variables, "level")[0]
        language, grid = language_of(level.filename or "") or "json", level.grid
        if not self._is_listed:
            return new_file(self.rows(level, grid), name, language)
        rows = [list(map(level.symbol, grid.row(row))) for row in grid.bounds.rows]
        return new_file(rows, name, language)

    def title(self, level: Level) -> str:
        return _excerpt(level.source).title if level.source else ""

    def retitled(self, level: Level, title: str) -> Text:
        raise MapkitError("a level in source code has the name of its variable or key")

    def resize_warning(self, level: Level) -> str:
        if (source := level.source) is None or source.grid.bounds == level.grid.bounds:
            return ""
        if line := _excerpt(source).size_line:
            return f"line {line} still declares the old one"
        if _excerpt(source).form == "flat" and source.grid.width != level.grid.width:
            return "the level is a flat list, so the program must be told its new width"
        return ""


def _excerpt(source: Source) -> Excerpt:
    assert isinstance(source.text, Excerpt)
    return source.text


def _with_changes(words: Sequence[str], changes: Changes, excerpt: Excerpt) -> list[str]:
    word_for = excerpt.splitter.word_for
    return [words[index] if new is None else word_for(new) for index, new in enumerate(changes)]
