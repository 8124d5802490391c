"""Read cub3D's picture by colour.

Each wall, the floor and the ceiling get a hue of their own. Shading leaves a hue as it is, and
nothing here depends on the field of view or the size of the window.
"""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops

from mapkit.games.cub3d.header import WALLS
from mapkit.tester.cases import Case
from mapkit.tester.running.run import LOOK_SECONDS, Run
from mapkit.tester.running.window import Picture
from mapkit.tester.suites.cub3d.scenes import Scenes, bricks
from mapkit.tester.window_games.player import MENU_KEYS, SLOW

Colour = tuple[int, ...]
Palette = Mapping[str, Colour]
"""The colour of each element, by its identifier."""

UNCLEAR = "the picture cannot be made out"

_RED, _GREEN, _BLUE, _YELLOW = (208, 48, 48), (48, 208, 48), (48, 48, 208), (208, 208, 48)
# These two stay unlike every wall, and unlike themselves, in any order of their channels.
_ORANGE, _VIOLET = (208, 144, 80), (144, 80, 208)
PALETTES: Sequence[Palette] = (
    {"NO": _RED, "SO": _GREEN, "WE": _BLUE, "EA": _YELLOW, "F": _ORANGE, "C": _VIOLET},
    {"NO": _GREEN, "SO": _BLUE, "WE": _YELLOW, "EA": _RED, "F": _ORANGE, "C": _VIOLET},
)
"""The second palette confirms what the first showed. A menu or a weapon does not follow it."""

_SIDE = 400
"""Every picture is scaled to this width and height."""
_AHEAD = slice(_SIDE * 35 // 100, _SIDE * 65 // 100)
"""The columns that show what lies ahead. A minimap stays beside them."""
_HUE_TOLERANCE = 6  # of 256
_LEAST_CHROMA = 14
_THINNEST_WALL = 6
_STILL_SECONDS, _MENU_SECONDS = 0.3, 1.5


def painted_case(scenes: Scenes, palette: Palette, name: str, rows: Iterable[str]) -> Case:
    """A scene in the palette's colours."""
    stems = {wall: bytes(palette[wall]).hex() for wall in WALLS}
    lines = {wall: f"{wall} {scenes.path(stem)}" for wall, stem in stems.items()}
    lines |= {element: f"{element} {written(palette[element])}" for element in "FC"}
    case = scenes.case(f"play/{name}", [*scenes.header(lines), *rows])
    darker = {wall: bytes(part * 3 // 4 for part in palette[wall]).hex() for wall in WALLS}
    textures = (bricks(stem, scenes.kind, stem, darker[wall]) for wall, stem in stems.items())
    return replace(case, assets=(*case.assets, *textures))


def written(colour: Colour) -> str:
    return ",".join(map(str, colour))


class Wall(NamedTuple):
    """The wall ahead: whose texture it has, and the rows of the picture that it covers."""

    element: str
    top: int
    bottom: int

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def horizon(self) -> int:
        return (self.top + self.bottom) // 2


class Sight:
    """One picture, with the pixels that have each element's hue."""

    def __init__(self, picture: Picture, palette: Palette) -> None:
        size = picture.width, picture.height
        image = Image.frombytes("RGB", size, picture.pixels, "raw", "BGRX")
        image = image.resize((_SIDE, _SIDE), Image.Resampling.NEAREST)
        self._pixels = np.asarray(image)
        hues, saturation, value = image.convert("HSV").split()
        coloured = np.asarray(ImageChops.multiply(saturation, value)) >= _LEAST_CHROMA
        self._masks = {
            element: coloured & np.asarray(hues.point(_hues_like(colour)), bool)
            for element, colour in palette.items()
        }
        self.wall = self._find_wall()

    def _find_wall(self) -> Wall | None:
        """The band of a wall's hue that is nearest the middle and has something above and below."""
        bands = []
        for element in WALLS:
            rows = np.flatnonzero(self._masks[element][:, _AHEAD].mean(axis=1) > 0.5)
            # A crosshair may cut a few rows out of the band.
            for band in np.split(rows, np.flatnonzero(np.diff(rows) > _THINNEST_WALL) + 1):
                if len(band) >= _THINNEST_WALL and band[0] > 0 and band[-1] < _SIDE - 1:
                    bands.append(Wall(element, int(band[0]), int(band[-1]) + 1))
        middle = _SIDE // 2
        return min(bands, key=lambda w: max(w.top - middle, middle - w.bottom), default=None)

    def is_square_on(self) -> bool:
        """Whether the wall ahead has a level top. A mouse may have turned the player already."""
        if not (wall := self.wall):
            return False
        upper = self._masks[wall.element][max(0, wall.top - wall.height) : wall.horizon, _AHEAD]
        heights = len(upper) - upper.argmax(axis=0)[upper.any(axis=0)]
        left, *_, right = map(np.median, np.array_split(heights, 4))
        return bool(abs(left - right) <= 1.5 + wall.height / 50)

    def horizon(self, row: int) -> list[tuple[str | None, float]]:
        """The walls along a row from left to right, each with its share of the width."""
        strip = _strip_at(row)
        counts = np.array([self._masks[element][strip].sum(axis=0) for element in WALLS])
        columns = (WALLS[column.argmax()] if column.any() else None for column in counts.T)
        return [(element, len(list(run)) / _SIDE) for element, run in groupby(columns)]

    def sides(self, row: int) -> bytes:
        """The pixels along a row, without the middle half, where a weapon may sway."""
        strip = self._pixels[_strip_at(row)]
        return bytes(strip[:, : _SIDE // 4].tobytes() + strip[:, -_SIDE // 4 :].tobytes())

    @property
    def has_floor(self) -> bool:
        return bool(self._masks["F"].mean() > 0.02)

    def shows(self, element: str, where: str) -> bool:
        """Whether the element's hue covers a fair part of the floor (F) or the ceiling (C)."""
        return bool(self._masks[element][self._rows_of(where)].mean() > 0.1)

    def plain_colour(self, where: str) -> Colour | None:
        """The colour of the floor (F) or the ceiling (C), unless it has a pattern."""
        rows = self._pixels[self._rows_of(where), _AHEAD]
        usual = np.median(rows, axis=1).astype(int)
        plain = (rows == usual[:, None]).all(axis=2).mean(axis=1) > 0.9
        if plain.mean() < 0.5:
            return None
        return tuple(usual[plain][plain.sum() // 2].tolist())

    def _rows_of(self, where: str) -> slice:
        assert self.wall
        return slice(self.wall.bottom, None) if where == "F" else slice(self.wall.top)


def _strip_at(row: int) -> slice:
    return slice(max(0, row - _THINNEST_WALL), row + _THINNEST_WALL)


@cache
def _hues_like(colour: Colour) -> list[bool]:
    """A lookup table that says, for each of the 256 hues, whether it is near the colour's."""
    own = Image.new("RGB", (1, 1), colour).convert("HSV").tobytes()[0]
    return [min((hue - own) % 256, (own - hue) % 256) <= _HUE_TOLERANCE for hue in range(256)]


def steady_sight(
    run: Run, palette: Palette, read: Callable[[Sight], object], still: float, patience: float
) -> Sight | None:
    """Wait until `read` gives one true value for `still` seconds, and return that sight.

    A single picture may be half drawn. Returns None if `patience` seconds pass first.
    """
    picture = sight = reading = None
    since = time.monotonic()

    def is_steady() -> bool:
        nonlocal picture, sight, reading, since
        now = window.picture(whole=True) if (window := run.window()) else None
        if now != picture:
            picture, sight = now, Sight(now, palette) if now else None
            before, reading = reading, sight and read(sight)
            if reading != before:
                since = time.monotonic()
                return False
        return bool(reading) and time.monotonic() - since >= still

    return sight if run.wait(patience, is_steady, LOOK_SECONDS) and not run.ended else None


def first_sight(run: Run, palette: Palette, patience: float) -> Sight | None:
    """The view from the start, behind a menu if there is one. None unless it shows a wall."""

    def walls(sight: Sight) -> object:
        if not sight.wall:
            return None
        # This share keeps growing while a slow program draws its columns.
        drawn = sum(share for wall, share in sight.horizon(sight.wall.horizon) if wall)
        return sight.wall, round(25 * drawn)

    def walls_in_a_room(sight: Sight) -> object:
        return sight.wall and any(sight.shows(a, b) for a in "FC" for b in "FC") and walls(sight)

    sight = steady_sight(run, palette, walls_in_a_room, _STILL_SECONDS, _MENU_SECONDS)
    if not sight:
        run.press(MENU_KEYS, SLOW)
        sight = steady_sight(run, palette, walls, _STILL_SECONDS, patience)
    return sight
