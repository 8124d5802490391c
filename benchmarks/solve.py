"""The so_long solver: on real maps, against CP-SAT, with many collectibles, and on huge maps.

Also the generator, at the largest size.
"""

import csv
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import mapkit
from benchmarks.maps import make_map
from benchmarks.measure import MAPKIT, ROOT, Row, bounded, cost_of, faster, seconds_of, shown
from mapkit.core.parts import solver_of
from mapkit.tasks.load import Loader
from mapkit.tasks.solve import first_state


def real_maps(corpus):
    with open(corpus / "so_long.tsv", encoding="utf-8") as stream:
        rows = [row for row in csv.DictReader(stream, delimiter="\t") if row["errors"] == "-"]
    proven, excess = 0, 0
    for row in rows:
        solution = mapkit.solve(mapkit.load(corpus / "so_long" / row["file"], game="so_long"))
        assert int(row["lower_bound"]) <= solution.length, row["file"]
        assert solution.lower_bound <= int(row["best_known"]), row["file"]
        proven += solution.optimal
        excess = max(excess, solution.length / int(row["best_known"]) - 1)
    yield Row("Real maps proven within 10 s", f"{proven} of {len(rows)}", "≥ 342", proven >= 342)
    yield Row(
        "Real maps: the most over the best known route", f"{excess:.1%}", "≤ 1%", excess <= 0.01
    )


def against_cp_sat(scratch, kind):
    ours, theirs = [], []
    for seed in range(9):
        path = scratch / "map.ber"
        path.write_bytes(make_map(kind, 61, 61, 100, seed))
        level, routes = Loader().load(str(path)).level, []
        search = solver_of(level.game).routes(first_state(level), time.monotonic() + 10)
        ours.append(seconds_of(lambda routes=routes, search=search: routes.extend(search)))
        # OR-Tools brings its own HiGHS, which cannot share a process with highspy's.
        command = [sys.executable, ROOT / "benchmarks/baselines/cp_sat.py", path]
        length, seconds = json.loads(
            subprocess.run(command, capture_output=True, check=True).stdout
        )
        assert routes[-1].optimal
        assert length in (len(routes[-1].steps), None)
        theirs.append(seconds)
    what = f"100 collectibles on 61×61 {kind}: the median proof, against CP-SAT"
    return faster(what, statistics.median(ours), statistics.median(theirs), 8)


def huge_jobs(scratch):
    for kind in ("open", "random walls"):
        path = scratch / "room.ber"
        path.write_bytes(make_map(kind, 1400, 1400, 60))
        cost = cost_of(*MAPKIT, "solve", path, "--time-limit", 2)  # fails without a route
        # No memory is shown: the search runs in a worker, which the meter does not see.
        what = f"A route on 1400×1400 {kind}, 60 collectibles, `--time-limit 2`"
        yield Row(what, shown(cost.seconds), "< 30 s", cost.seconds < 30)
    for style in ("rooms", "maze", "cave"):
        cost = cost_of(*MAPKIT, "generate", "--size", "4096x4096", "--style", style, "--seed", 1)
        yield bounded(f"`generate --size 4096x4096 --style {style}`", cost)


def run(scratch):
    yield from huge_jobs(scratch)
    if corpus := os.environ.get("MAPKIT_CORPUS"):
        yield from real_maps(Path(corpus))
    else:
        yield Row("Real maps", "not run: MAPKIT_CORPUS is not set")
    for kind in ("random walls", "open"):
        yield against_cp_sat(scratch, kind)
    for kind, side in (("random walls", 101), ("open", 201), ("random walls", 301), ("maze", 201)):
        solution = mapkit.solve(mapkit.loads(make_map(kind, side, side, 1000)))
        gap = solution.length / solution.lower_bound - 1
        yield Row(
            f"1,000 collectibles on {side}×{side} {kind}: over the bound in 10 s",
            f"{gap:.2%}",
            "≤ 2%",
            gap <= 0.02,
        )
