"""`mapkit validate`: start-up, many small maps, and huge ones."""

import mapkit
from benchmarks.maps import KINDS, make_map
from benchmarks.measure import (
    MAPKIT,
    Row,
    at_most,
    baseline,
    compare,
    faster,
    megabytes,
    seconds_of,
)


def folder_of(scratch, name, maps):
    folder = scratch / name
    folder.mkdir()
    for number, text in enumerate(maps):
        (folder / f"{number}.ber").write_bytes(text)
    return folder


def run(scratch):
    small = folder_of(scratch, "one", [make_map("random walls", 30, 15, 5)]) / "0.ber"
    ours, base = compare([*MAPKIT, "validate", small], [*baseline("do_nothing"), small], 21)
    yield at_most(
        "One small map, CPU time, against a Typer command that does nothing",
        ours.cpu,
        base.cpu,
        1.25,
    )

    many = folder_of(
        scratch, "many", (make_map("random walls", 30, 15, 5, seed) for seed in range(10_000))
    )
    ours, base = compare([*MAPKIT, "validate", many], [*baseline("plain_bfs"), many], 5)
    yield at_most(
        "10,000 maps of 30×15, against reading each and a BFS", ours.seconds, base.seconds, 2.5
    )

    peak, growth = 0, 0
    for kind in KINDS:
        huge = folder_of(scratch, kind, [make_map(kind, 4096, 4096, 100)])
        ours, base = compare([*MAPKIT, "validate", huge], [*baseline("plain_bfs"), huge], 3)
        yield faster(
            f"4096×4096 {kind}, the whole command, against a BFS", ours.seconds, base.seconds, 6
        )
        tenth = folder_of(scratch, f"{kind} tenth", [make_map(kind, 1295, 1295, 100)])
        large, little = (
            min(seconds_of(lambda: mapkit.validate(folder / "0.ber")) for _ in range(7))  # noqa: B023
            for folder in (huge, tenth)
        )
        peak, growth = max(peak, ours.megabytes), max(growth, large / little)
    yield Row("4096×4096, the most memory", megabytes(peak), "< 600 MB", peak < 600)
    yield Row(
        "Ten times the cells, start-up aside, the worst kind",
        f"{growth:.1f}× the time",
        "≤ 12×",
        growth <= 12,
    )
