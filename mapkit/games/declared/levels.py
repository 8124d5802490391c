"""Find the levels in a declared game's file, and the titles that belong to each.

The *kinds* of a text are a letter for each of its lines, as the classifier of lines gives them.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise

from mapkit.core.errors import LoadError
from mapkit.core.text import Text
from mapkit.formats.line_kinds import BLANK, PROSE, ROW
from mapkit.formats.lines import Lines, classifier_for, classify
from mapkit.formats.row import BLANKS, RowStyle
from mapkit.formats.splitting import FixedWidth
from mapkit.formats.storage import first_lines, footer_lines
from mapkit.games.declared.tiles import DeclaredTiles

MAX_LINES = 1_000_000
_MAX_TITLE_LINES = 3


@lru_cache(maxsize=64)
def row_style(tiles: DeclaredTiles) -> RowStyle:
    declaration = tiles.declaration
    return RowStyle(
        tiles,
        "".join(tiles.aliases),
        enclosed=bool(declaration.enclosed),
        ragged=bool(declaration.short_rows),
        any_character=declaration.other is not None,
        comment=declaration.comment,
        several_levels=declaration.several_levels,
        splitter=tiles.splitter if declaration.has_words else None,
        is_tile=tiles.is_tile,
    )


def spaces_are_cells(style: RowStyle) -> bool:
    if style.splitter:
        return isinstance(style.splitter, FixedWidth) and style.splitter.has_blank_cells
    return " " in style.symbols or style.any_character


def refuse_many_lines(text: Text) -> None:
    if text.string.count("\n") > MAX_LINES:
        raise LoadError("too-large", f"the file has more than {MAX_LINES:,} lines")


def lines_of(text: Text, tiles: DeclaredTiles) -> Lines:
    """The classified lines of a file, or of one level in it."""
    refuse_many_lines(text)
    style = row_style(tiles)
    found = classify(text, style, header=_header_and_footer(text, tiles))
    kinds = found.kinds
    if PROSE in kinds and not style.splitter:
        kinds = _with_rectangles_of_tiles(kinds, text.lines, style)
    if ROW not in kinds and not style.several_levels:  # show what the file holds in place of tiles
        kinds = kinds.replace(PROSE, ROW)
    if spaces_are_cells(style) and BLANK in kinds and ROW in kinds:
        kinds = _with_rows_of_spaces(kinds, text.lines, style)
    if style.several_levels:
        kinds = re.sub(f"{ROW}+", lambda run: _level_or_title(run, text.lines, style), kinds)
    elif style.ragged and ROW in kinds:  # an empty line is a very short row
        first, last = kinds.index(ROW), kinds.rindex(ROW)
        kinds = kinds[:first] + kinds[first:last].replace(BLANK, ROW) + kinds[last:]
    return found._replace(kinds=kinds)


def _header_and_footer(text: Text, tiles: DeclaredTiles) -> list[int]:
    """The numbers of the lines that the table sets apart from the map."""
    declaration, comment = tiles.declaration, tiles.declaration.comment
    if text.first_line > 1:  # a level further down has its own first line
        return []
    lines = first_lines(text, declaration.header_lines)
    lines += first_lines(text, len(declaration.storage.header), comment)
    if declaration.storage.footer:
        first, ragged = max(lines, default=0) + 1, bool(declaration.short_rows)
        lines += footer_lines(text, first, tiles.splitter, tiles.is_tile, ragged, comment)
    return lines


def _with_rectangles_of_tiles(kinds: str, lines: list[str], style: RowStyle) -> str:
    """Lines of one length that hold only tiles are rows, even if they read as `Bob` or `-----`.

    Beside the other lines of a closed map they may still be a title, or the rule under one.
    """
    drop_tiles, marked = dict.fromkeys(map(ord, style.symbols)), list(kinds)

    def length_if_tiles(index: int) -> int:
        return 0 if lines[index].translate(drop_tiles) else len(lines[index])

    for paragraph in re.finditer(f"[{ROW}{PROSE}]+", kinds):
        for length, indexes in groupby(range(*paragraph.span()), length_if_tiles):
            run = list(indexes)
            is_whole = len(run) == len(paragraph[0]) and not style.several_levels
            if length and len(run) > 1 and (is_whole or not style.enclosed):
                marked[run[0] : run[-1] + 1] = ROW * len(run)
    return "".join(marked)


def _with_rows_of_spaces(kinds: str, lines: list[str], style: RowStyle) -> str:
    """A line of spaces is a row, unless it may as well be a gap between or around levels."""
    if style.several_levels and style.floors.strip(BLANKS):
        return kinds
    is_open = style.ragged and not style.enclosed
    marked = list(kinds)
    for run in re.finditer(f"{BLANK}+", kinds):
        start, stop = run.span()
        is_inside = start > 0 and kinds[stop : stop + 1] == ROW
        may_be_short = not style.several_levels and (is_open or is_inside)
        for beside, indexes in (
            (start - 1, range(start, stop)),
            (stop, range(stop - 1, start - 1, -1)),
        ):
            if not (0 <= beside < len(kinds) and kinds[beside] == ROW):
                continue
            for index in indexes:
                if len(lines[index]) < (1 if may_be_short else len(lines[beside])):
                    break
                marked[index] = ROW
    return "".join(marked)


def _level_or_title(run: re.Match[str], lines: list[str], style: RowStyle) -> str:
    """A lone row with no player, such as `#####`, is a title, unless `|` packs rows into it."""
    first = lines[run.start()]
    if style.splitter:
        return run[0]
    is_level = len(run[0]) > 1 or first.count("|") > 1 or classifier_for(style).has_player([first])
    return run[0] if is_level else PROSE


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
        first = _title_length(above) or (0 if above[-1:] in ("", BLANK) else 1)
    return [start - length for (start, _), length in zip(runs, [first, *lengths], strict=True)]


def _title_lengths(kinds: str, runs: list[tuple[int, int]], titles_follow: bool) -> Iterator[int]:
    """For each level but the first, how many of the lines above it are its title."""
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
