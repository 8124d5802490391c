"""Dash's examples, for `mapkit rules` and for the tests that run over every game."""

from mapkit.core.rule import Sample, Samples

_GOOD = "moves 6\nWWWWWWW\nWR_W__W\nW____YW\nWWWWWWW\n"

SAMPLES = Samples(
    Sample(_GOOD),
    {
        "bad-header": Sample(_GOOD.replace("6", "six")),
        "unknown-tile": Sample(_GOOD.replace("R_", "R?")),
        "too-small": Sample("moves 6\nWRYW\n"),
        "open-border": Sample(_GOOD.replace("YW", "Y_")),
        "missing-piece": Sample(_GOOD.replace("Y", "_")),
        "extra-piece": Sample(_GOOD.replace("R_", "RR")),
    },
)
