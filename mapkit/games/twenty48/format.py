"""A `.2048` file is rows of numbers, with `.` or `0` for an empty cell."""

from mapkit.formats.row import AnySeparator
from mapkit.formats.row_format import WordFormat
from mapkit.games.twenty48.board import SIZE


class BoardFormat(WordFormat):
    splitter = AnySeparator(width=SIZE[0])


FORMAT = BoardFormat(floor_aliases="0")
