"""The default textures, used where a file is not found. Each wall has its own colour and letter."""

from functools import cache

from PIL import Image, ImageDraw

from mapkit.core.chance import Chance
from mapkit.games.cub3d.tiles import OBJECT_COLOURS
from mapkit.render.shared_art import DARK_WOOD, GOLD, INK, WOOD, shade

SIDE = 64

_LETTERS = {
    "N": "#...#/##..#/##..#/#.#.#/#..##/#..##/#...#",
    "S": ".####/#..../#..../.###./....#/....#/####.",
    "W": "#...#/#...#/#...#/#.#.#/#.#.#/##.##/#...#",
    "E": "#####/#..../#..../####./#..../#..../#####",
}
_WALLS = {  # the colour, and the width and height of a block
    "NO": ("#a8493a", 16, 8),
    "SO": ("#4f8a55", 32, 16),
    "WE": ("#c39a4a", 8, 64),
    "EA": ("#4a6fb0", 16, 16),
}


def masonry(colour: str, width: int, height: int) -> Image.Image:
    """A seamless texture of bevelled blocks. Blocks wider than tall are staggered like bricks."""
    image, chance = Image.new("RGBA", (SIDE, SIDE), shade(colour, -0.55)), Chance(0)
    for top in range(0, SIDE, height):
        course = Image.new("RGBA", (SIDE, height))
        draw = ImageDraw.Draw(course)
        for left in range(0, SIDE, width):
            own = shade(colour, chance.between(-2, 2) * 0.05)
            right, bottom = left + width - 2, height - 2
            draw.rectangle((left, 0, right, bottom), shade(own, -0.2))
            draw.rectangle((left, 0, right - 1, bottom - 1), shade(own, 0.18))
            draw.rectangle((left + 1, 1, right - 1, bottom - 1), own)
            for _ in range(width * height // 24):
                speck = chance.between(left + 1, right - 1), chance.between(1, bottom - 1)
                draw.point(speck, shade(own, chance.pick((-0.1, 0.08))))
        is_staggered = width > height and top // height % 2 == 1
        shift = width // 2 if is_staggered else 0
        for left in (shift, shift - SIDE):
            image.paste(course, (left, top), course)
    return image


@cache
def wall(identifier: str) -> Image.Image:
    image = masonry(*_WALLS[identifier])
    draw = ImageDraw.Draw(image)
    draw.rectangle((23, 21, 40, 42), "#f1ead8", INK)
    for y, row in enumerate(_LETTERS[identifier[0]].split("/")):
        for x in (x for x, dot in enumerate(row) if dot == "#"):
            draw.rectangle((27 + 2 * x, 25 + 2 * y, 28 + 2 * x, 26 + 2 * y), INK)
    return image


@cache
def door() -> Image.Image:
    image = masonry(WOOD, 8, SIDE)
    draw = ImageDraw.Draw(image)
    for top in (10, 48):
        draw.rectangle((0, top, SIDE, top + 5), "#4b4f63")
        draw.point([(x, top + 2) for x in range(4, SIDE, 8)], "#b9bfd0")
    draw.rectangle((0, 0, SIDE - 1, SIDE - 1), outline=DARK_WOOD, width=2)
    draw.ellipse((52, 28, 59, 35), outline=GOLD, width=2)
    return image


@cache
def gem(kind: int) -> Image.Image:
    """The texture of an object: a gem on a stand, with a transparent background."""
    colour, image = OBJECT_COLOURS[kind % len(OBJECT_COLOURS)], Image.new("RGBA", (SIDE, SIDE))
    draw = ImageDraw.Draw(image)
    draw.rectangle((26, 53, 37, 63), "#8d92a3", INK)
    draw.rectangle((23, 50, 40, 53), "#b9bfd0", INK)
    draw.polygon([(27, 29), (36, 29), (42, 36), (32, 48), (31, 48), (21, 36)], colour, INK)
    draw.polygon([(28, 30), (35, 30), (39, 35), (24, 35)], shade(colour, 0.4))
    draw.polygon([(35, 37), (39, 37), (32, 46)], shade(colour, -0.25))
    return image
