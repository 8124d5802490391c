"""The classifier of lines, which tells a map's rows from the words around them in every format.

Each distinct line is first judged by itself: by its words, its share of tiles, and its shape
against the map's width and walls. That gives a letter for each line, its *kind*. The lines that
could be either rows or words are then settled by where they stand, with regular expressions over
the string of kinds: such a line is a row inside the map, and prose outside it.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import compress, count, pairwise
from typing import NamedTuple

from mapkit.core.grid import Grid
from mapkit.core.level import Source
from mapkit.core.text import Text
from mapkit.formats.prose import (
    DATE,
    ProseFinder,
    RowStyle,
    SeparatedProseFinder,
    one_of,
    sample,
)
from mapkit.formats.row import BLANKS

ROW, PROSE, BLANK, COMMENT, HEADER = "rpbch"

# The further kinds that a line has until it is settled.
_WALL = "w"
"""A closed border, or the frame of a banner."""
_EMPTY = "e"
"""Only walls and floor."""
_DOUBTFUL = "d"
"""Shaped like a row, but it does not read like one. It is prose beyond a closed border."""
_ODD = "o"
"""Neither a row nor words, such as `=====` or `2026`. It is a row only between other rows."""

_BANNER = "we*[pd][epd]*w"
_BEYOND_ROWS = re.compile(f"(?:[hbcpo]+|d+(?=[hbp])|{_BANNER}(?=[hbc]))*")
_BEYOND_OPEN_ROWS = re.compile(f"(?:[hbcpo]+|d+(?=[hbp])|{_BANNER})*")
_BEYOND_BORDER = re.compile(f"(?:[hbcpod]+|{_BANNER}|(?<=p)w(?=b))*")
_AS_PROSE = str.maketrans("wedo", PROSE * 4)
_AS_ROWS = str.maketrans("wedo", ROW * 4)

_RULE = re.compile(r"[-=*~_+ ]{3,}")
_NUMBER = re.compile(r"(?<!\S)\d+[.)]?(?!\S)")
_SPOKEN = re.compile(r"[^\W\d_b-df-hj-np-tv-xz]", re.IGNORECASE)
"""A vowel, or a letter of another alphabet. A run of undeclared pieces seldom has one."""
_WORD_OR_ADDRESS = re.compile(r"[^\W\d_]{2,}(?:\S\w+)*")
_MIN_ROWS = 3
_MAX_TITLE_LINES = 5


class Reading(NamedTuple):
    """What a line seems to be by itself."""

    kind: str
    note: str = ""


class LineClassifier:
    def __init__(self, style: RowStyle) -> None:
        self._style = style
        self._prose = (SeparatedProseFinder if style.separated else ProseFinder)(style)
        self._drop_tiles = dict.fromkeys(map(ord, style.symbols + BLANKS))
        outside = "".join(tile.symbol for tile in style.tiles if "outside" in tile.roles)
        self._borders = style.borders or (style.walls + outside,)
        pieces = {tile.symbol for tile in style.tiles.pieces}
        self._ground = frozenset(style.symbols) - pieces - {" "}

    def read(self, times: Mapping[str, int]) -> dict[str, Reading]:
        """Judge each distinct line. `times` says how often each stands in the text.

        The lines are read twice, since notes show best against the width of the map, which is
        not known until most of them are found.
        """
        style = self._style
        readings = {line: self._read(line, style.width) for line in times}
        if style.width or style.ragged or style.several_levels:
            return readings
        lengths: Counter[int] = Counter()
        for line, (kind, note) in readings.items():
            if kind in (ROW, _WALL, _EMPTY, _DOUBTFUL):
                lengths[self._prose.length(line.removesuffix(note))] += times[line]
        width = max(lengths, key=lengths.__getitem__, default=None)
        unsure = (line for line in times if not self._is_plain(sample(line.strip(BLANKS))))
        return readings | {line: self._read(line, width) for line in unsure}

    def settle(self, kinds: str, lines: Sequence[str] = ()) -> str:
        """Make each doubtful line a row or prose. A text of several levels needs its `lines`."""
        if not self._style.several_levels:
            return self._trimmed(kinds).translate(_AS_ROWS)
        kinds = re.sub("[pdo]{3,}", lambda run: self._unless_drawing(run, lines), kinds)
        kinds = re.sub("[^hbc]+", lambda paragraph: self._trimmed(paragraph[0]), kinds)
        kinds = self._parted(kinds, lines)
        return re.sub("[^hbcp]+", lambda level: self._trimmed(level[0]), kinds).translate(_AS_ROWS)

    def has_player(self, lines: Iterable[str]) -> bool:
        return not set(self._style.players).isdisjoint("".join(lines))

    def is_mostly_tiles(self, line: str) -> bool:
        return self._prose.unknown_share(line) < 1 / 2

    def _read(self, line: str, width: int | None) -> Reading:
        style, core = self._style, sample(line.strip(BLANKS))
        if not core:
            return Reading(BLANK)
        if style.comment and (core.startswith(style.comment) or core == style.comment.rstrip()):
            return Reading(COMMENT)
        if style.any_character and not style.several_levels:
            return Reading(ROW)
        if self._is_plain(core):
            return Reading(self._kind_of_tiles(core))
        if (start := self._prose.note_start(line, width)) is None:
            return Reading(self._kind(core, width, self._prose.fits(line, width)))
        row, note = sample(line[:start].strip(BLANKS)), line[start:]
        fits = self._prose.fits(line[:start], width)
        kind = self._kind(row, width, fits)
        is_sure = fits or self._prose.is_marked(note) or (kind == ROW and style.is_walled(row))
        if not is_sure and kind in (ROW, _WALL, _EMPTY):  # `### Level 1`
            kind = _ODD if width and not style.enclosed else _DOUBTFUL
        return Reading(kind, note)

    def _is_plain(self, core: str) -> bool:
        """Whether a line is only tiles, with a wall among them. Most lines need no other test."""
        return (
            not core.translate(self._drop_tiles)
            and any(map(core.__contains__, self._style.walls))
            and not DATE.fullmatch(core)
        )

    def _kind_of_tiles(self, core: str) -> str:
        style = self._style
        inside = core.strip(style.floors) if style.ragged else core  # `--#####`
        if inside and not all(inside.strip(border) for border in self._borders):
            return _WALL
        return ROW if core.strip(style.walls + style.floors + BLANKS) else _EMPTY

    def _kind(self, core: str, width: int | None, fits: bool) -> str:
        """The kind of a line that has no note."""
        style = self._style
        if style.never and re.search(style.never, core):
            return PROSE if self._prose.has_word(core) else _ODD
        if style.several_levels and self._holds_level(core):
            return ROW
        is_tiles = not (core.translate(self._drop_tiles) or style.separated)
        if DATE.fullmatch(core) and (style.enclosed or not is_tiles):
            return _DOUBTFUL if fits and self.is_mostly_tiles(core) else _ODD
        if style.is_walled(core):
            return self._kind_between_walls(core)
        if not is_tiles and self._is_comment(core, fits):
            return PROSE
        if self._prose.has_word(core):
            return self._kind_of_words(core, fits)
        if not fits and (kind := self._kind_of_ornament(core, width)):
            return kind
        return self._kind_of_tiles(core) if is_tiles else self._kind_by_share(core, width, fits)

    def _is_comment(self, core: str, fits: bool) -> bool:
        may_be_border = fits and self._style.enclosed and len(set(core)) == 1  # `###` for `111`
        return self._prose.is_marked(core) and not may_be_border

    def _kind_between_walls(self, core: str) -> str:
        """A line with a wall at each end is a row, unless it may be the text of a banner."""
        if not core.translate(self._drop_tiles):
            return self._kind_of_tiles(core)
        has_player = self.has_player([_WORD_OR_ADDRESS.sub("", core)])
        return _DOUBTFUL if self._has_text(core) and not has_player else ROW

    def _kind_of_words(self, core: str, fits: bool) -> str:
        """Words are prose, unless they may be undeclared pieces in a row."""
        style, share = self._style, self._prose.unknown_share(core)
        if self._ground.isdisjoint(core):
            return PROSE
        if " " not in core:
            return _DOUBTFUL if share < (2 / 3 if fits else 1 / 2) else PROSE
        may_be_row = fits or (style.several_levels and not style.enclosed)
        return _DOUBTFUL if may_be_row and share < 1 / 3 else PROSE

    def _kind_of_ornament(self, core: str, width: int | None) -> str | None:
        """The kind of a line that no map has as a row, though it may be made of tiles."""
        style, ink = self._style, core.replace(" ", "")
        if width and len(ink) > 2 and ink.isalpha() and len(set(ink)) > 1:  # `PEPE`
            return PROSE if self._ground.isdisjoint(ink) else _DOUBTFUL
        # Every row of an enclosed map has a wall. Nobody decorates a file with a floor of zeros.
        has_ground = any(
            char in style.walls or (char in style.floors and char.isalnum()) for char in ink
        )
        if not (style.enclosed and style.walls) or has_ground:
            return None
        is_stray_piece = len(ink) < 3 and ink.strip(style.floors) and not ink.isdigit()
        is_unwalled_level = self.has_player([ink]) and len(set(ink) & set(style.symbols)) > 2
        if (is_stray_piece or is_unwalled_level) and not ink.translate(self._drop_tiles):
            return None
        return _ODD

    def _kind_by_share(self, core: str, width: int | None, fits: bool) -> str:
        """The kind of a line that has no words, by how much of it is tiles."""
        style, share = self._style, self._prose.unknown_share(core)
        if _RULE.fullmatch(core) and share and not style.enclosed:
            return _ODD
        if width and not fits and 2 * self._prose.length(core) < width:  # `v1.2`
            return _ODD
        if (fits and share < 1 / 2) or (share < 1 / 3 and not self._has_text(core)):
            return ROW
        ends_as_row = style.ragged and (core[0] in self._ground or core[-1] in style.walls)
        return _DOUBTFUL if fits or ends_as_row or share < 1 / 2 else _ODD

    def _has_text(self, core: str) -> bool:
        """Whether a line has a word that can be spoken, or a number that stands by itself."""
        words = filter(self._prose.has_word, _WORD_OR_ADDRESS.findall(core))
        return any(map(_SPOKEN.search, words)) or any(
            DATE.fullmatch(number) or not self.is_mostly_tiles(number)
            for number in _NUMBER.findall(core)
        )

    def _holds_level(self, core: str) -> bool:
        """Whether a line holds part of a level, though it is quoted or run-length encoded.

        Between levels any prose is allowed, so such a line must be a row if it is to be reported.
        """
        player_in_walls, repeated_wall = self._level_parts
        if not core.translate(self._drop_tiles):
            return False
        is_encoded = repeated_wall.search(core) and not self._has_text(core)
        return bool(is_encoded or player_in_walls.search(core))

    @cached_property
    def _level_parts(self) -> tuple[re.Pattern[str], re.Pattern[str]]:
        style = self._style
        wall, player = one_of(style.walls), one_of(style.players)
        inside = one_of("".join(set(style.symbols + "0123456789()") - set(style.walls)))
        return (
            re.compile(f"{wall}{inside}*{player}{inside}*{wall}"),
            re.compile(rf"(?!{one_of(style.symbols)})\d\(*{wall}|{wall}\|\S"),
        )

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
        """The same for the lines on one side of the map's inner rows, the outermost first."""
        beyond_rows = _BEYOND_ROWS if self._style.enclosed else _BEYOND_OPEN_ROWS
        end = _match_end(beyond_rows, kinds, 0, len(kinds))
        border = kinds.rfind(_WALL, end)
        if border > end:
            end = _match_end(_BEYOND_BORDER, kinds, end, border)
        return kinds[:end].translate(_AS_PROSE) + kinds[end:]

    def _parted(self, kinds: str, lines: Sequence[str]) -> str:
        """Doubtful lines between rows are prose if the rows on each side have their own player."""
        marked = list(kinds)
        for above, below in pairwise(re.finditer("[rwe]+", kinds)):
            between = kinds[above.end() : below.start()]
            sides = (lines[run.start() : run.end()] for run in (above, below))
            if not between.strip(_DOUBTFUL + _ODD) and all(map(self.has_player, sides)):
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
        if any(self._has_text(line.strip(wall)) and " " in line for line in inside):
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
        return list(compress(count(self.text.first_line), map(kinds.__contains__, self.kinds)))

    @property
    def rows(self) -> list[str]:
        """Each row as it was typed, without its note."""
        rows = compress(self.text.lines, map(ROW.__eq__, self.kinds))
        return [line.removesuffix(self.readings[line].note) for line in rows]

    @property
    def notes(self) -> dict[int, str]:
        if not any(reading.note for reading in self.readings.values()):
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


def classify(text: Text, style: RowStyle, header: Collection[int] = ()) -> Lines:
    """Tell the rows of a text from its words. `header` numbers the lines that the format reads."""
    classifier, lines = classifier_for(style), text.lines
    times = Counter(lines)
    times.subtract(map(text.line, header))
    readings = classifier.read(+times)
    kind_of = {line: reading.kind for line, reading in readings.items()}
    kinds = list(map(kind_of.get, lines, HEADER * len(lines)))
    for number in header:
        kinds[number - text.first_line] = HEADER
    return Lines(text, style, classifier.settle("".join(kinds), lines), readings)
