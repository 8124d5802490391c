"""Thin walls between cells, the solid "42", and what a maze's footer puts on it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice

from mapkit.core.art import Above, Art, Box, Draw, Pen
from mapkit.core.level import Level
from mapkit.core.rule import MAX_MARKS
from mapkit.core.tiles import Look
from mapkit.games.amazeing import tiles
from mapkit.games.amazeing.solution import follow, footer_of, trail
from mapkit.games.amazeing.tiles import OPPOSITE, SIDE_OF_STEP, SIDES
from mapkit.games.amazeing.walls import cells_in, walls_of
from mapkit.render import shared_art
from mapkit.render.shared_art import INK, WHITE

_PATH_COLOUR, _FAULT_COLOUR = "#f2a72e", "#ff2b2b"
_WALL, _PATH = 12, 26
"""Widths, in hundredths of a cell."""
_FINEST_DETAIL = 100 / 8
"""When a pixel is larger than this, the entry and the exit are plain squares."""


def _whole_pixels(pen: Pen, length: float) -> float:
    return max(1, round(length / pen.pixel)) * pen.pixel


def _wall_width(pen: Pen) -> float:
    """A wall's width: at least a pixel in each of its two cells, where they have room for it."""
    if pen.pixel <= _FINEST_DETAIL:
        return max(2 * pen.pixel, _whole_pixels(pen, _WALL))
    return pen.pixel if pen.pixel < 100 else 2 * _WALL


def _room(pen: Pen) -> tuple[float, float]:
    """Where a cell's floor starts and ends. Of a wall's pixels, the odd one is north or west."""
    width = _wall_width(pen)
    far = round(width / pen.pixel) // 2 * pen.pixel
    return width - far, 100 - far


def _strips(sides: int, near: float, far: float) -> Iterator[Box]:
    """A box along each side: up to `near` in the north and west, from `far` in the others."""
    boxes = (0, 0, 100, near), (far, 0, 100, 100), (0, far, 100, 100), (0, 0, near, 100)
    for side, box in zip(SIDES, boxes, strict=True):
        if sides & side and min(box[2] - box[0], box[3] - box[1]) > 0:
            yield box


def _cell(pen: Pen, walls: int) -> None:
    near, far = _room(pen)
    pen.box((0, 0, 100, 100), tiles.SOLID_COLOUR if walls == tiles.SOLID else tiles.FLOOR_COLOUR)
    for box in _strips(walls, near, far):
        pen.box(box, tiles.WALL_COLOUR)
    # A post in each corner joins the walls of the four cells around it.
    spans = [span for span in ((0, near), (far, 100)) if span[1] > span[0]]
    for left, right in spans:
        for top, bottom in spans:
            pen.box((left, top, right, bottom), tiles.WALL_COLOUR)


def _rim(pen: Pen, sides: int) -> None:
    """Draw a border wall at full width, since no cell behind it draws its other half."""
    for box in _strips(sides, _wall_width(pen), 100 - _wall_width(pen)):
        pen.box(box, tiles.WALL_COLOUR)


def _one_sided(pen: Pen, sides: int) -> None:
    """Draw a one-sided wall in red, within the cell that has it."""
    width = _whole_pixels(pen, 1.5 * _WALL)
    for box in _strips(sides, width, 100 - width):
        pen.box(box, _FAULT_COLOUR)


def _path(pen: Pen, sides: int, colour: str) -> None:
    near, far = _room(pen)
    width = _whole_pixels(pen, _PATH)
    start = near + round((far - near - width) / pen.pixel) // 2 * pen.pixel
    if round(100 / pen.pixel) <= 4:  # too small for floor beside the path
        start, width = near, far - near
    end = start + width
    arms = (start, 0, end, end), (start, start, 100, end), (start, start, end, 100)
    for side, box in zip(SIDES, (*arms, (0, start, end, end)), strict=True):
        if sides & side:
            pen.box(box, colour)


def _piece(pen: Pen, colour: str, draw: Draw) -> None:
    near, far = _room(pen)
    if pen.pixel > _FINEST_DETAIL:
        pen.box((near, near, far, far), colour)
    else:
        draw(pen.within((near, near, far, far)))


def _entry(pen: Pen) -> None:
    pen.oval((50, 50), 36, tiles.ENTRY.colour, INK)
    pen.shape([(39, 30), (71, 50), (39, 70)], WHITE)


def _exit(pen: Pen) -> None:
    pen.oval((50, 50), 36, tiles.EXIT.colour, INK)
    pen.shape(shared_art.star((50, 52), 26, 11), WHITE)


def _player(pen: Pen) -> None:
    pen.oval((50, 50), 38, tiles.PLAYER.colour, INK)
    shared_art.eyes(pen, 44, 14, 10)
    pen.line([(38, 66), (50, 74), (62, 66)], WHITE, 6, smooth=True)


@cache
def _look(kind: str, sides: int) -> Look:
    colour = {"path": _PATH_COLOUR, "rim": tiles.WALL_COLOUR}.get(kind, _FAULT_COLOUR)
    return Look(f"{kind}-{sides}", "", colour, "")


def written_path(level: Level) -> Above:
    """The footer's path as looks over its cells, in red from the first step that fails."""
    footer = footer_of(level)
    start = footer.entry.cell(level.grid) if footer.entry else None
    if start is None or not footer.path:
        return {}
    cells, sound = trail(level, start, footer.path), follow(level, start, footer.path)[0]
    above: dict[int, tuple[Look, ...]] = {}
    for kind, steps in (("path", range(sound)), ("wrong-path", range(sound, len(cells)))):
        arms: dict[int, int] = defaultdict(int)
        for index in steps[: len(footer.path) - steps.start]:
            side = SIDE_OF_STEP[footer.path[index]]
            arms[cells[index]] |= side
            if index + 1 < len(cells):
                arms[cells[index + 1]] |= OPPOSITE[side]
        above |= {cell: (*above.get(cell, ()), _look(kind, sides)) for cell, sides in arms.items()}
    return above


def _above(level: Level) -> Above:
    walls, footer = walls_of(level), footer_of(level)
    above: dict[int, tuple[Look, ...]] = defaultdict(tuple)
    for kind, cells, sides in (
        ("rim", cells_in(walls.border), walls.border),
        ("one-sided", islice(cells_in(walls.one_sided), MAX_MARKS), walls.one_sided),
    ):
        for cell in cells:
            if own := sides[cell] & walls.written[cell]:
                above[cell] += (_look(kind, own),)
    for point, look in ((footer.entry, tiles.ENTRY), (footer.exit, tiles.EXIT)):
        if point and (end := point.cell(level.grid)) is not None:
            above[end] += (look,)
    return above


def _sprites() -> Iterator[tuple[str, Draw]]:
    for sides, digit in enumerate(tiles.DIGITS):
        yield tiles.TILES.look(ord(digit)).sprite, partial(_cell, walls=sides)
        yield _look("rim", sides).sprite, partial(_rim, sides=sides)
        yield _look("one-sided", sides).sprite, partial(_one_sided, sides=sides)
        for look in (_look("path", sides), _look("wrong-path", sides)):
            yield look.sprite, partial(_path, sides=sides, colour=look.colour)
    for look, draw in ((tiles.ENTRY, _entry), (tiles.EXIT, _exit), (tiles.PLAYER, _player)):
        yield look.sprite, partial(_piece, colour=look.colour, draw=draw)


ART = Art(dict(_sprites()), above=_above)
