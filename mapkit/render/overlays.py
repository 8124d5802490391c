"""What is drawn over the tiles of any game: faults, shading, zones and routes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from mapkit.core.art import Draw, Pen, Point
from mapkit.core.grid import DIRECTIONS, Grid
from mapkit.core.level import Level
from mapkit.core.parts import art_of, rules_of, thin_walls_of
from mapkit.core.rule import Zone
from mapkit.core.solver import Route
from mapkit.core.tiles import UNKNOWN_LOOK, Look
from mapkit.render.shared_art import INK, WHITE, star
from mapkit.search.flood import REACHED

Stack = tuple[Look, ...]

ERROR = Look("mark-error", "", "#ff2b2b", "")
WARNING = Look("mark-warning", "", "#ff9500", "")
SHADE = Look("shade", "", "#1b1f3366", "")
ZONE = Look("zone", "", "#8a4dff44", "")
MISSING = Look("mark-missing", "", "#aab1c0", "")
"""Covers a cell that a short row lacks."""
SEALS = {key: Look(f"mark-seal-{key}", "", "#e01fd0", "") for key in DIRECTIONS}
"""By its direction from the cell, a thin wall that cuts a part of a maze off."""

_ROUTE_COLOURS = ("#12a150", "#0b9c94", "#1288d8", "#4a63e7", "#8650e0", "#c03fc4", "#e5347f")
_ROUTE_PREFIX = "route:"
_LANE = 15
_MAX_PASSES = 4
_LARGEST_PIXEL_FOR_SHAPES = 100 / 8


class Marks:
    """The overlays of a grid. `layer` holds, for each cell, an index into `stacks` of looks."""

    def __init__(self, grid: Grid) -> None:
        self.layer = np.zeros((grid.height, grid.width), np.uint16)
        self.stacks: list[Stack] = [()]
        self._numbers: dict[Stack, int] = {(): 0}

    @classmethod
    def of(cls, level: Level, written_route: bool = True) -> "Marks":
        """The overlays that the game's art draws for the level. Marks added later go on top."""
        marks, art = cls(level.grid), art_of(level.game)
        walls = thin_walls_of(level.game)
        for above in (walls.written_route if walls and written_route else None, art.above):
            if above and level.grid.cells:
                marks.add_each(above(level))
        if level.typed and level.typed.short_rows:
            lengths = np.full(level.grid.height, level.grid.width)
            lengths[list(level.typed.short_rows)] = list(level.typed.short_rows.values())
            marks.add((np.arange(level.grid.width) >= lengths[:, None]).reshape(-1), MISSING)
        return marks

    def copy(self) -> "Marks":
        marks = copy(self)
        marks.layer, marks.stacks = self.layer.copy(), self.stacks.copy()
        marks._numbers = self._numbers.copy()
        return marks

    def _number(self, stack: Stack) -> int:
        if stack not in self._numbers:
            self._numbers[stack] = len(self.stacks)
            self.stacks.append(stack)
        return self._numbers[stack]

    def add(self, cells: Sequence[int] | NDArray[np.bool_], *looks: Look) -> None:
        """Put `looks` on top at some cells, given as a list or as a flat mask."""
        flat = self.layer.reshape(-1)
        where = cells if isinstance(cells, np.ndarray) else np.array(cells, np.intp)
        before = flat[where]
        renumbered = np.zeros(len(self.stacks), np.uint16)
        for number in np.flatnonzero(np.bincount(before)):
            renumbered[number] = self._number((*self.stacks[number], *looks))
        flat[where] = renumbered[before]

    def add_each(self, stacks: Mapping[int, Stack]) -> None:
        flat = self.layer.reshape(-1)
        for cell, stack in stacks.items():
            flat[cell] = self._number(self.stacks[flat[cell]] + stack)

    def shade_unreached(self, level: Level) -> None:
        left = rules_of(level.game).unreached(level)
        if left is not None:
            codes = np.frombuffer(left, np.uint8)
            self.add((codes != REACHED) & _is_ground(codes, level), SHADE)

    def add_seals(self, seals: Iterable[tuple[int, int]]) -> None:
        """Mark the thin wall between each pair of cells."""
        width, keys = self.layer.shape[1], {step: key for key, step in DIRECTIONS.items()}
        for pair in seals:
            for here, there in (pair, pair[::-1]):
                step = there // width - here // width, there % width - here % width
                self.add_each({here: (SEALS[keys[step]],)})

    def add_zone(self, level: Level, zone: Zone) -> None:
        grid = level.grid
        row, column = divmod(zone.centre, grid.width)
        down = np.abs(np.arange(grid.height, dtype=np.int32) - row)
        across = np.abs(np.arange(grid.width, dtype=np.int32) - column)
        inside = (down[:, None] + across <= zone.radius).reshape(-1)
        self.add(inside & _is_ground(np.frombuffer(grid.cells, np.uint8), level), ZONE)

    def add_route(self, route: Route, steps: int | None = None) -> None:
        """Draw the route, or its first `steps` steps, in colours that change from start to end."""
        passes: dict[int, dict[str, int]] = defaultdict(dict)
        for cell, came, goes, move in route.visits(self.layer.shape[1], steps):
            passes[cell][came + goes] = move * len(_ROUTE_COLOURS) // (len(route.steps) + 1)
        self.add_each(
            {
                cell: tuple(_route_look(*item) for item in list(turns.items())[-_MAX_PASSES:])
                for cell, turns in passes.items()
            }
        )


def _is_ground(codes: NDArray[np.uint8], level: Level) -> NDArray[np.bool_]:
    """A mask of the cells that a player could stand on."""
    ground = codes != level.tiles.filler.code
    for code in level.tiles.with_role("solid", "outside", "deadly"):
        ground &= codes != code
    return np.asarray(ground)


@cache
def _route_look(turn: str, stage: int) -> Look:
    return Look(f"{_ROUTE_PREFIX}{turn}{stage}", "", _ROUTE_COLOURS[stage], "")


def _lane_point(direction: str, along: float) -> Point:
    """A point right of the cell's centre line: a route that doubles back shows as two lanes."""
    down, right = DIRECTIONS[direction]
    return 50 + right * along - down * _LANE, 50 + down * along + right * _LANE


def _draw_pass(pen: Pen, came: str, goes: str, colour: str) -> None:
    """Draw one pass of a route through a cell. The direction `.` is the route's start or end."""
    if came == goes == ".":
        return
    if came == ".":
        points = [_lane_point(goes, 30), _lane_point(goes, 60)]
    elif goes == ".":
        points = [_lane_point(came, -60), _lane_point(came, -30)]
    else:
        (x1, y1), (x2, y2) = _lane_point(came, 0), _lane_point(goes, 0)
        straight_or_back = (came in "ws") == (goes in "ws")
        bend = [(x1, y1), (x2, y2)] if straight_or_back else [(x1 + x2 - 50, y1 + y2 - 50)]
        points = [_lane_point(came, -60), *bend, _lane_point(goes, 60)]
    if pen.pixel > _LARGEST_PIXEL_FOR_SHAPES:
        pen.box((pen.pixel, pen.pixel, 100, 100), colour)
        return
    pen.line(points, "#ffffffc8", 15)
    pen.line(points, colour, 9)
    if came == goes:
        (x, y), (down, right) = _lane_point(goes, -6), DIRECTIONS[goes]
        wings = [(x - down * 13, y + right * 13), (x + down * 13, y - right * 13)]
        pen.shape([_lane_point(goes, 14), *wings], colour)


def _frame(pen: Pen, colour: str) -> None:
    pen.box((0, 0, 100, 100), colour + "30")
    pen.line([(5, 5), (95, 5), (95, 95), (5, 95), (5, 5)], colour, 10)


def _warning(pen: Pen) -> None:
    """Draw only a frame's corners, so that a warning differs from an error in shape too."""
    for x, inward_x in ((5, 30), (95, 70)):
        for y, inward_y in ((5, 30), (95, 70)):
            pen.line([(inward_x, y), (x, y), (x, inward_y)], WARNING.colour, 11)


def _unknown(pen: Pen) -> None:
    pen.shape([(50, 8), (92, 50), (50, 92), (8, 50)], UNKNOWN_LOOK.colour, INK)
    pen.text((50, 50), "?", WHITE, 54)


def _missing(pen: Pen) -> None:
    """Draw the chequers that stand for nothing at all in an image editor."""
    pen.box((0, 0, 100, 100), MISSING.colour)
    for x in range(0, 100, 25):
        for y in range(x % 50, 100, 50):
            pen.box((x, y, x + 25, y + 25), "#d9dde5")


def _seal(pen: Pen, direction: str) -> None:
    width = max(pen.pixel, 16)
    boxes = {
        "w": (0, 0, 100, width),
        "a": (0, 0, width, 100),
        "s": (0, 100 - width, 100, 100),
        "d": (100 - width, 0, 100, 100),
    }
    pen.box(boxes[direction], SEALS[direction].colour)


_DRAWINGS: dict[str, Draw] = {
    MISSING.sprite: _missing,
    **{look.sprite: partial(_seal, direction=key) for key, look in SEALS.items()},
    ERROR.sprite: partial(_frame, colour=ERROR.colour),
    WARNING.sprite: _warning,
    SHADE.sprite: lambda pen: pen.box((0, 0, 100, 100), SHADE.colour),
    ZONE.sprite: lambda pen: pen.box((0, 0, 100, 100), ZONE.colour),
    UNKNOWN_LOOK.sprite: _unknown,
}


def _tint(pen: Pen, colour: str, corners: int) -> None:
    pen.box((0, 0, 100, 100), colour + "48")
    if pen.pixel <= _LARGEST_PIXEL_FOR_SHAPES:
        pen.shape(star((50, 50), 15, 15, corners // 2), colour)


BETWEEN_LINES: dict[Look, Draw] = {
    ERROR: partial(_tint, colour=ERROR.colour, corners=16),
    WARNING: partial(_tint, colour=WARNING.colour, corners=4),
}
"""The overlays for art with thin walls, where a frame would hide a wall or look like one."""


def lies_on_floor(look: Look) -> bool:
    """Whether the overlay is drawn under the pieces rather than over them."""
    return look == ZONE or _is_route(look)


def _is_route(look: Look) -> bool:
    return look.sprite.startswith(_ROUTE_PREFIX)


def overlay_drawing(look: Look) -> Draw:
    if _is_route(look):
        turn = look.sprite.removeprefix(_ROUTE_PREFIX)
        return partial(_draw_pass, came=turn[0], goes=turn[1], colour=look.colour)
    return _DRAWINGS.get(look.sprite) or partial(_draw_plainly, look=look)


def _draw_plainly(pen: Pen, look: Look) -> None:
    """Draw a tile that has no sprite as a coloured square, with its symbol if it is a piece."""
    if look.solid or not look.glyph:
        pen.box((0, 0, 100, 100), look.colour)
    else:
        pen.box((10, 10, 90, 90), look.colour, 18)
        pen.text((50, 50), look.symbol, "#ffffff", 60)
