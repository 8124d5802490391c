"""The map around the player, in a corner of the view, with north up."""

from collections.abc import Collection
from functools import cache

from PIL import Image, ImageColor, ImageDraw

from mapkit.core.grid import Rect
from mapkit.core.level import Level
from mapkit.core.tiles import Tileset
from mapkit.games.cub3d.pose import Pose
from mapkit.games.cub3d.tiles import FLOOR, OUTSIDE, START

_SHARE = 0.3
"""The minimap's side, as a share of the view's shorter side."""
_MOST_CELLS = 19
_OPEN_DOOR, _OPEN_DOOR_COLOUR = 0, "#ecc995"  # no tile has that code
_PLAYER = START.tiles[0].look.colour


@cache
def _palette(tiles: Tileset) -> bytes:
    colours = [
        tiles.look(FLOOR.code if code in START.codes else code).colour for code in range(256)
    ]
    colours[_OPEN_DOOR] = _OPEN_DOOR_COLOUR
    return b"".join(bytes(ImageColor.getrgb(colour)) for colour in colours)


def draw_minimap(view: Image.Image, level: Level, pose: Pose, open_doors: Collection[int]) -> None:
    room, grid = int(min(view.size) * _SHARE), level.grid
    cell = max(1, room // _MOST_CELLS)
    radius = min(_MOST_CELLS, room // cell) // 2
    window = Rect(int(pose.y), int(pose.x), 1, 1).grown(radius + 1)
    shown = window.clipped(grid.bounds)
    cells = Image.new("P", (window.width, window.height), OUTSIDE.code)
    part = Image.frombytes("P", (shown.width, shown.height), grid.cropped(shown).cells)
    cells.paste(part, (shown.left - window.left, shown.top - window.top))
    for row, column in (divmod(door, grid.width) for door in open_doors):
        if window.holds(row, column):
            cells.putpixel((column - window.left, row - window.top), _OPEN_DOOR)
    cells.putpalette(_palette(level.tiles))

    span, left, top = 2 * radius + 1, 0.5 + pose.x % 1, 0.5 + pose.y % 1
    box = left, top, left + span, top + span
    plan = cells.convert("RGB").resize((span * cell,) * 2, Image.Resampling.NEAREST, box)
    _draw_player(plan, pose, cell)
    view.paste(plan, (cell, cell))
    frame = cell - 1, cell - 1, cell + plan.width, cell + plan.height
    ImageDraw.Draw(view).rectangle(frame, outline=OUTSIDE.look.colour)


def _draw_player(plan: Image.Image, pose: Pose, cell: int) -> None:
    def point(ahead: float, right: float) -> tuple[float, float]:
        x, y = (ahead * a + right * r for a, r in zip(pose.ahead, pose.right, strict=True))
        return plan.width // 2 + round(x * cell), plan.height // 2 + round(y * cell)

    draw = ImageDraw.Draw(plan)
    if cell > 2:
        draw.polygon([point(0.8, 0), point(-0.6, 0.6), point(-0.3, 0), point(-0.6, -0.6)], _PLAYER)
    else:  # too small for an arrow
        draw.line([point(0, 0), point(1, 0)], "#9ccbf7")
        draw.point(point(0, 0), _PLAYER)
