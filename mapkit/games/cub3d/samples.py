"""cub3D's examples for `mapkit rules`."""

import os
import re

from mapkit.core.rule import Sample, Samples

_HEADER = "NO north.xpm\nSO south.xpm\nWE west.xpm\nEA east.xpm\nF 96,88,80\nC 140,180,220\n\n"
_MAP = "  11111\n111000111\n1000N0001\n111111111\n"
_GOOD = _HEADER + _MAP
_CHECKED = {"check-textures": True}


def _with(old: str, new: str) -> Sample:
    return Sample(_GOOD.replace(old, new, 1))


SAMPLES = Samples(
    Sample(_GOOD),
    {
        "extension": Sample(_GOOD, filename="scene.txt"),
        "hidden-name": Sample(_GOOD, filename=".cub"),
        "empty-file": Sample(""),
        "encoding": Sample("\ufeff" + _GOOD),
        "line-endings": Sample(_GOOD.replace("\n", "\r\n")),
        "unknown-element": _with("WE ", "WA "),
        "missing-element": _with("WE west.xpm\n", ""),
        "duplicate-element": _with("F ", "NO brick.xpm\nF "),
        "bad-path": _with("south.xpm", "south.xpm brick.xpm"),
        "bad-colour": _with("180", "280"),
        "bad-resolution": Sample(f"R 1280\nS barrel.xpm\n{_GOOD}", {"subject": "old"}),
        "missing-texture": Sample(re.sub(r"\w+\.xpm", "gone.xpm", _GOOD), _CHECKED),
        "bad-texture": Sample(re.sub(r"\w+\.xpm", os.devnull, _GOOD), _CHECKED),
        "texture-extension": _with("east.xpm", "east.jpg"),
        "loose-syntax": _with("F 96", "F +96"),
        "no-map": Sample(_HEADER),
        "map-not-last": Sample(_GOOD.replace("F 96,88,80\n", "") + "F 96,88,80\n"),
        "blank-line": _with("1000N", "\n1000N"),
        "whitespace": _with("0001\n", "0001\t\n"),
        "unknown-tile": _with("N0001", "N0X01"),
        "missing-piece": _with("0N0", "000"),
        "extra-piece": _with("N000", "N00E"),
        "open-map": _with("  11111", "  11 11"),
        "diagonal-gap": _with("  11111", "   1111"),
    },
)
