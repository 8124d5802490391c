"""The text of a `.cub` file: elements, then a ragged map."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable
from typing import cast

from mapkit.core.game import Game
from mapkit.core.grid import Grid
from mapkit.core.level import Level, Source
from mapkit.core.options import Options
from mapkit.core.text import Text
from mapkit.formats.cells import Strays, grid_of
from mapkit.formats.line_format import LineFormat
from mapkit.formats.line_kinds import PROSE, ROW
from mapkit.games.cub3d.header import (
    BLANKS,
    COLOURS,
    Element,
    Header,
    default_header,
    header_of,
)
from mapkit.games.cub3d.lines import Line, SceneSource, classify_scene, find_elements
from mapkit.games.cub3d.tiles import FACINGS, FLOOR, OUTSIDE, START, WALL

_SNIFFED_CHARACTERS = 20_000
_NEARLY_SURE = 0.91
_ELEMENT = re.compile(
    r"^[ \t]*(?:(NO|SO|WE|EA)[ \t]+\S*[./a-z]|([FC])[ \t]+[-+0-9]+[ \t]*,)", re.MULTILINE
)
_BARE_MAP = re.compile(f"[01{FACINGS} \n]*")


class SceneFormat(LineFormat):
    ragged = True

    def sniff(self, string: str, game: Game) -> float:
        """Elements show a scene: its map alone could be another game's with a slip in it."""
        half = _SNIFFED_CHARACTERS // 2
        sample = string if len(string) <= 2 * half else f"{string[:half]}\n{string[-half:]}"
        found = len(set(_ELEMENT.findall(sample)))
        if found >= 2:
            return 1.0
        if "1" in sample and _BARE_MAP.fullmatch(sample):
            # An `E` may be an exit, and a game that has one must come first.
            return 1.0 if set(sample) & set("NSW") else _NEARLY_SURE if "E" in sample else 0
        return 0.5 * found

    def read(self, text: Text, game: Game, options: Options, filename: str | None) -> Level:
        elements = find_elements(text, options)
        header = tuple(element for element, _ in elements)
        element_lines = [line for _, line in elements]
        found = classify_scene(text, game.tiles(options), element_lines)
        grid, strays = _read_map(found.rows)
        rows, prose, notes = found.numbers(ROW), found.numbers(PROSE), found.notes
        outside = [line for line in prose if not (rows and rows[0] < line < rows[-1])]
        source = SceneSource(
            text=text,
            grid=grid,
            lines=rows,
            header=header,
            foreign=not elements
            and (bool(prose or notes) or not _is_plainly_a_map(grid, game, options, filename)),
            prose_lines=prose,
            allowed_prose=frozenset(outside),  # the rules about elements report them
            notes=notes,
            element_lines=element_lines,
            others=[Line.parse(line, text.line(line)) for line in outside],
        )
        return Level(game, grid, options, filename, text.layout, strays.spellings, source, header)

    def blank(self, game: Game, options: Options, size: tuple[int, int]) -> Level:
        grid = Grid.filled(*size, FLOOR.code, WALL.code)
        return Level(game, grid, options, header=default_header(options))

    def lines(self, level: Level) -> list[str]:
        header = header_of(level)
        paragraphs = (
            [str(element) for element in header if element.identifier not in COLOURS],
            [str(element) for element in header if element.identifier in COLOURS],
            self.rows(level, level.grid),
        )
        return [line for lines in paragraphs if lines for line in ("", *lines)][1:]

    def edits(self, level: Level, source: Source) -> dict[int, list[str]]:
        source = cast(SceneSource, source)
        edits = super().edits(level, source)
        if header_of(level) == source.header:
            return edits
        changed, added = _header_edits(source, header_of(level))
        for number, lines in changed.items():
            # With no map in the source, the new rows follow its last line, which may be this one.
            edits[number] = [*lines, *edits.get(number, [])[1:]]
        if added:
            _add_elements(edits, source, [str(element) for element in added])
        return edits

    def retyped_row(self, level: Level, source: Source, row: int, cells: bytes) -> str:
        typed = source.text.line(source.lines[row])
        if note := source.note(row):
            return _beside(self.spelled(level, cells), note, len(typed))
        if _is_blank(typed) or not typed.endswith(" "):
            return self.spelled(level, cells)
        return super().retyped_row(level, source, row, cells)


def _beside(row: str, note: str, length: int) -> str:
    """Join a row and its note. The note keeps its column, unless the row has grown up to it."""
    if not note.startswith("  "):
        return row.ljust(length - len(note)) + note
    words = " " + note.lstrip(" ")
    return row.ljust(length - len(words)) + words


def _read_map(lines: Iterable[str]) -> tuple[Grid, Strays]:
    rows, strays = ["" if _is_blank(line) else line.rstrip(" ") for line in lines], Strays()
    return grid_of(rows, OUTSIDE.symbol, strays), strays


def _is_blank(line: str) -> bool:
    return not line.lstrip(BLANKS)


def _is_plainly_a_map(grid: Grid, game: Game, options: Options, filename: str | None) -> bool:
    """Whether a text with no element is a scene's map, and not another game's or no map at all."""
    has_start = WALL.code in grid.cells and any(code in grid.cells for code in START.codes)
    is_named = (filename or "").endswith(game.extensions)
    return (has_start or is_named) and not grid.cells.translate(None, game.tiles(options).codes)


def _header_edits(source: SceneSource, header: Header) -> tuple[dict[int, list[str]], Header]:
    """The edits of the source's elements, and the elements that it has no line for."""
    waiting: dict[str, deque[Element]] = defaultdict(deque)
    for element in header:
        waiting[element.identifier].append(element)
    edits: dict[int, list[str]] = {}
    for old, line in zip(source.header, source.element_lines, strict=True):
        if not waiting[old.identifier]:
            edits[line.number] = []
        elif (new := waiting[old.identifier].popleft()) != old:
            edits[line.number] = [str(line._replace(gap=line.gap or " ", value=new.value))]
    return edits, tuple(element for left in waiting.values() for element in left)


def _add_elements(edits: dict[int, list[str]], source: SceneSource, new: list[str]) -> None:
    """Add the new lines to `edits`: after the last element above the map, or else at the top."""
    text = source.text
    above = [line.number for line in source.element_lines if line.number < source.map_line]
    number = above[-1] if above else text.first_line
    lines = edits.get(number, [text.line(number)] if text.string else [])
    if not above:
        edits[number] = [*new, "", *lines] if any(lines) else [*new, *lines]
    elif source.lines or number < text.last_line:
        edits[number] = [*lines, *new]
    else:  # new rows may follow on this same line
        edits[number] = [*lines[:1], *new, *lines[1:]]


FORMAT = SceneFormat()
