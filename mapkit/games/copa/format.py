"""A `.copa` file is one rectangle, with spaces or dots for its corridors."""

from mapkit.formats.row_format import RowFormat

FORMAT = RowFormat(floor_aliases=".")
