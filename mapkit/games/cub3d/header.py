"""A scene's elements, and what their values mean."""

import re
from typing import NamedTuple, cast

from mapkit.core.level import Level
from mapkit.core.options import Options
from mapkit.games.cub3d.tiles import is_old

BLANKS = " \t\v\f"
IMAGE_ENDINGS = (".xpm", ".png")

WALLS = ("NO", "SO", "WE", "EA")
COLOURS = ("F", "C")
RESOLUTION, SPRITE = "R", "S"

Colour = tuple[int, int, int]


class Element(NamedTuple):
    identifier: str
    value: str

    def __str__(self) -> str:
        return f"{self.identifier} {self.value}".rstrip()


Header = tuple[Element, ...]
"""A scene's elements in the order of the file, repeats included."""


class Known(NamedTuple):
    """What messages call one of the subject's elements, and the value that a new scene gives it."""

    name: str
    default: str


KNOWN = {
    RESOLUTION: Known("resolution", "1280 720"),
    "NO": Known("north texture", "./textures/north.xpm"),
    "SO": Known("south texture", "./textures/south.xpm"),
    "WE": Known("west texture", "./textures/west.xpm"),
    "EA": Known("east texture", "./textures/east.xpm"),
    SPRITE: Known("sprite texture", "./textures/sprite.xpm"),
    "F": Known("floor colour", "96,88,80"),
    "C": Known("ceiling colour", "140,180,220"),
}

_NUMBER = re.compile(r"([+-]?)([0-9]+)")
_NUMBERS = re.compile(r"[-+0-9]+(?:[ \t,]+[-+0-9]+)+")
_PATH_END = re.compile(r"\w\.\w{2,4}$|^[.~]*/|/.*/")
_IN_A_VALUE = re.compile(
    r"\.(?:xpm|png)|(?<!\S)[.~]*/\S|[a-z][0-9_]|[0-9] *, *[0-9]", re.IGNORECASE
)
_LONGEST_NUMBER = 10


def required(options: Options) -> tuple[str, ...]:
    return tuple(KNOWN) if is_old(options) else (*WALLS, *COLOURS)


def optional(options: Options) -> tuple[str, ...]:
    named = options.text("elements").split(",")
    return tuple(word for word in named if word and word not in required(options))


def textures(options: Options) -> tuple[str, ...]:
    return (*WALLS, SPRITE) if is_old(options) else WALLS


def default_header(options: Options) -> Header:
    return tuple(Element(identifier, KNOWN[identifier].default) for identifier in required(options))


def header_of(level: Level) -> Header:
    """The level's elements, or the default ones if it was made from a bare grid."""
    return default_header(level.options) if level.header is None else cast(Header, level.header)


def value_of(level: Level, identifier: str) -> str | None:
    """The value of an element, or of the first one if it is repeated."""
    return next((value for name, value in header_of(level) if name == identifier), None)


def with_value(level: Level, identifier: str, value: str) -> Level:
    """The level with the first such element changed, or with one added if it has none."""
    header = list(header_of(level))
    names = [element.identifier for element in header]
    at = names.index(identifier) if identifier in names else len(header)
    header[at : at + 1] = [Element(identifier, value)]
    return level.with_header(tuple(header))


def whole_numbers(words: list[str]) -> list[int] | None:
    """The words as whole numbers, or None if any is not one. Huge numbers are cut short."""
    matches = [_NUMBER.fullmatch(word.strip(BLANKS)) for word in words]
    found = [int(m[1] + (m[2].lstrip("0")[:_LONGEST_NUMBER] or "0")) for m in matches if m]
    return found if len(found) == len(words) else None


def colour_of(value: str) -> Colour | None:
    numbers = whole_numbers(value.split(","))
    if numbers is None or len(numbers) != 3 or "-" in value or max(numbers) > 255:
        return None
    return cast(Colour, tuple(numbers))


def words_of(value: str) -> list[str]:
    return re.findall(f"[^{BLANKS}]+", value)


def is_value_of(identifier: str, value: str) -> bool:
    """Whether a value is of the kind that the element takes: numbers, or the path of a file."""
    if identifier in (*COLOURS, RESOLUTION):
        return bool(_NUMBERS.fullmatch(value))
    return not path_flaw(value) and bool(_PATH_END.search(value))


def is_sentence(text: str) -> bool:
    """Whether the text is plain words, with no path or colour among them."""
    return any(map(str.isalpha, text)) and not _IN_A_VALUE.search(text)


def path_flaw(path: str) -> str | None:
    """Why the value is no path of a file, to follow the element's name in a sentence."""
    *first, last = words_of(path) or [""]
    if not last:
        return "has no path"
    only_last_is_image = last.endswith(IMAGE_ENDINGS) and not any(
        word.endswith(IMAGE_ENDINGS) for word in first
    )
    if first and not only_last_is_image:
        return "has more than a path"
    return "names a folder" if last.endswith("/") else None
