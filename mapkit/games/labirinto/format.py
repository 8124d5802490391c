"""A `.lab` file is one rectangle."""

from mapkit.files.row_format import RowFormat

FORMAT = RowFormat()
