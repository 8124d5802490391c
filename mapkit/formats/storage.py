"""How a game keeps its levels in a file. Nothing here needs the game's tiles to be known."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from mapkit.core.text import Text
from mapkit.formats.splitting import BLANKS, FixedWidth, Separated, Splitter

IsTile = Callable[[str], bool]


class Storage(NamedTuple):
    """The keys of a game's table that say where its rows stand and how they are split."""

    separator: str = ""
    cell_width: int = 0
    header: tuple[str, ...] = ()
    """A pattern for each line above the grid."""
    footer: bool = False
    embedded: bool = False
    variables: tuple[str, ...] = ()
    """The names of the embedded levels, if not every literal of tiles is one."""

    @property
    def has_words(self) -> bool:
        """Whether a cell may be spelled with several characters."""
        return bool(self.separator or self.cell_width or self.embedded)

    def splitter(self, has_blank_cells: bool) -> Splitter:
        if self.separator:
            return Separated(self.separator, has_blank_cells)
        return FixedWidth(self.cell_width or 1, has_blank_cells)


def first_lines(text: Text, count: int, comment: str = "") -> list[int]:
    """The numbers of the first `count` lines that are no comments."""
    numbered = enumerate(text.lines if count else (), text.first_line)
    return list(islice((n for n, line in numbered if not _is_comment(line, comment)), count))


def footer_lines(
    text: Text, first: int, splitter: Splitter, is_tile: IsTile, ragged: bool, comment: str = ""
) -> range:
    """The numbers of the lines that follow the rows, which start at or below line `first`.

    The rows end at an empty line, or else with the last line that is shaped like one of them. So
    a typo in the middle of the map never turns the rows below it into a footer.
    """
    rows: dict[int, list[str]] = {}
    for number in range(first, text.last_line + 1):
        if _is_comment(line := text.line(number), comment):
            continue
        if words := splitter.words(line) if line else []:
            rows[number] = words
        elif rows:
            break
    if not rows:
        return range(0)
    width = Counter(map(len, rows.values())).most_common(1)[0][0]
    last = next((n for n in reversed(rows) if _is_row(rows[n], width, is_tile, ragged)), max(rows))
    return range(last + 1, text.last_line + 1)


def _is_comment(line: str, comment: str) -> bool:
    return bool(comment) and line.lstrip(BLANKS).startswith(comment)


def _is_row(words: Sequence[str], width: int, is_tile: IsTile, ragged: bool) -> bool:
    ink = [word for word in words if word.strip()] or words
    unknown = sum(not is_tile(word) for word in ink) / len(ink)
    if len(words) == width:
        return unknown < 1 / 2
    return unknown < 1 / 4 and (ragged or 4 * abs(len(words) - width) <= width)
