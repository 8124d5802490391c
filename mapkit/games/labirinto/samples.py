"""Labirinto's examples for `mapkit rules`."""

from mapkit.core.rule import Sample, Samples

_GOOD = """\
1..T..T..2
.T...F..T.
...T..T...
.F..T...F.
T..T..T..T
....G.....
.T....T.T.
...T.F....
.T....T...
....T...T.
"""
_DOOMED = "1TTTT....2\nTTTTT.....\nTTTTT.....\nTTTTT.....\nTTTTT.....\nT....G....\n"

SAMPLES = Samples(
    Sample(_GOOD),
    {
        "empty-file": Sample(""),
        "not-rectangular": Sample(_GOOD.replace("....G.....", "....G....")),
        "unknown-tile": Sample(_GOOD.replace("....G.....", "....G...#.")),
        "wrong-size": Sample(_GOOD + "..........\n"),
        "missing-piece": Sample(_GOOD.replace("G", ".")),
        "extra-piece": Sample(_GOOD.replace("....G.....", "....G..G..")),
        "misplaced-piece": Sample(_GOOD.replace("..2", "2..")),
        "unwinnable": Sample(_DOOMED.replace("1TTTT.", "1TTTTT") + "..........\n" * 4),
        "unfair-start": Sample(_GOOD.replace("....G.....", "G.........")),
    },
)
