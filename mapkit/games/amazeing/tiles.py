"""A-Maze-ing's sixteen tiles, and its options."""

from contextlib import suppress

from mapkit.core.errors import MapkitError
from mapkit.core.options import Option, Options, Value
from mapkit.core.tiles import Look, Tile, Tileset

NORTH, EAST, SOUTH, WEST = SIDES = 1, 2, 4, 8
SOLID = 15
OPPOSITE = {NORTH: SOUTH, EAST: WEST, SOUTH: NORTH, WEST: EAST}
SIDE_NAMES = {NORTH: "north", EAST: "east", SOUTH: "south", WEST: "west"}
SIDE_OF_STEP = dict(zip("NESW", SIDES, strict=True))
SIDE_OF_KEY = dict(zip("wdsa", SIDES, strict=True))
DIGITS = "0123456789ABCDEF"
FLOOR_COLOUR = "#f4efe2"
WALL_COLOUR = "#2b3252"
SOLID_COLOUR = "#6f5bd6"
_LINE_COLOUR = "#7f88ad"
"""The colour of walls in a terminal. It shows on both dark and light backgrounds."""

ENTRY = Look("entry", "in", "#1fa463", "@")
EXIT = Look("exit", "out", "#e0457b", "$")
PLAYER = Look("player", "P", "#2f8fe8", "P", solid=True)


def _glyph(walls: int) -> str:
    north, south = ("+---+" if walls & side else "+   +" for side in (NORTH, SOUTH))
    west, east = ("|" if walls & side else " " for side in (WEST, EAST))
    return f"{north}\n{west}{'###' if walls == SOLID else '   '}{east}\n{south}"


def _tile(walls: int) -> Tile:
    digit = DIGITS[walls]
    if walls == SOLID:
        look = Look("solid", _glyph(walls), SOLID_COLOUR, digit)
        return Tile(ord(digit), "solid", look, roles=("solid",))
    sides = " ".join(name for side, name in SIDE_NAMES.items() if walls & side)
    name = f"walled {sides}" if walls else "floor"
    look = Look(name.replace(" ", "-"), _glyph(walls), _LINE_COLOUR, digit)
    return Tile(ord(digit), name, look, roles=("floor",))


TILES = Tileset(_tile(0), _tile(SOLID), (), ground=map(_tile, range(1, SOLID)))


class _FlagOrUnset(Option):
    def parse(self, given: object) -> Value:
        with suppress(MapkitError):
            given = str(Option(self.name, False, self.help).parse(given)).lower()
        return super().parse(given)


OPTIONS = (
    _FlagOrUnset(
        "perfect",
        "unset",
        "true demands a maze with no loop, and false a board with loops",
        choices=("unset", "true", "false"),
    ),
    Option(
        "subject",
        "new",
        "`old` is a subject before 2.2, in which a maze that is not perfect need be no board",
        choices=("new", "old"),
    ),
)


def is_old(options: Options) -> bool:
    return options.text("subject") == "old"


def wants_perfect(options: Options) -> bool | None:
    return {"true": True, "false": False}.get(options.text("perfect"))
