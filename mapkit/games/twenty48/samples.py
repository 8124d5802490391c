"""2048's examples for `mapkit rules`."""

from mapkit.core.rule import Sample, Samples

_GOOD = "2 . . 4\n. 8 . .\n. . . .\n. . 2 .\n"

SAMPLES = Samples(
    Sample(_GOOD),
    {
        "empty-file": Sample(""),
        "not-rectangular": Sample(_GOOD.replace(". 8 . .", ". 8 .")),
        "unknown-tile": Sample(_GOOD.replace("8", "6")),
        "wrong-size": Sample(_GOOD + ". . . .\n"),
        "no-moves": Sample("2 4 2 4\n4 2 4 2\n2 4 2 4\n4 2 4 2\n"),
    },
)
