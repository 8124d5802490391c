"""Tell words from tiles: a title, a comment line, or a note after a row."""

import re
from abc import ABC, abstractmethod
from itertools import islice

from mapkit.files.row import BLANKS, WORD

_SAMPLE = 200
"""How many characters of a line are weighed."""
_TRIES = 8
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_MARKER = r"//|/\*|<-|<=|\N{LEFTWARDS ARROW}"
_LOOK_ALIKES = frozenset("OolI")


class ProseFinder(ABC):
    @abstractmethod
    def start(self, line: str, width: int | None) -> int | None:
        """Where the words begin: 0 on a line of prose, None on a row with no note.

        `width` is that of the map, once it is known.
        """


class AmongCharacters(ProseFinder):
    """For tiles of one character each."""

    def __init__(self, known: str, wall: str | None, floor: str) -> None:
        self._known = frozenset(known)
        self._wall = wall
        self._spacious = " " in known
        self._ground = (wall or floor) + floor.strip()
        # `#` and `;` start a comment unless they are tiles, or stand among them with no gap.
        signs = re.escape("".join(sign for sign in "#;" if sign not in known))
        tiles = re.escape(known)
        sure = _MARKER + (rf"|(?<!\S)[{signs}]+(?!\S)" if signs else "")
        before_word = rf"[{signs}]+" if signs else "(?!)"
        if not self._spacious:
            before_word += rf"|(?<=[ \t])(?:[^\s{tiles}]{{1,3}}[ \t]|[^\w\s{tiles}]{{0,4}})"
        self._openings = re.compile(rf"({sure})|(?:{before_word})(?=[^\W\d_]{{2}})")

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
        if len(head) < max(3, (width or 0) // 2) or self._unknown_share(head) > 1 / 2:
            return 0 if not head or self._has_word(core) else None
        return cut

    def _past_width(self, line: str, width: int) -> int | None:
        """The end of a whole row, if something follows it that is not more tiles."""
        indent = 0 if self._spacious else len(line) - len(line.lstrip(BLANKS))
        row, rest = line[indent : indent + width], line[indent + width :].rstrip(BLANKS)
        note = rest.lstrip(BLANKS)
        if not note or (not self._spacious and re.search(r"[ \t,;]", row)):
            return None
        if self._unknown_share(row) >= 1 / 3:
            return None
        if note != rest:
            goes_on = note[-1] == self._wall and " " not in note and not self._has_word(note)
            all_tiles = self._known.issuperset(note.replace(" ", ""))
            return None if all_tiles or (goes_on and note[0].isalnum()) else indent + width
        is_closed = row[-1] in self._ground
        opens = self._openings.match(note) or self._has_word(note.partition(" ")[0])
        return indent + width if is_closed and opens else None

    def _opening(self, line: str) -> int | None:
        core = line.lstrip(BLANKS)
        for opening in islice(self._openings.finditer(core), _TRIES):
            word = _LETTERS.match(core, opening.end())
            if opening[1] or (word and self._is_word(word[0])):
                return len(line) - len(core) + opening.start()
        return None

    def _is_title(self, core: str, fits: bool, walled: bool) -> bool:
        if len(core) < 3:
            return False
        if not self._has_word(core):
            return core.isalpha() and len(set(core)) > 1 and not fits
        share = self._unknown_share(core)
        has_ground = any(symbol in core for symbol in self._ground)
        if fits and " " not in core:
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
        for word in words[self._count :]:
            if _LETTERS.search(line, word.start()) and not word[0].isdigit():
                return None if word[0] in self._known else word.start()
        return marker.start() if marker else None
