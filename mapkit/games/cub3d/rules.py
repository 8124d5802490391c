"""cub3D's rules, in the order in which they are checked and fixed."""

from mapkit.check.rules import saving
from mapkit.check.rules.pieces import EXTRA_PIECE
from mapkit.core.rule import Rulebook
from mapkit.games.cub3d import element_rules, leak_rules, map_rules, value_rules

RULES = Rulebook(
    (
        saving.EXTENSION,
        saving.HIDDEN_NAME,
        element_rules.EMPTY_FILE,
        saving.ENCODING,
        saving.LINE_ENDINGS,
        element_rules.UNKNOWN_ELEMENT,
        element_rules.MISSING_ELEMENT,
        element_rules.DUPLICATE_ELEMENT,
        value_rules.BAD_PATH,
        value_rules.BAD_COLOUR,
        value_rules.BAD_RESOLUTION,
        value_rules.MISSING_TEXTURE,
        value_rules.BAD_TEXTURE,
        value_rules.TEXTURE_EXTENSION,
        value_rules.LOOSE_SYNTAX,
        map_rules.NO_MAP,
        element_rules.MAP_NOT_LAST,
        map_rules.BLANK_LINE,
        map_rules.WHITESPACE,
        map_rules.UNKNOWN_TILE,
        map_rules.MISSING_PIECE,
        EXTRA_PIECE,
        leak_rules.OPEN_MAP,
        leak_rules.DIAGONAL_GAP,
    )
)
