"""cub3D's tiles and options."""

from functools import cache

from mapkit.core.errors import MapkitError
from mapkit.core.options import Option, Options
from mapkit.core.tiles import Count, Look, Tile, Tileset

FLOOR = Tile(ord("0"), "floor", Look("floor", "", "#e4ded2", "0"), roles=("floor",))
WALL = Tile(ord("1"), "wall", Look("wall", "##", "#7d5a4c", "1", solid=True), roles=("solid",))
OUTSIDE = Tile(
    ord(" "), "outside", Look("outside", "..", "#4d5568", " ", solid=True), roles=("outside",)
)

FACINGS = "NESW"
"""The letters of the starts, clockwise from north."""
COMPASS = ("north", "east", "south", "west")
STARTS = tuple(
    Tile(
        ord(key),
        f"start {way}",
        Look(f"start-{way}", glyph, "#2f8fe8", key),
        roles=("player",),
        heading=heading,
    )
    for key, way, glyph, heading in zip(
        FACINGS, COMPASS, ("/\\", "->", "\\/", "<-"), "wdsa", strict=True
    )
)
START = Count("start", STARTS, 1, 1)

OLD_SPRITE = "2"
OBJECT_COLOURS = ("#f0b01c", "#3aa655", "#9b4fd8", "#e0443e")


def can_be_tile(symbol: str) -> bool:
    """Whether an option may add this character to the map's own."""
    return "!" <= symbol <= "~" and len(symbol) == 1 and symbol not in f"01{FACINGS},"


def _letters(text: str) -> str:
    letters = "".join(dict.fromkeys(text.replace(",", "").replace(" ", "")))
    if not all(map(can_be_tile, letters)):
        raise ValueError("letters other than the tiles 0, 1, N, S, E and W")
    return letters


def _identifiers(text: str) -> str:
    words = dict.fromkeys(text.replace(",", " ").split())
    if any(not word.isprintable() or not word.strip("01") for word in words):
        raise ValueError("identifiers that are no row of the map, such as DO,SP")
    return ",".join(words)


OPTIONS = (
    Option(
        "check-textures",
        False,
        "each texture must be an image that exists",
        "validate",
        on_where_met=True,
    ),
    Option("doors", "", "the letters that are doors, such as D", tidy=_letters),
    Option("objects", "", "the letters that are objects, such as 2X", tidy=_letters),
    Option("elements", "", "further identifiers, such as DO,SP", tidy=_identifiers),
    Option(
        "subject",
        "new",
        "`old` is that of 2020, with the elements R and S and the tile 2",
        choices=("new", "old"),
    ),
)


def is_old(options: Options) -> bool:
    return options.text("subject") == "old"


def object_letters(options: Options) -> str:
    """The letters that are objects. Their order decides which of `OBJECT_COLOURS` each gets."""
    has_old_sprite = is_old(options) and OLD_SPRITE not in options.text("doors")
    implied = OLD_SPRITE if has_old_sprite else ""
    return "".join(dict.fromkeys(implied + options.text("objects")))


def tiles_for(options: Options) -> Tileset:
    return _tiles(options.text("doors"), object_letters(options))


def ground_codes(tiles: Tileset) -> bytes:
    """The codes of the tiles that walls must enclose: floor, starts, doors and objects."""
    return tiles.codes.translate(None, bytes([WALL.code, OUTSIDE.code]))


@cache
def _tiles(doors: str, objects: str) -> Tileset:
    if both := [letter for letter in doors if letter in objects]:
        raise MapkitError(f"'{both[0]}' is in both of the options 'doors' and 'objects'")
    extra = [
        Tile(ord(letter), f"door {letter}", Look("door", "[]", "#c8842e", letter), roles=("door",))
        for letter in doors
    ]
    for index, letter in enumerate(objects):
        kind = index % len(OBJECT_COLOURS)
        look = Look(f"object-{kind}", f"{letter}*", OBJECT_COLOURS[kind], letter)
        extra.append(Tile(ord(letter), f"object {letter}", look))
    return Tileset(FLOOR, WALL, [*STARTS, *extra], ground=[OUTSIDE], filler=OUTSIDE, counts=[START])
