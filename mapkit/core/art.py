"""The contract for a game's pictures: functions that draw with a pen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntFlag
from typing import Protocol

from mapkit.core.level import Level
from mapkit.core.tiles import Look

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


class Pen(Protocol):
    """Draws on a square from (0, 0) to (100, 100).

    Colours are `#rrggbb` or `#rrggbbaa`. `edge` is the colour of an outline around the shape.
    """

    @property
    def pixel(self) -> float:
        """The length of one pixel of the finished picture, for lines that must be sharp."""

    def box(self, box: Box, fill: str, radius: float = 0, edge: str | None = None) -> None: ...

    def oval(self, centre: Point, size: Point | float, fill: str, edge: str | None = None) -> None:
        """`size` is the radius, or the two radii."""

    def shape(
        self, points: Sequence[Point], fill: str, edge: str | None = None, smooth: bool = False
    ) -> None: ...

    def line(
        self, points: Sequence[Point], colour: str, width: float, smooth: bool = False
    ) -> None: ...

    def text(self, centre: Point, text: str, colour: str, height: float) -> None: ...

    def within(self, box: Box) -> "Pen":
        """A pen whose whole square is `box`, itself a square."""


class Joins(IntFlag):
    """The sides on which a wall has another wall, or the edge of the map."""

    N = 1
    E = 2
    S = 4
    W = 8
    NE = 16
    SE = 32
    SW = 64
    NW = 128


Draw = Callable[[Pen], None]
DrawWall = Callable[[Pen, Joins], None]
"""Draws a wall. Each quarter of it may depend only on the three neighbours that it touches."""
Above = Mapping[int, tuple[Look, ...]]
"""For some cells, the looks that are drawn over the tile, lowest first."""


@dataclass(frozen=True, eq=False)
class Art:
    sprites: Mapping[str, Draw]
    """A drawing for each `Look.sprite`. Every sprite but the floor is drawn over the floor."""
    wall: DrawWall | None = None
    file_words: Mapping[str, str] = field(default_factory=dict)
    """For each sprite, the words that users put in their image's file name, likeliest first."""
    variants: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """Maps a sprite such as an open door to the sprite that it varies and a word for its state."""
    tile_size: int = 32
    above: Callable[[Level], Above] | None = None
    """What a level shows besides its tiles, such as an entry that its header names."""


NO_ART = Art({})
