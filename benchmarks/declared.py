"""Declared games: the solver on real levels and at its limits, and checking beside so_long.

Microban: 153 of 155 levels were proven in 10 s each, all but 144 and 153, on 2 cores with Python
3.11. A plain A* over pushes, with dead squares and a freeze check, proves 141.
"""

import csv
import os
import shutil
import sys
import time
from pathlib import Path

import mapkit
from benchmarks.maps import make_map
from benchmarks.measure import (
    MAPKIT,
    RELEASE,
    Row,
    at_most,
    baseline,
    bounded,
    compare,
    cost_of,
    in_turn,
    release_command,
    shown,
)

GIB = 1 << 30
PLAIN = """
[games.plain]
extension = ".plain"
enclosed = "border"

[games.plain.tiles]
1 = { is = "solid" }
0 = { is = "floor" }
P = { is = "player" }
C = { is = "collect", count = "1.." }
E = { is = "exit", count = "1" }
"""
BOXES = """\
#########
#   #   #
# $ $ $ #
#  .#.  #
# $ . $ #
#  .@.  #
#########
"""
TABLES = """
[games.cs50]
short-rows = "floor"
other = "solid"
tiles = { A = { is = "player" }, B = { is = "exit" }, " " = { is = "floor" } }

[games.numbers]
extension = ".csv"
separator = ","
enclosed = "border"

[games.numbers.tiles]
7 = { is = "solid" }
-1 = { is = "floor" }
11 = { is = "player" }
120 = { is = "collect" }
8 = { is = "exit" }

[games.guarded]
like = "sokoban"
extension = ".guarded"
tiles.b = { is = "patrol", heading = "down" }
"""
# In this process, since the peak memory of a worker that is killed is not reported.
SEARCH = """
import sys, time, mapkit
from mapkit.core.parts import solver_of
from mapkit.tasks.load import Loader
from mapkit.tasks.solve import first_state
level = Loader().load(sys.argv[1]).level
try:
    for route in solver_of(level.game).routes(first_state(level), time.monotonic() + 600):
        assert not route.optimal
except mapkit.MapkitError as error:
    assert "memory" in str(error)
"""


def real_levels(corpus, scratch):
    shutil.copytree(corpus / "declared", scratch, dirs_exist_ok=True)
    with open(corpus / "declared.tsv", encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))
    proven, wrong, seconds = {}, 0, 0
    for row in rows:
        level = mapkit.load(scratch / row["file"], game=row["game"]).levels[int(row["level"]) - 1]
        started = time.perf_counter()
        try:
            solution = mapkit.solve(level, time_limit=10)
        except mapkit.MapkitError:
            solution = None
        seconds += (time.perf_counter() - started) * (row["game"] == "sokoban")
        is_proven, is_known = bool(solution and solution.optimal), row["fewest"] != "-"
        kind = "microban" if row["game"] == "sokoban" else "known" if is_known else "unknown"
        proven.setdefault(kind, []).append(is_proven)
        wrong += is_proven and is_known and solution.length != int(row["fewest"])
    count = {kind: f"{sum(found)} of {len(found)}" for kind, found in proven.items()}
    yield Row(
        "Microban levels proven within 10 s each",
        f"{count['microban']}, in {shown(seconds)} together",
        "≥ 140",
        sum(proven["microban"]) >= 140,
    )
    yield Row(
        "Pac-Man and CS50 with a known length, proven", count["known"], "all", all(proven["known"])
    )
    yield Row("The other Pac-Man layouts, proven", count["unknown"])
    yield Row("Proven lengths that differ from the known ones", str(wrong), "0", not wrong)
    validate = [*MAPKIT, "validate", scratch / "microban.xsb"]
    yield bounded("Validate Microban", cost_of(*validate))
    ignoring, searching = compare([*validate, "--ignore", "unwinnable"], validate, 3)
    what = "The same with `--ignore unwinnable`, CPU time, against without"
    yield at_most(what, ignoring.cpu, searching.cpu, 0.25)


def memory(scratch):
    """A hall of twelve boxes, which no search can finish."""
    rows = ["#" * 16, "#@" + " " * 13 + "#", *["#" + " " * 14 + "#", "#  $ $ $ . . . #"] * 4]
    hall = "\n".join([*rows, "#" + " " * 14 + "#", "#" * 16])
    for name, what, text in (
        ("hall.xsb", "boxes", hall),
        ("hall.guarded", "boxes and a patrol", hall.replace("  #\n", " b#\n", 1)),
    ):
        (scratch / name).write_text(text)
        cost = cost_of(sys.executable, "-c", SEARCH, scratch / name)
        measured = f"{cost.megabytes:.0f} MB, after {shown(cost.seconds)}"
        met = cost.megabytes * 1e6 <= GIB
        yield Row(f"A search with {what} stops by itself at", measured, "≤ 1 GiB", met)


def checking(scratch):
    for side, limit in ((21, 1.5), (2001, 3)):
        paths = [scratch / "map.plain", scratch / "map.ber"]
        for path in paths:
            path.write_bytes(make_map("open", side, side, 20, 1))
        ours, built_in = compare(*([*MAPKIT, "validate", path] for path in paths), 5)
        what = f"Validate {side}×{side} as a declared game, against so_long"
        yield at_most(what, ours.cpu, built_in.cpu, limit)


def plain_moves(scratch):
    """A game with no ice, teleports or jumps, against the release, which had none of them."""
    if not (release := release_command(scratch / "release")):
        yield Row("A plain game", f"not measured: this checkout lacks {RELEASE}")
        return
    (folder := scratch / "plain").mkdir()
    (folder / "mapkit.toml").write_text(PLAIN)
    large, small = folder / "large.plain", folder / "small.plain"
    large.write_bytes(make_map("open", 2001, 2001, 20, 1))
    small.write_bytes(make_map("open", 41, 41, 20, 1))
    (boxes := folder / "boxes.xsb").write_text(BOXES)
    for what, arguments in (
        ("Validate 2001×2001", ["validate", large]),
        ("Play 100,000 moves", ["play", small, "--moves", "dsaw" * 25_000]),
        ("Solve five boxes", ["solve", boxes]),
    ):
        # Medians are too noisy to show 5%, so this takes the best run.
        ours, before = in_turn([[*MAPKIT, *arguments], [*release, *arguments]], 21, (0, 1), min)
        what = f"{what} with none of the further ways to move, CPU time, against {RELEASE}"
        yield at_most(what, ours.cpu, before.cpu, 1.05)


def separated(scratch):
    words, path = {"1": "7", "0": "-1", "P": "11", "C": "120", "E": "8"}, scratch / "map.csv"
    rows = make_map("open", 1000, 1000, 20, 1).decode().split()
    path.write_text("".join(",".join(map(words.get, row)) + "\n" for row in rows))
    ours, plain = compare([*MAPKIT, "validate", path], [*baseline("csv_flood"), path], 5)
    yield at_most("Validate a 1000×1000 CSV level, against `csv` and a BFS", ours.cpu, plain.cpu, 2)


def run(scratch):
    (scratch / "mapkit.toml").write_text(PLAIN + TABLES)
    if corpus := os.environ.get("MAPKIT_CORPUS"):
        yield from real_levels(Path(corpus), scratch)
    else:
        yield Row("Real levels", "not measured: MAPKIT_CORPUS is not set")
    yield from checking(scratch)
    yield from plain_moves(scratch)
    yield from separated(scratch)
    yield from memory(scratch)
