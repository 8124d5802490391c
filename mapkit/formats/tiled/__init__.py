"""Maps of the Tiled editor, as TMX (XML) and TMJ (JSON), in and out."""

FORMAT_VERSION = 1
"""Of mapkit's own properties in a Tiled file."""

VERSION_PROPERTY = "mapkit-version"
GAME_PROPERTY = "mapkit-game"
OPTIONS_PROPERTY = "mapkit-options"

UNKNOWN_CLASS = "unknown-"
"""An unknown tile's class is this, and then its spelling as UTF-8 in hexadecimal."""
