"""Maps of the Tiled editor, as TMX (XML) and TMJ (JSON), in and out."""

FORMAT_VERSION = 1
"""The version of mapkit's own properties in a Tiled file."""

VERSION_PROPERTY = "mapkit-version"
GAME_PROPERTY = "mapkit-game"
OPTIONS_PROPERTY = "mapkit-options"

UNKNOWN_CLASS = "unknown-"
"""The prefix of an unknown tile's class. Its spelling follows, as UTF-8 in hexadecimal."""
