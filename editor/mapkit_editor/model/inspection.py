"""All that the live checks find out about one level."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from mapkit.check.checker import check
from mapkit.core.level import Level
from mapkit.core.parts import editing_of, rules_of
from mapkit.core.rule import Fault
from mapkit.core.solver import Route
from mapkit.core.tiles import Look
from mapkit.formats.level_io import as_saved
from mapkit.render.overlays import SHADE, ZONE, Marks
from mapkit.tasks.export import mark_problems

_SHADING_ALPHA = "66"


class Overlays(NamedTuple):
    unreachable: bool = True
    zones: bool = True
    shadings: bool = True
    route: bool = False


class Inspection(NamedTuple):
    level: Level
    """As a save would leave it. The faults are about this one."""
    faults: list[Fault]
    counts: list[int]
    """How many cells hold each code."""
    marks: Marks
    legend: dict[str, str]
    """The colour of each shading that shows, by its label."""
    corner: tuple[int, int] = (0, 0)
    """Where that level lies on the one being edited: a save drops an empty margin."""

    @property
    def playable(self) -> bool:
        return not any(fault.spoils_play for fault in self.faults)

    def point_of(self, fault: Fault) -> tuple[int, int] | None:
        """On the level being edited."""
        for cell in fault.marks(self.level)[:1]:
            row, column = divmod(cell, self.level.grid.width)
            return row + self.corner[0], column + self.corner[1]
        return None


def inspect(
    edited: Level, ignore: Collection[str], overlays: Overlays, route: Route | None
) -> Inspection:
    level = as_saved(edited)  # the checks are of the file that a save would write
    if (corner := _corner_of(level, edited)) is None:
        level, corner = edited, (0, 0)
    faults, marks, legend = check(level, ignore), Marks.of(level, route is None), {}
    if overlays.unreachable:
        marks.shade_unreached(level)
    for zone in rules_of(level.game).zones(level) if overlays.zones else ():
        marks.add_zone(level, zone)
    for label, look in (("cannot be reached", SHADE), ("no spawn here", ZONE)):
        if any(look in stack for stack in marks.stacks):
            legend[label] = look.colour
    for label, colour, cells in editing_of(level.game).shadings(level) if overlays.shadings else ():
        if len(cells):
            legend[label] = (colour + _SHADING_ALPHA)[: len("#rrggbbaa")]
            marks.add(list(cells), Look(f"shading {legend[label]}", "", legend[label], ""))
    if route:
        marks.add_route(route)
    mark_problems(marks, level, faults)
    if level.grid.bounds != edited.grid.bounds:
        layer = np.zeros((edited.grid.height, edited.grid.width), marks.layer.dtype)
        layer[level.grid.bounds._replace(top=corner[0], left=corner[1]).slices] = marks.layer
        marks.layer = layer
    counts = np.bincount(np.frombuffer(edited.grid.cells, np.uint8), minlength=256).tolist()
    return Inspection(level, faults, counts, marks, legend, corner)


def _corner_of(saved: Level, edited: Level) -> tuple[int, int] | None:
    """None if the saved level is no part of the edited one."""
    inner, outer = saved.grid, edited.grid
    if inner.bounds == outer.bounds:
        return 0, 0
    margin = bytes([edited.tiles.filler.code])
    top = (len(outer.cells) - len(outer.cells.lstrip(margin))) // outer.width
    if not inner.cells or inner.width > outer.width or top + inner.height > outer.height:
        return None
    return (top, 0) if outer.cropped(inner.bounds._replace(top=top)) == inner else None
