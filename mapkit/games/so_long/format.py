"""A `.ber` file is one rectangle. Students' programs reject lower-case tiles, so mapkit does."""

from mapkit.formats.row_format import RowFormat

FORMAT = RowFormat(strict_case=True)
