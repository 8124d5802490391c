"""so_long's examples for `mapkit rules`."""

from mapkit.core.rule import Sample, Samples

_GOOD = "1111111\n1P0C001\n10110E1\n1111111\n"

SAMPLES = Samples(
    Sample(_GOOD),
    {
        "extension": Sample(_GOOD, filename="map.txt"),
        "hidden-name": Sample(_GOOD, filename=".ber"),
        "empty-file": Sample(""),
        "encoding": Sample("\ufeff" + _GOOD),
        "line-endings": Sample(_GOOD.replace("\n", "\r\n")),
        "blank-line": Sample("1111111\n1P0C001\n\n10110E1\n1111111\n"),
        "whitespace": Sample("1111111\n  1P0C001\n10110E1\n1111111\n"),
        "letter-case": Sample("1111111\n1P0c001\n10110E1\n1111111\n"),
        "not-rectangular": Sample("1111111\n1P0C001\n10110E1\n111111\n"),
        "unknown-tile": Sample("1111111\n1P0C0O1\n10110E1\n1111111\n"),
        "too-small": Sample("11111\n1PCE1\n"),
        "open-border": Sample("1111011\n1P0C001\n10110E1\n1111111\n"),
        "missing-piece": Sample("1111111\n1P00001\n10110E1\n1111111\n"),
        "extra-piece": Sample("1111111\n1P0C001\n1P110E1\n1111111\n"),
        "unreachable": Sample("1111111\n1P0C101\n10110E1\n1111111\n"),
        "spawn-distance": Sample("1111111\n1P0C001\n1E11001\n1111111\n", {"spawn-distance": 3}),
        "exit-in-the-way": Sample("1111111\n1P0E001\n10110C1\n1111111\n"),
        "enemy-in-the-way": Sample("1111111\n1PXC001\n10110E1\n1111111\n", {"enemies": "X"}),
        "larger-than-screen": Sample(
            "111111111111\n1P0C000000E1\n111111111111\n", {"screen": "320x200"}
        ),
    },
)
