"""A `.2048` file is rows of numbers, with `.` or `0` for an empty cell."""

from mapkit.formats.row_format import WordFormat

FORMAT = WordFormat(floor_aliases="0")
