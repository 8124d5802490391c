"""Tell a file's rows from its comments, titles and blank lines, and find each level."""

import re
from collections.abc import Iterator
from itertools import pairwise

from mapkit.core.errors import LoadError
from mapkit.core.text import Text
from mapkit.formats.row import BLANKS
from mapkit.games.declared.tiles import DeclaredTiles

ROW, COMMENT, TITLE, BLANK = "rctb"

MAX_LINES = 1_000_000
_MAX_TITLE_LINES = 3


class LineSorter:
    """A text's *kinds* are a letter for each of its lines."""

    def __init__(self, tiles: DeclaredTiles) -> None:
        self._declaration = declaration = tiles.declaration
        self.symbols = "".join(tile.symbol for tile in tiles) + "".join(tiles.aliases)
        self._drop_tiles = dict.fromkeys(map(ord, self.symbols))
        self._players = {tile.symbol for tile in tiles if "player" in tile.roles}
        self._floors = tiles.floor.symbol + "".join(tiles.aliases) + BLANKS
        self._has_visible_floor = bool(self._floors.strip(BLANKS))
        self.spaces_are_cells = " " in self.symbols or declaration.other is not None

    def kinds(self, text: Text) -> str:
        if text.string.count("\n") > MAX_LINES:
            raise LoadError("too-large", f"the file has more than {MAX_LINES:,} lines")
        lines = text.lines
        # Only the top of a file has a header, and a level further down has its own first line.
        header = min(len(lines), self._declaration.header_lines * (text.first_line == 1))
        kind_of = {line: self._kind(line) for line in set(lines)}
        kinds = COMMENT * header + "".join(map(kind_of.__getitem__, lines[header:]))
        if self.spaces_are_cells and BLANK in kinds:
            kinds = self._with_rows_of_spaces(kinds, lines)
        if self._declaration.several_levels:
            kinds = self._with_spoilt_rows(kinds, lines)
            return re.sub(f"{ROW}+", lambda run: self._level_or_title(run, lines), kinds)
        if self._declaration.short_rows and ROW in kinds:  # an empty line is a very short row
            first, last = kinds.index(ROW), kinds.rindex(ROW)
            return kinds[:first] + kinds[first:last].replace(BLANK, ROW) + kinds[last:]
        return kinds

    def _kind(self, line: str) -> str:
        core, comment = line.strip(BLANKS), self._declaration.comment
        if not core:
            return BLANK
        if comment and (core.startswith(comment) or core == comment.rstrip()):
            return COMMENT
        if not self._declaration.several_levels or self.is_row(core):
            return ROW
        # A comment cannot follow a row, but to take that line for a title would hide the slip.
        return ROW if comment and self.is_row(core.partition(comment)[0].rstrip(BLANKS)) else TITLE

    def is_row(self, core: str) -> bool:
        """Whether it is mostly tiles. Spaces count only between two tiles that end the line."""
        others = len(core.translate(self._drop_tiles).replace(" ", ""))
        is_framed = " " in self.symbols and core[0] in self.symbols and core[-1] in self.symbols
        return 2 * others < len(core) - (0 if is_framed else core.count(" "))

    def _with_rows_of_spaces(self, kinds: str, lines: list[str]) -> str:
        """A line of spaces is a row, unless it may as well be a gap between or around levels."""
        several = self._declaration.several_levels
        is_open = self._declaration.short_rows and not self._declaration.enclosed
        if ROW not in kinds or (several and self._has_visible_floor):
            return kinds
        marked = list(kinds)
        for run in re.finditer(f"{BLANK}+", kinds):
            start, stop = run.span()
            for beside, indexes in (
                (start - 1, range(start, stop)),
                (stop, range(stop - 1, start - 1, -1)),
            ):
                if not (0 <= beside < len(kinds) and kinds[beside] == ROW):
                    continue
                is_inside = start > 0 and kinds[stop : stop + 1] == ROW
                width = 1 if not several and (is_open or is_inside) else len(lines[beside])
                for index in indexes:
                    if len(lines[index]) < width:
                        break
                    marked[index] = ROW
        return "".join(marked)

    def _with_spoilt_rows(self, kinds: str, lines: list[str]) -> str:
        """Text that starts with a tile, between rows that are not two levels, is a row too."""
        marked = list(kinds)
        runs = (run.span() for run in re.finditer(f"{ROW}+", kinds))
        for (start, end), (resumed, stop) in pairwise(runs):
            between, halves = lines[end:resumed], (lines[start:end], lines[resumed:stop])
            if (
                not kinds[end:resumed].strip(TITLE)
                and all(line.lstrip(BLANKS)[0] in self.symbols for line in between)
                and not all(map(self._has_player, halves))
                and all("".join(half).strip(self._floors) for half in halves)
            ):
                marked[end:resumed] = ROW * len(between)
        return "".join(marked)

    def _has_player(self, lines: list[str]) -> bool:
        return not self._players.isdisjoint("".join(lines))

    def _level_or_title(self, run: re.Match[str], lines: list[str]) -> str:
        """Tiles also make rules and dots, such as `-----` and `...`, which are no levels."""
        rows = lines[run.start() : run.end()]
        is_bare = self._declaration.enclosed and not "".join(rows).strip(self._floors)
        if is_bare or (len(rows) == 1 and not self._has_player(rows)):
            return TITLE * len(run[0])
        return run[0]


def level_starts(kinds: str) -> list[int]:
    """The index of each level's first line: that of its title, if one stands above it.

    Text that touches the level before, and long notes such as solutions, stay with that level.
    """
    runs = [run.span() for run in re.finditer(f"{ROW}+", kinds)]
    if not runs:
        return []
    titles_follow = kinds[runs[-1][1] : runs[-1][1] + 1] not in ("", BLANK)
    lengths = list(_title_lengths(kinds, runs, titles_follow))
    # Above the first level, a title and the file's own heading look alike; the others decide.
    above, first = kinds[: runs[0][0]], 0
    if lengths and 2 * lengths.count(0) <= len(lengths):
        first = _title_length(above) or int(above[-1:] not in ("", BLANK))
    return [start - length for (start, _), length in zip(runs, [first, *lengths], strict=True)]


def _title_lengths(kinds: str, runs: list[tuple[int, int]], titles_follow: bool) -> Iterator[int]:
    for (_, end), (start, _) in pairwise(runs):
        between = kinds[end:start]
        if BLANK in between:
            yield _title_length(between[between.index(BLANK) :])
        else:
            yield 0 if titles_follow else len(between)


def _title_length(above: str) -> int:
    """How many of the lines above a level are its title, with the gap under that."""
    text = above.rstrip(BLANK)
    paragraph = len(text) - text.rfind(BLANK) - 1
    gap = len(above) - len(text)
    return paragraph + gap if 0 < paragraph <= _MAX_TITLE_LINES else 0
