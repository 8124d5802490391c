"""`mapkit validate`: start-up, many small maps, huge ones and untidy ones; a huge repair."""

import shutil
import sys
from itertools import islice, product
from statistics import median

import mapkit
from benchmarks.maps import KINDS, ROOMY_KINDS, make_map
from benchmarks.measure import (
    MAPKIT,
    Row,
    at_most,
    baseline,
    bounded,
    compare,
    compiled_baseline,
    cost_of,
    faster,
    in_turn,
    megabytes,
    seconds_of,
)


def folder_of(scratch, name, maps):
    folder = scratch / name
    folder.mkdir()
    for number, text in enumerate(maps):
        (folder / f"{number}.ber").write_bytes(text)
    return folder


def against_c(kind, path, small, c_flood):
    """Start-up is the whole command on a small map, so a library loaded for a huge one counts."""
    validate = [*MAPKIT, "validate"]
    ours, start_up, base = in_turn([[*validate, path], [*validate, small], [*c_flood, path]], 9)
    what = f"4096×4096 {kind}, CPU time less start-up, against a flood fill in C"
    row = at_most(what, ours.cpu - start_up.cpu, base.cpu, 1.2)
    return row if kind in ROOMY_KINDS else Row(what, row.measured)


def untidy_rows(scratch):
    """What a space after each row adds. A limit is a quarter of the first release's ratio."""
    equal = [b"0" * 14] * 1_000_000
    different = map(bytes, islice(product(b"01C", repeat=14), 1_000_000))
    wall, first = b"1" * 16, b"1PCE" + b"0" * 11 + b"1"
    tidy, untidy = scratch / "tidy.ber", scratch / "untidy.ber"
    for name, rows, limit in (("equal", equal, 0.46), ("all different", different, 1.33)):
        lines = [wall, first, *(b"1%s1" % row for row in rows), wall, b""]
        tidy.write_bytes(b"\n".join(lines))
        untidy.write_bytes(b" \n".join(lines))
        validate = [*MAPKIT, "validate"]
        commands = [[*validate, untidy], [*validate, tidy], [*baseline("plain_lines"), untidy]]
        ours, clean, base = in_turn(commands, 5, statuses=(0, 1))
        what = f"A million untidy rows, {name}: CPU time over tidy ones, against a plain loop"
        yield at_most(what, ours.cpu - clean.cpu, base.cpu, limit)


def border_of_collectibles(scratch):
    path, edge, inside = scratch / "border.ber", "C" * 316, "C" + "0" * 314 + "C"
    path.write_text("\n".join([edge, "CPE" + inside[3:], *[inside] * 313, edge, ""]))
    cost = cost_of(*MAPKIT, "fix", "--repair", path)
    assert mapkit.validate(path).valid
    return bounded("`fix --repair` on 316×316 with a border of collectibles", cost)


def with_blocks(scratch, many):
    """The same maps under two files: one with no block, one with 20 of the usual kinds."""
    patterns = ["*{0}.ber", "maps/{0}*.ber", "invalid{0}/", "**/bonus{0}/**"]
    blocks = [
        f'[[files]]\nmatch = ["{pattern.format(number)}", "*_{number}.ber"]\n'
        f'set = {{ enemies = "{"XYZMN"[number]}" }}\nignore = ["hidden-name"]\n'
        for pattern in patterns
        for number in range(5)
    ]
    for name, lines in (("blocks", blocks), ("no blocks", [])):
        shutil.copytree(many, scratch / name / "maps")
        (scratch / name / "mapkit.toml").write_text("\n".join(["version = 1", *lines]))
    ours, base = compare(*([*MAPKIT, "validate", scratch / n] for n in ("blocks", "no blocks")), 9)
    return at_most(
        "The same with 20 `[[files]]` blocks, CPU time, against none", ours.cpu, base.cpu, 1.15
    )


def broken_maps(scratch):
    """Each broken map is the valid one with a hole in its border."""
    maps = [make_map("random walls", 30, 15, 5, seed) for seed in range(2_000)]
    holed = (text[:5] + b"0" + text[6:] for text in maps)
    folders = folder_of(scratch, "broken", holed), folder_of(scratch, "sound", maps)
    commands = [[*MAPKIT, "validate", "--format", "concise", folder] for folder in folders]
    ours, base = in_turn(commands, 7, statuses=(0, 1))
    what = "2,000 broken maps with `--format concise`, CPU time, against valid ones"
    return at_most(what, ours.cpu, base.cpu, 1.2)


_WITHOUT_UNDO = """
import contextlib, mapkit.cli, mapkit.tasks.undo
mapkit.tasks.undo.Journal.keeping = lambda journal, files: contextlib.nullcontext()
mapkit.cli.main()
"""


def keeping_old_bytes(scratch):
    """Wall-clock time, since the waits for the disk are a part of the cost."""
    maps = [make_map("random walls", 30, 15, 5, seed) + b"\n\n" for seed in range(1_000)]
    kept, bare = [], []
    for _ in range(7):
        for costs, program in ((kept, MAPKIT), (bare, [sys.executable, "-c", _WITHOUT_UNDO])):
            folder = folder_of(scratch, "to fix", maps)
            costs.append(cost_of("env", f"MAPKIT_DATA={scratch}", *program, "fix", folder).seconds)
            shutil.rmtree(folder)
    assert len(list((scratch / "undo").glob("*.jsonl"))) == len(kept)
    what = "`fix` of 1,000 maps, against the same with no old bytes kept"
    return at_most(what, median(kept), median(bare), 1.2)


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

    yield with_blocks(scratch, many)
    yield broken_maps(scratch)
    yield keeping_old_bytes(scratch)

    peak, growth, c_flood = 0, 0, compiled_baseline("flood", scratch)
    for kind in KINDS:
        huge = folder_of(scratch, kind, [make_map(kind, 4096, 4096, 100)])
        ours, base = compare([*MAPKIT, "validate", huge], [*baseline("plain_bfs"), huge], 3)
        yield faster(
            f"4096×4096 {kind}, the whole command, against a BFS", ours.seconds, base.seconds, 6
        )
        yield against_c(kind, huge / "0.ber", small, c_flood)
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
    yield from untidy_rows(scratch)
    yield border_of_collectibles(scratch)
