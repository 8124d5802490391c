"""Find the words in one line of a map file, and the note that may follow a row.

`line_kinds.py` decides from these what the line is.
"""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import islice, pairwise

from mapkit.formats.row import BLANKS, RowStyle
from mapkit.formats.splitting import Splitter

DATE = re.compile(r"(?:\d\d?[-/.]){0,2}(?:19|20)\d\d(?:[-/.]\d{1,4}){0,2}")
LETTERS = re.compile(r"[^\W\d_]{2,}")

_MARKER = r"//|/\*|<!--|<-|<=|\N{LEFTWARDS ARROW}"
_HASH_NOTE = r"#(?=\s*[^\W\d_]{2})|(?<!\S)#+(?=\s+\S+\s*$)"
_MAY_BE_MARKED = re.compile(r"[^-0-9, ]")
"""A quick test that spares a row of numbers the search for a comment."""
_LOOK_ALIKES = frozenset("OolI")
_NO_GAPS = dict.fromkeys(map(ord, " \t,;"))
_SAMPLE = 200
"""How many characters at each end of a long line are looked at."""
_MAX_OPENINGS = 8
"""How many places in a line are tried as the start of a note."""


def sample(text: str) -> str:
    """The two ends of a long line, so that judging a line takes a bounded time."""
    return text if len(text) <= 2 * _SAMPLE else text[:_SAMPLE] + text[-_SAMPLE:]


def one_of(characters: str) -> str:
    """A regular expression that matches any one of the characters."""
    return f"[{re.escape(characters)}]" if characters else "(?:(?!))"


class ProseFinder:
    """Finds words among tiles that are one character each."""

    def __init__(self, style: RowStyle) -> None:
        self._style = style
        self._symbols = frozenset(style.symbols)
        self._space_is_tile = " " in self._symbols
        self._drop_tiles = dict.fromkeys(map(ord, style.symbols + style.symbols.lower()))

    def length(self, row: str) -> int:
        """The length of a row without its padding."""
        return len(row if self._space_is_tile else row.strip(BLANKS))

    def fits(self, row: str, width: int | None) -> bool:
        return width in (self.length(row), self.length(row.rstrip(BLANKS)))

    def unknown_share(self, text: str) -> float:
        """The share of the characters that are no tiles. Padding and separators do not count."""
        ink = sample(text).translate(_NO_GAPS)
        return len(ink.translate(self._drop_tiles)) / max(1, len(ink))

    def has_word(self, text: str) -> bool:
        return any(map(self._is_word, LETTERS.findall(sample(text))))

    def is_marked(self, text: str) -> bool:
        """Whether the text starts with a comment sign or an arrow."""
        opening = self._openings.match(text.lstrip(BLANKS))
        return bool(opening and opening["marker"])

    def note_start(self, line: str, width: int | None) -> int | None:
        """The index at which a note follows a row, or None if the line is not of that form."""
        core = line.strip(BLANKS)
        is_walled = self._style.is_walled(core)
        if self._style.any_character or self._symbols.issuperset(sample(core)):
            return None
        if is_walled and (self.fits(line, width) or len(core.split(maxsplit=1)) == 1):
            return None
        start = self._after_whole_row(line, width) or self._first_opening(line)
        return start if start and self._is_row(line[:start], line[start:], width) else None

    def _is_row(self, typed: str, note: str, width: int | None) -> bool:
        """Whether what stands before a note is a row, and not the `1` of `1 player map`."""
        style, row = self._style, typed.strip(BLANKS)
        is_marked = self.is_marked(note)
        if is_marked and self._symbols.issuperset(row):
            return len(row) > 1 or len(row) == width  # `P <- player` is a legend
        # Where a space is a tile, a gap is no sign of a note: the row must end where the walls do.
        is_closed = row[-1:] in style.walls and not style.is_walled((row + note).strip(BLANKS))
        if self._space_is_tile and style.enclosed and not (is_marked or is_closed):
            return False
        return len(row) >= max(3, (width or 0) // 2) and self.unknown_share(row) <= 1 / 2

    def _after_whole_row(self, line: str, width: int | None) -> int | None:
        """The end of a row of the map's width or closed by a wall, if no more tiles follow it."""
        if width:
            end = width + (0 if self._space_is_tile else len(line) - len(line.lstrip(BLANKS)))
        else:
            end = closed.end() if (closed := self._closed_row.match(line)) else 0
        row, rest = line[:end], line[end:].rstrip(BLANKS)
        has_gaps = not self._space_is_tile and re.search("[ \t,;]", row.lstrip(BLANKS))
        if not (row and rest) or has_gaps or self.unknown_share(row) >= 1 / 3:
            return None
        if rest[0] in BLANKS:
            return None if self._is_more_tiles(rest.lstrip(BLANKS), width) else end
        opens = self._openings.match(rest) or self.has_word(rest.partition(" ")[0])
        return end if opens and row[-1] in self._style.walls + self._style.floors.strip() else None

    def _is_more_tiles(self, text: str, width: int | None) -> bool:
        """Whether text after a gap carries the row on, perhaps with a slip in it."""
        if self.is_marked(text) or self.has_word(text) or DATE.fullmatch(text):
            return False
        if text[-1] in self._style.walls and (" " not in text or not width):
            return True
        if width:
            return self._symbols.issuperset(text.replace(" ", ""))
        return len(text) == 1 or self.unknown_share(text) < 1 / 3

    def _first_opening(self, line: str) -> int | None:
        """The index of the gap before the first comment sign or word."""
        core = line.lstrip(BLANKS)
        for opening in islice(self._openings.finditer(core), _MAX_OPENINGS):
            word = LETTERS.match(core, opening.end())
            if opening["marker"] or (word and self._is_word(word[0])):
                return len(line[: len(line) - len(core) + opening.start()].rstrip(BLANKS))
        return None

    def _is_word(self, letters: str) -> bool:
        """False for pieces in lower case, look-alikes of digits, and a few undeclared pieces."""
        others = set(letters.translate(self._drop_tiles))
        if len(set(letters)) < 2 or (others <= _LOOK_ALIKES and not letters.islower()):
            return False
        return len(others) > 1 and len(letters) > 2 if letters.isupper() else bool(others)

    @cached_property
    def _closed_row(self) -> re.Pattern[str]:
        """Matches tiles up to the last wall that a gap or a word follows."""
        tile, wall = one_of(self._style.symbols), one_of(self._style.walls)
        return re.compile(rf"{tile}*{wall}(?=[ \t]|(?!{tile})[^\W\d_]{{3}})")

    @cached_property
    def _openings(self) -> re.Pattern[str]:
        """Matches where a note may start: at a sure `marker`, or just before two letters."""
        tiles, comment = re.escape(self._style.symbols), self._style.comment
        # `#` and `;` start a comment unless they are tiles, or stand among them with no gap.
        signs = one_of("".join(sign for sign in "#;" if sign not in self._symbols)) + "+"
        marker = rf"{_MARKER}|(?<!\S){signs}(?!\S)"
        if comment and comment[0] not in self._symbols:
            marker += f"|{re.escape(comment)}"
        short_word = rf"[^\s{tiles}]{{1,3}}[ \t]"  # `a coin`, `-- start`
        punctuation = rf"[^\w\s{tiles}]{{0,4}}"  # `(exit)`, or none
        before_word = rf"{signs}|(?<=[ \t])(?:{short_word}|{punctuation})"
        if not self._space_is_tile:  # then signs after a gap are no tiles: `# top`, `-> exit`
            before_word += r"|(?<=[ \t])[^\w\s]{1,3} "
        return re.compile(rf"(?P<marker>{marker})|(?:{before_word})(?=[^\W\d_]{{2}})")


class SeparatedProseFinder:
    """Finds prose among tiles that are words themselves, such as numbers."""

    def __init__(self, style: RowStyle, splitter: Splitter) -> None:
        self._style, self._splitter = style, splitter
        marks = [re.escape(style.comment)] if style.comment else []
        self._marker = re.compile("|".join([*marks, _MARKER, _HASH_NOTE]))

    def is_mostly_tiles(self, words: Sequence[str]) -> bool:
        """One word among tiles is only a mistyped cell, but `Level 1` is a title."""
        ink = [word for word in words[:_SAMPLE] if word.strip()]
        unknown = [word for word in ink if not self._style.is_tile(word)]
        if 2 * len(unknown) == len(ink):
            return not any(map(LETTERS.search, unknown))
        return 2 * len(unknown) < len(ink)

    def note(self, line: str) -> str:
        """What follows a row, with the white space before it: a comment, or a word too many."""
        if not self._splitter.gap:  # where cells have a fixed width, any character may be in one
            return ""
        marker = self._marker.search(line) if _MAY_BE_MARKED.search(line) else None
        row = line[: marker.start()].rstrip(BLANKS) if marker and self._is_note(marker) else line
        if width := self._style.width:
            spans = self._splitter.spans(row)
            for before, (start, stop) in pairwise(spans[width - 1 : _SAMPLE]):
                word = row[start:stop]
                if not (self._style.is_tile(word) or (word.isdigit() and not DATE.fullmatch(word))):
                    return line[before[1] :]  # so that a `;` before the note is no separator
        return line[len(row) :]

    def _is_note(self, marker: re.Match[str]) -> bool:
        rest = self._splitter.words(marker.string[marker.start() :])
        if marker[0] == "#" and len(rest) > 2 and self.is_mostly_tiles(rest):
            return False  # a spreadsheet's `#REF!` in a cell
        return not (rest and self._style.is_tile(rest[0]))
