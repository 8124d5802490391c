"""Judge one line of a map file by itself: by its words, its share of tiles, and its shape.

The result is a letter, the line's *kind*. Some kinds could be either a row or words, and
`lines.py` settles those by where they stand.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from operator import methodcaller
from typing import NamedTuple

from mapkit.formats.prose import DATE, LETTERS, ProseFinder, SeparatedProseFinder, one_of, sample
from mapkit.formats.row import BLANKS, RowStyle
from mapkit.formats.splitting import Splitter

ROW, PROSE, BLANK, COMMENT, HEADER = "rpbch"

# The further kinds that a line may have until it is settled.
WALL = "w"
"""A closed border, or the frame of a banner."""
EMPTY = "e"
"""Only walls and floor."""
DOUBTFUL = "d"
"""Shaped like a row, but it does not read like one. It is prose beyond a closed border."""
ODD = "o"
"""Neither a row nor words, such as `=====` or `2026`. It is a row only between other rows."""

_RULE = re.compile(r"[-=*~_+ ]{3,}|([^\w\s#])\1{2,}")
_NUMBER = re.compile(r"(?<!\S)\d+[.)]?(?!\S)")
_MAY_BE_TEXT = re.compile(rf"[\s,]|{LETTERS.pattern}")
_SPOKEN = re.compile(r"[^\W\d_b-df-hj-np-tv-xz]", re.IGNORECASE)
"""A vowel, or a letter of another alphabet. A run of undeclared pieces seldom has one."""
_WORD_OR_ADDRESS = re.compile(r"[^\W\d_]{2,}(?:\S\w+)*")


class Reading(NamedTuple):
    """What a line seems to be by itself."""

    kind: str
    note: str = ""


_PLAIN = {kind: Reading(kind) for kind in (ROW, WALL, EMPTY, BLANK, COMMENT)}
_UNSURE = Reading("")


def _tile_lines(style: RowStyle) -> re.Pattern[str]:
    """Matches a line that is only tiles. The name of the group that matches is its kind."""
    outside = "".join(tile.symbol for tile in style.tiles if "outside" in tile.roles)
    border = "|".join(f"{one_of(side)}+" for side in style.borders or [style.walls + outside])
    margin = f"{one_of(style.floors)}*" if style.ragged else ""  # `--#####`
    return re.compile(
        f"(?P<{WALL}>{margin}(?:{border}){margin})"
        f"|(?P<{EMPTY}>{one_of(style.walls + style.floors + BLANKS)}+)"
        f"|(?P<{ROW}>{one_of(style.symbols + BLANKS)}+)"
    )


class LineReader:
    """Gives each line of one style of map its kind, and finds its note."""

    def __init__(self, style: RowStyle) -> None:
        self._style = style
        self._prose = ProseFinder(style)
        self._drop_tiles = dict.fromkeys(map(ord, style.symbols + BLANKS))
        self._tile_lines = _tile_lines(style)
        # A wall shows that a line of tiles is a row. In a game with none, any sign or digit does.
        mark = one_of(style.walls) if style.walls else r"[^\w\s]|\d"
        self._row_mark = re.compile(rf"(?!\s*{DATE.pattern}\s*\Z).*?(?:{mark})")
        pieces = {tile.symbol for tile in style.tiles.pieces}
        self._ground = frozenset(style.symbols) - pieces - {" "}

    def read(self, times: Mapping[str, int]) -> dict[str, Reading]:
        """Judge each distinct line. `times` says how often each stands in the text.

        The lines are read twice, since notes show best against the width of the map, which is
        not known until most of them are found.
        """
        style = self._style
        if style.splitter:
            return self._read_words(times, style.splitter)
        inked = list(filter(methodcaller("strip", BLANKS), times))
        if self._are_rows(inked):
            return dict.fromkeys(times, _PLAIN[BLANK]) | dict.fromkeys(inked, _PLAIN[ROW])
        readings = dict(zip(times, map(self._read_plain, times), strict=True))
        unsure = [line for line, reading in readings.items() if reading is _UNSURE]
        readings |= {line: self._read(line, style.width) for line in unsure}
        if not unsure or style.width or style.ragged or style.several_levels:
            return readings
        lengths: Counter[int] = Counter()
        for line, (kind, note) in readings.items():
            if kind in (ROW, WALL, EMPTY, DOUBTFUL):
                lengths[self._prose.length(line.removesuffix(note))] += times[line]
        width = max(lengths, key=lengths.__getitem__, default=None)
        return readings | {line: self._read(line, width) for line in unsure}

    def _read_words(self, times: Mapping[str, int], splitter: Splitter) -> dict[str, Reading]:
        """Where cells are words, a line is a row if it is mostly tiles or as long as the others."""
        style, prose = self._style, SeparatedProseFinder(self._style, splitter)
        readings, unsure, widths = {}, {}, Counter[int]()
        for line in times:
            core, note = line.strip(BLANKS), prose.note(line)
            words = splitter.words(line.removesuffix(note)) if core else []
            if style.is_comment(core):
                readings[line] = _PLAIN[COMMENT]
            elif not words or (style.several_levels and len(words) == 1):  # a level's number
                readings[line] = Reading(PROSE if words or note else BLANK)
            elif prose.is_mostly_tiles(words) or (style.any_character and not style.several_levels):
                readings[line] = Reading(ROW, note)
                widths[len(words)] += times[line]
            else:
                readings[line], unsure[line] = Reading(ROW, note), words
        width = style.width or max(widths, key=widths.__getitem__, default=0)
        for line, words in unsure.items():
            if any(map(LETTERS.search, words)):
                is_row = len(words) == width > 1 and not self.has_text(" ".join(words))
                readings[line] = readings[line] if is_row else Reading(PROSE)
            elif len(words) != width:
                readings[line] = Reading(ODD)
        return readings

    def has_player(self, lines: Iterable[str]) -> bool:
        return not set(self._style.players).isdisjoint("".join(lines))

    def is_mostly_tiles(self, line: str) -> bool:
        return self._prose.unknown_share(line) < 1 / 2

    def _are_rows(self, lines: Sequence[str]) -> bool:
        """The fast path for a clean map: whether all the lines are plainly rows."""
        style, text = self._style, "".join(lines)
        if style.comment and style.comment.rstrip() in text:
            return False
        return not text.translate(self._drop_tiles) and all(map(self._row_mark.match, lines))

    def _read_plain(self, line: str) -> Reading:
        """The reading of a line that needs no search for words, or else `_UNSURE`."""
        style, core = self._style, sample(line.strip(BLANKS))
        if not core:
            return _PLAIN[BLANK]
        if style.is_comment(core):
            return _PLAIN[COMMENT]
        if style.any_character and not style.several_levels:
            return _PLAIN[ROW]
        if kind := self._kind_of_tiles(core):
            return _PLAIN[kind] if self._row_mark.match(core) else _UNSURE
        has_typo = style.is_walled(core) and not _MAY_BE_TEXT.search(core)
        return _PLAIN[ROW] if has_typo and not DATE.fullmatch(core) else _UNSURE

    def _read(self, line: str, width: int | None) -> Reading:
        style, core = self._style, sample(line.strip(BLANKS))
        if (start := self._prose.note_start(line, width)) is None:
            return Reading(self._kind(core, width, self._prose.fits(line, width)))
        row, note = sample(line[:start].strip(BLANKS)), line[start:]
        fits = self._prose.fits(line[:start], width)
        kind = self._kind(row, width, fits)
        is_sure = fits or self._prose.is_marked(note) or (kind == ROW and style.is_walled(row))
        if not is_sure and kind in (ROW, WALL, EMPTY):  # `### Level 1`
            kind = ODD if width and not style.enclosed else DOUBTFUL
        return Reading(kind, note)

    def _kind_of_tiles(self, core: str) -> str | None:
        """The kind of a line that is only tiles, or None if it holds anything else."""
        match = self._tile_lines.fullmatch(core)
        return match.lastgroup if match else None

    def _kind(self, core: str, width: int | None, fits: bool) -> str:
        """The kind of a line that has no note."""
        style = self._style
        if style.never and re.search(style.never, core):
            return PROSE if self._prose.has_word(core) else ODD
        if style.several_levels and self._holds_level(core):
            return ROW
        as_tiles = self._kind_of_tiles(core)
        if DATE.fullmatch(core) and (style.enclosed or not as_tiles):
            return DOUBTFUL if fits and self.is_mostly_tiles(core) else ODD
        if style.is_walled(core):
            return as_tiles or self._kind_between_walls(core)
        if not as_tiles and self._is_comment(core, fits):
            return PROSE
        if self._prose.has_word(core):
            return self._kind_of_words(core, fits)
        ornament = self._kind_of_ornament(core, width, fits)
        return ornament or as_tiles or self._kind_by_share(core, width, fits)

    def _is_comment(self, core: str, fits: bool) -> bool:
        may_be_border = fits and self._style.enclosed and len(set(core)) == 1  # `###` for `111`
        return self._prose.is_marked(core) and not may_be_border

    def _kind_between_walls(self, core: str) -> str:
        """A line with a wall at each end is a row, unless it may be the text of a banner."""
        if not self.has_text(core) or self.has_player([_WORD_OR_ADDRESS.sub("", core)]):
            return ROW
        has_zeros = any(2 * floor in core for floor in self._style.floors if floor.isalnum())
        return ROW if has_zeros and " " not in core.strip(self._style.walls + " ") else DOUBTFUL

    def _kind_of_words(self, core: str, fits: bool) -> str:
        """Words are prose, unless they may be undeclared pieces in a row."""
        style, share = self._style, self._prose.unknown_share(core)
        if self._ground.isdisjoint(core):  # two letters may still be a row of a tiny pasted block
            return DOUBTFUL if fits and len(core) < 3 else PROSE
        if " " not in core:
            return DOUBTFUL if share < (2 / 3 if fits else 1 / 2) else PROSE
        may_be_row = fits or (style.several_levels and not style.enclosed)
        return DOUBTFUL if may_be_row and share < 1 / 3 else PROSE

    def _kind_of_ornament(self, core: str, width: int | None, fits: bool) -> str | None:
        """The kind of a line that no map has as a row, though it may be made of tiles."""
        style, ink = self._style, core.replace(" ", "")
        if fits and not (core.isalpha() and core.istitle()):  # `Cafe` may fit a maze
            return None
        if width and len(ink) > 2 and ink.isalpha() and len(set(ink)) > 1:  # `PEPE`
            return PROSE if self._ground.isdisjoint(ink) else DOUBTFUL
        return ODD if style.enclosed and style.walls and self._is_unwalled(core) else None

    def _is_unwalled(self, core: str) -> bool:
        """Whether a line lacks the wall that every row of an enclosed map has, and is no slip."""
        style, ink = self._style, core.replace(" ", "")
        # Nobody decorates a file with a floor of zeros.
        if any(char in style.walls or (char in style.floors and char.isalnum()) for char in ink):
            return False
        is_stray_piece = len(core) < 3 and ink.strip(style.floors) and not ink.isdigit()
        is_whole_level = self.has_player([ink]) and len(set(ink)) > 2  # `@$.`
        return bool(ink.translate(self._drop_tiles)) or not (is_stray_piece or is_whole_level)

    def _kind_by_share(self, core: str, width: int | None, fits: bool) -> str:
        """The kind of a line that has no words, by how much of it is tiles."""
        style, share = self._style, self._prose.unknown_share(core)
        if _RULE.fullmatch(core) and share and not style.enclosed:
            return ODD
        if width and not fits and 2 * self._prose.length(core) < width:  # `v1.2`
            return ODD
        if (fits and share < 1 / 2) or (share < 1 / 3 and not self.has_text(core)):
            return ROW
        ends_as_row = style.ragged and (core[0] in self._ground or core[-1] in style.walls)
        return DOUBTFUL if fits or ends_as_row or share < 1 / 2 else ODD

    def has_text(self, core: str) -> bool:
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
        if not core.translate(self._drop_tiles):
            return False
        player_in_walls, repeated_wall = self._level_parts
        is_encoded = repeated_wall.search(core) and not self.has_text(core)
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
