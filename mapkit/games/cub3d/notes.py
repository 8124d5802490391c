"""Words after a row, or on a line between rows. They are no tiles, and a save keeps them."""

import re
from collections.abc import Sequence

from mapkit.core.text import Text
from mapkit.games.cub3d.header import BLANKS

_LETTER, _SMALL_LETTER = r"[^\W\d_]", r"[^\W\d_A-Z]"
_OPENING = re.compile(
    rf"(?P<marker>//|/\*|<-|#|;)[-/*#;{BLANKS}]{{0,8}}{_LETTER}{{2}}"
    rf"|(?<![^{BLANKS}])(?P<word>{_LETTER}{_SMALL_LETTER}{{2,}})"
)


def find_notes(text: Text, numbers: Sequence[int], symbols: str) -> dict[int, str]:
    """By line: the note, with the white space before it. The first and last rows stay rows."""
    notes = {}
    for number in numbers:
        line = text.line(number)
        if (start := _start_of_note(line, symbols)) is not None:
            row = line[:start].rstrip(BLANKS)
            if row or numbers[0] < number < numbers[-1]:
                notes[number] = line[len(row) :]
    return notes


def _start_of_note(line: str, symbols: str) -> int | None:
    if not (opening := _OPENING.search(line)):
        return None
    rest = line[opening.start() :].rstrip(BLANKS)
    is_tiles = not (opening["marker"] or opening["word"]).strip(symbols)
    # Pieces that no option names yet have the row's wall after them, as in `1#ab01`.
    is_walled = rest.endswith("1") and not (opening["marker"] and " " in rest)
    # Without a marker only a whole row shows a note: `0O north.xpm` is a mistyped element.
    row = line[: opening.start()].strip(BLANKS)
    is_apart = opening["marker"] or not row or (len(row) > 2 and row.endswith("1"))
    return opening.start() if is_apart and not (is_tiles or is_walled) else None
