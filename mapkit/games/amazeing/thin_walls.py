"""What mapkit needs to know because a maze's walls stand between its cells."""

from dataclasses import replace

from mapkit.core.art import Above
from mapkit.core.grid import Grid, Rect
from mapkit.core.level import Level
from mapkit.core.thin_walls import ThinWalls
from mapkit.games.amazeing.diagram import fault_diagram, route_diagram
from mapkit.games.amazeing.footer import Point
from mapkit.games.amazeing.paths import footer_of
from mapkit.games.amazeing.tiles import SOLID
from mapkit.games.amazeing.walls import Draft, Walls, walls_in, walls_of


def _written_route(level: Level) -> Above:
    from mapkit.games.amazeing.art import written_path  # a text report needs no art

    return written_path(level)


def _resized(level: Level, frame: Rect) -> Level:
    """New cells are open and the new edge is closed. An end that is cut off moves inside."""
    old = level.grid
    kept = frame.clipped(old.bounds)
    cells = bytearray(b"0" * (frame.width * frame.height))
    for row in kept.rows:
        start = (row - frame.top) * frame.width + kept.left - frame.left
        cells[start : start + kept.width] = old.row(row)[kept.left : kept.columns.stop]
    grid = Grid(frame.width, frame.height, bytes(cells))
    draft = Draft(grid)
    for cell, side in walls_in(Walls(grid).border):
        draft.close(cell, side)
    for cell, side in walls_in(walls_of(level).border):
        row, column = divmod(cell, old.width)
        moved = (row - frame.top) * frame.width + column - frame.left
        if frame.holds(row, column) and draft.behind(moved, side) is not None:
            is_solid = walls_of(level).written[cell] == SOLID
            (draft.close if is_solid else draft.open)(moved, side)

    def inside(point: Point | None) -> Point | None:
        return point and Point(
            max(0, min(point.x - frame.left, frame.width - 1)),
            max(0, min(point.y - frame.top, frame.height - 1)),
        )

    footer = footer_of(level)
    footer = replace(footer, entry=inside(footer.entry), exit=inside(footer.exit))
    return level.edited(draft.grid()).with_header(footer)


THIN_WALLS = ThinWalls(
    draw_fault=fault_diagram,
    draw_route=route_diagram,
    written_route=_written_route,
    ways=lambda level: walls_of(level).ways(),
    resized=_resized,
)
