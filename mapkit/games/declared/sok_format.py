"""The text of a game with `notation = "sok"`: the SOK format's spellings, and SLC's XML.

Either is turned into a view of plain rows, which is read and edited like any declared game's.
"""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from mapkit.core.errors import LoadError, MapkitError
from mapkit.core.game import Game
from mapkit.core.level import Level, Source
from mapkit.core.map_file import MapFile
from mapkit.core.options import Options
from mapkit.core.text import Layout, Text
from mapkit.formats import slc
from mapkit.formats.cells import Strays
from mapkit.formats.line_kinds import BLANK, COMMENT, PROSE, ROW
from mapkit.formats.lines import Lines
from mapkit.formats.plain_view import PlainView, ViewPlaces
from mapkit.formats.row import Row, RowStyle
from mapkit.formats.sok import SokView, notation_for
from mapkit.games.declared.format import DeclaredFormat
from mapkit.games.declared.levels import level_starts, lines_of, refuse_many_lines, row_style
from mapkit.games.declared.tiles import DeclaredTiles, tiles_under

_SNIFFED_CHARACTERS = 1 << 15
_DOCUMENT = re.compile(r"\s*(?:<!--[^>]*>\s*)*<(?:\?xml|!DOCTYPE|SokobanLevels)")
_LEVEL_ELEMENT = re.compile(r"\s*<Level(?:\s+[\w:.-]+\s*=|\s*/>|\s*>\s*<)")
_TITLE_FIELD = re.compile(r"(\W*title\s*:[ \t]*)(.*)", re.IGNORECASE)
_OTHER_FIELD = re.compile(
    r"\W*(?:(?:author|comment|date[\w ]*)\s*:|solution|[lurd0-9]{8})", re.IGNORECASE
)


@dataclass(eq=False, kw_only=True)
class ViewSource(Source):
    """A source whose lines and columns are the file's, with that of the view's plain text."""

    view: PlainView
    plain: Source


class SokFormat(DeclaredFormat):
    def sniff(self, string: str, game: Game) -> float:
        start = string[:_SNIFFED_CHARACTERS]
        if _DOCUMENT.match(start):
            return 1 if "<SokobanLevels" in start else 0
        with suppress(LoadError):
            start = self._sok_view(Text(b"", start, Layout())).plain.string
        return super().sniff(start, game)

    def _sok_view(self, text: Text) -> SokView:
        refuse_many_lines(text)
        return SokView(text, notation_for(row_style(self._tiles)))

    def split(
        self, text: Text, game: Game, options: Options, filename: str | None = None
    ) -> tuple[Text | None, list[Text]]:
        if _DOCUMENT.match(text.string):
            return slc.split(text)
        return super().split(text, game, options, filename)

    def _starts(self, text: Text, tiles: DeclaredTiles) -> list[int]:
        view = self._sok_view(text)
        found, first = lines_of(view.plain, tiles), text.first_line
        starts = _after_title_fields(level_starts(found.kinds), found)
        if len(starts) == 1:  # a lone level's title touches it, or is the only line above it
            above = found.kinds[: starts[0]]
            if above.endswith((BLANK + PROSE, COMMENT)) or above.strip(BLANK) == PROSE:
                starts[0] = len(above.rstrip(BLANK)) - 1
        lines = {view.line_of(first + start) - first for start in starts}
        if "|" in text.string:  # a file may have a level on each line
            whole = set(filter(view.is_whole_level, range(len(text.lines))))
            lines.update(index for index in whole if index - 1 in whole)
        return sorted(lines)

    def join(self, heading: Text | None, levels: Sequence[Text]) -> bytes:
        if not (heading and _DOCUMENT.match(heading.string)):
            return super().join(heading, levels)
        views = [
            slc.SlcView(text)
            if _LEVEL_ELEMENT.match(text.string)
            else slc.new_level(text.lines, str(number), heading.layout)
            for number, text in enumerate(levels, 1)
        ]
        return slc.join(heading, views)

    def _needs_gap(self, before: Text, after: Text, is_first: bool) -> bool:
        above, below = self._sok_view(before), self._sok_view(after)
        if above.is_whole_level(-1) and below.is_whole_level(0):
            return False
        return super()._needs_gap(above.plain, below.plain, is_first)

    def read(self, text: Text, game: Game, options: Options, filename: str | None) -> Level:
        tiles = tiles_under(self._declaration, options)
        view: PlainView
        if _LEVEL_ELEMENT.match(text.string):
            view = slc.SlcView(text)
            found = Lines(view.plain, row_style(tiles), ROW * len(view.plain_lines), {})
        else:
            view = self._sok_view(text)
            found = lines_of(view.plain, tiles)
        strays = Strays.after(tiles)
        plain, _ = self._read_rows(found, tiles, strays)
        layout = text.layout._replace(floor=self._floor_in(found.rows, tiles))
        source = _in_the_file(plain, view)
        return Level(game, plain.grid, options, filename, layout, strays.spellings, source)

    def _row(self, line: str, style: RowStyle) -> Row:
        """The view leaves the letters in a row with typos, which it does not know for a row."""
        return Row(line, line.translate(notation_for(style).from_letters))

    def write(self, level: Level) -> Text:
        if not isinstance(source := level.source, ViewSource):
            return super().write(level)
        edits = self.edits(replace(level, source=source.plain), source.plain)
        return source.view.edited(edits, level.layout)

    def title(self, level: Level) -> str:
        if not isinstance(source := level.source, ViewSource):
            return ""
        if isinstance(source.view, slc.SlcView):
            return source.view.attribute("Id")
        return self._find_title(source.plain)[1]

    def _find_title(self, source: Source) -> tuple[int, str]:
        """A `Title:` line wins over the nearest text, and a line such as `Author:` is no title."""
        top, line = source.lines[0] if source.lines else 0, source.text.line
        for number in sorted(source.prose_lines, key=lambda number: number < top):
            if (field := _TITLE_FIELD.match(line(number))) and field[2]:
                return number, field[2]
        others = [number for number in source.prose_lines if not _OTHER_FIELD.match(line(number))]
        return super()._find_title(replace(source, prose_lines=others))

    def retitled(self, level: Level, title: str) -> Text:
        source = level.source
        if not (isinstance(source, ViewSource) and source.lines):
            raise MapkitError("draw the level before you give it a title")
        if isinstance(source.view, slc.SlcView):
            return source.view.retitled(title)
        number, old = self._find_title(source.plain)
        number = source.view.line_of(number)
        line = source.text.line(number)
        if old:
            before, _, after = line.rpartition(old)
            return source.text.edited({number: [before + title + after]})
        margin = line[: len(line) - len(line.lstrip("\t>"))]
        return source.text.edited({number: [margin + f"{self.comment} {title}".lstrip(), line]})

    def converted(self, file: MapFile, filename: str) -> bytes | None:
        heading = file.heading if file.heading and _DOCUMENT.match(file.heading.string) else None
        if filename.lower().endswith(".slc") == (heading is not None):
            return None
        if heading:
            return Text.of(self._as_text(slc.about(heading), file.levels), Layout()).data
        name = os.path.splitext(os.path.basename(filename))[0]
        heading = slc.new_heading(name, file.heading.string.strip() if file.heading else "")
        views = [
            slc.new_level(self._usual_rows(level), self.title(level) or str(number), Layout())
            for number, level in enumerate(file.levels, 1)
        ]
        return slc.join(heading, views)

    def _usual_rows(self, level: Level) -> list[str]:
        return self.rows(replace(level, layout=Layout()), level.grid)

    def _as_text(self, about: Sequence[str], levels: Sequence[Level]) -> Iterator[str]:
        yield from (f":: {line}" for line in about)
        for index, level in enumerate(levels):
            if index or about:
                yield ""
            if title := " ".join(self.title(level).split()):
                yield f"{self.comment} {title}".lstrip()
            yield from self._usual_rows(level)
            view = level.source.view if isinstance(level.source, ViewSource) else None
            if isinstance(view, slc.SlcView) and (author := view.attribute("Copyright").split()):
                yield " ".join(["Author:", *author])


def _in_the_file(plain: Source, view: PlainView) -> ViewSource:
    return ViewSource(
        view=view,
        plain=plain,
        text=view.text,
        grid=plain.grid,
        lines=list(map(view.line_of, plain.lines)),
        foreign=plain.foreign,
        prose_lines=list(map(view.line_of, plain.prose_lines)),
        allowed_prose=frozenset(map(view.line_of, plain.allowed_prose)),
        notes={view.line_of(line): note for line, note in plain.notes.items()},
        padded_width=max(map(view.padded_length, plain.lines), default=0),
        places=ViewPlaces(view, plain.lines),
    )


def _after_title_fields(starts: list[int], found: Lines) -> list[int]:
    """Where a file puts `Title:` under its levels, keep each one with the level above it."""
    kinds, lines = found.kinds, found.text.lines
    if not any(map(_TITLE_FIELD.match, lines[kinds.rfind(ROW) + 1 :])):
        return starts
    moved = []
    for start in starts:
        top = kinds.index(ROW, start)
        field = next((n for n in range(start, top) if _TITLE_FIELD.match(lines[n])), None)
        gap = -1 if field is None else kinds.find(BLANK, field, top)
        moved.append(start if field is None else gap + 1 if gap >= 0 else top)
    return moved
