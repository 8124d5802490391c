"""What the player sees: textured walls between a plain ceiling and floor, objects, a minimap."""

import math
from collections.abc import Collection
from functools import cache

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from mapkit.core.engine import Size
from mapkit.core.grid import Rect
from mapkit.core.level import Level
from mapkit.core.tiles import Tileset
from mapkit.games.cub3d.pose import Pose
from mapkit.games.cub3d.rays import Floats, Hits, cast
from mapkit.games.cub3d.surfaces import Pixels, Surfaces, surfaces_of
from mapkit.games.cub3d.tiles import FLOOR, OUTSIDE, START

HALF_SCREEN = 0.66
"""Half the width of the view at a depth of one cell, which makes it 67 degrees wide."""

_NEAREST = 0.01
_BAND = 32_768
"""How many pixels are worked on at once: few enough to stay in the processor's cache."""
_OBJECT_RANGE = 40
_NEAREST_OBJECT = 0.2
_MOST_OBJECTS = 200
_SIGHT, _SIGHT_LINES = 64, 97

_MINIMAP_SHARE = 0.3
"""The minimap's side, as a share of the view's shorter side."""
_MINIMAP_CELLS = 19
_OPEN_DOOR, _OPEN_DOOR_COLOUR = 0, "#ecc995"  # no tile has that code
_PLAYER = START.tiles[0].look.colour


def render(level: Level, pose: Pose, size: Size, open_doors: Collection[int] = ()) -> Image.Image:
    width, height = size
    scale = width / 2 / HALF_SCREEN  # a wall's height in pixels, at a depth of one cell
    aside = (np.arange(width) + 0.5 - width / 2) / scale
    # Rays stop at the depth where a wall is less than a pixel tall.
    hits = cast(level, (pose.x, pose.y), _rays(pose, aside), scale + 1, open_doors)
    surfaces = surfaces_of(level)
    frame = _walls(surfaces, hits, scale, height)
    if surfaces.objects:
        _draw_objects(frame, level, pose, hits.depth, scale)
    return Image.frombytes("RGB", size, frame.data, "raw", "RGBX")


def sight_lines(level: Level, pose: Pose, open_doors: Collection[int]) -> list[tuple[float, float]]:
    """The points on the map at which some evenly spread rays of the view end."""
    across, down = rays = _rays(pose, np.linspace(-HALF_SCREEN, HALF_SCREEN, _SIGHT_LINES))
    depth = np.minimum(cast(level, (pose.x, pose.y), rays, _SIGHT, open_doors).depth, _SIGHT)
    return list(
        zip((pose.x + depth * across).tolist(), (pose.y + depth * down).tolist(), strict=True)
    )


def _rays(pose: Pose, aside: Floats) -> tuple[Floats, Floats]:
    (ahead_x, ahead_y), (right_x, right_y) = pose.ahead, pose.right
    return ahead_x + aside * right_x, ahead_y + aside * right_y


def _walls(surfaces: Surfaces, hits: Hits, scale: float, height: int) -> Pixels:
    """Draw walls, ceiling and floor. Each pixel is one look-up in the atlas."""
    atlas, texture = surfaces.atlas, surfaces.texture_at[hits.code, hits.heading]
    wide, tall = atlas.widths[texture], atlas.heights[texture]
    column = np.minimum((hits.across * wide).astype(np.intp), wide - 1)
    tops = (atlas.starts[texture] + column * (tall + 2)).astype(np.intp, copy=False)
    depth = np.clip(hits.depth, _NEAREST, 4 * scale)
    steps, middles, bottoms = (
        values.astype(np.float32) for values in (tall * depth / scale, tall / 2 + 1, tall + 1)
    )
    below_horizon = (np.arange(height, dtype=np.float32) + (0.5 - height / 2))[:, None]

    frame = np.empty((height, len(depth)), "<u4")
    first = max(0, math.floor(height / 2 - scale / depth.min() / 2))
    frame[:first], frame[height - first :] = atlas.pixels[0], atlas.pixels[-1]
    rows = max(1, _BAND // len(depth))
    for top in range(first, height - first, rows):
        band = slice(top, min(top + rows, height - first))
        down = below_horizon[band] * steps
        down += middles
        np.minimum(np.maximum(down, 0, out=down), bottoms, out=down)
        index = down.astype(np.intp)
        index += tops
        atlas.pixels.take(index, out=frame[band], mode="clip")
    return frame


def _draw_objects(frame: Pixels, level: Level, pose: Pose, walls: Floats, scale: float) -> None:
    """Draw objects as billboards of a cell's size, furthest first, wherever no wall is nearer."""
    grid, sprites, width = level.grid, surfaces_of(level).objects, len(walls)
    reach = math.ceil(min(_OBJECT_RANGE, 1.25 * walls.max()))
    window = Rect(int(pose.y), int(pose.x), 1, 1).grown(reach).clipped(grid.bounds)
    codes = np.frombuffer(grid.cells, np.uint8).reshape(grid.height, grid.width)[window.slices]
    rows, columns = np.nonzero(np.isin(codes, list(sprites)))
    x, y = columns + (window.left + 0.5 - pose.x), rows + (window.top + 0.5 - pose.y)
    depths, asides = (x * way[0] + y * way[1] for way in (pose.ahead, pose.right))
    in_view = (depths > _NEAREST_OBJECT) & (np.abs(asides) - 0.5 < depths * HALF_SCREEN)
    seen = []
    for index in sorted(np.flatnonzero(in_view), key=depths.__getitem__):
        side = scale / depths[index]
        across, texels = _covered_pixels(width / 2 + asides[index] * side, side, width)
        if (shows := walls[across] > depths[index]).any():
            seen.append((sprites[codes[rows[index], columns[index]]], side, across, texels, shows))
        if len(seen) == _MOST_OBJECTS:
            break
    for sprite, side, across, texels, shows in reversed(seen):
        down, lines = _covered_pixels(len(frame) / 2, side, len(frame))
        tall, wide = sprite.shape
        pixels = sprite[(lines * tall).astype(np.intp)].take((texels * wide).astype(np.intp), 1)
        np.copyto(frame[down, across], pixels, where=(pixels >= 1 << 31) & shows)


def _covered_pixels(middle: float, side: float, limit: int) -> tuple[slice, Floats]:
    """The pixels within `side` around `middle`, and how far along each is, from 0 to under 1."""
    start = middle - side / 2
    first, stop = (min(limit, max(0, math.ceil(edge - 0.5))) for edge in (start, start + side))
    return slice(first, stop), np.minimum((np.arange(first, stop) + 0.5 - start) / side, 0.99999)


@cache
def _palette(tiles: Tileset) -> bytes:
    colours = [
        tiles.look(FLOOR.code if code in START.codes else code).colour for code in range(256)
    ]
    colours[_OPEN_DOOR] = _OPEN_DOOR_COLOUR
    return b"".join(bytes(ImageColor.getrgb(colour)) for colour in colours)


def draw_minimap(view: Image.Image, level: Level, pose: Pose, open_doors: Collection[int]) -> None:
    """Draw the map around the player in a corner of the view, with north up."""
    room, grid = int(min(view.size) * _MINIMAP_SHARE), level.grid
    cell = max(1, room // _MINIMAP_CELLS)
    radius = min(_MINIMAP_CELLS, room // cell) // 2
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
