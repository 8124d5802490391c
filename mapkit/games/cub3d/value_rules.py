"""Rules about the values of a scene's elements: paths, colours and the resolution."""

import re
from collections.abc import Collection, Iterator
from functools import partial
from itertools import islice, pairwise
from typing import NamedTuple

from mapkit.core.errors import MapkitError
from mapkit.core.level import Level
from mapkit.core.rule import MAX_MARKS, Fault, Fix, Fixes, Rule
from mapkit.core.text import Position
from mapkit.core.words import listed, visible
from mapkit.games.cub3d.element_rules import label, quoted
from mapkit.games.cub3d.header import (
    COLOURS,
    IMAGE_ENDINGS,
    KNOWN,
    RESOLUTION,
    Element,
    colour_of,
    header_of,
    path_flaw,
    required,
    textures,
    whole_numbers,
    words_of,
)
from mapkit.games.cub3d.lines import scene_source
from mapkit.games.cub3d.texture_files import find_texture, read_texture

_HEX_COLOUR = re.compile("(?:#|0x)([0-9a-fA-F]{6})")
_LOOSE_HINTS = {
    "a '+' before a colour": "drop the '+'",
    "a space inside a path": "rename the file so that its path is one word",
    "a tab in an element": "use a space for the tab",
    "a line of spaces between elements": "leave the blank line empty",
}
_PLUS, _SPACE, _TAB, _SPACES_ALONE = _LOOSE_HINTS
_MAX_JUDGED = 100
"""How many elements a rule looks at, so that endless repeats do not give endless findings."""


class PlacedElement(NamedTuple):
    """An element of the header, and where its value stands if that is known."""

    at: int
    identifier: str
    value: str
    places: list[Position]

    def fault(self, flaw: str, hint: str, better: str | None = None) -> Fault:
        """A fault of this element. If `better` is given, a repair writes that value."""
        repair: Fixes | None = partial(self._change_to, better) if better else None
        message = f"the {label(self.identifier)} {flaw}"
        return Fault(message, hint, positions=self.places, repair=repair)

    def _change_to(self, value: str, level: Level) -> Iterator[Fix]:
        header, new = list(header_of(level)), Element(self.identifier, value)
        header[self.at] = new
        yield Fix(level.with_header(tuple(header)), f"wrote `{visible(str(new))}`")

    @property
    def quoted(self) -> str:
        return quoted(self.value)

    @property
    def example(self) -> str:
        return f"`{self.identifier} {KNOWN[self.identifier].default}`"


def _placed_elements(level: Level, identifiers: Collection[str]) -> Iterator[PlacedElement]:
    source = scene_source(level)
    elements = (
        PlacedElement(at, name, value, [source.element_lines[at].value_at] if source else [])
        for at, (name, value) in enumerate(header_of(level))
        if name in identifiers
    )
    return islice(elements, _MAX_JUDGED)


def _paths(level: Level) -> Iterator[PlacedElement]:
    """The texture elements whose value is a well-formed path."""
    return (e for e in _placed_elements(level, textures(level.options)) if not path_flaw(e.value))


def _bad_path(level: Level) -> Iterator[Fault]:
    for element in _placed_elements(level, textures(level.options)):
        if flaw := path_flaw(element.value):
            first, *_ = words_of(element.value) or [KNOWN[element.identifier].default]
            better = first if first.endswith(IMAGE_ENDINGS) else None
            yield element.fault(flaw, f"give one image file, as in {element.example}", better)


def _bad_colour(level: Level) -> Iterator[Fault]:
    for element in _placed_elements(level, COLOURS):
        if colour_of(element.value):
            continue
        numbers, better = whole_numbers(element.value.split(",")), _meant_colour(element.value)
        if not element.value:
            flaw, better = "has no value", KNOWN[element.identifier].default
        elif numbers and len(numbers) == 3:
            flaw = f"is out of range: {element.quoted}"
        elif numbers:
            flaw = f"needs 3 numbers, not {len(numbers)}: {element.quoted}"
        else:
            flaw = f"is not three whole numbers with two commas: {element.quoted}"
        hint = f"give red, green and blue from 0 to 255, as in {element.example}"
        yield element.fault(flaw, hint, better)


def _meant_colour(value: str) -> str | None:
    """Three numbers however they are set apart, or `#rrggbb`, as a colour within range."""
    if digits := _HEX_COLOUR.fullmatch(value):
        return ",".join(map(str, bytes.fromhex(digits[1])))
    numbers = whole_numbers(words_of(value.replace(",", " ").replace(";", " ")))
    if not numbers or len(numbers) != 3:
        return None
    return ",".join(str(max(0, min(255, number))) for number in numbers)


def _bad_resolution(level: Level) -> Iterator[Fault]:
    for element in _placed_elements(level, {RESOLUTION}.intersection(required(level.options))):
        numbers = whole_numbers(words_of(element.value))
        if not numbers or len(numbers) != 2 or min(numbers) < 1:
            flaw = f"is not two whole numbers above 0: {element.quoted}"
            yield element.fault(flaw, f"give the width and the height, as in {element.example}")


def _files_to_check(level: Level) -> list[PlacedElement]:
    """One texture for each distinct path, with the places of all the elements that name it."""
    by_path: dict[str, PlacedElement] = {}
    for element in _paths(level) if level.options.flag("check-textures") else ():
        first = by_path.get(element.value, element._replace(places=[]))
        by_path[element.value] = first._replace(places=first.places + element.places)
    return list(by_path.values())


def _missing_texture(level: Level) -> Iterator[Fault]:
    for element in _files_to_check(level):
        if find_texture(level, element.value) is None:
            hint = "a path counts from the working folder, the project's root or the scene's folder"
            yield element.fault(f"names no file: {element.quoted}", hint)


def _bad_texture(level: Level) -> Iterator[Fault]:
    for element in _files_to_check(level):
        try:
            if file := find_texture(level, element.value):
                read_texture(file)
        except MapkitError as error:
            yield element.fault(f"is no image: {error}", "save it as XPM or PNG")


def _texture_extension(level: Level) -> Iterator[Fault]:
    if odd := [element for element in _paths(level) if not element.value.endswith(IMAGE_ENDINGS)]:
        names = listed([*dict.fromkeys(f"'{element.identifier}'" for element in odd)])
        yield Fault(
            f"the paths of {names} end in neither .xpm nor .png"
            if len(odd) > 1
            else f"the path of {names} ends in neither .xpm nor .png",
            "most programs ask for the ending that their graphics library reads",
            positions=[place for element in odd for place in element.places],
            total=len(odd),
            unless="bad-texture",
        )


def _loose_places(level: Level) -> Iterator[tuple[Position | None, str]]:
    for element in _placed_elements(level, COLOURS):
        if "+" in element.value and colour_of(element.value):
            yield _place_of("+", element), _PLUS
    for element in _paths(level):
        if " " in element.value:
            yield _place_of(" ", element), _SPACE
    if source := scene_source(level):
        for line in source.element_lines:
            if column := str(line).find("\t", len(line.indent)) + 1:
                yield (line.number, column), _TAB
        above = (line.number for line in source.element_lines if line.number < source.map_line)
        for first, second in pairwise(above):
            for number in range(first + 1, second):
                if source.text.line(number).isspace():
                    yield (number, 1), _SPACES_ALONE


def _place_of(character: str, element: PlacedElement) -> Position | None:
    return next(((line, at + element.value.index(character)) for line, at in element.places), None)


def _loose_syntax(level: Level) -> Iterator[Fault]:
    if found := list(_loose_places(level)):
        kinds = [*dict.fromkeys(kind for _, kind in found)]
        placed = sorted((place, kind) for place, kind in found[:MAX_MARKS] if place)
        yield Fault(
            f"many programs refuse {listed(kinds)}",
            "; ".join(_LOOSE_HINTS[kind] for kind in kinds),
            positions=[place for place, _ in placed],
            extent="character" if placed and placed[0][1] == _PLUS else "blanks",
            total=len(found),
        )


BAD_PATH = Rule(
    "bad-path",
    "A texture has no path, or a folder's, or a second word after it. "
    "A name with a space in it passes, if only its last word ends in .xpm or .png.",
    _bad_path,
    title="Malformed texture path",
)
BAD_COLOUR = Rule(
    "bad-colour",
    "F or C is not three whole numbers from 0 to 255, with two commas. "
    "Spaces around the commas and leading zeros are fine.",
    _bad_colour,
    title="Malformed colour",
)
BAD_RESOLUTION = Rule(
    "bad-resolution",
    "R is not a width and a height above 0. Only the old subject has it: `subject=old`.",
    _bad_resolution,
    title="Malformed resolution",
)
MISSING_TEXTURE = Rule(
    "missing-texture",
    "A texture's file is absent, or is a folder. Only the option `check-textures` looks: "
    "in the working folder, the project's root and the scene's folder, in that order.",
    _missing_texture,
    title="Texture not found",
    spoils_play=False,
)
BAD_TEXTURE = Rule(
    "bad-texture",
    "A texture's file is empty, or is no image. Only the option `check-textures` looks.",
    _bad_texture,
    title="Unreadable texture",
    spoils_play=False,
)
TEXTURE_EXTENSION = Rule(
    "texture-extension",
    "A texture's path ends in neither .xpm nor .png. "
    "The subject's own example has no extension, but many programs ask for one.",
    _texture_extension,
    "warning",
    title="Unusual texture extension",
)
LOOSE_SYNTAX = Rule(
    "loose-syntax",
    "An element is written in a way that many programs refuse. That is a tab in it, a '+' "
    "before a colour, a space inside a path, or a line of spaces between elements.",
    _loose_syntax,
    "warning",
    title="Loosely written element",
)
