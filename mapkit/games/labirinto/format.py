"""A `.lab` file is one rectangle."""

from mapkit.formats.row_format import RowFormat

FORMAT = RowFormat()
