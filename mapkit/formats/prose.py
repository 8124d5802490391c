"""Tell words from tiles: a title, a comment line, or a note after a row."""

import re
from abc import ABC, abstractmethod
from itertools import islice

from mapkit.formats.row import BLANKS, WORD

_SAMPLE = 200
"""How many characters of a line are weighed."""
_TRIES = 8
"""How many places in a line are tried as the start of a note."""
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_MARKER = r"//|/\*|<!--|<-|<=|\N{LEFTWARDS ARROW}"
_LOOK_ALIKES = frozenset("OolI")


class ProseFinder(ABC):
    @abstractmethod
    def start(self, line: str, width: int | None) -> int | None:
        """Where the words begin: 0 on a line of prose, None on a row with no note.

        `width` is that of the map, once it is known.
        """


def _note_openings(known: str) -> re.Pattern[str]:
    """Where a note may start: at a `marker`, which is sure, or before two letters."""
    # `#` and `;` start a comment unless they are tiles, or stand among them with no gap.
    signs = re.escape("".join(sign for sign in "#;" if sign not in known))
    marker = _MARKER + (rf"|(?<!\S)[{signs}]+(?!\S)" if signs else "")
    before_word = rf"[{signs}]+" if signs else "(?!)"
    if " " not in known:
        tiles = re.escape(known)
        short_word = rf"[^\s{tiles}]{{1,3}}[ \t]"  # `a coin`, `-- start`
        punctuation = rf"[^\w\s{tiles}]{{0,4}}"  # `(exit)`, or none
        before_word += rf"|(?<=[ \t])(?:{short_word}|{punctuation})"
    return re.compile(rf"(?P<marker>{marker})|(?:{before_word})(?=[^\W\d_]{{2}})")


class AmongCharacters(ProseFinder):
    """For tiles of one character each."""

    def __init__(self, known: str, wall: str | None, floor: str) -> None:
        self._known = frozenset(known)
        self._wall = wall
        self._spacious = " " in known
        """Whether a space is a tile."""
        self._ground = (wall or floor) + floor.strip()
        self._openings = _note_openings(known)

    def start(self, line: str, width: int | None) -> int | None:
        core = line.strip(BLANKS)
        fits = len(line.rstrip(BLANKS) if self._spacious else core) == width
        walled = len(core) > 1 and core[0] == core[-1] == self._wall
        if walled and (fits or not re.search(r"[ \t/<]", core)):
            return None
        if fits and core[0] == core[-1] and not (" " in core or self._has_word(core)):
            return None  # walled with another character, such as `#`
        cut = self._past_width(line, width) if width else None
        cut = self._opening(line) if cut is None else cut
        if cut is None:
            return 0 if self._is_title(core, fits, walled) else None
        head = line[:cut].strip(BLANKS)
        if self._is_row(head, line[cut:].lstrip(BLANKS), width):
            return cut
        return 0 if not head or self._has_word(core) else None

    def _is_row(self, head: str, note: str, width: int | None) -> bool:
        """Whether what stands before a note is a row, and not the `1` of `1 player map`."""
        opening = self._openings.match(note)
        if opening and opening["marker"] and self._known.issuperset(head):
            return len(head) > 1 or len(head) == width  # `P <- player` is a legend
        return len(head) >= max(3, (width or 0) // 2) and self._unknown_share(head) <= 1 / 2

    def _past_width(self, line: str, width: int) -> int | None:
        """The end of a whole row, if something follows it that is not more tiles."""
        indent = 0 if self._spacious else len(line) - len(line.lstrip(BLANKS))
        end = indent + width
        row, rest = line[indent:end], line[end:].rstrip(BLANKS)
        note = rest.lstrip(BLANKS)
        is_separated = not self._spacious and re.search(r"[ \t,;]", row)
        if not note or is_separated or self._unknown_share(row) >= 1 / 3:
            return None
        if note != rest:  # after a gap
            return None if self._is_more_tiles(note) else end
        is_closed = row[-1] in self._ground
        opens = self._openings.match(note) or self._has_word(note.partition(" ")[0])
        return end if is_closed and opens else None

    def _is_more_tiles(self, text: str) -> bool:
        """Whether a row goes on after a gap: with tiles alone, or up to its closing wall."""
        if self._known.issuperset(text.replace(" ", "")):
            return True
        ends_row = text[0].isalnum() and text[-1] == self._wall
        return ends_row and " " not in text and not self._has_word(text)

    def _opening(self, line: str) -> int | None:
        core = line.lstrip(BLANKS)
        for opening in islice(self._openings.finditer(core), _TRIES):
            word = _LETTERS.match(core, opening.end())
            if opening["marker"] or (word and self._is_word(word[0])):
                return len(line) - len(core) + opening.start()
        return None

    def _is_title(self, core: str, fits: bool, walled: bool) -> bool:
        if len(core) < 3:
            return False
        if not self._has_word(core):  # `PEPE` is spelled with tiles
            return core.isalpha() and len(set(core)) > 1 and not fits
        share = self._unknown_share(core)
        has_ground = any(symbol in core for symbol in self._ground)
        if fits and " " not in core:  # it could well be a row, so more is asked
            return (share >= 1 / 2 and core[0] != core[-1]) or (core.isalpha() and not has_ground)
        return share >= 1 / 3 or not has_ground or (" " in core and not (fits or walled))

    def _has_word(self, text: str) -> bool:
        return any(map(self._is_word, _LETTERS.findall(text[:_SAMPLE])))

    def _is_word(self, letters: str) -> bool:
        """Not just pieces in lower case, look-alikes of digits, or a few enemies."""
        others = {letter for letter in letters if letter.upper() not in self._known}
        if len(set(letters)) < 2 or (others <= _LOOK_ALIKES and not letters.islower()):
            return False
        return len(others) > 1 and len(letters) > 2 if letters.isupper() else bool(others)

    def _unknown_share(self, text: str) -> float:
        ink = [char for char in text[:_SAMPLE] if char not in " \t,;"]
        unknown = sum(not {char, char.upper()} & self._known for char in ink)
        return unknown / max(1, len(ink))


class AmongWords(ProseFinder):
    """For tiles that are words themselves, such as numbers, a fixed count to a row."""

    def __init__(self, known: frozenset[str], count: int) -> None:
        self._known = known
        self._count = count

    def start(self, line: str, width: int | None) -> int | None:
        marker = re.search(rf"{_MARKER}|#(?=\s*[^\W\d_]{{2}})|(?<!\S)#+(?=\s+\S+\s*$)", line)
        words = list(islice(WORD.finditer(line[: marker.start()] if marker else line), _SAMPLE))
        head = words[: self._count]
        if sum(word[0] in self._known for word in head) * 2 <= len(head):
            return 0 if marker or _LETTERS.search(line) else None
        extra = words[self._count :]
        for index, word in enumerate(extra):
            if word[0] in self._known or word[0].isdigit():
                continue
            is_sign = not word[0].isalnum() and any(w[0].isalpha() for w in extra[index + 1 :])
            if is_sign or _LETTERS.search(line, word.start()):
                return words[self._count + index - 1].end()  # a `;` before it is no separator
        return marker.start() if marker else None
