"""Tell a maze and a configuration by their content, however broken they are."""

import re
from collections import Counter
from collections.abc import Sequence

from mapkit.core.format import LIKELY, SURE
from mapkit.core.grid import Grid
from mapkit.games.amazeing.footer import Point
from mapkit.games.amazeing.source import HEX_ROW
from mapkit.games.amazeing.walls import Walls, count_sides

EXAMPLES = {
    "WIDTH": "20",
    "HEIGHT": "15",
    "ENTRY": "0,0",
    "EXIT": "19,14",
    "OUTPUT_FILE": "maze.txt",
    "PERFECT": "True",
}
"""Each key that a configuration must have, with an example of its value."""

_SAMPLE = 20_000
_COMMENTS = "#", "//", ";"
_KEY = re.compile(rf"\W?({'|'.join(EXAMPLES)})\b\W?\s*(?:[=:]|\S*$)", re.IGNORECASE)
_POINT_KEY = re.compile(r"\W?(?:ENTRY|EXIT)\W+[0-9]+ *,", re.IGNORECASE)
_SETTING = re.compile(r"[\w .-]+=|\w+\s*[: ]\s*\S+$")
_ENDPOINT = re.compile(r"[^0-9,]{0,20}[0-9]+ ?(?: *, *| )-?[0-9]+[^0-9,]*")
_TWO_POINTS = re.compile(r"\n[^\n0-9,]*[0-9]+ *, *-?[0-9]+[^\n,]*\n+[^\n0-9,]*[0-9]+ *, *-?[0-9]+")
_SPACED_ROW = re.compile("[0-9A-Fa-f](?:[ ,]+[0-9A-Fa-f]){2,}")
_NUMBERS = re.compile(r"[0-9A-Fa-fxX \t,;'\"()\[\]]+")
_PATH = re.compile("[NESW]+")
_LABELLED_PATH = re.compile(r"(?:\w+: *)?[NESW]+\b")
_LAST_LINES = 10
_DIGEST_LENGTHS = (32, 40, 56, 64, 96, 128)

CERTAIN = 1.0
"""A file has all the marks of its format. Only such a file is changed on a guess."""
PROBABLE, POSSIBLE = SURE - 0.05, LIKELY + 0.05


def _sample(string: str) -> list[str]:
    """The first lines of a text, stripped, without blank lines and comments."""
    lines = string[:_SAMPLE].split("\n")
    if len(string) > _SAMPLE and len(lines) > 1:
        lines.pop()
    return [line for line in map(str.strip, lines) if line and not line.startswith(_COMMENTS)]


def is_config(string: str) -> bool:
    """Whether a file of this game is a configuration rather than a maze."""
    lines = _sample(string)
    settings = sum(bool(_KEY.match(line)) or "=" in line.strip("=") for line in lines)
    rows = sum(bool(HEX_ROW.fullmatch(line) or _SPACED_ROW.fullmatch(line)) for line in lines)
    return settings > rows


def likelihood(string: str) -> float:
    lines = _sample(string)
    return max(_as_config(lines), _as_maze(string, lines), _as_misprinted_maze(lines))


def _as_misprinted_maze(lines: Sequence[str]) -> float:
    """The likelihood of a maze whose cells were printed as `0xD`, in decimal or as lists."""
    if len(lines) < 4:
        return 0
    *rows, entry, exit, path = lines
    has_footer = Point.parse(entry) and Point.parse(exit) and _PATH.fullmatch(path)
    return POSSIBLE if has_footer and all(map(_NUMBERS.fullmatch, rows)) else 0


def _as_config(lines: Sequence[str]) -> float:
    """The likelihood of a configuration. A README that shows one is mostly prose, and is none."""
    keys = [match[1].upper() for match in map(_KEY.match, lines) if match]
    settings = sum(bool(_KEY.match(line) or _SETTING.match(line)) for line in lines)
    if len(set(keys)) >= 3 and (3 * settings >= 2 * len(lines) or _KEY.match(lines[0])):
        # Other programs have a WIDTH, a HEIGHT and an OUTPUT_FILE too.
        is_of_maze = len(set(keys)) > 3 or "PERFECT" in keys or any(map(_POINT_KEY.match, lines))
        return CERTAIN if is_of_maze else PROBABLE
    return POSSIBLE if 2 * len(keys) >= len(lines) and "=" in "".join(lines) else 0


def _as_maze(string: str, lines: Sequence[str]) -> float:
    rows = [line for line in lines if HEX_ROW.fullmatch(line)]
    spaced = [re.sub("[ ,]", "", line) for line in lines if _SPACED_ROW.fullmatch(line)]
    is_spaced = len(spaced) > len(rows)
    rows = spaced if is_spaced else rows
    others = len(lines) - len(rows) - sum(bool(_ENDPOINT.fullmatch(line[:80])) for line in lines)
    if not rows or others > len(rows) // 2 + 2:
        return 0
    if _has_whole_footer(string):
        return CERTAIN
    return _by_walls(rows, _has_points_after(rows[0], string), is_spaced)


def _has_whole_footer(string: str) -> bool:
    """Whether two points and a path stand among the last lines, however they are spelled."""
    tail = string.rstrip().rsplit("\n", _LAST_LINES)[-_LAST_LINES:]
    lines = [line.strip()[:80] for line in tail if line.strip()]
    return any(
        _ENDPOINT.fullmatch(entry) and _ENDPOINT.fullmatch(exit) and _LABELLED_PATH.match(path)
        for entry, exit, path in zip(lines, lines[1:], lines[2:], strict=False)
    )


def _by_walls(rows: Sequence[str], has_points: bool, is_spaced: bool) -> float:
    """The likelihood that rows of digits with no path below them are a maze."""
    width = Counter(map(len, rows)).most_common(1)[0][0]
    even = [row for row in rows if len(row) == width]
    digits = "".join(even)
    walls = Walls(Grid(width, len(even), digits.upper().encode()))
    one_sided = count_sides(walls.one_sided)
    walls_agree = 2 * one_sided < len(digits)
    if len(digits) > 1 and 10 * count_sides(walls.border_gaps) <= width + len(even):
        return CERTAIN if has_points and walls_agree else PROBABLE
    # A table of numbers may have two pairs below it too, but its walls would not agree.
    if has_points and not (digits.isdigit() and one_sided):
        return PROBABLE
    if 2 * len(even) < len(rows) or len(even) < 2 or _are_other_digits(digits):
        return 0
    if len(digits) >= 9 and walls_agree:
        return PROBABLE
    is_digest = width in _DIGEST_LENGTHS and digits.islower()
    return 0 if is_spaced or is_digest else POSSIBLE


def _has_points_after(first_row: str, string: str) -> bool:
    """Whether an entry and an exit follow the grid."""
    comma = string.find(",")
    is_after_grid = first_row in string[: max(0, comma)]
    return is_after_grid and bool(_TWO_POINTS.search(string, max(0, comma - 40), comma + 200))


def _are_other_digits(digits: str) -> bool:
    """Whether they are plain numbers, or mostly so_long's tiles, which are hexadecimal too."""
    return digits.isdigit() or 10 * sum(map(digits.upper().count, "01CE")) > 7 * len(digits)
