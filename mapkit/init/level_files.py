"""Find the text files that hold levels of no known game, and how their rows are split."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from mapkit.formats.storage import Storage
from mapkit.init.grid_text import (
    MIN_SIDE,
    Rows,
    is_convincing,
    is_drawn_level,
    is_listed_level,
    is_prose,
    named_as_level,
    share_of_commonest,
)
from mapkit.init.maps import could_be_map
from mapkit.init.tree import Tree, text_of

SEPARATORS = (",", ";", "\t", " ")
_COMMENTS = (";", "//", "#")
_SETTING = re.compile(r"\w+ ?[=:] ?\w")
_SIZE = re.compile(r" *[0-9]{1,4}([ x,]+[0-9]{1,4}){1,5} *")
_SAMPLED_CHARACTERS = 4096


class LevelFile(NamedTuple):
    levels: list[Rows]
    header: Sequence[str] = ()
    """The lines above the first level, without comments."""
    has_footer: bool = False
    comment: str = ""


class Found(NamedTuple):
    """Files that keep their levels in the same way."""

    storage: Storage
    files: dict[str, LevelFile]
    is_named: bool
    """Whether a file, folder or variable is called a level, a map or the like."""

    @property
    def levels(self) -> list[Rows]:
        return [rows for file in self.files.values() for rows in file.levels]

    @property
    def weight(self) -> tuple[bool, int]:
        """Of two finds, the one with more weight is more likely the game's."""
        return self.is_named, len(self.levels)


def find_level_files(tree: Tree) -> Found | None:
    """The likeliest kind of file that holds levels."""
    kinds: defaultdict[tuple[str, str], dict[str, LevelFile]] = defaultdict(dict)
    for path in filter(could_be_map, tree.files):
        if best := _best_reading(text_of(tree.read(path)), path):
            kinds[ending_of(path), best[0]][path] = best[1]
    finds = (
        Found(Storage(separator), files, any(map(path_names_level, files)))
        for (_, separator), files in kinds.items()
    )
    found = max(finds, key=lambda each: each.weight, default=None)
    return with_cell_width(_with_relatives(tree, found)) if found else None


def ending_of(path: str) -> str:
    ending = posixpath.splitext(path)[1].lower()
    return ending if re.fullmatch(r"\.[a-z0-9]+", ending) else ""


def path_names_level(path: str) -> bool | None:
    return named_as_level(*reversed(path.split("/")))


def _best_reading(text: str, path: str) -> tuple[str, LevelFile] | None:
    """The separator, if any, that makes the most lines of a text rows of a level."""
    named = path_names_level(path)
    if share_of_commonest(text[:_SAMPLED_CHARACTERS], 5) < 0.5:
        return None
    readings = []
    for separator in (*(each for each in SEPARATORS if each in text), ""):
        if (file := _read(text, separator)) and _holds_levels(file, separator, named):
            readings.append((separator, file))
    return max(readings, key=lambda each: sum(map(len, each[1].levels)), default=None)


def _holds_levels(file: LevelFile, separator: str, named: bool | None) -> bool:
    rows = list(chain.from_iterable(file.levels))
    if named is False and not (is_convincing(file.levels[0]) and len(set(chain(*rows))) > 2):
        return False
    if separator:
        return is_listed_level(rows) and (named or is_convincing(file.levels[0]))
    return is_drawn_level(list(map("".join, rows)))


def _with_relatives(tree: Tree, found: Found) -> Found:
    """Keep the levels of the fullest folder, and all files of that ending that have their tiles.

    So an empty level is found too, and a drawing in another folder is not.
    """
    home = Counter(map(posixpath.dirname, found.files)).most_common(1)[0][0]
    files = {path: file for path, file in found.files.items() if posixpath.dirname(path) == home}
    tiles, ending = set(cells_of(found._replace(files=files).levels)), ending_of(min(files))
    for path in filter(could_be_map, tree.files):
        if ending_of(path) != ending or path in files:
            continue
        file = found.files.get(path) or _read(text_of(tree.read(path)), found.storage.separator)
        is_likely = path in found.files or posixpath.dirname(path) == home
        if file and is_likely and share_of_tiles(file.levels, tiles) >= 0.5:
            files[path] = file
    return found._replace(files=dict(sorted(files.items())))


def cells_of(levels: Iterable[Rows]) -> Iterator[str]:
    return chain.from_iterable(chain.from_iterable(levels))


def share_of_tiles(levels: Iterable[Rows], tiles: set[str]) -> float:
    """The share of the cells that are among the tiles. Blank cells do not count."""
    ink = list(filter(str.strip, cells_of(levels)))
    return sum(map(tiles.__contains__, ink)) / max(len(ink), 1)


def _read(text: str, separator: str) -> LevelFile | None:
    """The grids in a text, and what surrounds them. None unless rows are most of the text."""
    lines = text.splitlines()
    comment = next((mark for mark in _COMMENTS if _starts_comments(mark, lines)), "")
    is_comment = [bool(comment) and line.startswith(comment) for line in lines]
    lines = ["" if hidden else line for line, hidden in zip(lines, is_comment, strict=True)]
    rows = _listed_rows(lines, separator) if separator else _drawn_rows(lines)
    if not (runs := _runs_of_rows(lines, rows)):
        return None
    first, last = runs[0][0], runs[-1][-1]
    header = [lines[n] for n in range(first) if not is_comment[n]]
    if separator and header and len(_words(header[-1], separator)) == len(rows[first]):
        return None  # the names of a table's columns
    levels: list[Rows] = [[rows[n] for n in run] for run in runs]
    has_footer = any(map(str.strip, lines[last + 1 :]))
    return LevelFile(levels, header if any(header) else (), has_footer, comment)


def _runs_of_rows(lines: Sequence[str], rows: Rows) -> list[list[int]]:
    """The indexes of the lines of each grid. Empty if the grids are a small part of the text."""
    groups = groupby(range(len(rows)), lambda index: bool(rows[index]))
    runs: list[list[int]] = []
    for run in (list(indexes) for is_row, indexes in groups if is_row):
        above = runs[-1] if runs else []
        is_cut_off = above and run[0] == above[-1] + 2 and not lines[run[0] - 1].strip()
        is_part = is_cut_off and len(rows[run[0]]) == len(rows[above[-1]])
        if is_part and min(len(run), len(above)) < MIN_SIDE:  # a stray blank line makes no header
            above += run
        else:
            runs.append(run)
    runs = [run for run in runs if sum(bool(lines[n].strip()) for n in run) >= MIN_SIDE]
    height = sum(map(len, runs))
    return runs if height * (2 if height < 8 else 4) >= len(list(filter(None, lines))) else []


def _starts_comments(mark: str, lines: Sequence[str]) -> bool:
    marked = [line for line in lines if line.startswith(mark)]
    if mark == "#":  # it is more often a wall
        return 0 < len(marked) < len(lines) / 2 and all(map(is_prose, marked))
    return bool(marked)


def _words(line: str, separator: str) -> list[str]:
    return Storage(separator).splitter(has_blank_cells=False).words(line)


def _listed_rows(lines: Sequence[str], separator: str) -> list[Sequence[str]]:
    """The words of each line that has about as many as most lines. Other lines give none."""
    rows = [_words(line, separator) for line in lines]
    widths = Counter(len(row) for row in rows if len(row) >= MIN_SIDE)
    width = max(widths, key=lambda each: each * widths[each], default=0)
    if not width or any(separator.strip() and " " in word for word in rows[len(rows) // 2]):
        return []
    times = Counter(chain.from_iterable(map(set, rows)))

    def is_row(row: list[str]) -> bool:
        is_familiar = 3 * sum(times[word] > 1 for word in row) >= len(row)
        return 5 * abs(len(row) - width) <= width and (is_familiar or len(set(row)) < len(row) - 1)

    kept: list[Sequence[str]] = [row if is_row(row) else () for row in rows]
    return kept if 5 * widths[width] >= 4 * sum(map(bool, kept)) else []


def _drawn_rows(lines: Sequence[str]) -> list[Sequence[str]]:
    """Each line that is a row of characters. Other lines give an empty one."""
    if not any(lines):
        return []
    symbols = Counter("".join(line for line in lines if not is_prose(line)))
    ground = {symbol for symbol, _ in symbols.most_common(3)}
    width = Counter(map(len, filter(None, lines))).most_common(1)[0][0]

    def is_row(line: str) -> bool:
        if len(line) < MIN_SIDE or _SIZE.fullmatch(line) or _SETTING.match(line):
            return False
        if len(line) == width:
            is_repetitive = 2 * len(set(line)) <= width
            return is_repetitive or not (
                ground.isdisjoint(line) or (" " in line and is_prose(line))
            )
        is_short = 2 * len(line) < width and (line.isspace() or line.strip().isalnum())
        if is_short or ground.isdisjoint(line):
            return False
        shared = sum(times for symbol, times in Counter(line).items() if symbols[symbol] > times)
        return 2 * shared > len(line) and not is_prose(line)

    return [line if is_row(line) else "" for line in lines]


def with_cell_width(found: Found) -> Found:
    """Split rows of characters into wider cells, if that is how they are drawn."""
    levels = found.levels
    if found.storage.separator or not all(isinstance(rows[0], str) for rows in levels):
        return found
    drawn = [list(map("".join, rows)) for rows in levels]
    width = next((each for each in (3, 2) if _has_cells_of(each, drawn)), 0)
    if not width:
        return found
    storage = found.storage._replace(cell_width=width)
    words = storage.splitter(has_blank_cells=True).words
    files = {
        path: file._replace(levels=[[words("".join(row)) for row in rows] for rows in file.levels])
        for path, file in found.files.items()
    }
    return found._replace(storage=storage, files=files)


def _has_cells_of(width: int, levels: Sequence[Sequence[str]]) -> bool:
    """Whether each cell is padded to the width, or the characters change mostly between cells."""
    rows = list(chain.from_iterable(levels))
    if not any(row[at::width].strip() for row in rows for at in range(1, width)):
        return True
    is_scaled = all(level[::width] == level[1::width] for level in levels)  # thick walls
    if is_scaled or 10 * sum(len(row) % width > 0 for row in rows) > len(rows):
        return False
    changes = Counter(
        at % width for row in rows for at, pair in enumerate(pairwise(row), 1) if pair[0] != pair[1]
    )
    return changes[0] - 3 * (changes.total() - changes[0]) >= 6
