"""A-Maze-ing's examples for `mapkit rules`."""

from mapkit.core.rule import Sample, Samples

_GOOD = "D513\n956A\nC57E\n\n0,0\n3,2\nEEESS\n"
_WITH_LOOP = "D513\n952A\nC546\n\n0,0\n3,2\nEEESS\n"
_CONFIG = "WIDTH=4\nHEIGHT=3\nENTRY=0,0\nEXIT=3,2\nOUTPUT_FILE=maze.txt\nPERFECT=True\n"
_COMB = "9111111113\n" + "AAAAAAAAAA\n" * 5 + "EEEEEEEEEE\n\n0,0\n9,6\nEEEEEEEEESSSSSS\n"


def _changed(old: str, new: str, text: str = _GOOD) -> Sample:
    return Sample(text.replace(old, new, 1))


SAMPLES = Samples(
    Sample(_GOOD),
    {
        "empty-file": Sample(""),
        "bad-config": Sample(_CONFIG.replace("3,2", "4,3"), filename="config.txt"),
        "not-rectangular": _changed("956A", "956"),
        "unknown-tile": _changed("956A", "95GA"),
        "bad-footer": _changed("0,0", "(0, 0)"),
        "one-sided-wall": _changed("C57E", "C55E"),
        "open-border": _changed("D513", "5513"),
        "bad-endpoint": _changed("3,2", "2,3"),
        "unreachable": _changed("D513\n956A", "D553\n957A"),
        "open-area": Sample("9113\n8002\nC446\n\n0,0\n3,2\nEEESS\n"),
        "not-perfect": Sample(_WITH_LOOP, {"perfect": "true"}),
        "wrong-path": _changed("EEESS", "EESES"),
        "long-path": _changed("EEESS", "EESWWSEEE", _WITH_LOOP),
        "no-42": Sample(_COMB),
        "not-a-board": Sample(_GOOD, {"perfect": "false"}),
        "final-newline": Sample(_GOOD.rstrip()),
        "line-endings": Sample(_GOOD.replace("\n", "\r\n")),
        "encoding": Sample("\ufeff" + _GOOD),
    },
)
