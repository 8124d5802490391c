"""The current level's problems, with the marks and tile counts that the editor draws."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mapkit.core.level import Level
from mapkit.core.parts import editing_of, rules_of
from mapkit.core.solver import Route
from mapkit.core.tiles import Look
from mapkit.render.overlays import SHADE, ZONE, Marks
from mapkit.tasks.export import mark_problems
from mapkit_editor.model.problems import CheckedLevel, check_level

_SHADING_ALPHA = "66"


class Overlays(NamedTuple):
    unreachable: bool = True
    zones: bool = True
    shadings: bool = True
    route: bool = False


@dataclass(frozen=True, eq=False)
class Analysis(CheckedLevel):
    counts: list[int]
    """How many cells hold each code."""
    marks: Marks
    legend: dict[str, str]
    """The colour of each shading that shows, by its label."""

    @property
    def playable(self) -> bool:
        return not any(fault.spoils_play for fault in self.faults)


def analyse(
    edited: Level, ignore: Collection[str], overlays: Overlays, route: Route | None
) -> Analysis:
    checked = check_level(edited, ignore)
    level, corner = checked.level, checked.corner
    marks, legend = Marks.of(level, route is None), {}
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
    mark_problems(marks, level, checked.faults)
    if level.grid.bounds != edited.grid.bounds:
        layer = np.zeros((edited.grid.height, edited.grid.width), marks.layer.dtype)
        layer[level.grid.bounds._replace(top=corner[0], left=corner[1]).slices] = marks.layer
        marks.layer = layer
    counts = np.bincount(np.frombuffer(edited.grid.cells, np.uint8), minlength=256).tolist()
    return Analysis(level, corner, checked.problems, counts, marks, legend)
