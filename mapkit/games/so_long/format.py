"""A `.ber` file is one rectangle, and its programs mind letter case."""

from mapkit.formats.row_format import RowFormat

FORMAT = RowFormat(strict_case=True)
