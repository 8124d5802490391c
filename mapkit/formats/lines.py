"""The classifier of lines, which tells a map's rows from the words around them in every format.

A format describes its rows in a `RowStyle`. Each distinct line is first judged by itself, in
`line_kinds.py`, which gives it a letter. The lines that could be either rows or words are then
settled here, with regular expressions over the string of letters: such a line is a row inside
the map, and prose outside it.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import compress, count, pairwise
from operator import attrgetter
from typing import NamedTuple

from mapkit.core.game import Game
from mapkit.core.grid import Grid
from mapkit.core.level import Level, Source
from mapkit.core.options import Options
from mapkit.core.text import Text
from mapkit.formats.cells import Strays, grid_of
from mapkit.formats.line_kinds import (
    COMMENT,
    DOUBTFUL,
    HEADER,
    ODD,
    PROSE,
    ROW,
    WALL,
    LineReader,
    Reading,
)
from mapkit.formats.prose import sample
from mapkit.formats.row import BLANKS, RowStyle

# In these patterns: r row, w wall, e empty, d doubtful, o odd, p prose, b blank, c comment and
# h header. Each `_BEYOND` pattern matches the lines outside a map, from the outermost inward.
_BANNER = "we*[pd][epd]*w"
_BEYOND_ROWS = re.compile(f"(?:[hbcpo]+|d+(?=[hbp])|{_BANNER}(?=[hbc]))*")
_BEYOND_OPEN_ROWS = re.compile(f"(?:[hbcpo]+|d+(?=[hbp])|{_BANNER})*")
_BEYOND_BORDER = re.compile(f"(?:[hbcpod]+|{_BANNER}|(?<=p)w(?=b))*")
_AS_PROSE = str.maketrans("wedo", PROSE * 4)
_AS_ROWS = str.maketrans("wedo", ROW * 4)

_MIN_ROWS = 3
_MAX_TITLE_LINES = 5


class LineClassifier(LineReader):
    """Adds to the reading of single lines what their neighbours show."""

    def settle(self, kinds: str, lines: Sequence[str] = ()) -> str:
        """Make each doubtful line a row or prose. A text of several levels needs its `lines`."""
        if set(kinds).isdisjoint(PROSE + DOUBTFUL + ODD):
            return kinds.translate(_AS_ROWS)
        if not self._style.several_levels:
            return self._trimmed(kinds).translate(_AS_ROWS)
        kinds = re.sub("[pdo]{3,}", lambda run: self._unless_drawing(run, lines), kinds)
        kinds = re.sub("[^hbc]+", lambda paragraph: self._trimmed(paragraph[0]), kinds)
        kinds = self._parted(kinds, lines)
        return re.sub("[^hbcp]+", lambda level: self._trimmed(level[0]), kinds).translate(_AS_ROWS)

    def _trimmed(self, kinds: str) -> str:
        """The kinds of a map and what surrounds it, with all that is outside the map as prose."""
        if ROW in kinds:
            first, last = kinds.index(ROW), kinds.rindex(ROW)
        elif self._style.several_levels and _is_all_prose(kinds):
            return kinds.translate(_AS_PROSE)
        else:  # a bare maze, or no map at all
            runs = re.finditer("[we]+", kinds)
            longest = max(runs, key=lambda run: len(run[0]), default=None)
            first, last = (longest.start() + 1, longest.end() - 2) if longest else (len(kinds), -1)
        kinds = self._trimmed_margin(kinds[:first]) + kinds[first:]
        return kinds[: last + 1] + self._trimmed_margin(kinds[last + 1 :][::-1])[::-1]

    def _trimmed_margin(self, kinds: str) -> str:
        """Like `_trimmed`, for the lines on one side of the map's inner rows, outermost first."""
        beyond_rows = _BEYOND_ROWS if self._style.enclosed else _BEYOND_OPEN_ROWS
        end = _match_end(beyond_rows, kinds, 0, len(kinds))
        border = kinds.rfind(WALL, end)
        if border > end:
            end = _match_end(_BEYOND_BORDER, kinds, end, border)
        return kinds[:end].translate(_AS_PROSE) + kinds[end:]

    def _parted(self, kinds: str, lines: Sequence[str]) -> str:
        """Doubtful lines between rows are prose if the rows on each side have their own player."""
        marked = list(kinds)
        for above, below in pairwise(re.finditer("[rwe]+", kinds)):
            between = kinds[above.end() : below.start()]
            sides = (lines[run.start() : run.end()] for run in (above, below))
            if not between.strip(DOUBTFUL + ODD) and all(map(self.has_player, sides)):
                marked[above.end() : below.start()] = PROSE * len(between)
        return "".join(marked)

    def _unless_drawing(self, run: re.Match[str], lines: Sequence[str]) -> str:
        """A box with no text in it is a level in other tiles, which are then reported."""
        inks = [sample(line).replace(" ", "").strip(BLANKS) for line in lines[slice(*run.span())]]
        rules = [index for index, ink in enumerate(inks) if len(ink) > 2 and len(set(ink)) == 1]
        if len(rules) < 2:
            return run[0]
        top, bottom, wall = rules[0], rules[-1], inks[rules[0]][0]
        inside = [
            sample(line).strip(BLANKS) for line in lines[run.start() + top : run.start() + bottom]
        ]
        is_box = all(line[0] == line[-1] == wall for line in inside)
        if not is_box or len(set("".join(inks[top:bottom]))) < 4:
            return run[0]
        if any(self.has_text(line.strip(wall)) and " " in line for line in inside):
            return run[0]
        return run[0][:top] + ROW * (bottom + 1 - top) + run[0][bottom + 1 :]


def _match_end(pattern: re.Pattern[str], kinds: str, start: int, stop: int) -> int:
    match = pattern.match(kinds, start, stop)
    return match.end() if match else start


def _is_all_prose(kinds: str) -> bool:
    return _match_end(_BEYOND_BORDER, kinds, 0, len(kinds)) == len(kinds)


def is_foreign(rows: Iterable[tuple[str, int]], prose: Collection[str], symbols: str) -> bool:
    """Whether a text is mostly not tiles, and not just a small map with a few long remarks.

    `rows` pairs each row with how often it stands. `prose` is the titles and the notes.
    """
    drop_tiles = dict.fromkeys(map(ord, symbols + symbols.lower() + " "))
    tiles = unknown = height = 0
    for row, times in rows:
        others = len(row.translate(drop_tiles))
        tiles += times * (len(row) - row.count(" ") - others)
        unknown += times * others
        height += times
    if height >= _MIN_ROWS and 5 * unknown <= tiles and len(prose) <= height + _MAX_TITLE_LINES:
        return False
    return unknown + len("".join(prose).replace(" ", "")) > tiles


classifier_for = lru_cache(maxsize=64)(LineClassifier)


class Lines(NamedTuple):
    """The lines of a text, classified."""

    text: Text
    style: RowStyle
    kinds: str
    """`ROW`, `PROSE`, `BLANK`, `COMMENT` or `HEADER` for each line, from the first on."""
    readings: Mapping[str, Reading]

    def numbers(self, kinds: str = ROW) -> list[int]:
        """The numbers of the lines that are of one of those kinds."""
        if not any(kind in self.kinds for kind in kinds):
            return []
        return list(compress(count(self.text.first_line), map(kinds.__contains__, self.kinds)))

    @property
    def rows(self) -> list[str]:
        """Each row as it was typed, without its note."""
        rows = list(compress(self.text.lines, map(ROW.__eq__, self.kinds)))
        return [row.removesuffix(self.readings[row].note) for row in rows] if self.notes else rows

    @property
    def notes(self) -> dict[int, str]:
        if not any(map(attrgetter("note"), self.readings.values())):
            return {}
        notes = ((number, self.readings[self.text.line(number)].note) for number in self.numbers())
        return {number: note for number, note in notes if note}

    def source(self, grid: Grid, header: object = None) -> Source:
        """The source of the level that was read from these lines."""
        rows, notes = Counter(self.rows), self.notes
        # Any words may stand between levels, but not in place of them.
        allowed = COMMENT + PROSE if self.style.several_levels and rows else COMMENT
        stray = [self.text.line(line) for line in self.numbers(PROSE) if PROSE not in allowed]
        return Source(
            text=self.text,
            grid=grid,
            lines=self.numbers(ROW),
            header=header,
            foreign=is_foreign(rows.items(), [*stray, *notes.values()], self.style.symbols),
            prose_lines=self.numbers(PROSE + COMMENT),
            allowed_prose=frozenset(self.numbers(allowed)),
            notes=notes,
        )

    def level(self, game: Game, options: Options, filename: str | None, header: object) -> Level:
        """The level in a format whose rows are plain characters. Short rows are filled out."""
        text, strays = self.text, Strays.after(self.style.tiles)
        grid = grid_of(self.rows, self.style.tiles.filler.symbol, strays)
        source = self.source(grid, header)
        return Level(game, grid, options, filename, text.layout, strays.spellings, source, header)


def classify(text: Text, style: RowStyle, header: Collection[int] = ()) -> Lines:
    """Tell the rows of a text from its words. `header` numbers the lines that the format reads."""
    classifier, lines = classifier_for(style), text.lines
    times = Counter(lines)
    for line in map(text.line, header):
        times[line] -= 1
        if not times[line]:
            del times[line]
    readings = classifier.read(times)
    kind_of = {line: reading.kind for line, reading in readings.items()}
    kinds = list(map(kind_of.get, lines, HEADER * len(lines)))
    for number in header:
        kinds[number - text.first_line] = HEADER
    return Lines(text, style, classifier.settle("".join(kinds), lines), readings)
