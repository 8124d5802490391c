"""What a format's rows look like, and how one typed row is split into its cells."""

import re
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from mapkit.core.tiles import Tileset
from mapkit.formats.splitting import BLANKS as BLANKS
from mapkit.formats.splitting import Span, Splitter

_TILE = re.compile(r"[^ \t]")
_NEIGHBOURS = re.compile(r"[^ \t]{2}")
_COMMA = re.compile(r" ?[,;] ?")
# A spreadsheet may quote each cell, and saves an empty one as nothing.
WORD = re.compile(r'[^ \t,;"]+')
_FIELD = re.compile(r'(?:^|[,;\t])[ "]*([^ \t,;"]*)')


@dataclass(frozen=True)
class RowStyle:
    """What a format's rows look like. It is all that a format tells the classifier of lines."""

    tiles: Tileset
    aliases: str = ""
    """Further spellings of the floor."""
    enclosed: bool = False
    """Whether a valid map has a closed border, so that nothing beyond one belongs to it."""
    ragged: bool = False
    """Whether the rows of a valid map may differ in length."""
    width: int | None = None
    """The number of cells in a row, if the game fixes it."""
    borders: tuple[str, ...] = ()
    """Where walls are not tiles: the characters of a closed top row, and of a bottom row."""
    never: str = ""
    """A regular expression for text that shows a line to be no row."""
    any_character: bool = False
    """Whether the game gives a meaning to the characters that it does not name."""
    comment: str = ""
    """What a comment line starts with, if the game allows them."""
    several_levels: bool = False
    splitter: Splitter | None = None
    """How a row is split into cells, if those are words."""
    is_tile: Callable[[str], bool] = bool
    """Whether a word of the `splitter` is a tile."""

    @cached_property
    def symbols(self) -> str:
        return "".join(tile.symbol for tile in self.tiles) + self.aliases

    @cached_property
    def floors(self) -> str:
        return self.tiles.floor.symbol + self.aliases

    @cached_property
    def walls(self) -> str:
        solid = (tile.symbol for tile in self.tiles if "solid" in tile.roles)
        return "" if self.borders else "".join(solid)

    @cached_property
    def players(self) -> str:
        return "".join(tile.symbol for tile in self.tiles if "player" in tile.roles)

    def is_comment(self, core: str) -> bool:
        comment = self.comment
        return bool(comment) and (core.startswith(comment) or core == comment.rstrip())

    def is_walled(self, text: str) -> bool:
        return len(text) > 1 and text[0] in self.walls and text[-1] in self.walls


class Row(NamedTuple):
    """A row as it was typed. Equal lines share one `Row`, since there may be millions."""

    typed: str
    """The line up to its note."""
    tiles: str
    """One character for each tile; none on a blank line or a line of prose."""
    columns: Sequence[int] | None = None
    """The column of each tile, if the row is indented or has gaps."""
    padded_at: int = 0
    """The column of the first white space around or between the tiles."""
    spaced: bool = False
    """Whether white space stands between all of the tiles."""
    separated: bool = False
    """Whether commas or semicolons stand between all of the tiles."""
    filled: bool = False
    """Whether the padding stands where tiles should, and was read as wall."""

    def column(self, index: int) -> int:
        """Where a tile stands, or would stand if the row were long enough."""
        if not self.columns:
            return index + 1
        beyond = max(0, index - len(self.columns) + 1)
        return self.columns[index - beyond] + beyond


RowReader = Callable[[str], Row]


def character_row(typed: str) -> Row:
    """A row of one-character tiles in a game where white space is no tile."""
    core = typed.strip(BLANKS)
    indent = typed.find(core[:1])
    padded_at = 0 if core == typed else 1 if indent else len(core) + 1
    if len(core) > 2 and core[1] in " \t,;":
        if columns := _between_commas(core, indent):
            return Row(typed, _at(typed, columns), columns, padded_at, separated=True)
        if not _NEIGHBOURS.search(core):
            columns = array("I", map(re.Match.end, _TILE.finditer(typed)))
            return Row(typed, _at(typed, columns), columns, 1 if indent else 2, spaced=True)
    shifted = range(indent + 1, indent + len(core) + 1) if indent else None
    return Row(typed, core, shifted, padded_at)


def _between_commas(core: str, indent: int) -> Sequence[int]:
    """The column of each tile, if commas or semicolons part three or more single characters."""
    columns, at = array("I"), 0
    while at < len(core):
        if core[at] in ",;":
            return ()
        columns.append(indent + at + 1)
        comma = _COMMA.match(core, at + 1)
        if comma is None and at + 1 < len(core):
            return ()
        # A space between two commas is a tile, not the first comma's padding.
        at = comma.end() if comma else at + 1
        if comma and comma[0].endswith(" ") and core[at] in ",;":
            at -= 1
    return columns if len(columns) > 2 else ()


def _at(typed: str, columns: Sequence[int]) -> str:
    return "".join([typed[column - 1] for column in columns])


def spacious_row(width: int) -> RowReader:
    """A reader for a game whose floor is a space: only white space past `width` is padding."""

    def read(typed: str) -> Row:
        if (row := character_row(typed)).separated:
            return row
        return Row(typed, typed[:width] + typed[width:].rstrip(BLANKS))

    return read


@dataclass(frozen=True)
class AnySeparator(Splitter):
    """Words between white space, commas or semicolons, in a game whose rows have a fixed width."""

    width: int
    gap = " "

    def spans(self, typed: str) -> list[Span]:
        words = [word.span() for word in WORD.finditer(typed)]
        fields = [field.span(1) for field in islice(_FIELD.finditer(typed), self.width + 1)]
        filled = sum(start < stop for start, stop in fields)
        return fields if len(fields) == self.width and filled == len(words) else words


def with_padding_as_tiles(row: Row, filler: str) -> Row:
    """The row with its white space read as cells, so that its tiles keep their columns."""
    if row.spaced:
        return Row(row.typed, row.typed)
    tiles = (filler * (row.column(0) - 1) + row.tiles).ljust(len(row.typed), filler)
    return row._replace(tiles=tiles, columns=None, filled=True)
