"""The map drawn around a fault, with a caret under each faulty cell."""

from collections import defaultdict

from mapkit.check.findings import Finding
from mapkit.core.level import Level
from mapkit.core.parts import format_of
from mapkit.core.style import Style
from mapkit.core.words import screen_width, visible
from mapkit.formats.level_io import level_rows

_WHOLE_MAP_LINES = 15
_CONTEXT_LINES = 4
_MAX_COLUMNS = 72


def snippet(level: Level, finding: Finding, style: Style) -> list[str]:
    if finding.line is None or finding.column is None:
        return []
    own = format_of(level.game).draw_fault(level, finding.rule, finding.cells[0], style)
    if own is not None:
        return own
    first, lines = _lines_around(level, finding.line)
    widest = max(map(len, lines), default=0)
    left = max(0, min(finding.column - _MAX_COLUMNS // 2, widest + 1 - _MAX_COLUMNS))
    marks: dict[int, set[int]] = defaultdict(set)
    for line, column in finding.cells:
        marks[line].add(column - 1)

    colour = "red" if finding.severity == "error" else "yellow"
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


def _lines_around(level: Level, line: int) -> tuple[int, list[str]]:
    """A small map whole, or else the lines near the fault; and the first one's number."""
    first, last = max(1, line - _CONTEXT_LINES), line + _CONTEXT_LINES
    source = level.typed
    top = source.text.first_line if source else 1
    last_row = source.lines[-1] if source and source.lines else level.grid.height
    if max(line, last_row) < top + _WHOLE_MAP_LINES:
        first, last = top, top + _WHOLE_MAP_LINES - 1
    if source:
        return max(first, top), source.text.excerpt(first, last)
    bounds = level.grid.bounds
    rows = bounds._replace(top=first - 1, height=last - first + 1).clipped(bounds)
    return first, level_rows(level, level.grid.cropped(rows))
