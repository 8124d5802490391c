"""Random closed scenes. Their walls are one cell thick, so the outline follows the floor."""

from mapkit.core.chance import Chance
from mapkit.core.errors import MapkitError
from mapkit.core.generator import GridGenerator
from mapkit.core.grid import Grid, Rect
from mapkit.core.options import Options
from mapkit.games.cub3d.closing import walled_in
from mapkit.games.cub3d.pose import start_with_a_view
from mapkit.games.cub3d.tiles import FLOOR, OUTSIDE, WALL, object_letters
from mapkit.search.flood import REACHED, flood
from mapkit.search.terrain import STYLES

_OPENNESS = 0.4
_SMALLEST_TO_CARVE = 7
_FLOOR_PER_OBJECT = 40
_DOOR_ODDS = {"rooms": 0.7}
_USUAL_DOOR_ODDS = 0.04
_GROUND = bytes([FLOOR.code])


class SceneGenerator(GridGenerator):
    styles = tuple(STYLES)

    def draw(self, options: Options, size: tuple[int, int], style: str, chance: Chance) -> Grid:
        if min(size) < 3:
            raise MapkitError("a scene needs at least 3x3 cells: a start, and walls around it")
        terrain = STYLES[style](*size, _OPENNESS, chance)
        if min(size) >= _SMALLEST_TO_CARVE:
            terrain = _without_corners(terrain, chance)
        floor = list(terrain.find(FLOOR.code))
        start = chance.take(floor)
        pieces = {start: start_with_a_view(terrain, start)}
        if doors := options.text("doors").encode():
            odds = _DOOR_ODDS.get(style, _USUAL_DOOR_ODDS)
            for cell in floor:
                is_apart = not any(near in pieces for near in terrain.neighbours(cell))
                if is_apart and _is_doorway(terrain, cell) and chance.happens(odds):
                    pieces[cell] = chance.pick(doors)
        if objects := object_letters(options).encode():
            for _ in range(len(floor) // _FLOOR_PER_OBJECT):
                pieces.setdefault(chance.take(floor), chance.pick(objects))
        return _outlined(terrain).edited(pieces)


def _without_corners(terrain: Grid, chance: Chance) -> Grid:
    """Cut blocks from the corners. Floor that this cuts off is joined again, or else dropped."""
    width, height = terrain.width, terrain.height
    cells = bytearray(terrain.cells)
    corners = [(False, False), (False, True), (True, False), (True, True)]
    for _ in range(chance.between(2, 4)):
        at_bottom, at_right = chance.take(corners)
        tall, wide = (chance.between(2, max(2, side // 3)) for side in (height, width))
        top, left = height - tall if at_bottom else 0, width - wide if at_right else 0
        block = Rect(top, left, tall, wide)
        # A passage around the block reconnects the corridors that led into it.
        for rect, code in ((block.grown(1), FLOOR.code), (block, WALL.code)):
            inner = rect.clipped(terrain.bounds.grown(-1))
            for row in inner.rows:
                first = row * width + inner.left
                cells[first : first + inner.width] = bytes([code]) * inner.width
    carved = terrain.with_cells(cells)
    middle = carved.cells.find(FLOOR.code, height // 2 * width)
    flooded = flood(carved, _GROUND, [middle if middle >= 0 else carved.cells.find(FLOOR.code)])
    keep_reached = bytes.maketrans(bytes([REACHED, FLOOR.code]), b"01")
    return carved.with_cells(flooded.translate(keep_reached))


def _outlined(terrain: Grid) -> Grid:
    """Keep only the walls that touch floor, and turn the rest into outside."""
    bare = terrain.cells.replace(bytes([WALL.code]), bytes([OUTSIDE.code]))
    return walled_in(terrain.with_cells(bare), _GROUND)


def _is_doorway(terrain: Grid, cell: int) -> bool:
    """Whether the cell is a gap in a wall, rather than the room between two pillars."""
    for along, across in ((1, terrain.width), (terrain.width, 1)):
        wall = terrain.cells[max(0, cell - 2 * along) : cell + 2 * along + 1 : along]
        if wall == b"11011" and terrain.cells[cell - across : cell + across + 1 : across] == b"000":
            return True
    return False


GENERATOR = SceneGenerator()
