"""The few lines of a case's file that show what is special about it, with the fault marked."""

from mapkit.check.snippet import marked_lines
from mapkit.core.style import Style
from mapkit.tester.cases import Case

_WHOLE_MAP_ROWS, _MOST_LINES, _MOST_MARKS = 7, 5, 2


def excerpt(case: Case, control: Case | None, style: Style) -> list[str]:
    """Show the faulty line, or if none is known, the lines in which `case` differs from `control`.

    A row of a map is shown among its neighbours.
    """
    lines = _lines(case)
    usual = _lines(control) if control and control is not case else []
    marks = [(line, column) for line, column in case.marks if line <= len(lines)][:_MOST_MARKS]
    special = [line for line, _ in marks[:1]] or [
        number for number, text in enumerate(lines, 1) if text not in usual
    ]
    if not special:
        return []
    first, last = special[0], min(special[-1], special[0] + _MOST_LINES - 1)
    if first in case.map_lines or (control is case and case.map_lines):
        top, bottom = case.map_lines[0], case.map_lines[-1]
        if bottom - top < _WHOLE_MAP_ROWS:
            first, last = top, bottom
        else:
            first = max(top, min(first - _MOST_LINES // 2, bottom - _MOST_LINES + 1))
            last = first + _MOST_LINES - 1
    # A dollar sign shows white space at the end of a line.
    shown = [text if text == text.rstrip() else f"{text}$" for text in lines[first - 1 : last]]
    return marked_lines(first, shown, marks, "red", style)


def _lines(case: Case) -> list[str]:
    text = (case.data or b"").decode(errors="replace").replace("\r\n", "\n")
    return text.removesuffix("\n").split("\n") if text else []
