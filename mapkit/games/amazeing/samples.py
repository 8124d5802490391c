"""A-Maze-ing's examples for `mapkit rules`."""

from mapkit.core.rule import Sample, Samples

_MAZE = "D513\n956A\nC57E\n\n0,0\n3,2\nEEESS\n"
_GOOD = Sample(_MAZE)
_WITH_LOOP = "D513\n952A\nC546\n\n0,0\n3,2\nEEESS\n"
_CONFIG = "WIDTH=4\nHEIGHT=3\nENTRY=0,0\nEXIT=3,2\nOUTPUT_FILE=maze.txt\nPERFECT=True\n"
_COMB = "9111111113\n" + "AAAAAAAAAA\n" * 5 + "EEEEEEEEEE\n\n0,0\n9,6\nEEEEEEEEESSSSSS\n"

SAMPLES = Samples(
    _GOOD,
    {
        "empty-file": Sample(""),
        "bad-config": Sample(_CONFIG.replace("3,2", "4,3"), filename="config.txt"),
        "not-rectangular": _GOOD.changed("956A", "956"),
        "unknown-tile": _GOOD.changed("956A", "95GA"),
        "bad-footer": _GOOD.changed("0,0", "(0, 0)"),
        "one-sided-wall": _GOOD.changed("C57E", "C55E"),
        "open-border": _GOOD.changed("D513", "5513"),
        "bad-endpoint": _GOOD.changed("3,2", "2,3"),
        "unreachable": _GOOD.changed("D513\n956A", "D553\n957A"),
        "open-area": Sample("9113\n8002\nC446\n\n0,0\n3,2\nEEESS\n"),
        "not-perfect": Sample(_WITH_LOOP, {"perfect": "true"}),
        "wrong-path": _GOOD.changed("EEESS", "EESES"),
        "long-path": Sample(_WITH_LOOP).changed("EEESS", "EESWWSEEE"),
        "no-42": Sample(_COMB),
        "not-a-board": Sample(_MAZE, {"perfect": "false"}),
        "final-newline": Sample(_MAZE.rstrip()),
        "line-endings": Sample(_MAZE.replace("\n", "\r\n")),
        "encoding": Sample("\ufeff" + _MAZE),
    },
)
