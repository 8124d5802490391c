"""The SOK notation: letters for pieces, run-length rows, `::` comments, and rows behind a margin.

Its signs are also common in titles, so a line is decoded only if it looks like a row: it is
tiles, and starts and ends with a wall or a box on a goal.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from mapkit.core.text import Layout, LineEdits, Position, Text
from mapkit.core.tiles import Role
from mapkit.formats import run_length
from mapkit.formats.plain_view import PlainView
from mapkit.formats.row import BLANKS, RowStyle

_LETTERS: dict[str, set[Role]] = {
    "p": {"player"},
    "P": {"player", "goal"},
    "b": {"push"},
    "B": {"push", "goal"},
}
_RUN_SIGNS = run_length.SYNTAX + "|"
_SIGN = re.compile(f"[{_RUN_SIGNS}{''.join(_LETTERS)}]")
_NO_COUNTS = dict.fromkeys(map(ord, run_length.SYNTAX))
_TIGHT_QUOTE = re.compile(r"^[ \t>]*>[^\s>]", re.MULTILINE)
"""A `>` with no space after it. If a level has none, that space is a part of the margin."""
_NUMBER_IN_A_TITLE = re.compile(r" [0-9]+ |(?<![0-9])1(?![0-9])")
"""No encoder writes a count of 1, or a run of spaces straight after a space."""


class Notation:
    """The SOK notation for one game. A sign that is one of the game's tiles stays that tile."""

    def __init__(self, style: RowStyle) -> None:
        self.style, symbols = style, style.symbols
        tiles = {frozenset(tile.roles): tile.symbol for tile in reversed([*style.tiles])}
        letters = {
            letter: tiles[frozenset(roles)]
            for letter, roles in _LETTERS.items()
            if frozenset(roles) in tiles and letter not in symbols
        }
        self.from_letters = str.maketrans(letters)
        self.to_letters = str.maketrans({symbol: letter for letter, symbol in letters.items()})
        self.visible_floor = (style.floors.strip() or " ")[0]
        self.has_runs = set(_RUN_SIGNS).isdisjoint(symbols)
        self.has_comments = ":" not in symbols
        self.margin = re.compile(r"(?:[ \t]*\t)?" if ">" in symbols else r"(?:[ \t>]*[\t>])?")
        self._edges = style.walls + tiles.get(frozenset(_LETTERS["B"]), "")
        self._drop_tiles = dict.fromkeys(map(ord, symbols))

    def rows(self, typed: str) -> list[str] | None:
        """The plain rows in a line that has no margin, or None if it does not look like rows."""
        usual = typed.translate(self.from_letters).rstrip(BLANKS)
        if not self.has_runs or set(_RUN_SIGNS).isdisjoint(usual):
            return [usual] if self._is_row(usual) else None
        outline = usual.translate(_NO_COUNTS).removesuffix("|").split("|")
        if len(outline) > 1:
            is_sure = self._is_row("".join(outline)) or any(map(self._is_row, outline))
            is_sure = is_sure and all(outline) and all(map(self._is_tiles, outline))
        else:
            is_floor = outline[0].strip() and not outline[0].strip(self.style.floors)
            is_sure = bool(is_floor) or self._is_row(outline[0])
            is_sure = is_sure and not _NUMBER_IN_A_TITLE.search(usual)
        if not is_sure:
            return None
        try:
            rows = run_length.expanded(usual).removesuffix("|").split("|")
        except run_length.MalformedError:
            return None
        return [row.rstrip(" ") or row.replace(" ", self.visible_floor) for row in rows]

    def _is_row(self, usual: str) -> bool:
        core = usual.strip(self.style.floors)
        is_closed = core and core[0] in self._edges and core[-1] in self._edges
        has_wall = any(wall in core for wall in self.style.walls)
        return bool(is_closed) and has_wall and self._is_tiles(core)

    def _is_tiles(self, usual: str) -> bool:
        """One typo is let through, so that it is reported at its own cell."""
        return len(usual.translate(self._drop_tiles)) <= 1


notation_for = lru_cache(maxsize=64)(Notation)


class _Line(NamedTuple):
    """A line of the file in its parts."""

    margin: str
    body: str
    plain: Sequence[str]


class SokView(PlainView):
    def __init__(self, text: Text, notation: Notation) -> None:
        self.text, self._notation = text, notation
        self._lines: list[_Line] = []
        self._run_cells = 0
        self._has_margins = "\t" in text.string or ">" in text.string
        self._quote = ">" if self._has_margins and _TIGHT_QUOTE.search(text.string) else "> "
        for is_rows, group in groupby(text.lines, self._is_rows):
            lines = list(group)
            self._lines += self._read_rows(lines) if is_rows else map(self._read_other, lines)
        self._origins = [index for index, line in enumerate(self._lines) for _ in line.plain]
        """For each plain line, the index of the file's line."""

    @property
    def plain_lines(self) -> list[str]:
        return [plain for line in self._lines for plain in line.plain]

    def _is_rows(self, line: str) -> bool:
        """Whether a line holds rows that may need decoding."""
        if not (self._has_margins or _SIGN.search(line)):
            return False
        return self._notation.rows(line[len(self._margin(line)) :]) is not None

    def _margin(self, line: str) -> str:
        found = self._has_margins and self._notation.margin.match(line)
        margin = found[0] if found else ""
        is_quote = margin.endswith(">") and line.startswith(self._quote, len(margin) - 1)
        return margin[:-1] + self._quote if is_quote else margin

    def _read_rows(self, lines: list[str]) -> Iterator[_Line]:
        """Only a margin that all the rows share is one: a tab in some rows would shift them."""
        margin = min(map(self._margin, lines), key=len)
        if not all(line.startswith(margin) for line in lines):
            margin = ""
        width = height = 0
        for line in lines:
            body = line[len(margin) :]
            rows = self._notation.rows(body) or [body]
            if len(rows) > 1 or len(rows[0]) > len(body):
                self._run_cells -= width * height
                width, height = max(width, *map(len, rows)), height + len(rows)
                self._run_cells += width * height
                run_length.refuse_long_expansion(self._run_cells)
            yield _Line(margin, body, rows)

    def _read_other(self, line: str) -> _Line:
        margin = self._margin(line)
        body = line[len(margin) :]
        if self._notation.has_comments and body.lstrip().startswith("::"):
            return _Line(margin, body, [self._notation.style.comment])
        return _Line(margin, body, [body.rstrip(BLANKS)])

    def is_whole_level(self, index: int) -> bool:
        """Whether one line of the file packs a level with its player, and is not continued."""
        line, players = self._lines[index], self._notation.style.players
        is_packed = len(line.plain) > 2 and not line.body.rstrip(BLANKS).endswith("|")
        return is_packed and any(player in row for row in line.plain for player in players)

    def _place(self, plain_line: int) -> tuple[int, int]:
        """The index of the file's line that holds a plain line, and which of its rows that is."""
        index = plain_line - self.text.first_line
        origin = self._origins[index]
        return origin, index - bisect_left(self._origins, origin)

    def line_of(self, plain_line: int) -> int:
        return self.text.first_line + self._origins[plain_line - self.text.first_line]

    def padded_length(self, plain_line: int) -> int:
        line = self._lines[self._origins[plain_line - self.text.first_line]]
        return len(line.body) if line.body.endswith(" ") and not self._is_encoded(line) else 0

    def position(self, plain_line: int, index: int) -> Position:
        origin, nth = self._place(plain_line)
        line = self._lines[origin]
        if self._is_encoded(line):
            row = _columns(line.body.rstrip(BLANKS))[nth]
            index = row[min(index, len(row) - 1)]
        return self.line_of(plain_line), len(line.margin) + index + 1

    def _is_encoded(self, line: _Line) -> bool:
        has_signs = not set(_RUN_SIGNS).isdisjoint(line.body)
        return has_signs and self._notation.has_runs and bool(self._notation.rows(line.body))

    def edited(self, edits: LineEdits, layout: Layout) -> Text:
        changed: dict[int, dict[int, Sequence[str]]] = {}
        for plain_line, rows in edits.items():
            origin, nth = self._place(plain_line)
            changed.setdefault(origin, {})[nth] = rows
        first = self.text.first_line
        retyped = {first + n: self._retyped(self._lines[n], rows) for n, rows in changed.items()}
        return self.text.edited(retyped, layout)

    def _retyped(self, line: _Line, edits: LineEdits) -> list[str]:
        """The lines to put in one's place. `edits` replace its rows, which count from 0."""
        parts = self._typed_rows(line)
        wanted, typed = list[str](), list[str]()
        for nth, (old, part) in enumerate(zip(line.plain, parts, strict=True)):
            rows = edits.get(nth, [old])
            wanted += rows
            typed += [part if row == old else self._spelled(row, part, line) for row in rows]
        if len(parts) > 1 or line.body.rstrip(BLANKS).endswith("|"):
            packed = "|".join(typed) + line.body[len(line.body.rstrip(BLANKS + "|")) :]
            if self._reads_as(packed, wanted):
                return [line.margin + packed]
        # A row that is open at one end would not be decoded, so it is typed plainly.
        bodies = [
            body if line.plain == [row] or self._reads_as(body, [row]) else row
            for body, row in zip(typed, wanted, strict=True)
        ]
        return [line.margin + self._unlike_margin(body, line) for body in bodies]

    def _reads_as(self, body: str, rows: Sequence[str]) -> bool:
        plain = self._notation.rows(body) or [body.rstrip(BLANKS)]
        return plain == [row.rstrip(" ") for row in rows]

    def _unlike_margin(self, body: str, line: _Line) -> str:
        """Type a row's new first space as visible floor, or it would join the `>` before it."""
        is_new_space = body.startswith(" ") and not line.body.startswith(" ")
        if is_new_space and line.margin.endswith(">") and self._notation.rows(body):
            return self._notation.visible_floor + body[1:]
        return body

    def _typed_rows(self, line: _Line) -> list[str]:
        """The text of each of a line's rows. Rows that share a group are encoded anew."""
        if not self._is_encoded(line):
            return [line.body]
        parts = line.body.rstrip(BLANKS).removesuffix("|").split("|")
        if len(parts) == len(line.plain) and all(p.count("(") == p.count(")") for p in parts):
            return parts
        return [self._spelled(row, "", line) for row in line.plain]

    def _spelled(self, row: str, old: str, line: _Line) -> str:
        """A plain row in the level's own spelling. `old` is the text that it replaces."""
        notation = self._notation
        spelled = row.translate(notation.to_letters) if self._has_letters else row
        if self._is_encoded(line) or (self._shortest_run and not re.search(r"(.)\1\1", old)):
            shortest = self._shortest_run
            return run_length.encoded(spelled.rstrip(" "), shortest) if shortest else spelled
        kept = (
            typed if typed.translate(notation.from_letters) == tile else new
            for typed, tile, new in zip(old.ljust(len(row)), row, spelled, strict=False)
        )
        blanks = old[max(len(row), len(old.rstrip(BLANKS))) :]
        return "".join(kept) + blanks

    @cached_property
    def _typed_cells(self) -> str:
        return "\n".join(line.body for line in self._lines if self._notation.rows(line.body))

    @cached_property
    def _has_letters(self) -> bool:
        return self._typed_cells.translate(self._notation.from_letters) != self._typed_cells

    @cached_property
    def _shortest_run(self) -> int:
        """The length from which the level gives a run a count, or 0 if it has no counts."""
        counts = re.findall("[0-9]+", self._typed_cells) if self._notation.has_runs else []
        return 0 if not counts else 2 if "2" in counts else 3


@lru_cache(maxsize=8)
def _columns(typed: str) -> list[Sequence[int]]:
    """For each row of an encoded line, the index at which each cell is typed, and then its end."""
    origins, rows, start = run_length.origins(typed + "|"), [], 0
    for row in run_length.expanded(typed).split("|"):
        rows.append(origins[start : start + len(row) + 1])
        start += len(row) + 1
    return rows
