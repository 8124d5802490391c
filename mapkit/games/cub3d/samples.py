"""cub3D's examples for `mapkit rules`."""

import os
import re

from mapkit.core.rule import Sample, Samples

_HEADER = "NO north.xpm\nSO south.xpm\nWE west.xpm\nEA east.xpm\nF 96,88,80\nC 140,180,220\n\n"
_MAP = "  11111\n111000111\n1000N0001\n111111111\n"
_SCENE = _HEADER + _MAP
_GOOD = Sample(_SCENE)
_CHECKED = {"check-textures": True}

SAMPLES = Samples(
    _GOOD,
    {
        "extension": Sample(_SCENE, filename="scene.txt"),
        "hidden-name": Sample(_SCENE, filename=".cub"),
        "empty-file": Sample(""),
        "encoding": Sample("\ufeff" + _SCENE),
        "line-endings": Sample(_SCENE.replace("\n", "\r\n")),
        "unknown-element": _GOOD.changed("WE ", "WA "),
        "missing-element": _GOOD.changed("WE west.xpm\n", ""),
        "duplicate-element": _GOOD.changed("F ", "NO brick.xpm\nF "),
        "bad-path": _GOOD.changed("south.xpm", "south.xpm brick.xpm"),
        "bad-colour": _GOOD.changed("180", "280"),
        "bad-resolution": Sample(f"R 1280\nS barrel.xpm\n{_SCENE}", {"subject": "old"}),
        "missing-texture": Sample(re.sub(r"\w+\.xpm", "gone.xpm", _SCENE), _CHECKED),
        "bad-texture": Sample(re.sub(r"\w+\.xpm", os.devnull, _SCENE), _CHECKED),
        "texture-extension": _GOOD.changed("east.xpm", "east.jpg"),
        "loose-syntax": _GOOD.changed("F 96", "F +96"),
        "no-map": Sample(_HEADER),
        "map-not-last": Sample(_SCENE.replace("F 96,88,80\n", "") + "F 96,88,80\n"),
        "blank-line": _GOOD.changed("1000N", "\n1000N"),
        "whitespace": _GOOD.changed("0001\n", "0001\t\n"),
        "unknown-tile": _GOOD.changed("N0001", "N0X01"),
        "missing-piece": _GOOD.changed("0N0", "000"),
        "extra-piece": _GOOD.changed("N000", "N00E"),
        "open-map": _GOOD.changed("  11111", "  11 11"),
        "diagonal-gap": _GOOD.changed("  11111", "   1111"),
    },
)
