"""The icons of the toolbar and the palette, drawn in the theme's colours."""

import math

from PIL import Image

from mapkit.core.art import Pen, Point
from mapkit.render.pen import draw_sprite
from mapkit.render.shared_art import mirrored

_STROKE = 8


def _loop(*points: Point) -> list[Point]:
    return [*points, points[0]]


def _square(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return _loop((left, top), (right, top), (right, bottom), (left, bottom))


def _ring(x: float, y: float, radius: float) -> list[Point]:
    return [
        (x + radius * math.cos(n * math.pi / 12), y + radius * math.sin(n * math.pi / 12))
        for n in range(25)
    ]


def _turned(lines: list[list[Point]]) -> list[list[Point]]:
    return [[(y, x) for x, y in line] for line in lines]


def _corners(reach: float) -> list[list[Point]]:
    return [
        [(x + dx * reach, y), (x, y), (x, y + dy * reach)]
        for x, dx in ((14, 1), (86, -1))
        for y, dy in ((14, 1), (86, -1))
    ]


_UNDO: list[list[Point]] = [
    [(36, 18), (16, 38), (36, 58)],
    [(16, 38), (62, 38), (76, 43), (84, 54), (84, 66), (76, 77), (62, 82), (44, 82)],
]
_DASHES: list[list[Point]] = [[(46, y), (54, y)] for y in (14, 86)]
_RULES: list[list[Point]] = [[(x, 14), (x, 86)] for x in (38, 62)]
_LENS: list[list[Point]] = [_ring(43, 43, 29), [(65, 65), (87, 87)], [(31, 43), (55, 43)]]
_MIRROR: list[list[Point]] = [
    [(50, 10), (50, 90)],
    _loop((34, 28), (34, 72), (10, 72)),
    _loop((66, 28), (66, 72), (90, 72)),
]

_LINES: dict[str, list[list[Point]]] = {
    "new": [
        _loop((22, 10), (58, 10), (80, 32), (80, 90), (22, 90)),
        [(51, 46), (51, 72)],
        [(38, 59), (64, 59)],
    ],
    "open": [
        [(80, 42), (80, 30), (46, 30), (38, 18), (10, 18), (10, 82)],
        _loop((10, 82), (24, 44), (92, 44), (78, 82)),
    ],
    "save": [
        _loop((14, 14), (70, 14), (86, 30), (86, 86), (14, 86)),
        _square(32, 56, 68, 86),
        [(32, 14), (32, 34), (58, 34)],
    ],
    "undo": _UNDO,
    "redo": [mirrored(line) for line in _UNDO],
    "brush": [_loop((14, 86), (19, 63), (69, 13), (87, 31), (37, 81)), [(58, 25), (75, 42)]],
    "eraser": [
        _loop((10, 62), (56, 16), (88, 48), (50, 86), (34, 86)),
        [(30, 42), (62, 74)],
        [(50, 86), (86, 86)],
    ],
    "bucket": [
        _loop((42, 18), (74, 50), (42, 82), (10, 50)),
        [(12, 52), (72, 52)],
        [(42, 18), (32, 8)],
        _loop((86, 68), (91, 83), (86, 87), (81, 83)),
    ],
    "line": [[(26, 74), (74, 26)], _ring(19, 81, 7), _ring(81, 19, 7)],
    "rectangle": [_square(14, 22, 86, 78)],
    "filled-rectangle": [_square(14, 22, 86, 78)],
    "select": _corners(12) + _DASHES + _turned(_DASHES),
    "mirror-left-right": _MIRROR,
    "mirror-top-bottom": _turned(_MIRROR),
    "zoom-in": [*_LENS, *_turned(_LENS[-1:])],
    "zoom-out": _LENS,
    "fit": [*_corners(20), _square(38, 38, 62, 62)],
    "grid": [_square(14, 14, 86, 86), *_RULES, *_turned(_RULES)],
    "route": [
        _ring(20, 80, 8),
        [(30, 80), (78, 80), (78, 52), (24, 52), (24, 24), (84, 24)],
        [(72, 11), (85, 24), (72, 37)],
    ],
    "up": [[(50, 86), (50, 16)], [(22, 44), (50, 16), (78, 44)]],
    "tick": [[(12, 54), (38, 80), (88, 22)]],
    "folder": [_loop((10, 20), (38, 20), (48, 32), (90, 32), (90, 82), (10, 82))],
    "file": [_loop((22, 10), (58, 10), (80, 32), (80, 90), (22, 90))],
    "stamp": [
        _loop((16, 58), (40, 58), (36, 14), (64, 14), (60, 58), (84, 58), (84, 72), (16, 72)),
        [(16, 88), (84, 88)],
    ],
    "run": [_square(10, 18, 90, 82), [(28, 38), (42, 50), (28, 62)], [(52, 64), (70, 64)]],
    "play": [_loop((28, 18), (82, 50), (28, 82))],
    "wall": [[(14, 86), (14, 14), (86, 14), (86, 86), (62, 86)], [(14, 50), (50, 50), (50, 38)]],
    "solid": [_square(20, 20, 80, 80)],
    "start": [_ring(50, 50, 38), _loop((42, 36), (64, 50), (42, 64))],
    "flag": [[(24, 90), (24, 12)], [(24, 16), (82, 16), (68, 36), (82, 56), (24, 56)]],
    "turn": [_ring(50, 52, 34)[2:22], [(78, 10), (78, 32), (56, 32)]],
    "enclose": [_square(12, 12, 88, 88), _square(34, 34, 66, 66)],
}
_FILLED = ("filled-rectangle", "play", "folder", "solid")


def icon(name: str, colour: str, size: int) -> Image.Image:
    def draw(pen: Pen) -> None:
        for line in _LINES[name]:
            pen.line(line, colour, _STROKE)
            if name in _FILLED:
                pen.shape(line, colour)

    return draw_sprite(draw, size)
