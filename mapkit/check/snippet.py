"""The map drawn around a fault, with a caret under each faulty cell."""

from collections import defaultdict
from collections.abc import Sequence

from mapkit.check.findings import Finding
from mapkit.core.configuration import Configuration, Subject
from mapkit.core.level import Level
from mapkit.core.parts import thin_walls_of
from mapkit.core.style import Style
from mapkit.core.words import screen_width, visible
from mapkit.formats.level_io import level_rows

_WHOLE_MAP_LINES = 15
_CONTEXT_LINES = 4
_MAX_COLUMNS = 72


def snippet(subject: Subject, finding: Finding, style: Style) -> list[str]:
    if finding.line is None or finding.column is None:
        return []
    if isinstance(subject, Level) and (walls := thin_walls_of(subject.game)):
        diagram = walls.draw_fault(subject, finding.rule, finding.cells[0], style)
        if diagram is not None:
            return diagram
    first, lines = _lines_around(subject, finding.line)
    colour = "red" if finding.severity == "error" else "yellow"
    return marked_lines(first, lines, finding.cells, colour, style)


def marked_lines(
    first: int, lines: Sequence[str], places: Sequence[tuple[int, int]], colour: str, style: Style
) -> list[str]:
    """The lines, numbered from `first`, with a caret under each line and column in `places`."""
    widest, focus = max(map(len, lines), default=0), places[0][1] if places else 1
    left = max(0, min(focus - _MAX_COLUMNS // 2, widest + 1 - _MAX_COLUMNS))
    marks: dict[int, set[int]] = defaultdict(set)
    for line, column in places:
        marks[line].add(column - 1)

    digits = len(str(first + len(lines) - 1))
    drawn = []
    for number, text in enumerate(lines, first):
        shown = carets = ""
        if left:
            shown, carets = style("dim", "..."), "   "
        for column in range(left, left + _MAX_COLUMNS):
            glyph = visible(text[column]) if column < len(text) else " "
            marked = column in marks[number]
            shown += style(colour, glyph) if marked and column < len(text) else glyph
            carets += ("^" if marked else " ") * screen_width(glyph)
        if len(text) > left + _MAX_COLUMNS:
            shown += style("dim", "...")
        drawn.append(f"  {style('cyan', f'{number:>{digits}} |')} {shown}".rstrip(" "))
        if carets.strip():
            drawn.append(f"  {style('cyan', ' ' * digits + ' |')} {style(colour, carets.rstrip())}")
    return drawn


def _lines_around(subject: Subject, line: int) -> tuple[int, list[str]]:
    """The number of the first line to show, and the lines."""
    if isinstance(subject, Configuration):
        first, last = _range_to_show(line, 1, line)
        return first, subject.text.excerpt(first, last)
    if source := subject.typed:
        bottom = source.lines[-1] if source.lines else line
        first, last = _range_to_show(line, source.text.first_line, bottom)
        return first, source.text.excerpt(first, last)
    bounds = subject.grid.bounds
    first, last = _range_to_show(line, 1, bounds.height)
    rows = bounds._replace(top=first - 1, height=last - first + 1).clipped(bounds)
    return first, level_rows(subject, subject.grid.cropped(rows))


def _range_to_show(line: int, top: int, bottom: int) -> tuple[int, int]:
    """All of a small map that runs from `top` to `bottom`, or else the lines near `line`."""
    if max(line, bottom) < top + _WHOLE_MAP_LINES:
        return top, top + _WHOLE_MAP_LINES - 1
    return max(top, line - _CONTEXT_LINES), line + _CONTEXT_LINES
