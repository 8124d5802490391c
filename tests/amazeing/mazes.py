"""Small mazes, and ways to look at them. `/` stands for a newline."""

import mapkit
from mapkit.formats.level_io import level_bytes, map_bytes
from tests.support import text_of

ROWS = "D513/956A/C57E"
GOOD = f"{ROWS}//0,0/3,2/EEESS/"
WITH_LOOP = "D513/952A/C546//0,0/3,2/EEESS/"
CONFIG = "WIDTH=4/HEIGHT=3/ENTRY=0,0/EXIT=3,2/OUTPUT_FILE=maze.txt/PERFECT=True/"


def findings(rows, **options):
    """With no game given, so that each case also shows that the content is recognised."""
    loaded = mapkit.loads(text_of(rows), options=options)
    assert loaded.game == "amazeing"
    return mapkit.validate(loaded).findings


def found(rows, **options):
    return [(finding.rule, finding.line, finding.column) for finding in findings(rows, **options)]


def text(maze):
    """Of a level, or of a `mapkit.Map`."""
    return (map_bytes(maze._file) if isinstance(maze, mapkit.Map) else level_bytes(maze)).decode()


def flipped(maze, x, y, side):
    """The text with one bit of one cell changed."""
    lines = maze.split("\n")
    lines[y] = f"{lines[y][:x]}{int(lines[y][x], 16) ^ side:X}{lines[y][x + 1 :]}"
    return "\n".join(lines)
