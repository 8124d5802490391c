"""The editor's tools for a maze: walls, solid cells, the entry and the exit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from mapkit.core.editing import Action, Editing, GameTool, Spot
from mapkit.core.level import Level
from mapkit.games.amazeing.footer import Point
from mapkit.games.amazeing.forty_two import forty_two
from mapkit.games.amazeing.repairs import join_parts
from mapkit.games.amazeing.solution import endpoints, footer_of, with_shortest_path
from mapkit.games.amazeing.tiles import SIDE_OF_KEY, SIDES
from mapkit.games.amazeing.walls import Draft, Wall, walls_of

_CORNER = 0.2
"""A drag ignores the pointer while it is this near to both walls of a corner."""


def _walls_along(spots: Sequence[Spot]) -> Iterator[Wall]:
    """The wall nearest to the press, then those that the drag runs along."""
    for index, spot in enumerate(spots):
        (nearest, key), (second, _), *_ = spot.edges()
        if index == 0 or nearest <= _CORNER < second - _CORNER / 2:
            yield spot.cell, SIDE_OF_KEY[key]


def toggle_walls(level: Level, spots: Sequence[Spot]) -> Level:
    """Open the walls along a drag if the first is closed on both sides; otherwise close them."""
    walls, draft = walls_of(level), Draft(level.grid)
    touched = list(_walls_along(spots))
    if not touched:
        return level
    cell, side = touched[0]
    change = draft.open if walls.written[cell] & ~walls.one_sided[cell] & side else draft.close
    for wall in touched:
        change(*wall)
    return level.edited(draft.grid())


def toggle_solid(level: Level, spots: Sequence[Spot]) -> Level:
    """Clear the dragged cells if the first is solid; otherwise fill all but the entry and exit."""
    walls, draft, footer = walls_of(level), Draft(level.grid), footer_of(level)
    cells = {spot.cell for spot in spots}
    if spots and walls.solid[spots[0].cell]:
        for cell in cells:
            for near, side in draft.around(cell) if walls.solid[cell] else ():
                if near in cells or not walls.solid[near]:
                    draft.open(cell, side)
    else:
        _fill(draft, cells - {end.cell(level.grid) for end in (footer.entry, footer.exit) if end})
    return level.edited(draft.grid())


def _fill(draft: Draft, cells: set[int]) -> None:
    for cell in cells:
        for side in SIDES:
            draft.close(cell, side)


def move_end(name: str, level: Level, spots: Sequence[Spot]) -> Level:
    """Move the entry or exit to the drag's last cell that is neither solid nor the other end."""
    footer, solid = footer_of(level), walls_of(level).solid
    other = footer.exit if name == "entry" else footer.entry
    for spot in reversed(spots):
        point = Point.of(spot.cell, level.grid)
        if not solid[spot.cell] and point != other:
            moved = replace(footer, entry=point) if name == "entry" else replace(footer, exit=point)
            return level.with_header(moved)
    return level


def draw_42(level: Level) -> Level:
    """Fill the cells of the "42", and open walls into any part that the digits cut off."""
    draft, digits = Draft(level.grid), forty_two(level.grid, endpoints(level) or ())
    _fill(draft, digits)
    return next(join_parts(level.edited(draft.grid()))).level if digits else level


class MazeEditing(Editing):
    tools = (
        GameTool(
            "Wall",
            "w",
            "Click or drag along walls to open or close them",
            toggle_walls,
            "wall",
            on_edges=True,
        ),
        GameTool(
            "Solid", "d", "Click or drag to fill cells, or to clear them", toggle_solid, "solid"
        ),
        GameTool("Entry", "i", "Click where the entry goes", partial(move_end, "entry"), "start"),
        GameTool("Exit", "o", "Click where the exit goes", partial(move_end, "exit"), "flag"),
    )
    actions = (Action('Draw the "42"', "", draw_42),)

    def settled(self, level: Level) -> Level:
        """Rewrite the path. If the exit is cut off, the old path stays, to show where it fails."""
        settled = with_shortest_path(level)
        return settled if footer_of(settled).path else level


EDITING = MazeEditing()
